//! A question to the tables of sums, and the smaller ones that it falls into where no table can answer it.

use super::sieves::Sieve;
use crate::search::ears::signed::{Signed, ascending, shortest, without_shortest};
use crate::search::ears::spots::Spot;
use crate::search::modulus::Modulus;

/// The ears on this chord of the last block that start with `head`, and go on with so many `missing` lengths
/// out of `allowed`, which make up the reduced `sum`.
#[derive(Clone, Copy)]
pub struct Lookup<'a> {
    pub ends: Option<[&'a Spot; 2]>,
    pub head: Signed,
    pub missing: usize,
    pub allowed: u64,
    pub sum: i64,
}

/// One length with its sign.
#[derive(Clone, Copy)]
pub struct Edge {
    index: usize,
    is_negative: bool,
}

impl<'a> Lookup<'a> {
    /// The same question for a circuit that also goes from `first` to `second`.
    #[inline(always)]
    pub fn with_chord(self, first: &'a Spot, second: &'a Spot, modulus: Modulus) -> Self {
        Self { ends: Some([first, second]), sum: modulus.wrap(self.sum + first.at - second.at), ..self }
    }

    /// Those of its ears that go on with this edge, and then with shorter ones.
    #[inline(always)]
    pub fn after(self, longest: Edge, lengths: &[i64], modulus: Modulus) -> Self {
        let edge = Signed::single(longest.index, longest.is_negative);
        Self {
            ends: self.ends,
            head: self.head.joined(edge),
            missing: self.missing - 1,
            allowed: self.allowed & shortest(longest.index),
            sum: modulus.wrap(self.sum - edge.value(longest.index, lengths)),
        }
    }
}

/// What the longest of a lookup's missing lengths can be.
#[derive(Clone, Copy)]
pub struct Choices {
    /// Whether it can be one that the table has. A table has the shortest lengths, so it then has the others too.
    pub in_table: bool,
    /// The lengths outside the table that it can be, pointing right and pointing left.
    pub right: u64,
    pub left: u64,
}

impl Choices {
    /// For a table of the lengths `within`.
    #[inline(always)]
    pub fn of(lookup: &Lookup, within: u64) -> Self {
        // The longest has the others below it.
        let mut candidates = lookup.allowed;
        for _ in 1..lookup.missing {
            candidates = without_shortest(candidates);
        }
        Self { in_table: candidates & within != 0, right: candidates & !within, left: candidates & !within }
    }

    #[inline(always)]
    pub fn signed_lengths(self) -> usize {
        (self.right.count_ones() + self.left.count_ones()) as usize
    }

    /// The table counts as one.
    #[inline(always)]
    pub fn len(self) -> usize {
        self.signed_lengths() + usize::from(self.in_table)
    }

    /// Just the choice with this number. The table has the last.
    #[cold]
    pub fn only(mut self, number: usize) -> Self {
        for _ in 0..number {
            self.pop_shortest();
        }
        let Some(edge) = self.pop_shortest() else { return self };
        let single = Signed::single(edge.index, edge.is_negative);
        Self { in_table: false, right: single.members & !single.negative, left: single.negative }
    }

    /// Drops the lengths after which the shorter ones cannot make up `sum`, as their sieve shows.
    #[inline(always)]
    pub fn sift(&mut self, sieve: &Sieve, sum: i64, lengths: &[i64], modulus: Modulus) {
        for index in ascending(self.right | self.left) {
            self.right &= !(u64::from(!sieve.may_have(modulus.wrap(sum - lengths[index]))) << index);
            self.left &= !(u64::from(!sieve.may_have(modulus.wrap(sum + lengths[index]))) << index);
        }
    }

    /// Takes out the shortest length outside the table, pointing right before it points left.
    #[inline(always)]
    pub fn pop_shortest(&mut self) -> Option<Edge> {
        let index = ascending(self.right | self.left).next()?;
        let is_negative = self.right >> index & 1 == 0;
        if is_negative {
            self.left ^= 1 << index;
        } else {
            self.right ^= 1 << index;
        }
        Some(Edge { index, is_negative })
    }
}
