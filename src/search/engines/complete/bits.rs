//! A set of small numbers in `W` words.

use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bits<const W: usize>(pub [u64; W]);

impl<const W: usize> Bits<W> {
    pub const EMPTY: Self = Self([0; W]);

    pub fn of(members: impl IntoIterator<Item = i64>) -> Self {
        let mut words = [0; W];
        members.into_iter().for_each(|member| words[member as usize / 64] |= 1 << (member % 64));
        Self(words)
    }

    #[inline(always)]
    fn build(word: impl Fn(usize) -> u64) -> Self {
        let mut words = [0; W];
        for (index, slot) in words.iter_mut().enumerate() {
            *slot = word(index);
        }
        Self(words)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn len(self) -> i32 {
        self.0.iter().map(|word| word.count_ones() as i32).sum()
    }

    /// The least member. Written without branches, which would be mispredicted.
    #[inline(always)]
    pub fn first(self) -> u8 {
        let zeros =
            self.0.iter().rev().fold(0, |later, word| word.trailing_zeros() + later * u32::from(*word == 0));
        zeros as u8
    }

    /// The greatest member; some value in range if there is none.
    #[inline(always)]
    pub fn last(self) -> u8 {
        let zeros = self.0.iter().fold(0, |lower, word| word.leading_zeros() + lower * u32::from(*word == 0));
        (64 * W as u32 - 1).saturating_sub(zeros) as u8
    }

    /// Members 32·`index` to 32·`index` + 31.
    #[inline(always)]
    pub fn half_word(self, index: usize) -> u32 {
        (self.0[index / 2] >> (index % 2 * 32)) as u32
    }

    #[inline(always)]
    pub fn without_first(mut self) -> Self {
        let mut borrow = true;
        for word in &mut self.0 {
            (*word, borrow) = (*word & word.wrapping_sub(u64::from(borrow)), borrow & (*word == 0));
        }
        self
    }

    #[inline(always)]
    pub fn members(self) -> impl Iterator<Item = u8> {
        let mut rest = self;
        std::iter::from_fn(move || {
            let member = (!rest.is_empty()).then(|| rest.first())?;
            rest = rest.without_first();
            Some(member)
        })
    }

    #[inline(always)]
    fn word_or_zero(self, index: usize) -> u64 {
        (0..W).fold(0, |found, at| if at == index { self.0[at] } else { found })
    }
}

impl<const W: usize> BitAnd for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::build(|index| self.0[index] & other.0[index])
    }
}

impl<const W: usize> BitOr for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::build(|index| self.0[index] | other.0[index])
    }
}

impl<const W: usize> Not for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::build(|index| !self.0[index])
    }
}

impl<const W: usize> Shl<u8> for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, count: u8) -> Self {
        let (words, bits) = (count as usize / 64 % W.next_power_of_two(), count % 64);
        let carry = |index: usize| if index > 0 { self.0[index - 1] >> 1 >> (63 - bits) } else { 0 };
        let shifted = Self::build(|index| self.0[index] << bits | carry(index));
        Self::build(|index| shifted.word_or_zero(index.wrapping_sub(words)))
    }
}

impl<const W: usize> Shr<u8> for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, count: u8) -> Self {
        let (words, bits) = (count as usize / 64 % W.next_power_of_two(), count % 64);
        let carry = |index: usize| if index + 1 < W { self.0[index + 1] << 1 << (63 - bits) } else { 0 };
        let shifted = Self::build(|index| self.0[index] >> bits | carry(index));
        Self::build(|index| shifted.word_or_zero(index + words))
    }
}
