//! Two lanes, with NEON or WebAssembly's simd128.

use fearless_simd::prelude::*;
use fearless_simd::{i64x2, u8x16, u64x2};

use super::{Lanes, MAX_LANES};
use crate::search::simd::instructions128::{Instructions, instructions};

type Words = u64x2<Instructions>;

/// Whether a shift takes a count for each lane, as in NEON.
const SHIFTS_EACH_LANE: bool = cfg!(target_arch = "aarch64");

const IN_ORDER: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
const SWAPPED: [u8; 16] = [8, 9, 10, 11, 12, 13, 14, 15, 0, 1, 2, 3, 4, 5, 6, 7];
/// For each choice of lanes: the bytes that bring those lanes to the front.
static PACKING: [[u8; 16]; 4] = [IN_ORDER, IN_ORDER, SWAPPED, IN_ORDER];

#[derive(Clone, Copy)]
pub struct Simd128Lanes(Words);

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
        let shifted =
            if SHIFTS_EACH_LANE { self.0 << count.0 } else { lane_by_lane(count.0, |by| self.0 << by) };
        Self(shifted).and(count.is_below_64())
    }

    #[inline(always)]
    fn shift_right(self, count: Self) -> Self {
        let shifted =
            if SHIFTS_EACH_LANE { self.0 >> count.0 } else { lane_by_lane(count.0, |by| self.0 >> by) };
        Self(shifted).and(count.is_below_64())
    }

    #[inline(always)]
    fn funnel(self, above: Self, start: Self) -> Self {
        // `above` goes up in two steps, since one shift cannot move it by 64.
        let doubled = above.0 + above.0;
        if SHIFTS_EACH_LANE {
            Self(self.0 >> (start.0 & 63) | doubled << (!start.0 & 63))
        } else {
            Self(lane_by_lane(start.0, |by| self.0 >> by | doubled << (63 - by)))
        }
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

/// Takes each lane from what `shift` makes of that lane's count, modulo 64.
///
/// simd128 shifts all lanes by one count. Its whole shifts are faster than taking the words out, and the
/// compiler merges the two where the counts are the same.
#[inline(always)]
fn lane_by_lane(counts: Words, shift: impl Fn(u32) -> Words) -> Words {
    let first = shift((counts[0] % 64) as u32);
    let second = shift((counts[1] % 64) as u32);
    first.zip_low(second.reverse())
}
