//! Two lanes, with NEON or WebAssembly's simd128.

use fearless_simd::prelude::*;
use fearless_simd::{i64x2, u8x16, u64x2};

use super::{Lanes, MAX_LANES};
use crate::search::simd::instructions128::{Instructions, instructions};

const IN_ORDER: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
const SWAPPED: [u8; 16] = [8, 9, 10, 11, 12, 13, 14, 15, 0, 1, 2, 3, 4, 5, 6, 7];
/// For each choice of lanes: the bytes that bring those lanes to the front.
static PACKING: [[u8; 16]; 4] = [IN_ORDER, IN_ORDER, SWAPPED, IN_ORDER];

#[derive(Clone, Copy)]
pub struct Simd128Lanes(u64x2<Instructions>);

impl Simd128Lanes {
    pub fn zero() -> Self {
        Self(u64x2::splat(instructions(), 0))
    }

    #[inline(always)]
    fn is_below_64(self) -> Self {
        Self(self.0 & !63).is_zero()
    }
}

impl Lanes for Simd128Lanes {
    const COUNT: usize = 2;

    #[inline(always)]
    fn run<R>(self, task: impl FnOnce() -> R) -> R {
        task()
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Self {
        Self(u64x2::splat(self.0.simd, word))
    }

    #[inline(always)]
    fn load(self, words: &[u64; MAX_LANES]) -> Self {
        Self(u64x2::from_slice(self.0.simd, &words[..Self::COUNT]))
    }

    #[inline(always)]
    fn store(self, chosen: u8, words: &mut [u64; MAX_LANES]) {
        let order = u8x16::from_slice(self.0.simd, &PACKING[usize::from(chosen) % PACKING.len()]);
        self.0.swizzle_dyn(order).store_slice(&mut words[..Self::COUNT]);
    }

    #[inline(always)]
    fn signs(self) -> u8 {
        self.0.bitcast::<i64x2<_>>().simd_lt(0).to_bitmask() as u8
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }

    #[inline(always)]
    fn shift_left(self, count: Self) -> Self {
        Self(self.0 << count.0).and(count.is_below_64())
    }

    #[inline(always)]
    fn shift_right(self, count: Self) -> Self {
        Self(self.0 >> count.0).and(count.is_below_64())
    }

    #[inline(always)]
    fn funnel(self, above: Self, start: Self) -> Self {
        Self(self.0 >> (start.0 & 63) | (above.0 + above.0) << (!start.0 & 63))
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        Self(self.0.simd_eq(0).to_vector().bitcast())
    }

    #[inline(always)]
    fn is_negative(self) -> Self {
        Self(self.0.bitcast::<i64x2<_>>().simd_lt(0).to_vector().bitcast())
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(self.0.count_ones())
    }

    #[inline(always)]
    fn trailing_zeros(self) -> Self {
        self.not().and(self.minus(self.splat(1))).count_ones()
    }

    #[inline(always)]
    fn reverse_bits(self) -> Self {
        Self(self.0.reverse_bits())
    }
}
