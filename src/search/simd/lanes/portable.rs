//! One lane: a plain word.

use super::{Lanes, MAX_LANES};

impl Lanes for u64 {
    const COUNT: usize = 1;

    fn run<R>(self, task: impl FnOnce() -> R) -> R {
        task()
    }

    fn splat(self, word: u64) -> Self {
        word
    }

    fn load(self, words: &[u64; MAX_LANES]) -> Self {
        words[0]
    }

    fn store(self, _: u8, words: &mut [u64; MAX_LANES]) {
        words[0] = self;
    }

    fn signs(self) -> u8 {
        (self >> 63) as u8
    }

    fn and(self, other: Self) -> Self {
        self & other
    }

    fn or(self, other: Self) -> Self {
        self | other
    }

    fn xor(self, other: Self) -> Self {
        self ^ other
    }

    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    fn minus(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }

    fn shift_left(self, count: Self) -> Self {
        if count < 64 { self << count } else { 0 }
    }

    fn shift_right(self, count: Self) -> Self {
        if count < 64 { self >> count } else { 0 }
    }

    fn funnel(self, above: Self, start: Self) -> Self {
        ((u128::from(above) << 64 | u128::from(self)) >> (start % 64)) as u64
    }

    fn is_zero(self) -> Self {
        u64::from(self == 0).wrapping_neg()
    }

    fn is_negative(self) -> Self {
        (self >> 63).wrapping_neg()
    }

    fn count_ones(self) -> Self {
        self.count_ones().into()
    }

    fn trailing_zeros(self) -> Self {
        self.trailing_zeros().into()
    }

    fn reverse_bits(self) -> Self {
        self.reverse_bits()
    }
}
