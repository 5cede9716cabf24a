//! A first ruler under any rules: the best of a few greedy ones, from different seeds.

pub mod greedy;
mod open;
mod room;
mod seeds;

use fastrand::Rng;

use super::witness::thinned;
use crate::search::meter::Meter;
use crate::search::tolerant::instance::{Instance, Witnessed};
use greedy::{Choice, Greedy, MAX_TRACKED_MARKS};

/// Bounds the time of one ruler where the rules leave little room.
const MAX_STEPS: u64 = 40_000_000;
/// The steps for all rulers from seeds together.
const SEEDED_STEPS: u64 = 12_000_000;
/// With fewer pitches than this, seeds gain nothing.
const MIN_SEEDED_PITCHES: usize = 30;
/// A comb that takes so many times as many marks as it has teeth is given up for one with more teeth.
const MAX_MARKS_PER_TOOTH: usize = 4;
/// If every try got stuck, random ones follow for so long.
const RETRY_STEPS: u64 = 200_000;
const THINNING_STEPS: u64 = 200_000;
const MAX_THINNED_MARKS: usize = 100;

/// A good ruler, unless the rules leave too little room for greedy choices.
pub fn first_ruler(instance: &Instance) -> Option<Witnessed> {
    let mut random = Rng::with_seed(0);
    let seeded = from_seeds(instance, &mut random);
    let to_beat = seeded.as_ref().map_or(usize::MAX, |ruler| ruler.marks.len());
    let mut meter = Meter::new(MAX_STEPS);
    let mut best =
        Greedy::new(instance, Choice::Best, &mut random, &mut meter).complete(&[], to_beat).or(seeded);
    let mut meter = Meter::new(RETRY_STEPS);
    while best.is_none() && !meter.is_spent() {
        best = Greedy::new(instance, Choice::Random, &mut random, &mut meter).complete(&[], usize::MAX);
    }
    let best = best?;
    if best.marks.len() > MAX_THINNED_MARKS {
        return Some(best);
    }
    Some(thinned(instance, best, &mut Meter::new(THINNING_STEPS)))
}

/// The best ruler from a comb or a formula, if the list is dense enough for one.
fn from_seeds(instance: &Instance, random: &mut Rng) -> Option<Witnessed> {
    let pitches = seeds::pitches(instance);
    if pitches.len() < MIN_SEEDED_PITCHES {
        return None;
    }
    let mut meter = Meter::new(SEEDED_STEPS);
    let mut best = None;
    let mut to_beat = pitches.len();
    let mut count = pitches.len().isqrt();
    while 2 * count < to_beat && !meter.is_spent() {
        let teeth = seeds::teeth(&pitches, count);
        let greedy = Greedy::new(instance, Choice::FromZero, random, &mut meter);
        if let Some(ruler) = greedy.complete(&teeth, to_beat.min(MAX_MARKS_PER_TOOTH * count)) {
            to_beat = ruler.marks.len();
            best = Some(ruler);
        }
        count += count / 2;
    }
    to_beat = to_beat.min(MAX_TRACKED_MARKS);
    let Some(formula) = seeds::complete(&instance.tolerances, pitches[0], to_beat) else { return best };
    Greedy::new(instance, Choice::Best, random, &mut meter).complete(&formula, to_beat).or(best)
}
