//! The heuristics give valid rulers under any rules, and good ones where good ones are known.

use fastrand::Rng;
use minruler::internals::search::tolerant::heuristics::{Annealer, first_ruler};
use minruler::internals::search::tolerant::instance::{Instance, Witnessed};
use minruler::internals::store::hints::annealer::{load, store};

use super::planted::{assert_valid, plain, under_rules};
use super::random::{around, planted, small_instance};
use crate::random::seeds;

const SLICE: u64 = 100_000;
const VECTOR_BITS: u32 = 512;

#[test]
fn a_first_ruler_is_valid_and_seldom_missing() {
    let mut missing = 0;
    let mut cases = 0;
    for mut random in seeds(1_000) {
        let count = random.usize(2..=14);
        let widest = [4, 20, 1_000, 50_000_000_000][random.usize(..4)];
        let (instance, _) = under_rules(&mut random, count, widest);
        match first_ruler(&instance) {
            Some(ruler) => assert_valid(&instance, &ruler),
            None => missing += 1,
        }
        cases += 1;
    }
    assert!(missing <= 1 + cases / 40, "{missing} of {cases}");
}

#[test]
fn rules_that_allow_no_ruler_give_none() {
    let instance = plain(vec![around(10, 1), around(30, 1)], false);
    assert_eq!(first_ruler(&Instance { min_gap: 12, ..instance.clone() }), None);
    assert_eq!(first_ruler(&Instance { max_length: Some(28), ..instance.clone() }), None);
    assert_eq!(first_ruler(&Instance { min_gap: 3, keep: vec![5, 7], ..instance }), None);
}

#[test]
fn a_dense_run_takes_about_twice_its_root_in_marks() {
    for (start, tolerance, repeats) in
        [(0, 1, false), (0, 400, true), (777_777_777, 1, true), (5_000_123, 300, false)]
    {
        let instance =
            plain((1..=2_500).map(|step| around(start + 1_000 * step, tolerance)).collect(), repeats);
        let ruler = first_ruler(&instance).unwrap();
        assert_valid(&instance, &ruler);
        assert!(ruler.marks.len() <= if start == 0 { 88 } else { 102 }, "{}", ruler.marks.len());
    }
}

#[test]
fn a_long_list_gets_a_valid_ruler_under_rules() {
    for mut random in seeds(4) {
        let longest = 1 << random.u32(24..40);
        let intervals = (0..2_000).map(|_| around(random.u64(500..longest), random.u64(..500))).collect();
        let instance = Instance { min_gap: 50, keep: vec![70, 5_000], ..plain(intervals, random.bool()) };
        assert_valid(&instance, &first_ruler(&instance).unwrap());
    }
}

/// Runs the annealer from the first ruler until it has at most `goal` marks, or so many slices have passed.
fn annealed(instance: &Instance, goal: usize, slices: usize) -> Option<Witnessed> {
    let mut best = first_ruler(instance);
    let mut annealer = Annealer::new();
    for _ in 0..slices {
        if best.as_ref().is_some_and(|ruler| ruler.marks.len() <= goal) {
            break;
        }
        if let Some(ruler) = annealer.run(instance, best.as_ref(), 0, SLICE, VECTOR_BITS).ruler {
            assert_valid(instance, &ruler);
            assert!(best.is_none_or(|best| ruler.marks.len() < best.marks.len()));
            best = Some(ruler);
        }
    }
    best
}

#[test]
fn annealing_obeys_the_rules_and_mostly_matches_a_planted_ruler() {
    let mut missed = 0;
    let mut cases = 0;
    for mut random in seeds(200) {
        let count = random.usize(2..=10);
        let widest = [4, 20, 1_000, 50_000_000_000][random.usize(..4)];
        let (instance, _) = under_rules(&mut random, count, widest);
        missed += usize::from(annealed(&instance, count, 20).is_none_or(|ruler| ruler.marks.len() > count));
        cases += 1;
    }
    assert!(missed <= 1 + cases / 20, "{missed} of {cases}");
}

#[test]
fn annealing_without_a_ruler_gives_only_valid_ones() {
    let mut found = 0;
    for mut random in seeds(300) {
        let instance = small_instance(&mut random);
        if let Some(ruler) = Annealer::new().run(&instance, None, 0, SLICE / 5, VECTOR_BITS).ruler {
            assert_valid(&instance, &ruler);
            found += 1;
        }
    }
    assert!(found > 0);
}

#[test]
fn annealing_finds_planted_maps() {
    for (sites, per_mille, lost_percent) in [(24, 1, 0), (16, 1, 30), (12, 10, 0), (12, 10, 10), (9, 30, 0)] {
        let (instance, _) = planted(&mut Rng::with_seed(1), sites, per_mille, lost_percent);
        assert!(first_ruler(&instance).unwrap().marks.len() > sites);
        assert!(annealed(&instance, sites, 1_000).unwrap().marks.len() <= sites, "{sites} sites");
    }
}

#[test]
fn a_ruler_too_large_to_anneal_still_improves() {
    let mut random = Rng::with_seed(1);
    let instance = plain((0..600).map(|_| around(random.u64(100..10_000_000), 60)).collect(), false);
    let first = first_ruler(&instance).unwrap();
    assert!(first.marks.len() > 200 && Annealer::applies(&instance, Some(&first)));
    assert!(annealed(&instance, first.marks.len() - 1, 100).unwrap().marks.len() < first.marks.len());
}

#[test]
fn a_stored_annealer_goes_on_as_an_unbroken_one() {
    let (instance, _) = planted(&mut Rng::with_seed(2), 14, 30, 10);
    let mut best = first_ruler(&instance);
    let mut unbroken = Annealer::new();
    for _ in 0..40 {
        let mut resumed = load(store(&unbroken), &instance).unwrap();
        let ruler = unbroken.run(&instance, best.as_ref(), 0, SLICE / 3, VECTOR_BITS).ruler;
        assert_eq!(resumed.run(&instance, best.as_ref(), 0, SLICE / 3, 0).ruler, ruler);
        assert_eq!(resumed, unbroken);
        best = ruler.or(best);
    }
    assert!(unbroken.annealing.rounds > 1);
}

#[test]
fn a_hint_that_does_not_fit_is_dropped() {
    let (instance, _) = planted(&mut Rng::with_seed(2), 14, 30, 0);
    let mut annealer = Annealer::new();
    annealer.run(&instance, None, 0, 1_000, VECTOR_BITS);
    assert!(load(store(&annealer), &instance).is_some());
    assert!(load(store(&annealer), &plain(vec![around(10, 1)], false)).is_none());
    let mut foreign = store(&annealer);
    foreign.release = "0.0.0".to_owned();
    assert!(load(foreign, &instance).is_none());
    annealer.annealing.positions.push(f64::NAN);
    assert!(load(store(&annealer), &instance).is_none());
}
