//! One register of AVX2.

use std::arch::x86_64::__m256i;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use pulp::cast;

use super::{Block, Simd};
use crate::search::simd::ONES_IN_NIBBLE;

pub type Avx2 = pulp::x86::V3;

/// It carries the proof that the processor has AVX2, which takes no room, for the sake of the operators.
#[derive(Clone, Copy)]
pub struct Vector(Avx2, __m256i);

impl Simd for Avx2 {
    type Vector = Vector;

    #[inline(always)]
    fn run<R>(self, task: impl FnOnce() -> R) -> R {
        self.vectorize(task)
    }

    #[inline(always)]
    fn load(self, block: &Block) -> Vector {
        Vector(self, cast(*block))
    }

    #[inline(always)]
    fn store(self, vector: Vector) -> Block {
        cast(vector.1)
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> Vector {
        Vector(self, self.avx._mm256_set1_epi8(byte as i8))
    }

    #[inline(always)]
    fn add(self, left: Vector, right: Vector) -> Vector {
        Vector(self, self.avx2._mm256_add_epi8(left.1, right.1))
    }

    #[inline(always)]
    fn sub(self, left: Vector, right: Vector) -> Vector {
        Vector(self, self.avx2._mm256_sub_epi8(left.1, right.1))
    }

    #[inline(always)]
    fn saturating_sub(self, left: Vector, right: Vector) -> Vector {
        Vector(self, self.avx2._mm256_subs_epu8(left.1, right.1))
    }

    #[inline(always)]
    fn and(self, left: Vector, right: Vector) -> Vector {
        left & right
    }

    #[inline(always)]
    fn above(self, vector: Vector, threshold: i8) -> u32 {
        let greater = self.avx2._mm256_cmpgt_epi8(vector.1, self.splat(threshold as u8).1);
        self.avx2._mm256_movemask_epi8(greater) as u32
    }

    #[inline(always)]
    fn first_nonzero(self, vector: Vector) -> usize {
        let zeros = self.avx2._mm256_cmpeq_epi8(vector.1, self.splat(0).1);
        self.avx2._mm256_movemask_epi8(zeros).trailing_ones() as usize
    }

    #[inline(always)]
    fn count_ones_of_each(self, [a, b, c, d]: [Vector; 4]) -> [u8; 4] {
        /// For a shuffle of four parts: brings the third and fourth to the front.
        const UPPER_HALF: i32 = 0b1110;
        // Each vector gets a byte of every word, and the words are added up.
        let avx2 = self.avx2;
        let low = avx2._mm256_or_si256(a.ones_by_word(), avx2._mm256_slli_epi64::<8>(b.ones_by_word()));
        let high = avx2._mm256_or_si256(c.ones_by_word(), avx2._mm256_slli_epi64::<8>(d.ones_by_word()));
        let words = avx2._mm256_or_si256(low, avx2._mm256_slli_epi64::<16>(high));
        let halves = avx2._mm256_add_epi8(words, avx2._mm256_permute4x64_epi64::<UPPER_HALF>(words));
        let sum = avx2._mm256_add_epi8(halves, avx2._mm256_shuffle_epi32::<UPPER_HALF>(halves));
        cast::<_, [[u8; 4]; 8]>(sum)[0]
    }
}

impl Vector {
    /// The number of bits in each of the four words.
    #[inline(always)]
    fn ones_by_word(self) -> __m256i {
        let avx2 = self.0.avx2;
        let table = cast([ONES_IN_NIBBLE; 2]);
        let mask = self.0.splat(0x0F).1;
        let low_nibbles = avx2._mm256_and_si256(self.1, mask);
        let high_nibbles = avx2._mm256_and_si256(avx2._mm256_srli_epi16::<4>(self.1), mask);
        let low_ones = avx2._mm256_shuffle_epi8(table, low_nibbles);
        let high_ones = avx2._mm256_shuffle_epi8(table, high_nibbles);
        avx2._mm256_sad_epu8(avx2._mm256_add_epi8(low_ones, high_ones), self.0.splat(0).1)
    }
}

impl BitAnd for Vector {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0, self.0.avx2._mm256_and_si256(self.1, other.1))
    }
}

impl BitOr for Vector {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0, self.0.avx2._mm256_or_si256(self.1, other.1))
    }
}

impl BitXor for Vector {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0, self.0.avx2._mm256_xor_si256(self.1, other.1))
    }
}

impl Not for Vector {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ self.0.splat(u8::MAX)
    }
}
