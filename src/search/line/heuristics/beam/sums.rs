//! Signed sums of a few lengths, found by their value.

use std::ops::RangeInclusive;

use super::slots::{Slots, Step, count_paths, slot_of};

/// The most steps in a tabled sum.
pub const MAX_SUM: usize = 4;
/// About one look-up in a hundred then passes a filter by chance.
const FILTER_BITS_PER_SUM: usize = 16;
/// About what it takes to count one sum and to file it.
pub const STEPS_PER_SUM: u64 = 10;
const MAX_BUCKETS: usize = 1 << 20;
/// Bounds a look-up where many sums have one value.
const MAX_SCANNED: usize = 128;

/// Steps in descending slots, then padding.
pub type Sum = [Step; MAX_SUM];

/// A set of distances that may hold some others too. Where it must hash them, each sets two bits of a word.
#[derive(Default)]
pub struct Filter {
    words: Vec<u64>,
    multiplier: u64,
    shift: u32,
    second_shift: u32,
}

impl Filter {
    /// Empties the set. It gets about `bits` bits, or one for each distance up to `largest` if that is less.
    pub fn reset(&mut self, bits: usize, largest: i64) {
        let bits = (bits as u64).min(largest as u64 + 1).next_power_of_two().max(64);
        self.shift = 64 - bits.ilog2();
        (self.multiplier, self.second_shift) = if bits as i64 > largest {
            (1 << self.shift, self.shift)
        } else {
            (0x9E37_79B9_7F4A_7C15, self.shift - 6)
        };
        self.words.clear();
        self.words.resize(bits as usize / 64, 0);
    }

    #[inline(always)]
    fn bit(&self, distance: i64) -> usize {
        (distance.unsigned_abs().wrapping_mul(self.multiplier) >> self.shift) as usize
    }

    #[inline(always)]
    fn place(&self, distance: i64) -> (usize, u64) {
        let (bit, second) =
            (self.bit(distance), distance.unsigned_abs().wrapping_mul(self.multiplier) >> self.second_shift);
        (bit / 64, 1 << (bit % 64) | 1 << (second % 64))
    }

    #[inline(always)]
    pub fn insert(&mut self, distance: i64) {
        let (word, mask) = self.place(distance);
        self.words[word] |= mask;
    }

    #[inline(always)]
    pub fn may_hold(&self, distance: i64) -> bool {
        let (word, mask) = self.place(distance);
        self.words[word] & mask == mask
    }
}

/// Each sum is there in one of its two directions.
pub struct Table {
    pub sizes: RangeInclusive<usize>,
    filter: Filter,
    /// A bucket spans two to this power of the filter's bits.
    spread: u32,
    starts: Vec<u32>,
    /// Within a bucket, by ascending first slot.
    sums: Vec<Sum>,
}

impl Table {
    /// The sums that may cover `distance`, in either direction, or as many as there is time for.
    #[inline(always)]
    pub fn near(&self, distance: i64) -> &[Sum] {
        if !self.filter.may_hold(distance) {
            return &[];
        }
        let bucket = self.filter.bit(distance) >> self.spread;
        let start = self.starts[bucket] as usize;
        &self.sums[start..(self.starts[bucket + 1] as usize).min(start + MAX_SCANNED)]
    }

    /// What a look-up takes once it has passed the filter. A large table does not fit the cache.
    pub fn steps_per_hit(&self) -> usize {
        if self.len() > 50_000 { 10 } else { 4 }
    }

    pub fn len(&self) -> usize {
        self.sums.len()
    }
}

/// `sum`, turned so that it covers `distance`, if it does and all its slots are open.
#[inline(always)]
pub fn fitted(sum: Sum, distance: i64, slots: &Slots, open: &[bool]) -> Option<Sum> {
    if !sum.iter().fold(true, |all, &step| all & open[slot_of(step)]) {
        return None;
    }
    let covered: i64 = sum.iter().map(|&step| slots.shift(step)).sum();
    (covered.abs() == distance.abs()).then(|| sum.map(|step| step ^ Step::from(covered != distance)))
}

/// How many sums a table of these sizes holds at most.
pub fn count_sums(slots: usize, sizes: RangeInclusive<usize>) -> usize {
    sizes.map(|size| count_paths(slots, size) / 2.0).sum::<f64>() as usize
}

/// A counting sort in short turns: one for each first slot to count its sums, and one to file them.
pub struct Builder {
    pub table: Table,
    turn: usize,
}

impl Builder {
    pub fn new(slots: &Slots, sizes: RangeInclusive<usize>) -> Self {
        let (count, mut filter) = (count_sums(slots.count(), sizes.clone()), Filter::default());
        filter.reset(FILTER_BITS_PER_SUM * count, *sizes.end() as i64 * slots.length(slots.count() - 1));
        let bits = 64 * filter.words.len();
        let buckets = count.next_power_of_two().min(bits).min(MAX_BUCKETS);
        let (spread, starts) = ((bits / buckets).ilog2(), vec![0; buckets + 1]);
        Self { table: Table { sizes, filter, spread, starts, sums: Vec::new() }, turn: 0 }
    }

    pub fn is_finished(&self, slots: &Slots) -> bool {
        self.turn == 2 * slots.count()
    }

    /// Takes the next turn, and returns its steps.
    pub fn advance(&mut self, slots: &Slots) -> u64 {
        let Table { sizes, filter, spread, starts, sums } = &mut self.table;
        let (is_counting, mut steps) = (self.turn < slots.count(), 10);
        if self.turn == slots.count() {
            (1..starts.len()).for_each(|bucket| starts[bucket] += starts[bucket - 1]);
            *sums = vec![Sum::default(); starts[starts.len() - 1] as usize];
            steps += starts.len() as u64 / 2;
        }
        let first = slots.count() - 1 - self.turn % slots.count();
        let pool: Vec<Step> = (0..2 * first as Step).step_by(2).collect();
        let mut file = |path: &[Step], covered: i64, _| {
            steps += STEPS_PER_SUM / 2;
            let has_earlier_copy = |slot| path.iter().any(|&step| slot_of(step) + 1 == slot);
            if path
                .iter()
                .map(|&step| slot_of(step))
                .all(|slot| !slots.is_copy(slot) || has_earlier_copy(slot))
            {
                let start = &mut starts[filter.bit(covered) >> *spread];
                if is_counting {
                    filter.insert(covered);
                    *start += 1;
                } else {
                    *start -= 1;
                    sums[*start as usize] =
                        std::array::from_fn(|at| *path.get(at).unwrap_or(&slots.padding()));
                }
            }
            true
        };
        for size in sizes.clone() {
            slots.each_path(
                &pool,
                (size - 1, 0),
                &mut vec![2 * first as Step],
                slots.length(first),
                &mut file,
            );
        }
        self.turn += 1;
        steps
    }
}
