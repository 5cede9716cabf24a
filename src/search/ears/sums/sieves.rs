//! Bit sets of the sums that a graph's unused lengths can make. They spare most lookups, and fit the cache.
//!
//! A graph's sieve serves all that grow from it. It is built once the lookups that it might have spared have
//! cost as much as building does. A sieve only refuses sums that no ear has, so none changes a result.

use std::ops::Range;
use std::rc::Rc;

use super::table::scattered;
use crate::model::cast::{floor_usize, to_u32, to_usize};
use crate::search::ears::signed::{ascending, signed_sets};
use crate::search::meter::Meter;
use crate::search::modulus::Modulus;

/// Sieves are for sets of at least `LEAST_SIZE` lengths, and of fewer than `SIZES`.
const LEAST_SIZE: usize = 2;
const SIZES: usize = 12;
/// A larger sieve would fill up, or leave the cache.
const MAX_SUMS: f64 = 400_000.0;
const MAX_BITS: usize = 1 << 21;
const BITS_PER_SUM: usize = 16;
const WORD_BITS: usize = u64::BITS as usize;

const SUMS_PER_STEP: f64 = 3.0;
const SETUP_STEPS: f64 = 40.0;

/// The sums of the sets of one size, by the hashes of their absolute values.
pub struct Sieve {
    shift: u32,
    words: Vec<u64>,
}

impl Sieve {
    /// `smaller` is a buffer. By size, it gets the sums of the lengths so far whose first one points right.
    #[inline(always)]
    fn new(
        free: u64,
        size: usize,
        lengths: &[i64],
        modulus: Modulus,
        smaller: &mut [Vec<i64>; SIZES],
    ) -> Self {
        let count = free.count_ones() as usize;
        let sums = floor_usize(signed_sets(count, size));
        let bits = (sums * BITS_PER_SUM).next_power_of_two().clamp(WORD_BITS, MAX_BITS);
        let mut sieve = Self { shift: u64::BITS - bits.ilog2(), words: vec![0; bits / WORD_BITS] };
        for sums in &mut smaller[..size] {
            sums.clear();
        }
        for (taken, index) in ascending(free).enumerate() {
            let length = lengths[index];
            for sum in &smaller[size - 1] {
                sieve.insert(modulus.wrap(sum + length));
                sieve.insert(modulus.wrap(sum - length));
            }
            // A set that the remaining lengths cannot fill up is of no use.
            let remaining = count - taken - 1;
            let least = size.saturating_sub(remaining).max(2);
            for members in (least..size).rev() {
                let (without, with) = smaller.split_at_mut(members);
                with[0].extend(
                    without[members - 1]
                        .iter()
                        .flat_map(|sum| [modulus.wrap(sum + length), modulus.wrap(sum - length)]),
                );
            }
            smaller[1].push(length);
        }
        sieve
    }

    #[inline(always)]
    fn bit(&self, sum: i64) -> usize {
        to_usize(scattered(sum) >> self.shift)
    }

    #[inline(always)]
    fn insert(&mut self, sum: i64) {
        let bit = self.bit(sum);
        self.words[bit / WORD_BITS] |= 1 << (bit % WORD_BITS);
    }

    #[inline(always)]
    pub fn may_have(&self, sum: i64) -> bool {
        let bit = self.bit(sum);
        self.words[bit / WORD_BITS] >> (bit % WORD_BITS) & 1 == 1
    }
}

/// The sieves of one graph, by size.
#[derive(Default)]
struct Level {
    free: u64,
    sieves: [Option<Rc<Sieve>>; SIZES],
    /// The steps that went into sums which no sieve refused.
    spent: [u32; SIZES],
}

impl Level {
    /// The steps to build its sieve of this size, if that is due.
    fn cost_if_due(&self, size: usize) -> Option<usize> {
        let sums = signed_sets(self.free.count_ones() as usize, size);
        let cost = SETUP_STEPS + sums / SUMS_PER_STEP;
        let is_due = sums <= MAX_SUMS && cost <= f64::from(self.spent[size]);
        is_due.then_some(floor_usize(cost))
    }
}

/// The sieves of the current graph and of those that it has grown from.
#[derive(Default)]
pub struct Sieves {
    /// Each has only free lengths of the one before.
    levels: Vec<Level>,
    buffer: [Vec<i64>; SIZES],
}

impl Sieves {
    /// Goes to the graph with these free lengths.
    fn enter(&mut self, free: u64) {
        while self.levels.last().is_some_and(|level| free & !level.free != 0) {
            self.levels.pop();
        }
        if self.levels.last().is_none_or(|level| level.free != free) {
            self.levels.push(Level { free, ..Level::default() });
        }
    }

    fn finest(&self, size: usize) -> Option<Rc<Sieve>> {
        self.levels.iter().rev().find_map(|level| level.sieves[size].clone())
    }

    /// Notes steps that a finer sieve might have spared, and builds the first that is due. Returns the steps of that.
    fn charge(&mut self, size: usize, steps: u32, lengths: &[i64], modulus: Modulus) -> usize {
        let finest = self.levels.iter().rposition(|level| level.sieves[size].is_some());
        let finer = &mut self.levels[finest.map_or(0, |index| index + 1)..];
        for level in finer.iter_mut() {
            level.spent[size] = level.spent[size].saturating_add(steps);
        }
        for index in 0..finer.len() {
            let Some(cost) = finer[index].cost_if_due(size) else { continue };
            let free = finer[index].free;
            // A line gets a copy of the code without the arithmetic of a circle.
            let sieve = match modulus {
                Modulus::NONE => Sieve::new(free, size, lengths, Modulus::NONE, &mut self.buffer),
                _ => Sieve::new(free, size, lengths, modulus, &mut self.buffer),
            };
            finer[index].sieves[size] = Some(Rc::new(sieve));
            for level in finer {
                level.spent[size] = 0;
            }
            return cost;
        }
        0
    }
}

/// The sieves at hand while a node looks for the ears of one size. There are none before the first update.
pub struct ActiveSieves {
    sizes: Range<usize>,
    finest: [Option<Rc<Sieve>>; SIZES],
    /// By size: the steps since the last update that a finer sieve might have spared.
    spent: [u32; SIZES],
}

impl ActiveSieves {
    /// For ears of this size, and tables for all sizes up to `largest_table`.
    pub fn new(ear: usize, largest_table: usize) -> Self {
        // Only the largest table lacks any lengths, so the one before it answers before fewer are missing.
        let least = ear.min(largest_table - 1).max(LEAST_SIZE);
        Self { sizes: least..SIZES.min(ear + 1), finest: Default::default(), spent: [0; SIZES] }
    }

    #[inline(always)]
    pub fn of_size(&self, size: usize) -> Option<&Sieve> {
        self.finest.get(size)?.as_deref()
    }

    /// So many steps went into a sum of this size, which no sieve refused.
    #[inline(always)]
    pub fn note_cost(&mut self, size: usize, steps: usize) {
        if let Some(spent) = self.spent.get_mut(size) {
            *spent = spent.saturating_add(to_u32(steps));
        }
    }

    /// Passes the noted costs on to the sieves of the graph with these free lengths, and takes the finest.
    pub fn update(
        &mut self,
        sieves: &mut Sieves,
        free: u64,
        lengths: &[i64],
        modulus: Modulus,
        meter: &mut Meter,
    ) {
        sieves.enter(free);
        for size in self.sizes.clone() {
            let spent = std::mem::take(&mut self.spent[size]);
            if spent > 0 {
                meter.spend(sieves.charge(size, spent, lengths, modulus));
            }
            self.finest[size] = sieves.finest(size);
        }
    }
}
