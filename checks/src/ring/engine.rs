//! The engine by itself: its bound, its symmetry rule, its slices and its vectors.

use fastrand::Rng;
use minruler::internals::search::control::tuning::{SLICE_STEPS, Tuning};
use minruler::internals::search::ring::engine::Engine;
use minruler::internals::search::ring::found::{Found, Goal, Target};
use minruler::internals::search::ring::incumbent::CoverIncumbent;
use minruler::internals::search::ring::kept::Kept;
use minruler::internals::search::ring::subproblem::Subproblem;
use minruler::internals::search::space::{Findings, Searcher};

use super::brute;
use crate::vectors;

fn engine(target: Target) -> Engine {
    Engine::new(target, Tuning::default().vector_bits)
}

/// All that a record holds, and the number of slices that it took.
fn exhaust(target: Target, record: Subproblem, budget: u64) -> (Found, usize) {
    let mut engine = engine(target);
    let mut stack = vec![record];
    let mut found = Found::default();
    let mut slices = 0;
    while let Some(record) = stack.pop() {
        assert!(record.fits(target.modulus, target.marks, &target.selection), "{record:?}");
        let explored = engine.explore(&record, budget);
        found.merge(explored.found);
        stack.extend(explored.left.into_iter().rev());
        slices += 1;
        if target.goal == Goal::First && found.best.is_some() {
            break;
        }
    }
    found.classes.sort();
    (found, slices)
}

fn every(modulus: u8, marks: usize, root: Subproblem) -> Found {
    exhaust(Target::new(modulus, marks, Goal::All), root, u64::MAX).0
}

#[test]
fn the_symmetry_rule_loses_no_class_and_counts_none_twice() {
    // Primes, prime powers and moduli with few units; with the fewest marks, and with one to spare.
    let cases = [(16, 6), (24, 7), (36, 7), (39, 7), (42, 8), (47, 8), (48, 8), (49, 8), (51, 8), (73, 9)];
    for (modulus, marks) in cases {
        let by_class = every(modulus, marks, Subproblem::root(modulus));
        assert!(by_class.count > 0);
        assert_eq!(by_class, every(modulus, marks, Subproblem::without_symmetry(vec![0])), "{modulus}");
    }
}

#[test]
fn counts_covers_with_marks_to_spare_as_the_brute_force_does() {
    for modulus in 2..=14 {
        for marks in 2..=usize::from(modulus) {
            let found = every(modulus, marks, Subproblem::root(modulus));
            let expected = brute::covers(modulus.into(), marks);
            assert_eq!(found.count, expected.len() as u64, "{modulus} {marks}");
        }
    }
}

/// An image of the cover from the formulas, with 0 first and the other marks in a random order.
fn shuffled_cover(modulus: u8, random: &mut Rng) -> Vec<u64> {
    let unit = if modulus.is_multiple_of(7) { 11 } else { 7 };
    let cover = CoverIncumbent::new(Kept { modulus: modulus.into(), marks: &[] }).cover;
    let mut marks: Vec<u64> = cover.iter().map(|&mark| u64::from(mark) * unit % u64::from(modulus)).collect();
    random.shuffle(&mut marks[1..]);
    marks
}

/// No whole search of a large modulus is quick, so these records hide the last marks of a known cover.
#[test]
fn completes_records_of_any_modulus_as_the_brute_force_does() {
    const HIDDEN_MARKS: usize = 3;
    /// About so many other residues are left free.
    const OTHER_CHOICES: u64 = 24;
    let mut random = Rng::with_seed(1);
    for modulus in [31, 32, 33, 64, 96, 127, 128, 129, 160, 183, 192, 223, 224, 225, 254, 255] {
        let n = u64::from(modulus);
        let mut marks = shuffled_cover(modulus, &mut random);
        let size = marks.len();
        let mut choices = marks.split_off(size - HIDDEN_MARKS);
        choices.extend((0..n).filter(|at| !marks.contains(at) && random.u64(..n) < OTHER_CHOICES));
        choices.sort_unstable();
        choices.dedup();
        let ruled_out = (0..modulus).filter(|&at| !choices.contains(&at.into())).collect();
        let record =
            Subproblem { marks: marks.iter().map(|&mark| mark as u8).collect(), ruled_out, forbidden: None };
        let mut expected = Vec::new();
        brute::completions(n, size, &mut marks, &choices, &mut expected);
        assert!(!expected.is_empty());
        assert_eq!(every(modulus, size, record).count, expected.len() as u64, "{modulus}");
    }
}

#[test]
fn where_slices_end_changes_nothing() {
    for (modulus, marks, goal) in
        [(57, 8, Goal::All), (61, 9, Goal::Count), (79, 10, Goal::First), (93, 11, Goal::First)]
    {
        let search = |budget| exhaust(Target::new(modulus, marks, goal), Subproblem::root(modulus), budget);
        let (whole, _) = search(u64::MAX);
        assert!(whole.best.is_some());
        // Without a budget, each slice takes one decision, which only small searches can afford.
        let budgets = if marks < 10 { [0, 1_000] } else { [1_000, 3_000] };
        for budget in budgets {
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
        let target = Target::new(modulus, marks, Goal::All);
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
fn neither_a_slice_nor_a_probe_overruns() {
    for (modulus, marks) in [(80, 11), (160, 14), (200, 18), (255, 17)] {
        let mut engine = engine(Target::new(modulus, marks, Goal::Count));
        let explored = engine.explore(&Subproblem::root(modulus), SLICE_STEPS);
        assert!(!explored.left.is_empty() && explored.work < 2 * SLICE_STEPS, "{}", explored.work);
        assert!(engine.probe(&Subproblem::root(modulus), None, 1).cost < 3 * SLICE_STEPS);
    }
}

#[test]
fn probes_estimate_the_size_of_a_search() {
    const PROBES: u64 = 600;
    let mut engine = engine(Target::new(80, 10, Goal::First));
    let root = Subproblem::root(80);
    let sum: f64 = (0..PROBES).map(|seed| engine.probe(&root, None, seed).work).sum();
    let ratio = sum / PROBES as f64 / engine.explore(&root, u64::MAX).work as f64;
    assert!((0.3..3.0).contains(&ratio), "{ratio}");
}
