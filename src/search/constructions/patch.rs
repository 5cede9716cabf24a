//! Covers from near misses: a Singer set or a product for a modulus nearby, with its holes filled greedily.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::cover::residues;
use super::is_coprime;
use super::product::{BASES, Base, Factors};
use super::singer::{self, Singer};
use crate::model::cast::{to_u32, to_usize};

/// Below these the exact search takes no time. Above them near misses have too many holes to win.
const MODULI: RangeInclusive<u32> = 40..=20_000;
/// The Singer set by itself.
const UNIT: Base = Base { marks: &[0], reach: 0 };
/// An attempt starts from the tightest of up to 2 to this power of multiples.
const MAX_SAMPLE_POWER: u32 = 6;
/// Up to one in so many marks of a Singer set may lie apart from the rest.
const MARKS_PER_STRAY: u32 = 4;
/// For each base, so many of the least Singer sets that come near the modulus are tried.
const ORDERS_PER_BASE: usize = 3;

const STEPS_PER_ATTEMPT: u64 = 1_000;
/// Making a Singer set takes this for each of its residues.
const STEPS_PER_SINGER_RESIDUE: i64 = 3;
/// Making a multiple takes so many steps, and some more for each mark.
const STEPS_PER_MULTIPLE: i64 = 40;
const STEPS_PER_MULTIPLIED_MARK: i64 = 2;
/// Pairs, holes or positions that a plain loop passes in one step.
const ITEMS_PER_STEP: usize = 2;
const VOTES_PER_STEP: usize = 4;

/// What came of a try at a smaller cover.
pub struct Attempt {
    pub cover: Option<Vec<u32>>,
    pub steps: u64,
}

/// Whether attempts are worth their time.
pub fn applies(modulus: u32) -> bool {
    MODULI.contains(&modulus)
}

/// One try at a cover with fewer than `to_beat` marks. It takes under 200 steps for each residue where
/// `to_beat` is no more than `cover` has.
pub fn attempt(modulus: u32, seed: u64, to_beat: usize) -> Attempt {
    let candidates = near_misses(i64::from(modulus), to_beat);
    if candidates.is_empty() {
        return Attempt { cover: None, steps: STEPS_PER_ATTEMPT };
    }
    let factors = candidates[to_usize(seed % candidates.len() as u64)];
    let mut patch =
        Patch { modulus: modulus as usize, random: Rng::with_seed(seed), steps: STEPS_PER_ATTEMPT };
    let marks = patch.start(factors);
    let cover = patch.fill(marks, to_beat);
    Attempt { cover, steps: patch.steps }
}

/// The factors whose product has few enough marks, and differences for about as many residues as there are.
fn near_misses(modulus: i64, to_beat: usize) -> Vec<Factors> {
    let least_differences = modulus - tolerated_shortfall(modulus);
    let mut all = Vec::new();
    for base in std::iter::once(UNIT).chain(BASES) {
        let largest_set = to_beat.saturating_sub(1) / base.marks.len();
        let near = singer::orders(largest_set as i64 - 1)
            .filter(|&order| (2 * base.reach + 1) * singer::modulus_of(order) >= least_differences);
        all.extend(near.take(ORDERS_PER_BASE).map(|order| Factors { base, order }));
    }
    all
}

/// A mark mends holes in proportion to the root of the modulus, so small moduli forgive more: an eighth of
/// the residues at 40, and a twentieth at 20,000. The formula is a rule of thumb, and only limits the tries.
fn tolerated_shortfall(modulus: i64) -> i64 {
    3 * modulus / (4 * modulus.isqrt().isqrt() + 16)
}

struct Patch {
    modulus: usize,
    random: Rng,
    steps: u64,
}

impl Patch {
    /// The closer its marks lie, the fewer of a set's differences wrap round and depend on the modulus.
    fn start(&mut self, factors: Factors) -> Vec<u32> {
        let Factors { base, order } = factors;
        let size = factors.set_size();
        let set = factors.set();
        let sample = 1 << self.random.u32(..=MAX_SAMPLE_POWER);
        let strays = self.random.u32(..=to_u32(order) / MARKS_PER_STRAY) as usize;
        let steps_per_multiple = STEPS_PER_MULTIPLE + STEPS_PER_MULTIPLIED_MARK * order;
        self.steps += (STEPS_PER_SINGER_RESIDUE * set.modulus + sample * steps_per_multiple) as u64;

        let mut best = self.random_multiple(&set);
        let mut tightest = best.tightest(size - strays);
        for _ in 1..sample {
            let multiple = self.random_multiple(&set);
            let arc = multiple.tightest(size - strays);
            if arc < tightest {
                best = multiple;
                tightest = arc;
            }
        }
        let strays_before = self.random.u32(..=to_u32(strays)) as usize;
        let first = (tightest.first + size - strays_before) % size;
        residues(&base.times(&best.starting_at(first), best.modulus, 0), self.modulus as i64)
    }

    fn random_multiple(&mut self, set: &Singer) -> Singer {
        loop {
            let multiplier = self.random.i64(1..set.modulus);
            if is_coprime(multiplier, set.modulus) {
                return set.times(multiplier);
            }
        }
    }

    /// Adds the best mark until no hole is left, or until too many are left for fewer than `to_beat` marks.
    fn fill(&mut self, mut marks: Vec<u32>, to_beat: usize) -> Option<Vec<u32>> {
        let modulus = self.modulus;
        let mut is_measured = vec![false; modulus + 1];
        let mut holes: Vec<usize> = (1..modulus).collect();
        // The pairs among so many of the first marks are in `is_measured`.
        let mut entered = 0;
        let mut last_gain = modulus;
        loop {
            for &new in &marks[entered..] {
                for &old in &marks {
                    let distance = new.abs_diff(old) as usize;
                    is_measured[distance] = true;
                    is_measured[modulus - distance] = true;
                }
            }
            let pairs = (marks.len() - entered) * marks.len();
            self.steps += (pairs / ITEMS_PER_STEP + holes.len() / ITEMS_PER_STEP) as u64;
            let before = holes.len();
            holes.retain(|&hole| !is_measured[hole]);
            if entered > 0 {
                last_gain = before - holes.len();
            }
            entered = marks.len();
            if holes.is_empty() {
                marks.sort_unstable();
                return Some(marks);
            }
            // Greedy gains hardly ever grow, and a mark fills at most two holes with each other mark.
            let marks_left = to_beat - 1 - marks.len();
            if holes.len() > marks_left * last_gain.min(2 * to_beat) {
                return None;
            }
            marks.push(self.best_position(&marks, &holes));
        }
    }

    /// The position that lies a hole away from the most marks. Of equals, any.
    fn best_position(&mut self, marks: &[u32], holes: &[usize]) -> u32 {
        let modulus = self.modulus;
        self.steps += (marks.len() * holes.len() / VOTES_PER_STEP + modulus / ITEMS_PER_STEP) as u64;
        // Over two laps, to spare a division.
        let mut votes = vec![0u16; 2 * modulus];
        for &mark in marks {
            for hole in holes {
                votes[mark as usize + hole] += 1;
            }
        }
        let first = self.random.u32(..to_u32(modulus)) as usize;
        let best = (first..modulus).chain(0..first).max_by_key(|&at| votes[at] + votes[at + modulus]);
        to_u32(best.expect("the modulus is not 0"))
    }
}
