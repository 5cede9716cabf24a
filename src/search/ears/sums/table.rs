//! Hash tables of signed sums, which close a circuit in one lookup.

use super::unions::Unions;
use crate::model::cast::{floor_usize, to_u32, to_usize};
use crate::search::ears::chords::LONGEST_SHORT_EAR;
use crate::search::ears::signed::{
    Signed, ascending, by_rank, next_of_same_size, ranks_of, shortest, signed_sets,
};
use crate::search::modulus::Modulus;

/// An odd multiplier that spreads consecutive sums well: the golden ratio's fraction of 2⁶⁴.
const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
/// A lookup screens so many entries without a jump.
const SCREENED: usize = 4;
const LEAST_BUCKETS: usize = 256;

/// A builder goes over the entries twice, and mostly misses the cache with each.
pub const PASSES: u64 = 2;
pub const ENTRY_STEPS: u64 = 5;

/// A hash of the absolute value, in its high bits.
#[inline(always)]
pub fn scattered(sum: i64) -> u64 {
    sum.unsigned_abs().wrapping_mul(MULTIPLIER)
}

/// Sets of one size by the absolute value of their reduced sum. Of a set and its reverse it holds one.
pub struct Table {
    pub size: usize,
    /// It answers for the sets within these lengths.
    pub within: u64,
    /// The entries that a lookup finds, where it finds any.
    pub crowding: f64,
    /// Only a [`Builder`] fills them. For larger sets than short ears, they are one word.
    pub unions: Unions,
    modulus: Modulus,
    shift: u32,
    /// Where each bucket starts, and where the last one ends.
    starts: Vec<u32>,
    /// By entry, with some to spare for the screening of the last bucket.
    members: Vec<u64>,
    /// By entry: the ranks of the members that point left.
    negative: Vec<u32>,
}

/// The entries with one hash.
#[derive(Clone, Copy, Default)]
pub struct Bucket {
    start: u32,
    end: u32,
}

impl Bucket {
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }
}

impl Table {
    fn empty(size: usize, within: u64, entries: usize, modulus: Modulus) -> Self {
        let buckets = entries.next_power_of_two().max(LEAST_BUCKETS);
        Self {
            size,
            within,
            crowding: 1.0,
            unions: Unions::new(size, 0),
            modulus,
            shift: u64::BITS - buckets.ilog2(),
            starts: vec![0; buckets + 1],
            members: vec![0; entries + SCREENED],
            negative: vec![0; entries],
        }
    }

    /// A table of these sets and their sums, which must be all of their size that matter.
    pub fn of(size: usize, sets: &[(Signed, i64)], modulus: Modulus) -> Self {
        let mut table = Self::empty(size, u64::MAX, sets.len(), modulus);
        for &(_, sum) in sets {
            table.count(sum);
        }
        table.lay_out_buckets();
        for &(set, sum) in sets.iter().rev() {
            table.insert(sum, set.members, ranks_of(set.members, set.negative));
        }
        table
    }

    #[inline(always)]
    fn hash(&self, sum: i64) -> usize {
        to_usize(scattered(sum) >> self.shift)
    }

    pub fn len(&self) -> usize {
        self.negative.len()
    }

    fn count(&mut self, sum: i64) {
        let hash = self.hash(sum);
        self.starts[hash] += 1;
    }

    /// Turns the counts into ends. Filling a bucket moves its end down to its start.
    fn lay_out_buckets(&mut self) {
        let mut end = 0;
        let mut filled = 0u32;
        for count in &mut self.starts {
            end += *count;
            filled += u32::from(*count > 0);
            *count = end;
        }
        self.crowding = f64::from(end.max(1)) / f64::from(filled.max(1));
    }

    fn insert(&mut self, sum: i64, members: u64, negative: u32) {
        let hash = self.hash(sum);
        self.starts[hash] -= 1;
        let index = self.starts[hash] as usize;
        self.members[index] = members;
        self.negative[index] = negative;
    }

    /// The entries that may sum to `sum` or to its negative.
    #[inline(always)]
    pub fn bucket(&self, sum: i64) -> Bucket {
        let hash = self.hash(sum);
        Bucket { start: self.starts[hash], end: self.starts[hash + 1] }
    }

    /// False only if no entry of the bucket lies within `allowed`. It may look at some of the next bucket too.
    #[inline(always)]
    pub fn may_hold(&self, bucket: Bucket, allowed: u64) -> bool {
        let mut may_hold = bucket.len() > SCREENED;
        for members in &self.members[bucket.start as usize..][..SCREENED] {
            may_hold |= members & !allowed == 0;
        }
        may_hold
    }

    /// Goes through the sets of the bucket that lie within `allowed` and have this sum.
    #[inline(always)]
    pub fn for_each(
        &self,
        bucket: Bucket,
        sum: i64,
        allowed: u64,
        lengths: &[i64],
        mut take: impl FnMut(Signed),
    ) {
        let start = bucket.start as usize;
        for (offset, &members) in self.members[start..bucket.end as usize].iter().enumerate() {
            if members & !allowed != 0 {
                continue;
            }
            let set = Signed { members, negative: by_rank(members, self.negative[start + offset]) };
            let found = self.modulus.reduce(set.sum(lengths));
            if found == sum {
                take(set);
            }
            // At 0 and at half a circle, both have the sum.
            if self.modulus.wrap(-found) == sum {
                take(set.reversed());
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    Counting,
    Filing,
}

/// Builds the table of all sets of one size among the shortest lengths: counts them, then files them.
pub struct Builder {
    pub table: Table,
    pass: Pass,
    /// The members of the next set of this pass, and the number of such sets still to come.
    next: u64,
    left: usize,
    /// The sums of one set, by the ranks of its negative members.
    sums: Vec<i64>,
}

impl Builder {
    /// For the sets of this size among so many of the shortest lengths.
    pub fn new(size: usize, among: usize, modulus: Modulus) -> Self {
        let mut table =
            Table::empty(size, shortest(among), floor_usize(signed_sets(among, size).round()), modulus);
        if size <= LONGEST_SHORT_EAR {
            table.unions = Unions::new(size, table.len());
        }
        let mut builder = Self { table, pass: Pass::Counting, next: 0, left: 0, sums: Vec::new() };
        builder.start(Pass::Counting);
        builder
    }

    /// The longest member points right, and each other has two signs.
    fn entries_per_set(&self) -> usize {
        1 << (self.table.size - 1)
    }

    fn start(&mut self, pass: Pass) {
        self.pass = pass;
        self.next = shortest(self.table.size);
        self.left = self.table.len() / self.entries_per_set();
    }

    /// Works for about `budget` steps. True once the table is whole.
    pub fn advance(&mut self, lengths: &[i64], budget: u64) -> bool {
        let sets = budget / ENTRY_STEPS / self.entries_per_set() as u64;
        for _ in 0..=sets {
            if self.left == 0 {
                if self.pass == Pass::Filing {
                    return true;
                }
                self.table.lay_out_buckets();
                self.start(Pass::Filing);
            }
            self.take_set(self.next, lengths);
            self.next = next_of_same_size(self.next);
            self.left -= 1;
        }
        false
    }

    /// Goes through all signs of these members, with the longest pointing right.
    fn take_set(&mut self, members: u64, lengths: &[i64]) {
        let modulus = self.table.modulus;
        self.sums.clear();
        self.sums.push(modulus.reduce(Signed { members, negative: 0 }.sum(lengths)));
        for index in ascending(members).take(self.table.size - 1) {
            for known in 0..self.sums.len() {
                self.sums.push(modulus.wrap(self.sums[known] - 2 * lengths[index]));
            }
        }
        match self.pass {
            Pass::Counting => {
                for &sum in &self.sums {
                    self.table.count(sum);
                    self.table.unions.insert(sum, members);
                }
            }
            Pass::Filing => {
                for (negative, &sum) in self.sums.iter().enumerate() {
                    self.table.insert(sum, members, to_u32(negative));
                }
            }
        }
    }
}
