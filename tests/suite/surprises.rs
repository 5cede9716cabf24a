//! Valid commands whose answer must be prompt, and must say what helps.

use minruler::{Options, Report, Rules, Status, longest};

use crate::common::{marks, run, solved};

fn at_once() -> Options {
    Options::new().work_limit(0)
}

/// The text that the command prints, on one line.
fn printed(arguments: &str) -> String {
    run(arguments).stdout.replace('\n', " ")
}

#[test]
fn harmless_caps_cost_no_mark() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut values = |count| Vec::from_iter((0..count).map(|_| random.u64(1..1_000_000_000_000)));
    let caps = Rules::new().max_pairs(values(1_000).into_iter().map(|distance| (distance, 2)));
    for count in [1_000, 100_000] {
        let lengths = values(count);
        let free = solved(lengths.iter().copied(), &Rules::new(), &at_once());
        let capped = solved(lengths, &caps, &at_once());
        assert_eq!(marks(&capped), marks(&free));
    }
}

#[test]
fn a_length_without_room_between_the_zones_is_named_at_once() {
    let wide = Rules::new().avoid([10..=200]);
    let outcome = solved(1..=300, &wide, &at_once());
    assert_eq!((outcome.status(), outcome.stats().steps()), (Status::Infeasible, 0));
    let reason = outcome.reason().unwrap();
    assert!(reason.contains("pair that length 100 needs") && reason.contains("`longer`"), "{reason}");
    assert_eq!(solved(1..=300, &wide.clone().longer(true), &at_once()).status(), Status::Feasible);

    // Only 201 and 300 lie 99 apart.
    let repeated = solved([99, 99, 300], &wide.repeats(true), &at_once());
    assert!(repeated.reason().unwrap().contains("2 pairs that length 99 needs"));

    // Marks may lie up to 49 past each multiple of 100.
    let zones = Rules::new().avoid((0..1_000).map(|index| 100 * index + 50..=100 * index + 99));
    let many = solved(1..=100_000, &zones, &at_once());
    assert!(many.status() == Status::Infeasible && many.reason().unwrap().contains("length 50 needs"));
}

#[test]
fn caps_and_zones_bound_the_reach_at_once() {
    let cases = [
        (Rules::new().max_pairs([(3, 0)]), 2),
        (Rules::new().max_pairs([(1, 0), (9, 0)]).min_gap(2), 8),
        (Rules::new().max_pairs([(6, 1)]).robust(true), 6),
        (Rules::new().max_pairs([(6, 1)]).robust(true).keep([20]), 5),
        (Rules::new().avoid([10..=200]).max_length(300), 99),
    ];
    for (rules, bound) in cases {
        assert_eq!(longest(500, &rules, &at_once()).unwrap().reach_upper_bound(), bound, "{rules:?}");
    }
}

#[test]
fn unused_marks_come_with_the_argument_that_helps() {
    let cases = [
        (
            "64 --max-pairs 1:1,2:1,3:1",
            "Only 4 of the 64 marks are used. With --longer, ",
            "64 --max-pairs 1:1,2:1,3:1 --longer",
        ),
        ("20 --max-pairs 3:0", "Without --max-pairs, ", "20"),
        ("20 --max-length 30", "With --longer in place of --max-length, ", "20 --longer"),
        ("20 --avoid 14..1000000 --robust", "Without --avoid, ", "20 --robust"),
    ];
    for (asked, advice, advised) in cases {
        let reach = &run(&format!("longest {advised} --time-limit 0 --format json")).json()["reach"];
        let text = printed(&format!("longest {asked}"));
        assert!(text.contains(&format!("{advice}the reach is at least {reach}.")), "{text}");
    }
    assert!(!printed("longest 8 --max-pairs 1:1").contains("are used"));
    assert!(!printed("longest 64 --avoid 10..200 --time-limit 0").contains("are used"));
    assert!(printed("longest 500 --max-pairs 1:1,2:1,3:1 --time-limit 0").contains("With --longer, "));

    let array = longest(12, &Rules::new().max_pairs([(1, 1), (2, 1), (3, 1)]), &Options::new()).unwrap();
    assert!(array.to_text(200).contains("With `longer`, "));
}

#[test]
fn a_ban_on_the_first_lengths_points_to_a_least_gap() {
    assert!(printed("longest 8 --max-pairs 1:0").contains("from 2 on with --min-gap 2"));
    assert!(printed("longest 8 --max-pairs 1:0,2:0,4:0").contains("from 3 on with --min-gap 3"));
    // There a least gap is refused, or rules every ruler out.
    for arguments in ["longest 8 --robust", "longest 8 --keep 5,6", "solve 1..8"] {
        let text = printed(&format!("{arguments} --max-pairs 1:0"));
        assert!(text.starts_with("Infeasible") && !text.contains("--min-gap"), "{text}");
    }
}
