//! Follows the gains, for lists that hold a good share of the distances between some hidden marks, as a
//! partial digest with lost fragments does.
//!
//! Once a few true marks stand, another true one measures open lengths with most of them, and a false
//! one only by chance. Each move takes the position with the most evidence of being true. After a false
//! start the evidence soon runs out, and the next attempt chooses a little differently.

use fastrand::Rng;

use super::partners;
use crate::model::cast::{lookup_index, squared, to_usize};
use crate::search::line::problem::instance::Instance;
use crate::search::line::problem::needs::Needs;
use crate::search::logarithm::rough_log2;

/// Further attempts hardly ever succeed.
const MAX_ATTEMPTS: u64 = 240;
/// The share of lost fragments that the attempts assume, in turn.
const LOSSES: [f32; 4] = [0.1, 0.3, 0.05, 0.6];
/// Positions come from this many of the longest open lengths, and from more if none has evidence.
const LENGTHS_WEIGHED: usize = 4;
const MAX_LENGTHS_WEIGHED: usize = 24;
/// A position is dropped once the evidence against it reaches this many bits.
const MAX_BITS_AGAINST: f32 = 10.0;
/// The bits by which a later attempt may prefer a less likely position.
const NOISE: f32 = 6.0;
/// Beyond this, a piece would go on placing the marks of the pieces before it.
const MAX_MARKS: usize = 1_000;
/// Keeps one band of lengths from being judged by a handful.
const LENGTHS_PER_BAND: usize = 16;
const MAX_BANDS: usize = 256;
/// Even in a band that is full of lengths, a hit says a little for a mark and a miss a little against it.
const MAX_CHANCE: f32 = 0.9;
const MIN_BITS_FOR: f32 = 0.1;
const MIN_BITS_AGAINST: f32 = 0.3;

const STEPS_TO_START: usize = 50;
/// The search for the longest open lengths passes so many in a step.
const LENGTHS_PER_STEP: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Digest {
    pub attempts: u64,
    /// Of the attempt under way, in the order in which they were placed.
    pub marks: Vec<i64>,
    pub work: u64,
}

impl Digest {
    pub fn applies(&self, instance: &Instance) -> bool {
        self.attempts < MAX_ATTEMPTS
            && instance.lengths.len() >= 2 * LENGTHS_PER_BAND
            && instance.keep.len() < MAX_MARKS
    }

    /// Goes on for about `budget` steps. At the end of an attempt, returns its marks if one more for
    /// each missing pair would make fewer than `to_beat`.
    pub fn advance(
        &mut self,
        instance: &Instance,
        limit: i64,
        to_beat: usize,
        budget: u64,
    ) -> Option<Vec<i64>> {
        if self.marks.is_empty() {
            self.marks = instance.root(limit);
        }
        let mut needs = Needs::new(instance);
        for &mark in &self.marks {
            needs.add(mark, |_, _, _| {});
        }
        let evidence = Evidence::new(instance, LOSSES[to_usize(self.attempts % LOSSES.len() as u64)]);
        let start_up = (STEPS_TO_START + instance.lengths.len()) as u64 + squared(self.marks.len()) / 2;
        self.work += start_up;
        // Most of a piece should go to new marks, however many had to be placed again.
        let until = self.work + budget.max(2 * start_up);
        while self.work < until {
            let has_hope = self.marks.len() < to_beat.min(MAX_MARKS);
            let next = if has_hope { self.likeliest(&needs, limit, &evidence) } else { None };
            let Some(at) = next else {
                self.attempts += 1;
                let marks = std::mem::take(&mut self.marks);
                return (marks.len() + to_usize(needs.total) < to_beat).then_some(marks);
            };
            needs.add(at, |_, _, _| {});
            self.marks.push(at);
        }
        None
    }

    /// The position with the most evidence, if any has more for it than against it.
    fn likeliest(&mut self, needs: &Needs, limit: i64, evidence: &Evidence) -> Option<i64> {
        let instance = needs.instance;
        let (low, high) = instance.window(needs.extent(), limit);
        let mut random = Rng::with_seed(self.attempts << 32 | needs.marks.len() as u64);
        let noise = if self.attempts == 0 { 0.0 } else { NOISE };
        let open = instance.lengths.iter().zip(&needs.remaining).rev().filter(|&(_, &pairs)| pairs > 0);
        let mut best = None;
        let mut best_rank = f32::MIN;
        for (weighed, (&length, _)) in open.take(MAX_LENGTHS_WEIGHED).enumerate() {
            if weighed >= LENGTHS_WEIGHED && best.is_some() {
                break;
            }
            for at in needs.marks.iter().flat_map(|&mark| partners(mark, length)) {
                if at < low || at > high {
                    continue;
                }
                // The length that suggests a position says nothing for it.
                let bits = evidence.for_mark(at, needs, &mut self.work) - evidence.band(length).hit;
                let rank = bits + noise * random.f32();
                if bits > 0.0 && rank > best_rank && needs.has_room(at) {
                    best = Some(at);
                    best_rank = rank;
                }
            }
        }
        self.work += (instance.lengths.len() / LENGTHS_PER_STEP + needs.marks.len()) as u64;
        best
    }
}

/// The bits that a distance in one range says for a mark: the logarithm of how much likelier the outcome
/// is for a true mark than for a false one.
#[derive(Clone, Copy)]
struct Band {
    /// If the distance is an open length.
    hit: f32,
    /// If it is not. This is negative.
    miss: f32,
}

impl Band {
    /// A true mark misses only where a fragment was lost, and a false one hits only by chance.
    fn new(lengths: usize, width: i64, loss: f32) -> Self {
        let chance = (lengths.max(1) as f32 / width as f32).min(MAX_CHANCE);
        Self {
            hit: rough_log2((1.0 - loss) / chance).max(MIN_BITS_FOR),
            miss: rough_log2(loss / (1.0 - chance)).min(-MIN_BITS_AGAINST),
        }
    }
}

/// How much a distance says for a mark, in bits. Long lengths are rare, so they say the most.
struct Evidence {
    /// The last one lies beyond all lengths.
    bands: Vec<Band>,
    /// A band spans two to this power of distances.
    shift: u32,
    /// Without repeats, a length that is measured already may well be a true distance again.
    forgives_measured: bool,
}

impl Evidence {
    fn new(instance: &Instance, loss: f32) -> Self {
        let wanted_bands = (instance.lengths.len() / LENGTHS_PER_BAND).clamp(1, MAX_BANDS) as i64;
        let shift = (instance.longest() / wanted_bands).max(1).ilog2();
        let lengths_below = |band: i64| instance.lengths.partition_point(|&length| length < band << shift);
        let last_band = (instance.longest() >> shift) + 1;
        let bands = (0..=last_band)
            .map(|band| Band::new(lengths_below(band + 1) - lengths_below(band), 1 << shift, loss));
        Self { bands: bands.collect(), shift, forgives_measured: instance.is_single() }
    }

    fn band(&self, distance: i64) -> Band {
        self.bands[lookup_index(distance >> self.shift).min(self.bands.len() - 1)]
    }

    fn for_mark(&self, at: i64, needs: &Needs, steps: &mut u64) -> f32 {
        let mut bits = 0.0;
        for mark in &needs.marks {
            let distance = (at - mark).abs();
            *steps += 1;
            bits += match needs.instance.index_of(distance) {
                Some(index) if needs.remaining[index] > 0 => self.band(distance).hit,
                Some(_) if self.forgives_measured => 0.0,
                _ => self.band(distance).miss,
            };
            if bits < -MAX_BITS_AGAINST {
                break;
            }
        }
        bits
    }
}
