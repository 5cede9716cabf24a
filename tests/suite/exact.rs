//! Known answers, and relations that must hold between answers.

use minruler::{Options, Rules, Status};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::common::{marks, solved};

fn fewest(lengths: &[u64], longer: bool) -> (usize, u64) {
    let outcome = solved(lengths.iter().copied(), &Rules::new().longer(longer), &Options::new());
    assert_eq!((outcome.status(), outcome.lower_bound()), (Status::Optimal, Some(marks(&outcome).len())));
    assert!(outcome.length_proved());
    (marks(&outcome).len(), outcome.ruler().unwrap().length())
}

#[test]
fn solves_what_the_published_solution_gets_wrong() {
    let cases: [(&[u64], [u64; 5]); 3] = [
        (&[3, 6, 10, 11, 12], [0, 1, 4, 10, 12]),
        (&[2, 3, 4, 6, 9, 10, 11], [0, 1, 2, 5, 11]),
        (&[6, 7, 8, 9, 12], [0, 1, 7, 9, 12]),
    ];
    for ((lengths, ruler), longer) in cases.into_iter().flat_map(|case| [(case, false), (case, true)]) {
        let smallest =
            solved(lengths.iter().copied(), &Rules::new().longer(longer), &Options::new().smallest_up_to(7));
        assert_eq!(marks(&smallest), ruler);
        assert_eq!(fewest(lengths, longer), (5, ruler[4]));
    }
}

#[test]
fn a_longer_ruler_can_save_a_mark() {
    let to_eighteen = Vec::from_iter(1..=18);
    for (lengths, default, longer) in [
        (&[5, 8, 10, 11, 12][..], (6, 12), (5, 13)),
        (&[1, 2, 3, 4, 6, 7, 8, 12, 14], (6, 14), (5, 15)),
        (&to_eighteen, (8, 18), (7, 24)),
    ] {
        assert_eq!((fewest(lengths, false), fewest(lengths, true)), (default, longer));
    }
}

#[test]
fn rules_from_design_work() {
    let solve = |lengths: &[u64], rules: Rules| solved(lengths.iter().copied(), &rules, &Options::new());
    let coupled = Vec::from_iter(2..=18);
    let impossible = solve(&coupled, Rules::new().min_gap(2));
    assert_eq!((impossible.status(), impossible.lower_bound()), (Status::Infeasible, None));
    assert!(impossible.reason().unwrap().contains("`longer`"));
    assert_eq!(solve(&coupled, Rules::new().min_gap(2).longer(true)).status(), Status::Optimal);
    assert_eq!(marks(&solve(&[185, 230], Rules::new().keep([0, 185, 250]))).len(), 4);
    assert_eq!(marks(&solve(&[4], Rules::new().keep([1, 5]))), [0, 1, 5]);
    assert_eq!(solve(&[1, 2], Rules::new().robust(true)).status(), Status::Infeasible);
    assert_eq!(solve(&[10, 20], Rules::new().robust(true)).status(), Status::Optimal);
}

#[test]
fn groups_float_on_the_widest_grid() {
    let rules = Rules::new().robust(true);
    let outcome = solved([500_000_000_000, 1_000_000_000_000], &rules, &Options::new());
    assert_eq!((outcome.status(), marks(&outcome).len()), (Status::Optimal, 5));
}

#[test]
fn recovers_a_large_turnpike() {
    let mut random = fastrand::Rng::with_seed(1);
    let hidden: Vec<u64> = (0..200).map(|_| random.u64(..1_000_000_000)).collect();
    let distances = hidden.iter().flat_map(|a| hidden.iter().filter(move |b| a > b).map(move |b| a - b));
    let outcome = solved(distances, &Rules::new().repeats(true).longer(true), &Options::new());
    assert_eq!((outcome.status(), marks(&outcome).len()), (Status::Optimal, hidden.len()));
}

#[test]
fn proves_twenty_unrelated_lengths() {
    let lengths = [
        1700, 57704, 106198, 112978, 120617, 123061, 125908, 187049, 442829, 447972, 467984, 541670, 603385,
        604395, 620318, 643233, 657106, 842284, 887343, 904711,
    ];
    assert_eq!(fewest(&lengths, false), (19, 904_711));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn order_and_scale_do_not_matter(lengths in prop::collection::vec(1..80u64, 1..10), scale in 2..1_000_000_000u64, longer: bool) {
        let (marks, length) = fewest(&lengths, longer);
        let scaled: Vec<u64> = lengths.iter().rev().map(|length| length * scale).collect();
        prop_assert_eq!(fewest(&scaled, longer), (marks, length * scale));
    }

    #[test]
    fn less_to_ask_never_needs_more_marks(lengths in prop::collection::btree_set(1..200u64, 2..11), dropped: prop::sample::Index) {
        let lengths = Vec::from_iter(lengths);
        let mut fewer = lengths.clone();
        fewer.remove(dropped.index(lengths.len() - 1));
        for longer in [false, true] {
            prop_assert!(fewest(&fewer, longer).0 <= fewest(&lengths, longer).0);
        }
        prop_assert!(fewest(&lengths, true).0 <= fewest(&lengths, false).0);
    }
}
