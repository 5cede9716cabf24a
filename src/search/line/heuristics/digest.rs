//! Follows the gains, for lists that hold a good share of the distances between some hidden marks, as a
//! partial digest with lost fragments does.
//!
//! Once a few true marks stand, another true one measures open lengths with most of them, and a false
//! one only by chance. Each step takes the position with the most evidence of being true. After a false
//! start the evidence soon runs out, and the next attempt chooses a little differently.

use fastrand::Rng;

use super::hashed_marks::is_outside_zones;
use super::logarithm::rough_log2;
use crate::search::line::problem::instance::Instance;
use crate::search::line::problem::needs::Needs;

/// Further attempts hardly ever succeed.
const MAX_ATTEMPTS: u64 = 240;
/// The share of lost fragments that the attempts assume, in turn.
const LOSSES: [f32; 4] = [0.1, 0.3, 0.05, 0.6];
/// Positions come from this many of the longest open lengths, and from more if none has evidence.
const LENGTHS_WEIGHED: usize = 4;
const MAX_LENGTHS_WEIGHED: usize = 24;
/// A position is dropped once the evidence against it reaches this many bits.
const DOUBT: f32 = 10.0;
/// The bits by which a later attempt may prefer a less likely position.
const NOISE: f32 = 6.0;
/// Beyond this, a piece would go on placing the marks of the pieces before it.
const MAX_MARKS: usize = 1_000;
/// Keeps one band of lengths from being judged by a handful.
const LENGTHS_PER_BAND: usize = 16;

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
        self.marks.iter().for_each(|&mark| needs.add(mark, |_, _, _| {}));
        let evidence = Evidence::new(instance, LOSSES[self.attempts as usize % LOSSES.len()]);
        let start_up = (50 + instance.lengths.len() + self.marks.len().pow(2) / 2) as u64;
        self.work += start_up;
        let until = self.work + budget.max(2 * start_up);
        while self.work < until {
            let has_hope = self.marks.len() < to_beat.min(MAX_MARKS);
            let Some(at) = has_hope.then(|| self.likeliest(&needs, limit, &evidence)).flatten() else {
                self.attempts += 1;
                let marks = std::mem::take(&mut self.marks);
                return (marks.len() + (needs.total as usize) < to_beat).then_some(marks);
            };
            needs.add(at, |_, _, _| {});
            self.marks.push(at);
        }
        None
    }

    fn likeliest(&mut self, needs: &Needs, limit: i64, evidence: &Evidence) -> Option<i64> {
        let instance = needs.instance;
        let (low, high) = instance.window(needs.extent(), limit);
        let mut random = Rng::with_seed(self.attempts << 32 | needs.marks.len() as u64);
        let noise = if self.attempts == 0 { 0.0 } else { NOISE };
        let open = instance.lengths.iter().zip(&needs.remaining).rev().filter(|&(_, &pairs)| pairs > 0);
        let mut best: Option<(f32, i64)> = None;
        for (weighed, (&length, _)) in open.take(MAX_LENGTHS_WEIGHED).enumerate() {
            if weighed >= LENGTHS_WEIGHED && best.is_some() {
                break;
            }
            let partners = needs.marks.iter().flat_map(|&mark| [mark + length, mark - length]);
            for at in partners.filter(|at| (low..=high).contains(at)) {
                // The length that suggests a position says nothing for it.
                let bits = evidence.for_mark(at, needs, &mut self.work) - evidence.band(length).0;
                let rank = bits + noise * random.f32();
                if bits > 0.0
                    && best.is_none_or(|(best, _)| rank > best)
                    && is_outside_zones(instance, at)
                    && needs.has_room(at)
                {
                    best = Some((rank, at));
                }
            }
        }
        self.work += (instance.lengths.len() / 8 + needs.marks.len()) as u64;
        best.map(|(_, at)| at)
    }
}

/// How much a distance says for a mark, in bits. Long lengths are rare, so they say the most.
struct Evidence {
    /// For each band of distances: if it is an open length, and if it is not.
    bands: Vec<(f32, f32)>,
    /// A band spans two to this power of distances.
    shift: u32,
    /// Without repeats, a length that is measured already may well be a true distance again.
    forgives_measured: bool,
}

impl Evidence {
    fn new(instance: &Instance, loss: f32) -> Self {
        let bands = (instance.lengths.len() / LENGTHS_PER_BAND).clamp(1, 256) as i64;
        let shift = (instance.longest() / bands).max(1).ilog2();
        let below = |band: i64| instance.lengths.partition_point(|&length| length < band << shift);
        let bands = (0..=(instance.longest() >> shift) + 1).map(|band| {
            let chance = ((below(band + 1) - below(band)).max(1) as f32 / (1i64 << shift) as f32).min(0.9);
            (rough_log2((1.0 - loss) / chance).max(0.1), rough_log2(loss / (1.0 - chance)).min(-0.3))
        });
        Self { bands: bands.collect(), shift, forgives_measured: instance.is_single() }
    }

    fn band(&self, distance: i64) -> (f32, f32) {
        self.bands[((distance >> self.shift) as usize).min(self.bands.len() - 1)]
    }

    fn for_mark(&self, at: i64, needs: &Needs, steps: &mut u64) -> f32 {
        let mut bits = 0.0;
        for distance in needs.marks.iter().map(|mark| (at - mark).abs()) {
            *steps += 1;
            bits += match needs.instance.index_of(distance) {
                Some(index) if needs.remaining[index] > 0 => self.band(distance).0,
                Some(_) if self.forgives_measured => 0.0,
                _ => self.band(distance).1,
            };
            if bits < -DOUBT {
                break;
            }
        }
        bits
    }
}
