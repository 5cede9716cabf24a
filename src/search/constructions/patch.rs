//! Covers from near misses: a Singer set or a product for a modulus nearby, with its holes filled greedily.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::cover::residues;
use super::is_coprime;
use super::product::{BASES, Base};
use super::singer::{self, Singer};

/// Below these the exact search takes no time. Above them near misses have too many holes to win.
const MODULI: RangeInclusive<u32> = 40..=20_000;
/// The Singer set by itself.
const UNIT: Base = Base { marks: &[0], reach: 0 };
/// A round starts from the tightest of up to 2 to this power of multiples.
const MAX_SAMPLE_POWER: u32 = 6;

/// Whether rounds are worth their time.
pub fn applies(modulus: u32) -> bool {
    MODULI.contains(&modulus)
}

/// One try at a cover with fewer than `to_beat` marks, and the steps taken. These stay under 200 for each
/// residue where `to_beat` is no more than `cover` has.
pub fn round(modulus: u32, seed: u64, to_beat: usize) -> (Option<Vec<u32>>, u64) {
    let starts = starts(i64::from(modulus), to_beat);
    let mut patch = Patch { modulus: modulus as usize, random: Rng::with_seed(seed), steps: 1_000 };
    let start = seed.checked_rem(starts.len() as u64).map(|index| starts[index as usize]);
    let cover =
        start.and_then(|(base, order)| patch.start(base, order)).and_then(|marks| patch.fill(marks, to_beat));
    (cover, patch.steps)
}

/// The factors whose product has few enough marks, and differences for about as many residues as there are.
fn starts(modulus: i64, to_beat: usize) -> Vec<(Base, i64)> {
    let mut starts = Vec::new();
    for base in std::iter::once(UNIT).chain(BASES) {
        // A mark mends holes in proportion to the root of the modulus, so small moduli forgive more.
        let shortfall = 3 * modulus / (4 * modulus.isqrt().isqrt() + 16);
        let is_near = |&order: &i64| (2 * base.reach + 1) * singer::modulus_of(order) >= modulus - shortfall;
        let orders = singer::orders((to_beat.saturating_sub(1) / base.marks.len()) as i64 - 1);
        starts.extend(orders.filter(is_near).take(3).map(|order| (base, order)));
    }
    starts
}

struct Patch {
    modulus: usize,
    random: Rng,
    steps: u64,
}

impl Patch {
    /// The closer its marks lie, the fewer of a set's differences wrap round and depend on the modulus.
    fn start(&mut self, base: Base, order: i64) -> Option<Vec<u32>> {
        let (set, size) = (Singer::new(order)?, order as usize + 1);
        let (sample, strays) =
            (1 << self.random.u32(..=MAX_SAMPLE_POWER), self.random.u32(..=order as u32 / 4) as usize);
        self.steps += (3 * set.modulus + 2 * sample * (order + 20)) as u64;
        let multipliers = std::iter::repeat_with(|| self.random.i64(1..set.modulus));
        let units = multipliers.filter(|&multiplier| is_coprime(multiplier, set.modulus));
        let multiples = units.take(sample as usize).map(|multiplier| set.times(multiplier));
        let ((_, tight), set) =
            multiples.map(|set| (set.tightest(size - strays), set)).min_by_key(|&(span, _)| span)?;
        let first = (tight + size - self.random.u32(..=strays as u32) as usize) % size;
        Some(residues(&base.times(&set.starting_at(first), set.modulus, 0), self.modulus as i64))
    }

    fn fill(&mut self, mut marks: Vec<u32>, to_beat: usize) -> Option<Vec<u32>> {
        let modulus = self.modulus;
        let mut is_measured = vec![false; modulus + 1];
        let (mut holes, mut measured_marks): (Vec<usize>, _) = ((1..modulus).collect(), 0);
        let mut last_gain = modulus;
        loop {
            for &new in &marks[measured_marks..] {
                for &old in &marks {
                    let distance = new.abs_diff(old) as usize;
                    (is_measured[distance], is_measured[modulus - distance]) = (true, true);
                }
            }
            self.steps += ((marks.len() - measured_marks) * marks.len() / 2 + holes.len() / 2) as u64;
            let before = holes.len();
            holes.retain(|&hole| !is_measured[hole]);
            if measured_marks > 0 {
                last_gain = before - holes.len();
            }
            measured_marks = marks.len();
            if holes.is_empty() {
                marks.sort_unstable();
                return Some(marks);
            }
            // Greedy gains hardly ever grow.
            if holes.len() > (to_beat - 1 - marks.len()) * last_gain.min(2 * to_beat) {
                return None;
            }
            marks.push(self.best_position(&marks, &holes));
        }
    }

    /// The position that lies a hole away from the most marks. Of equals, any.
    fn best_position(&mut self, marks: &[u32], holes: &[usize]) -> u32 {
        let modulus = self.modulus;
        self.steps += (marks.len() * holes.len() / 4 + modulus / 2) as u64;
        // Over two laps, to spare a division.
        let mut votes = vec![0u16; 2 * modulus];
        for &mark in marks {
            holes.iter().for_each(|hole| votes[mark as usize + hole] += 1);
        }
        let first = self.random.u32(..modulus as u32) as usize;
        let best = (first..modulus).chain(0..first).max_by_key(|&at| votes[at] + votes[at + modulus]);
        best.unwrap_or(0) as u32
    }
}
