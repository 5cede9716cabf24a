//! Sets of small numbers in `W` words, one set in each lane.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::model::cast::to_usize;
use crate::search::simd::lanes::{Lanes, MAX_LANES};

#[derive(Clone, Copy)]
pub struct Bits<V, const W: usize>(pub [V; W]);

impl<const W: usize> Bits<u64, W> {
    pub fn of(members: impl IntoIterator<Item = i64>) -> Self {
        let mut words = [0; W];
        for member in members {
            words[to_usize(member) / 64] |= 1 << (member % 64);
        }
        Self(words)
    }

    pub fn members(mut self) -> impl Iterator<Item = i64> {
        std::iter::from_fn(move || {
            if self.0 == [0; W] {
                return None;
            }
            let member = self.first();
            self = self ^ Self::only(member);
            Some(member as i64)
        })
    }

    /// This set in every lane.
    #[inline(always)]
    pub fn splat<V: Lanes>(self, lanes: V) -> Bits<V, W> {
        let mut words = [lanes; W];
        for (word, source) in words.iter_mut().zip(self.0) {
            *word = lanes.splat(source);
        }
        Bits(words)
    }
}

impl<V: Lanes, const W: usize> Bits<V, W> {
    /// The numbers that a set can hold.
    const SIZE: u64 = 64 * W as u64;

    #[inline(always)]
    pub fn only(member: V) -> Self {
        let mut words = [member; W];
        for (index, word) in words.iter_mut().enumerate() {
            *word = member.splat(1).shift_left(member.minus(member.splat(64 * index as u64)));
        }
        Self(words)
    }

    /// Every number where the test holds, and none elsewhere.
    #[inline(always)]
    pub fn all_if(test: V) -> Self {
        Self([test; W])
    }

    #[inline(always)]
    pub fn cleared(self) -> Self {
        Self([self.0[0].splat(0); W])
    }

    #[inline(always)]
    pub fn is_empty(self) -> V {
        let mut any = self.0[0];
        for &word in &self.0[1..] {
            any = any.or(word);
        }
        any.is_zero()
    }

    #[inline(always)]
    pub fn len(self) -> V {
        let mut count = self.0[0].count_ones();
        for word in &self.0[1..] {
            count = count.plus(word.count_ones());
        }
        count
    }

    /// The least member, if there is one.
    #[inline(always)]
    pub fn first(self) -> V {
        let mut word = self.0[W - 1];
        let mut start = word.splat(Self::SIZE - 64);
        for index in (0..W - 1).rev() {
            let is_empty = self.0[index].is_zero();
            word = is_empty.select(word, self.0[index]);
            start = is_empty.select(start, start.splat(64 * index as u64));
        }
        start.plus(word.trailing_zeros())
    }

    /// The distance from a number to the greatest that a set can hold.
    #[inline(always)]
    pub fn reverse(number: V) -> V {
        number.splat(Self::SIZE - 1).minus(number)
    }

    /// The `reverse` of each member.
    #[inline(always)]
    pub fn reversed(self) -> Self {
        let mut words = self.0;
        for (word, source) in words.iter_mut().rev().zip(self.0) {
            *word = source.reverse_bits();
        }
        Self(words)
    }

    /// Of this set followed by `above`, the part that begins at `start`, which is less than `SIZE`.
    #[inline(always)]
    pub fn window(self, above: Self, start: V) -> Self {
        let mut both = [self.0, above.0];
        let words = both.as_flattened_mut();
        // Bit 7 of `start` moves the set by two whole words, and bit 6 by one.
        for (bit, skipped) in [(7, 2), (6, 1)] {
            if skipped < W {
                let moves = start.has_bit(bit);
                for index in 0..2 * W - skipped {
                    words[index] = moves.select(words[index + skipped], words[index]);
                }
            }
        }
        Self::from_words(words, start)
    }

    /// The set that begins `start` % 64 bits into the first of these words, of which it reads `W` + 1.
    #[inline(always)]
    pub fn from_words(source: &[V], start: V) -> Self {
        let mut words = [start; W];
        for (index, word) in words.iter_mut().enumerate() {
            *word = source[index].funnel(source[index + 1], start);
        }
        Self(words)
    }

    /// Takes `count`, which is less than `SIZE`, from each member.
    #[inline(always)]
    pub fn lowered(self, count: V) -> Self {
        self.window(self.cleared(), count)
    }

    /// Adds `count`, which is from 1 to `SIZE`, to each member.
    #[inline(always)]
    pub fn raised(self, count: V) -> Self {
        self.cleared().window(self, count.splat(Self::SIZE).minus(count))
    }

    /// The numbers in one or three of these sets, and those in two or three.
    #[inline(always)]
    pub fn add_three(self, second: Self, third: Self) -> (Self, Self) {
        let mut sum = self;
        let mut carry = self;
        for index in 0..W {
            (sum.0[index], carry.0[index]) = self.0[index].add_three(second.0[index], third.0[index]);
        }
        (sum, carry)
    }

    /// Appends the sets of the `chosen` lanes.
    #[inline(always)]
    pub fn append_lanes(self, chosen: u8, sets: &mut Vec<Bits<u64, W>>) {
        let mut columns = [[0; MAX_LANES]; W];
        for (word, column) in self.0.iter().zip(&mut columns) {
            word.store(chosen, column);
        }
        let lanes = 0..chosen.count_ones() as usize;
        sets.extend(lanes.map(|lane| Bits(columns.map(|column| column[lane]))));
    }

    #[inline(always)]
    fn combine(mut self, other: Self, operation: impl Fn(V, V) -> V) -> Self {
        for (word, other) in self.0.iter_mut().zip(other.0) {
            *word = operation(*word, other);
        }
        self
    }
}

impl<V: Lanes, const W: usize> BitAnd for Bits<V, W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, V::and)
    }
}

impl<V: Lanes, const W: usize> BitOr for Bits<V, W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, V::or)
    }
}

impl<V: Lanes, const W: usize> BitXor for Bits<V, W> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        self.combine(other, V::xor)
    }
}

impl<V: Lanes, const W: usize> Not for Bits<V, W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::all_if(self.0[0].splat(u64::MAX))
    }
}
