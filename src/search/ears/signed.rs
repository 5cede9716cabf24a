//! Sets of lengths, with and without signs. In a set, bit i stands for the i-th shortest length.

use std::cmp::Ordering;

use crate::model::cast::to_u64;

/// A set is one word.
pub const MAX_LENGTHS: usize = u64::BITS as usize;

/// A set of lengths, each of which points right or left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Signed {
    pub members: u64,
    /// The members that point left.
    pub negative: u64,
}

impl Signed {
    pub fn single(index: usize, is_negative: bool) -> Self {
        Self { members: 1 << index, negative: u64::from(is_negative) << index }
    }

    pub fn size(self) -> usize {
        self.members.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.members == 0
    }

    pub fn has_several(self) -> bool {
        without_shortest(self.members) != 0
    }

    pub fn only(self, members: u64) -> Self {
        Self { members: self.members & members, negative: self.negative & members }
    }

    pub fn without(self, members: u64) -> Self {
        self.only(!members)
    }

    pub fn joined(self, other: Self) -> Self {
        Self { members: self.members | other.members, negative: self.negative | other.negative }
    }

    pub fn reversed(self) -> Self {
        Self { negative: self.members & !self.negative, ..self }
    }

    /// Whether the longest member points right.
    pub fn is_forward(self) -> bool {
        self.negative < self.reversed().negative
    }

    pub fn forward(self) -> Self {
        if self.is_forward() { self } else { self.reversed() }
    }

    /// The length of one member, with its sign.
    pub fn value(self, index: usize, lengths: &[i64]) -> i64 {
        // All ones for a negative member, which negates the length without a jump.
        let mask = -((self.negative >> index & 1) as i64);
        (lengths[index] ^ mask) - mask
    }

    /// The signed lengths, longest first.
    pub fn values(self, lengths: &[i64]) -> impl Iterator<Item = i64> {
        descending(self.members).map(move |index| self.value(index, lengths))
    }

    pub fn sum(self, lengths: &[i64]) -> i64 {
        ascending(self.members).map(|index| self.value(index, lengths)).sum()
    }
}

/// The longest length in which two sets differ decides: absent, then right, then left.
impl Ord for Signed {
    fn cmp(&self, other: &Self) -> Ordering {
        let differences = (self.members ^ other.members) | (self.negative ^ other.negative);
        let Some(index) = differences.checked_ilog2() else { return Ordering::Equal };
        let state = |set: &Self| (set.members >> index & 1) + (set.negative >> index & 1);
        state(self).cmp(&state(other))
    }
}

impl PartialOrd for Signed {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

pub fn ascending(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let index = set.trailing_zeros() as usize;
        set = without_shortest(set);
        Some(index)
    })
}

pub fn descending(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = set.checked_ilog2()?;
        set ^= 1 << index;
        Some(index as usize)
    })
}

pub fn without_shortest(set: u64) -> u64 {
    set & set.wrapping_sub(1)
}

/// The `count` shortest lengths.
pub fn shortest(count: usize) -> u64 {
    to_u64((1u128 << count) - 1)
}

/// The members of `set` whose ranks within it are the bits of `ranks`.
pub fn by_rank(set: u64, ranks: u32) -> u64 {
    let mut chosen = 0;
    for (rank, index) in ascending(set).enumerate() {
        chosen |= u64::from(ranks >> rank & 1) << index;
    }
    chosen
}

/// The inverse of [`by_rank`].
pub fn ranks_of(set: u64, chosen: u64) -> u32 {
    let mut ranks = 0;
    for (rank, index) in ascending(set).enumerate() {
        ranks |= ((chosen >> index & 1) as u32) << rank;
    }
    ranks
}

/// The next larger number with as many bits, by Gosper's rule.
pub fn next_of_same_size(set: u64) -> u64 {
    let lowest = set & set.wrapping_neg();
    let carried = set.wrapping_add(lowest);
    carried | (carried ^ set) >> 2 >> set.trailing_zeros()
}

/// The ways to choose `size` of `count` lengths, with signs, where a set and its reverse are one.
pub fn signed_sets(count: usize, size: usize) -> f64 {
    SIGNED_SETS[count][size]
}

/// Pascal's triangle, in which a chosen length counts twice. It starts from a half, for the reverses.
static SIGNED_SETS: [[f64; MAX_LENGTHS + 1]; MAX_LENGTHS + 1] = {
    let mut sets = [[0.0; MAX_LENGTHS + 1]; MAX_LENGTHS + 1];
    let mut count = 0;
    while count <= MAX_LENGTHS {
        sets[count][0] = 0.5;
        let mut size = 1;
        while size <= count {
            sets[count][size] = sets[count - 1][size] + 2.0 * sets[count - 1][size - 1];
            size += 1;
        }
        count += 1;
    }
    sets
};
