//! Whole searches through the public function.

use minruler::{Decimal, Options, Rules, Status, cover};

use super::{brute, finely_sliced, listed, marks, one_thread, run};

#[test]
fn lists_the_optimal_covers_of_the_brute_force() {
    for modulus in 1..=33 {
        let expected = brute::optimal_covers(modulus);
        for options in [one_thread(), finely_sliced()] {
            let result = run(modulus, &options.all(true).count(true));
            assert_eq!((result.status(), result.lower_bound()), (Status::Optimal, expected[0].len()));
            assert_eq!(listed(&result), expected, "{modulus}");
            assert_eq!((marks(&result), result.count()), (&expected[0][..], Some(expected.len() as u64)));
        }
        assert_eq!(marks(&run(modulus, &one_thread().smallest_up_to(7))), expected[0]);
    }
}

#[test]
fn threads_do_not_change_the_cover() {
    for modulus in [51, 65, 66, 72, 79] {
        let alone = run(modulus, &one_thread());
        let together = run(modulus, &finely_sliced());
        assert_eq!(alone.stats().engines(), ["ring"]);
        assert_eq!((together.status(), marks(&together)), (Status::Optimal, marks(&alone)));
    }
}

#[test]
fn a_cap_on_the_marks_is_refuted_or_met() {
    let capped =
        |modulus, most, options: Options| cover(modulus, &Rules::new().max_marks(most), &options).unwrap();
    let refuted = capped(66, 9, one_thread());
    assert_eq!((refuted.status(), refuted.lower_bound(), refuted.ruler()), (Status::Infeasible, 10, None));
    assert_eq!(refuted.stats().bound_source(), "exhaustive search");
    assert_eq!(capped(66, 10, one_thread()).status(), Status::Optimal);
    assert_eq!(capped(1_000, 31, one_thread()).status(), Status::Infeasible);
    let stopped = capped(160, 14, one_thread().work_limit(1));
    assert_eq!((stopped.status(), stopped.lower_bound(), stopped.ruler()), (Status::Unknown, 14, None));
}

#[test]
fn beyond_the_exact_search_only_the_counting_bound_proves() {
    let singer = run(273, &one_thread());
    assert_eq!((singer.status(), marks(&singer).len()), (Status::Optimal, 17));
    let large = run(30_000, &one_thread());
    assert_eq!((large.status(), large.lower_bound()), (Status::Feasible, 174));
    assert!(large.reason().unwrap().contains("up to 255") && brute::is_cover(30_000, marks(&large)));
}

#[test]
fn a_start_is_audited_and_then_spares_the_search() {
    let result = run(39, &one_thread().start([5, 6, 7, 9, 18, 23, 38 + 39]));
    assert_eq!((result.status(), result.stats().steps()), (Status::Optimal, 0));
    assert_eq!(marks(&result), [0, 1, 2, 4, 13, 18, 33]);
}

#[test]
fn refuses_what_it_cannot_do_and_says_why() {
    let half: Decimal = "0.5".parse().unwrap();
    let cases = [
        (0, Rules::new(), one_thread(), "from 1 to 1,000,000, not 0"),
        (1_000_001, Rules::new(), one_thread(), "not 1000001"),
        (7, Rules::new().robust(true), one_thread(), "no rule but `max_marks`"),
        (256, Rules::new(), one_thread().count(true), "`count` needs the exact search"),
        (7, Rules::new(), one_thread().start([0, 1, 2]), "`start`: no two marks differ by 3"),
        (7, Rules::new(), one_thread().start([0, 1, 3, 8]), "given twice"),
        (7, Rules::new(), one_thread().start([half]), "no whole number"),
        (7, Rules::new().max_marks(3), one_thread().start([0, 1, 2, 3]), "at most 3"),
    ];
    for (modulus, rules, options, cause) in cases {
        let error = cover(modulus, &rules, &options).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
