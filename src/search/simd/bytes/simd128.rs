//! Two registers of NEON, or of WebAssembly's simd128.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, u8x16, u8x32, u16x8, u32x4};

use super::{Block, Simd};
use crate::search::simd::instructions128::{Instructions, instructions};

type Vector = u8x32<Instructions>;
type Half = u8x16<Instructions>;

#[derive(Clone, Copy)]
pub struct Simd128;

impl Simd for Simd128 {
    type Vector = Vector;

    #[inline(always)]
    fn run<R>(self, task: impl FnOnce() -> R) -> R {
        task()
    }

    #[inline(always)]
    fn load(self, block: &Block) -> Vector {
        Vector::from_slice(instructions(), block)
    }

    #[inline(always)]
    fn store(self, vector: Vector) -> Block {
        vector.to_array()
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> Vector {
        Vector::splat(instructions(), byte)
    }

    #[inline(always)]
    fn add(self, left: Vector, right: Vector) -> Vector {
        left + right
    }

    #[inline(always)]
    fn sub(self, left: Vector, right: Vector) -> Vector {
        left - right
    }

    #[inline(always)]
    fn saturating_sub(self, left: Vector, right: Vector) -> Vector {
        left.saturating_sub(right)
    }

    #[inline(always)]
    fn and(self, left: Vector, right: Vector) -> Vector {
        left & right
    }

    #[inline(always)]
    fn above(self, vector: Vector, threshold: i8) -> u32 {
        vector.bitcast::<i8x32<_>>().simd_gt(threshold).to_bitmask() as u32
    }

    #[inline(always)]
    fn first_nonzero(self, vector: Vector) -> usize {
        (vector.simd_eq(0).to_bitmask() as u32).trailing_ones() as usize
    }

    #[inline(always)]
    fn count_ones_of_each(self, [a, b, c, d]: [Vector; 4]) -> [u8; 4] {
        // The counts are interleaved until each vector has a byte of every 32 bits, and those are added up.
        let first_two = fold(ones_in_16_bytes(a), ones_in_16_bytes(b));
        let last_two = fold(ones_in_16_bytes(c), ones_in_16_bytes(d));
        let all = fold::<u16x8<_>>(first_two.bitcast(), last_two.bitcast());
        all.bitcast::<u32x4<_>>().reduce_sum().to_le_bytes()
    }
}

/// Bytes that add up to the number of bits in `vector`.
#[inline(always)]
fn ones_in_16_bytes(vector: Vector) -> Half {
    let (low, high) = vector.count_ones().split();
    low + high
}

/// Adds the halves of each vector, and interleaves the two sums.
#[inline(always)]
fn fold<V: SimdInt<Instructions>>(first: V, second: V) -> V {
    first.zip_low(second) + first.zip_high(second)
}
