//! Bit sets of the sums that a graph's unused lengths can make. They spare most lookups, and fit the cache.
//!
//! A graph's sieve serves all that grow from it. It is built once the lookups that it might have spared have
//! cost as much as building does. A sieve only refuses sums that no ear has, so none changes a result.

use std::rc::Rc;

use super::table::scattered;
use crate::search::line::engines::ears::signed::{ascending, signed_sets};

/// Sieves are for sets of fewer lengths than this.
pub const SIZES: usize = 12;
/// A larger sieve would fill up, or leave the cache.
const MAX_SUMS: f64 = 400_000.0;
const MAX_BITS: usize = 1 << 21;
const BITS_PER_SUM: usize = 16;
const SUMS_PER_STEP: f64 = 3.0;
const SETUP_STEPS: f64 = 40.0;

pub struct Sieve {
    shift: u32,
    words: Vec<u64>,
}

impl Sieve {
    fn new(free: u64, size: usize, lengths: &[i64], shorter: &mut [Vec<i64>; SIZES]) -> Self {
        let count = free.count_ones() as usize;
        let bits = (signed_sets(count, size) as usize * BITS_PER_SUM).next_power_of_two().clamp(64, MAX_BITS);
        let (shift, mut words) = (64 - bits.ilog2(), vec![0; bits / 64]);
        // By size: the sums of the lengths so far, whose first one points right.
        shorter[..size].iter_mut().for_each(Vec::clear);
        for (taken, length) in ascending(free).map(|index| lengths[index]).enumerate() {
            for sum in &shorter[size - 1] {
                for bit in [sum + length, sum - length].map(|sum| (scattered(sum) >> shift) as usize) {
                    words[bit / 64] |= 1 << (bit % 64);
                }
            }
            // A set that the remaining lengths cannot fill up is of no use.
            let least = (size + taken + 1).saturating_sub(count).max(2);
            for members in (least..size).rev() {
                let (smaller, larger) = shorter.split_at_mut(members);
                larger[0].extend(smaller[members - 1].iter().flat_map(|sum| [sum + length, sum - length]));
            }
            shorter[1].push(length);
        }
        Self { shift, words }
    }

    #[inline(always)]
    pub fn may_have(&self, sum: i64) -> bool {
        let bit = (scattered(sum) >> self.shift) as usize;
        self.words[bit / 64] >> (bit % 64) & 1 == 1
    }
}

/// By size, for one graph.
#[derive(Default)]
struct Level {
    free: u64,
    sieves: [Option<Rc<Sieve>>; SIZES],
    /// The steps that went into sums which no sieve refused.
    spent: [u32; SIZES],
}

#[derive(Default)]
pub struct Sieves {
    /// Each has only free lengths of the one before.
    levels: Vec<Level>,
    shorter: [Vec<i64>; SIZES],
}

impl Sieves {
    /// Goes to the graph with these free lengths.
    pub fn enter(&mut self, free: u64) {
        while self.levels.pop_if(|level| free & !level.free != 0).is_some() {}
        if self.levels.last().is_none_or(|level| level.free != free) {
            self.levels.push(Level { free, ..Level::default() });
        }
    }

    pub fn finest(&self, size: usize) -> Option<Rc<Sieve>> {
        self.levels.iter().rev().find_map(|level| level.sieves[size].clone())
    }

    /// Notes steps that a finer sieve might have spared, and builds one if it is due. Returns the steps of that.
    pub fn charge(&mut self, size: usize, steps: u32, lengths: &[i64]) -> Option<usize> {
        let first =
            self.levels.iter().rposition(|level| level.sieves[size].is_some()).map_or(0, |index| index + 1);
        let levels = &mut self.levels[first..];
        levels.iter_mut().for_each(|level| level.spent[size] = level.spent[size].saturating_add(steps));
        let (index, cost) = levels.iter().enumerate().find_map(|(index, level)| {
            let sums = signed_sets(level.free.count_ones() as usize, size);
            let cost = SETUP_STEPS + sums / SUMS_PER_STEP;
            (sums <= MAX_SUMS && cost <= f64::from(level.spent[size])).then_some((index, cost as usize))
        })?;
        levels[index].sieves[size] =
            Some(Rc::new(Sieve::new(levels[index].free, size, lengths, &mut self.shorter)));
        levels.iter_mut().for_each(|level| level.spent[size] = 0);
        Some(cost)
    }
}
