//! The engine by itself: its bound, its symmetry rule, its slices and its vectors.

use super::brute;
use crate::vectors;
use minruler::internals::search::control::tuning::{SLICE_STEPS, Tuning};
use minruler::internals::search::ring::engine::Engine;
use minruler::internals::search::ring::found::{Found, Goal, Target};
use minruler::internals::search::ring::incumbent::CoverIncumbent;
use minruler::internals::search::ring::subproblem::Subproblem;
use minruler::internals::search::space::{Findings, Searcher};

/// All that a record holds, and the number of slices that it took.
fn exhaust(target: Target, record: Subproblem, budget: u64) -> (Found, usize) {
    let (mut engine, mut stack) = (Engine::new(target, 512), vec![record]);
    let (mut found, mut slices) = (Found::default(), 0);
    while let Some(record) = stack.pop().filter(|_| target.goal != Goal::First || found.best.is_none()) {
        assert!(record.fits(target.modulus, target.marks), "{record:?}");
        let explored = engine.explore(&record, budget);
        found.merge(explored.found);
        stack.extend(explored.left.into_iter().rev());
        slices += 1;
    }
    found.classes.sort();
    (found, slices)
}

fn every(modulus: u8, marks: usize, root: Subproblem) -> Found {
    exhaust(Target { modulus, marks, goal: Goal::All }, root, u64::MAX).0
}

#[test]
fn the_symmetry_rule_loses_no_class_and_counts_none_twice() {
    // Primes, prime powers and moduli with few units; with the fewest marks, and with one to spare.
    let cases = [(16, 6), (24, 7), (36, 7), (39, 7), (42, 8), (47, 8), (48, 8), (49, 8), (51, 8), (73, 9)];
    for (modulus, marks) in cases {
        let by_class = every(modulus, marks, Subproblem::root(modulus));
        assert!(by_class.count > 0);
        assert_eq!(by_class, every(modulus, marks, Subproblem::root_without_symmetry()), "{modulus}");
    }
}

#[test]
fn counts_covers_with_marks_to_spare_as_the_brute_force_does() {
    for (modulus, marks) in (2..=14).flat_map(|modulus| (2..=modulus).map(move |marks| (modulus, marks))) {
        let found = every(modulus, marks.into(), Subproblem::root(modulus));
        assert_eq!(
            found.count,
            brute::covers(modulus.into(), marks.into()).len() as u64,
            "{modulus} {marks}"
        );
    }
}

/// No whole search of a large modulus is quick, so these records hide the last marks of a known cover.
#[test]
fn completes_records_of_any_modulus_as_the_brute_force_does() {
    let mut random = fastrand::Rng::with_seed(1);
    for modulus in [31, 32, 33, 64, 96, 127, 128, 129, 160, 183, 192, 223, 224, 225, 254, 255] {
        let (size, unit) = (u64::from(modulus), u64::from(if modulus % 7 == 0 { 11 } else { 7u8 }));
        let mut marks = Vec::from_iter(
            CoverIncumbent::new(modulus.into()).cover.iter().map(|&mark| u64::from(mark) * unit % size),
        );
        random.shuffle(&mut marks[1..]);
        let (all, mut choices) = (marks.len(), marks.split_off(marks.len() - 3));
        choices.extend((0..size).filter(|at| !marks.contains(at) && random.u64(..size) < 24));
        choices.sort_unstable();
        choices.dedup();
        let ruled_out = (0..size).filter(|at| !choices.contains(at)).map(|at| at as u8).collect();
        let record =
            Subproblem { marks: marks.iter().map(|&mark| mark as u8).collect(), ruled_out, forbidden: None };
        let mut expected = Vec::new();
        brute::completions(size, all, &mut marks, &choices, &mut expected);
        assert!(!expected.is_empty());
        assert_eq!(every(modulus, all, record).count, expected.len() as u64, "{modulus}");
    }
}

#[test]
fn where_slices_end_changes_nothing() {
    for (modulus, marks, goal) in
        [(57, 8, Goal::All), (61, 9, Goal::Count), (79, 10, Goal::First), (93, 11, Goal::First)]
    {
        let search = |budget| exhaust(Target { modulus, marks, goal }, Subproblem::root(modulus), budget);
        let (whole, _) = search(u64::MAX);
        assert!(whole.best.is_some());
        for budget in [if marks < 10 { 0 } else { 3_000 }, 1_000] {
            let (found, slices) = search(budget);
            assert!(slices > 10, "{modulus}");
            assert_eq!(found, whole, "{modulus}");
        }
    }
}

#[test]
fn every_width_of_vector_searches_the_same_tree() {
    let widths = vectors::widths();
    for (modulus, marks) in [(46, 8), (100, 12), (129, 13), (170, 16), (255, 18)] {
        let target = Target { modulus, marks, goal: Goal::All };
        let mut engines: Vec<Engine> = widths.iter().map(|&bits| Engine::new(target, bits)).collect();
        let mut stack = vec![Subproblem::root(modulus)];
        for _ in 0..12 {
            let Some(record) = stack.pop() else { break };
            let portable = engines[0].explore(&record, 30_000);
            for (engine, bits) in engines.iter_mut().zip(&widths).skip(1) {
                assert_eq!(engine.explore(&record, 30_000), portable, "{bits} bits: {record:?}");
            }
            // The last records have forbidden patterns.
            stack.extend(portable.left);
        }
    }
}

#[test]
fn neither_a_slice_nor_a_probe_nor_a_round_of_the_hunt_overruns() {
    for (modulus, marks) in [(80, 11), (160, 14), (200, 18), (255, 17)] {
        let mut engine = Engine::new(Target { modulus, marks, goal: Goal::Count }, 512);
        let explored = engine.explore(&Subproblem::root(modulus), SLICE_STEPS);
        assert!(!explored.left.is_empty() && explored.work < 2 * SLICE_STEPS, "{}", explored.work);
        assert!(engine.probe(&Subproblem::root(modulus), None, 1).cost < 3 * SLICE_STEPS);
        let mut hunt = CoverIncumbent::new(modulus.into());
        for _ in 0..2 {
            assert!(hunt.round(modulus.into(), 0, Tuning::default()).unwrap().steps < 4 * SLICE_STEPS);
        }
    }
}

#[test]
fn probes_estimate_the_size_of_a_search() {
    let (mut engine, root) =
        (Engine::new(Target { modulus: 80, marks: 10, goal: Goal::First }, 512), Subproblem::root(80));
    let estimate = (0..600).map(|seed| engine.probe(&root, None, seed).work).sum::<f64>() / 600.0;
    let ratio = estimate / engine.explore(&root, u64::MAX).work as f64;
    assert!((0.3..3.0).contains(&ratio), "{ratio}");
}
