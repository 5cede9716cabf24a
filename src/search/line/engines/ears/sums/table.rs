//! Hash tables of signed sums, which close a ring in one lookup.

use crate::search::line::engines::ears::signed::{
    Signed, ascending, by_rank, next_of_same_size, ranks_of, shortest, signed_sets,
};

/// A lookup screens so many entries without a branch.
const SCREENED: usize = 4;
/// For each of the two passes over an entry, which mostly miss the cache.
pub const ENTRY_STEPS: u64 = 5;

/// A hash of the absolute value, in its high bits.
#[inline(always)]
pub fn scattered(sum: i64) -> u64 {
    sum.unsigned_abs().wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// Sets of one size by the absolute value of their sum. Of a set and its reverse it holds one.
pub struct Table {
    pub size: usize,
    /// It answers for the sets within these lengths.
    pub within: u64,
    /// The entries that a lookup finds, where it finds any.
    pub crowding: f64,
    shift: u32,
    /// Where each bucket starts, and where the last one ends.
    starts: Vec<u32>,
    members: Vec<u64>,
    /// By rank among the members.
    negative: Vec<u32>,
}

impl Table {
    fn empty(size: usize, within: u64, entries: usize) -> Self {
        let buckets = entries.next_power_of_two().max(256);
        Self {
            size,
            within,
            crowding: 1.0,
            shift: 64 - buckets.ilog2(),
            starts: vec![0; buckets + 1],
            members: vec![0; entries + SCREENED],
            negative: vec![0; entries],
        }
    }

    /// A table of these sets and their sums, which must be all of their size that matter.
    pub fn of(size: usize, sets: &[(Signed, i64)]) -> Self {
        let mut table = Self::empty(size, !0, sets.len());
        sets.iter().for_each(|&(_, sum)| table.count(sum));
        table.lay_out_buckets();
        for &(set, sum) in sets.iter().rev() {
            table.insert(sum, set.members, ranks_of(set.members, set.negative));
        }
        table
    }

    #[inline(always)]
    fn bucket(&self, sum: i64) -> usize {
        (scattered(sum) >> self.shift) as usize
    }

    pub fn len(&self) -> usize {
        self.negative.len()
    }

    fn count(&mut self, sum: i64) {
        let bucket = self.bucket(sum);
        self.starts[bucket] += 1;
    }

    /// Turns the counts into ends. Filling a bucket moves its end down to its start.
    fn lay_out_buckets(&mut self) {
        let (mut end, mut filled) = (0, 0u32);
        for count in &mut self.starts {
            (end, filled) = (end + *count, filled + u32::from(*count > 0));
            *count = end;
        }
        self.crowding = f64::from(end.max(1)) / f64::from(filled.max(1));
    }

    fn insert(&mut self, sum: i64, members: u64, negative: u32) {
        let bucket = self.bucket(sum);
        self.starts[bucket] -= 1;
        let index = self.starts[bucket] as usize;
        (self.members[index], self.negative[index]) = (members, negative);
    }

    /// The entries that may sum to `sum` or to its negative.
    #[inline(always)]
    pub fn range(&self, sum: i64) -> [u32; 2] {
        let bucket = self.bucket(sum);
        [self.starts[bucket], self.starts[bucket + 1]]
    }

    /// False only if no entry of the range lies within `allowed`.
    #[inline(always)]
    pub fn may_hold(&self, [start, end]: [u32; 2], allowed: u64) -> bool {
        let screened = &self.members[start as usize..][..SCREENED];
        let fits = |any, members: &u64| any | (members & !allowed == 0);
        screened.iter().fold((end - start) as usize > SCREENED, fits)
    }

    /// Adds the sets of the range that lie within `allowed` and have this sum.
    pub fn collect(
        &self,
        [start, end]: [u32; 2],
        sum: i64,
        allowed: u64,
        lengths: &[i64],
        sets: &mut Vec<Signed>,
    ) {
        for (&members, index) in self.members[start as usize..end as usize].iter().zip(start as usize..) {
            if members & !allowed == 0 {
                let set = Signed { members, negative: by_rank(members, self.negative[index]) };
                let found = set.sum(lengths);
                sets.extend((found == sum).then_some(set));
                sets.extend((found == -sum).then_some(set.reversed()));
            }
        }
    }
}

/// Builds the table of all sets of one size among the shortest lengths: counts them, then files them.
pub struct Builder {
    pub table: Table,
    /// The next set of this pass, and the number still to come.
    next: (u64, usize),
    is_filing: bool,
    sums: Vec<i64>,
}

impl Builder {
    pub fn new(size: usize, reach: usize) -> Self {
        let table = Table::empty(size, shortest(reach), signed_sets(reach, size).round() as usize);
        Self { next: Self::first(&table), table, is_filing: false, sums: Vec::new() }
    }

    fn first(table: &Table) -> (u64, usize) {
        (shortest(table.size), table.negative.len() >> (table.size - 1))
    }

    /// Works for about `budget` steps. True once the table is whole.
    pub fn advance(&mut self, lengths: &[i64], budget: u64) -> bool {
        for _ in 0..=(budget / ENTRY_STEPS) >> (self.table.size - 1) {
            if self.next.1 == 0 && std::mem::replace(&mut self.is_filing, true) {
                return true;
            } else if self.next.1 == 0 {
                self.table.lay_out_buckets();
                self.next = Self::first(&self.table);
            }
            self.take_set(self.next.0, lengths);
            self.next = (next_of_same_size(self.next.0), self.next.1 - 1);
        }
        false
    }

    /// Goes through all signs of these members, with the longest pointing right.
    fn take_set(&mut self, members: u64, lengths: &[i64]) {
        self.sums.clear();
        self.sums.push(Signed { members, negative: 0 }.sum(lengths));
        for index in ascending(members).take(self.table.size - 1) {
            for known in 0..self.sums.len() {
                self.sums.push(self.sums[known] - 2 * lengths[index]);
            }
        }
        if self.is_filing {
            self.sums.iter().zip(0..).for_each(|(&sum, negative)| self.table.insert(sum, members, negative));
        } else {
            self.sums.iter().for_each(|&sum| self.table.count(sum));
        }
    }
}
