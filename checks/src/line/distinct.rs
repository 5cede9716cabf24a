//! One ruler of each mirrored pair, from every engine that counts, against the brute force.

use std::collections::BTreeSet;

use fastrand::Rng;
use minruler::Options;
use minruler::internals::search::control::tuning::Tuning;

use super::brute::Case;
use super::{one_in, one_thread, random_lengths, run, seeds, tunings, with_caps_or_zones};

fn mirrored(ruler: &[u64]) -> Vec<u64> {
    ruler.iter().rev().map(|mark| ruler[ruler.len() - 1] - mark).collect()
}

fn random_case(random: &mut Rng) -> Case {
    let longest = random.u64(4..=12);
    let count = random.usize(2..=6);
    let mut case =
        Case { lengths: random_lengths(random, count, longest), max_marks: Some(7), ..Case::default() };
    case.repeats = one_in(random, 4);
    case.min_gap = if one_in(random, 5) { 2 } else { 1 };
    if one_in(random, 3) {
        case.keep.push(random.u64(1..=longest));
    }
    if one_in(random, 3) {
        case.max_length = Some(longest + 4);
    } else {
        case.robust = one_in(random, 6);
    }
    if one_in(random, 3) { with_caps_or_zones(&case, longest, random) } else { case }
}

#[test]
fn every_engine_takes_the_smaller_of_two_mirrored_rulers() {
    let tunings = tunings();
    let mut engines = BTreeSet::new();
    // Under kept marks or zones: rulers that yield to their image, and those whose smaller image breaks a rule.
    let mut yielding = 0;
    let mut alone = 0;
    for mut random in seeds(400) {
        let case = random_case(&mut random);
        let optima = case.optima();
        let mut expected = optima.clone();
        expected.retain(|ruler| *ruler <= mirrored(ruler) || !optima.contains(&mirrored(ruler)));
        if !case.keep.is_empty() || !case.avoid.is_empty() {
            yielding += optima.len() - expected.len();
            alone += expected.iter().filter(|ruler| mirrored(ruler) < **ruler).count();
        }
        for &tuning in &tunings {
            let listed = run(&case, tuning, one_thread().all(true).distinct(true));
            let rulers: Vec<&[u64]> = listed.rulers().unwrap().iter().map(|ruler| ruler.marks()).collect();
            assert_eq!(rulers, expected, "{case:?} {tuning:?}");
            let counted =
                run(&case, Tuning { slice: 50, ..tuning }, Options::new().count(true).distinct(true));
            assert_eq!(counted.count(), Some(expected.len() as u64), "{case:?} {tuning:?}");
            engines.extend(listed.stats().engines().iter().cloned());
        }
    }
    assert!(yielding > 0 && alone > 0);
    assert!(["complete", "growth", "pairs"].iter().all(|&engine| engines.contains(engine)), "{engines:?}");
}
