//! The published tables.

use std::path::Path;

use minruler::{Options, Outcome, Problem, Rules, Status, longest};

/// The rows of a published table.
fn table(name: &str) -> Vec<(u64, u64)> {
    let text = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("data/tables").join(name))
        .unwrap();
    let rows = text.lines().filter(|line| !line.starts_with('#')).map(|line| line.split_once(' ').unwrap());
    rows.map(|(key, value)| (key.parse().unwrap(), value.parse().unwrap())).collect()
}

fn solved(lengths: impl IntoIterator<Item = u64>, rules: &Rules, options: &Options) -> Outcome {
    minruler::solve(&Problem::with_rules(lengths, rules).unwrap(), options).unwrap()
}

fn marks(outcome: &Outcome) -> &[u64] {
    outcome.ruler().unwrap().marks()
}

fn assert_fewest_marks(name: &str, rules: &Rules, last: u64) {
    for (length, fewest) in table(name).into_iter().filter(|&(length, _)| length <= last) {
        let outcome = solved(1..=length, rules, &Options::new());
        assert_eq!(
            (outcome.status(), marks(&outcome).len() as u64),
            (Status::Optimal, fewest),
            "1..{length}"
        );
    }
}

#[test]
fn fewest_marks() {
    assert_fewest_marks("fewest-marks.txt", &Rules::new(), 80);
}

#[test]
fn fewest_marks_of_longer_rulers() {
    assert_fewest_marks("fewest-marks-longer.txt", &Rules::new().longer(true), 29);
}

#[test]
fn ruler_counts() {
    for (length, count) in table("ruler-counts.txt") {
        let outcome = solved(1..=length, &Rules::new(), &Options::new().count(true));
        assert_eq!((outcome.status(), outcome.count()), (Status::Optimal, Some(count)), "1..{length}");
    }
}

#[test]
fn longest_arrays() {
    for (name, rules) in [
        ("longest.txt", Rules::new()),
        ("longest-longer.txt", Rules::new().longer(true)),
        ("longest-robust.txt", Rules::new().robust(true)),
        ("longest-one-close-pair.txt", Rules::new().max_pairs([(1, 1)])),
    ] {
        for (marks, reach) in table(name).into_iter().filter(|(marks, _)| (2..=16).contains(marks)) {
            let array = longest(marks as usize, &rules, &Options::new()).unwrap();
            assert_eq!((array.status(), array.reach()), (Status::Optimal, reach), "{name} {marks}");
        }
    }
}

#[test]
fn bounds_without_a_search_enclose_the_tables() {
    let at_once = Options::new().work_limit(0);
    for (length, fewest) in table("fewest-marks.txt") {
        let outcome = solved(1..=length, &Rules::new(), &at_once);
        assert!(outcome.lower_bound().unwrap() as u64 <= fewest, "1..{length}");
        assert!((fewest..=fewest + 1).contains(&(marks(&outcome).len() as u64)), "1..{length}");
    }
    for (marks, reach) in table("longest.txt").into_iter().skip(1) {
        let array = longest(marks as usize, &Rules::new(), &at_once).unwrap();
        assert!((array.reach()..=array.reach_upper_bound()).contains(&reach), "{marks}");
    }
}

#[test]
fn every_number_of_marks_has_a_constructed_array() {
    for marks in (2..=60).chain([199, 500]) {
        for rules in [Rules::new(), Rules::new().longer(true), Rules::new().robust(true)] {
            let array = longest(marks, &rules, &Options::new().work_limit(0)).unwrap();
            assert!(
                array.array().unwrap().marks().len() <= marks
                    && array.reach() >= (marks as u64 - 1).pow(2) / 8
            );
        }
    }
}

#[test]
fn long_rulers_match_the_records_without_a_search() {
    let longer = Rules::new().longer(true);
    let at_once = Options::new().work_limit(0);
    for (count, reach) in table("longer-large.txt") {
        assert!(longest(count as usize, &longer, &at_once).unwrap().reach() >= reach, "{count}");
        assert!(marks(&solved(1..=reach, &longer, &at_once)).len() as u64 <= count, "1..{reach}");
    }
    // A complete ruler of length 168 serves where none of length 162 does.
    assert_eq!(marks(&solved(1..=162, &longer, &at_once)).len(), 22);
}

#[test]
fn arrays_under_rules_need_no_search() {
    let at_once = Options::new().work_limit(0);
    let cases = [
        (Rules::new().max_pairs([(1, 1)]), 1, 1_362),
        (Rules::new().max_pairs([(1, 1), (2, 4)]).avoid([40..=55]), 1, 1_150),
        (Rules::new().min_gap(3).longer(true), 3, 1_250),
        (Rules::new().keep([7, 50, 51]), 1, 1_300),
        (Rules::new().max_length(1_000), 1, 1_000),
        (Rules::new().robust(true), 1, 570),
    ];
    for (rules, shortest, reach) in cases {
        assert!(longest(64, &rules, &at_once).unwrap().reach() >= reach, "{rules:?}");
        assert!(marks(&solved(shortest..=reach, &rules, &at_once)).len() <= 66, "{rules:?}");
    }
}
