//! The rounds that look for covers without a proof.

use fastrand::Rng;
use minruler::internals::search::control::tuning::{SLICE_STEPS, Tuning};
use minruler::internals::search::ring::engine::Engine;
use minruler::internals::search::ring::found::{Goal, Target};
use minruler::internals::search::ring::incumbent::{CoverIncumbent, random_start, reserve};
use minruler::internals::search::ring::kept::Kept;

#[test]
fn neither_patching_nor_a_dive_overruns() {
    for modulus in [80, 160, 200, 255] {
        let kept = Kept { modulus, marks: &[] };
        let mut incumbent = CoverIncumbent::new(kept);
        // The first round patches, and the second dives.
        for _ in 0..2 {
            let round = incumbent.round(kept, 0, Tuning::default()).unwrap();
            assert!(round.steps < 4 * SLICE_STEPS, "{modulus}");
        }
    }
}

/// The covers that an engine meets from random starts within so many steps.
fn covers_met(mut engine: Engine, target: &Target, steps: u64) -> u64 {
    let mut random = Rng::with_seed(0);
    let mut covers = 0;
    let mut spent = 0;
    while spent < steps {
        let explored = engine.explore(&random_start(target, &mut random), 2 * SLICE_STEPS);
        covers += explored.found.count;
        spent += explored.work;
    }
    covers
}

/// With `--nocapture` this prints the figures by which to judge another reserve.
#[test]
fn the_reserve_meets_covers_far_more_often() {
    const STEPS: u64 = 20_000_000;
    for (modulus, marks) in [(120, 13), (150, 15)] {
        let slack = marks * (marks - 1) / 2 - usize::from(modulus) / 2;
        let target = Target::new(modulus, marks, Goal::Count);
        let engine = || Engine::new(target, Tuning::default().vector_bits);
        let without = covers_met(engine(), &target, STEPS);
        let with = covers_met(engine().with_reserve(|to_come| reserve(slack, to_come)), &target, STEPS);
        println!("modulo {modulus}: {with} covers with the reserve, {without} without");
        assert!(without > 0 && with > 10 * without, "{modulus}");
    }
}
