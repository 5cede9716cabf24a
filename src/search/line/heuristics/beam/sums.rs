//! Signed sums of a few lengths, found by their value.

use std::ops::RangeInclusive;

use super::slots::{Leg, Path, Slots, count_paths, reversed, rightward, slot_of};
use crate::model::cast::floor_usize;
use crate::search::line::problem::filter::Filter;

/// The most legs in a tabled sum.
pub const MAX_SUM_LEGS: usize = 4;
/// About one look-up in a hundred then passes a filter by chance.
const FILTER_BITS_PER_SUM: usize = 16;
/// About what it takes to count one sum and to file it.
pub const STEPS_PER_SUM: u64 = 10;
const STEPS_PER_TURN: u64 = 10;
const BUCKETS_PER_STEP: u64 = 2;
const MAX_BUCKETS: usize = 1 << 20;
/// Bounds a look-up where many sums have one value.
const MAX_SCANNED: usize = 128;
/// A table with more sums does not fit the cache, so a look-up that passes its filter takes longer.
const MAX_CACHED_SUMS: usize = 50_000;
const STEPS_PER_CACHED_HIT: usize = 4;
const STEPS_PER_UNCACHED_HIT: usize = 10;

/// Legs in descending slots, then padding.
pub type Sum = [Leg; MAX_SUM_LEGS];

/// Each sum is there in one of its two directions.
pub struct Table {
    /// The numbers of legs that its sums have.
    pub sizes: RangeInclusive<usize>,
    filter: Filter,
    /// A bucket spans two to this power of the filter's bits.
    bucket_shift: u32,
    /// Where each bucket starts among the sums, and where the last ends.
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
        let bucket = self.bucket(distance);
        let start = self.starts[bucket] as usize;
        &self.sums[start..(self.starts[bucket + 1] as usize).min(start + MAX_SCANNED)]
    }

    #[inline(always)]
    fn bucket(&self, distance: i64) -> usize {
        self.filter.first_bit(distance) >> self.bucket_shift
    }

    /// What a look-up takes once it has passed the filter.
    pub fn steps_per_hit(&self) -> usize {
        if self.len() > MAX_CACHED_SUMS { STEPS_PER_UNCACHED_HIT } else { STEPS_PER_CACHED_HIT }
    }

    pub fn len(&self) -> usize {
        self.sums.len()
    }
}

/// `sum`, turned so that it covers `distance`, if it does and all its slots are open.
#[inline(always)]
pub fn fitted(sum: Sum, distance: i64, slots: &Slots, open: &[bool]) -> Option<Sum> {
    // One branch for all legs is quicker than one for each.
    if !sum.iter().fold(true, |all, &leg| all & open[slot_of(leg)]) {
        return None;
    }
    let covered = slots.modulus.reduce(sum.iter().map(|&leg| slots.shift(leg)).sum());
    if covered == distance {
        Some(sum)
    } else if covered == slots.modulus.wrap(-distance) {
        Some(sum.map(reversed))
    } else {
        None
    }
}

/// How many sums a table of these sizes holds at most.
pub fn count_sums(slots: usize, sizes: RangeInclusive<usize>) -> usize {
    floor_usize(sizes.map(|size| count_paths(slots, size) / 2.0).sum::<f64>())
}

/// A counting sort in short turns: one for each first slot to count its sums, and one to file them.
pub struct TableBuilder {
    pub table: Table,
    turn: usize,
}

impl TableBuilder {
    pub fn new(slots: &Slots, sizes: RangeInclusive<usize>) -> Self {
        let count = count_sums(slots.count(), sizes.clone());
        let largest_sum = *sizes.end() as i64 * slots.length(slots.count() - 1);
        let mut filter = Filter::default();
        filter.reset(FILTER_BITS_PER_SUM * count, largest_sum);
        let buckets = count.next_power_of_two().min(filter.bits()).min(MAX_BUCKETS);
        let bucket_shift = (filter.bits() / buckets).ilog2();
        let table = Table { sizes, filter, bucket_shift, starts: vec![0; buckets + 1], sums: Vec::new() };
        Self { table, turn: 0 }
    }

    pub fn is_finished(&self, slots: &Slots) -> bool {
        self.turn == 2 * slots.count()
    }

    /// Takes the next turn, and returns its steps.
    pub fn advance(&mut self, slots: &Slots) -> u64 {
        let mut steps = STEPS_PER_TURN;
        if self.turn == slots.count() {
            self.make_room();
            steps += self.table.starts.len() as u64 / BUCKETS_PER_STEP;
        }
        let is_counting = self.turn < slots.count();
        // The buckets fill from their ends, so the highest first slot goes first.
        let first = slots.count() - 1 - self.turn % slots.count();
        let pool: Vec<Leg> = (0..first).map(rightward).collect();
        for size in self.table.sizes.clone() {
            let mut visit = |path: Path| {
                steps += STEPS_PER_SUM / 2;
                if takes_first_copies(path.legs, slots) {
                    if is_counting {
                        self.count(path.covered);
                    } else {
                        self.file(path, slots);
                    }
                }
                true
            };
            slots.each_path(&pool, size - 1, 0, &mut vec![rightward(first)], slots.length(first), &mut visit);
        }
        self.turn += 1;
        steps
    }

    fn count(&mut self, covered: i64) {
        let bucket = self.table.bucket(covered);
        self.table.filter.insert(covered);
        self.table.starts[bucket] += 1;
    }

    /// Turns the count of each bucket into its end. Filing then lowers that to its start.
    fn make_room(&mut self) {
        let mut total = 0;
        for start in &mut self.table.starts {
            total += *start;
            *start = total;
        }
        self.table.sums = vec![Sum::default(); total as usize];
    }

    fn file(&mut self, path: Path, slots: &Slots) {
        let bucket = self.table.bucket(path.covered);
        let start = &mut self.table.starts[bucket];
        *start -= 1;
        self.table.sums[*start as usize] =
            std::array::from_fn(|index| path.legs.get(index).copied().unwrap_or(slots.padding()));
    }
}

/// Whether the legs take the first copies of each repeated length. Those are the last to close, so no other
/// sum is needed.
fn takes_first_copies(legs: &[Leg], slots: &Slots) -> bool {
    let takes = |slot: usize| legs.iter().any(|&leg| slot_of(leg) == slot);
    legs.iter().map(|&leg| slot_of(leg)).all(|slot| !slots.is_copy(slot) || takes(slot - 1))
}
