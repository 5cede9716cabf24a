//! A known ruler as the start of a search.

use minruler::{Options, Problem, Rules, Status, longest, solve};

use crate::common::{marks, solved};

/// Of 13 marks. No construction or greedy ruler has so few.
const RARE: [u64; 13] = [0, 1, 2, 3, 27, 32, 36, 40, 44, 48, 52, 55, 58];

#[test]
fn a_start_serves_a_stopped_search_and_changes_no_answer() {
    let at_once = Options::new().work_limit(0);
    let rules = Rules::new();
    assert!(marks(&solved(1..=58, &rules, &at_once)).len() > RARE.len());
    // It may be shifted, and in any order.
    let shifted = RARE.map(|mark| 2 * mark + 7);
    let started = solved((2..=116).step_by(2), &rules, &at_once.start(shifted.into_iter().rev()));
    assert_eq!(marks(&started).len(), RARE.len());

    let counted = [Options::new(), Options::new().start(RARE)]
        .map(|options| solved(1..=58, &rules, &options.count(true)));
    assert_eq!((counted[1].status(), counted[1].count()), (Status::Optimal, counted[0].count()));
    let [cold, warm] = [Options::new(), Options::new().start(RARE)]
        .map(|options| solved(1..=58, &rules, &options.threads(1)));
    assert!(warm.status() == Status::Optimal && warm.stats().steps() < cold.stats().steps());

    let array = longest(13, &rules, &Options::new().work_limit(0).start(RARE)).unwrap();
    assert_eq!(array.reach(), 58);
}

#[test]
fn a_start_off_the_common_divisor_is_still_a_ruler() {
    let rules = Rules::new().repeats(true).longer(true);
    let start = [0, 1, 10, 11, 30];
    let outcome = solved([10, 10, 30], &rules, &Options::new().start(start));
    assert_eq!((outcome.status(), marks(&outcome).len()), (Status::Optimal, 4));
}

#[test]
fn a_start_that_fails_says_why() {
    let cases: [(Rules, &[u64], &str); 6] = [
        (Rules::new(), &[0, 1, 6], "length 4 is not measured"),
        (Rules::new(), &[0, 1, 4, 4, 6], "4 is given twice"),
        (Rules::new(), &[0, 1, 4, 6, 7], "the ruler is 7 long"),
        (Rules::new(), &[3], "at least two marks"),
        (Rules::new().keep([4]), &[1, 2, 5, 7], "no mark at 0"),
        (Rules::new().avoid([3..=4]), &[0, 1, 4, 6], "`avoid` 3..4"),
    ];
    for (rules, start, cause) in cases {
        let problem = Problem::with_rules([1, 4, 6], &rules).unwrap();
        let error = solve(&problem, &Options::new().start(start.iter().copied())).unwrap_err().to_string();
        assert!(error.starts_with("`start`") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_robust_array_starts_from_the_lengths_that_it_has_pairs_to_spare_for() {
    let start = Options::new().work_limit(0).start([0, 1, 2, 3, 4, 13]);
    let kept = longest(6, &Rules::new().keep([13]).robust(true), &start).unwrap();
    assert_eq!(kept.reach(), 3);

    let error = longest(6, &Rules::new().robust(true), &Options::new().start([0, 1, 4, 6])).unwrap_err();
    assert!(error.to_string().contains("without the mark at 1"), "{error}");
}

/// Its five billion pairs are too many to go through one by one.
#[test]
fn a_huge_dense_start_is_judged() {
    let robust = Problem::with_rules(1..=100_000, &Rules::new().robust(true)).unwrap();
    let starting_with = |marks: Vec<u64>| solve(&robust, &Options::new().work_limit(0).start(marks));
    assert_eq!(starting_with((0..=100_000).collect()).unwrap().status(), Status::Feasible);
    let error = starting_with((0..100_000).collect()).unwrap_err();
    assert!(error.to_string().contains("length 100000 is not measured"), "{error}");
}
