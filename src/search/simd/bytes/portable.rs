//! Plain arrays, which the compiler puts into whatever vectors every processor of the target has.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use pulp::cast;

use super::{Block, LANES, Simd, count_ones};

/// A product with this gathers the low bits of eight bytes in its top byte.
const GATHER: u64 = 0x0102_0408_1020_4080;

#[derive(Clone, Copy)]
pub struct Portable;

#[derive(Clone, Copy)]
pub struct Vector(Block);

impl Simd for Portable {
    type Vector = Vector;

    fn run<R>(self, task: impl FnOnce() -> R) -> R {
        task()
    }

    #[inline(always)]
    fn load(self, block: &Block) -> Vector {
        Vector(*block)
    }

    #[inline(always)]
    fn store(self, vector: Vector) -> Block {
        vector.0
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> Vector {
        Vector([byte; LANES])
    }

    #[inline]
    fn add(self, left: Vector, right: Vector) -> Vector {
        Vector(std::array::from_fn(|lane| left.0[lane].wrapping_add(right.0[lane])))
    }

    #[inline]
    fn sub(self, left: Vector, right: Vector) -> Vector {
        Vector(std::array::from_fn(|lane| left.0[lane].wrapping_sub(right.0[lane])))
    }

    #[inline]
    fn saturating_sub(self, left: Vector, right: Vector) -> Vector {
        Vector(std::array::from_fn(|lane| left.0[lane].saturating_sub(right.0[lane])))
    }

    #[inline]
    fn and(self, left: Vector, right: Vector) -> Vector {
        Vector(std::array::from_fn(|lane| left.0[lane] & right.0[lane]))
    }

    #[inline]
    fn above(self, vector: Vector, threshold: i8) -> u32 {
        let flags = flags_above(&vector.0, threshold);
        let mut bits = 0;
        for &eight in flags.as_chunks().0.iter().rev() {
            let gathered = u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56;
            bits = bits << 8 | gathered as u32;
        }
        bits
    }

    #[inline(always)]
    fn first_nonzero(self, vector: Vector) -> usize {
        let mut zeros = 0;
        for word in vector.words().into_iter().rev() {
            zeros = select_unpredictable(word == 0, u64::BITS + zeros, u64::from_le(word).trailing_zeros());
        }
        zeros as usize / 8
    }

    #[inline(always)]
    fn count_ones_of_each(self, vectors: [Vector; 4]) -> [u8; 4] {
        vectors.map(|vector| count_ones(&vector.0))
    }
}

/// 1 for each signed byte that is greater than `threshold`, and 0 for the others. On its own this becomes
/// vector code. Inlined beside the products in `above`, it is compiled byte by byte, which is far slower.
#[inline(never)]
fn flags_above(bytes: &Block, threshold: i8) -> Block {
    let mut flags = [0; LANES];
    for (flag, &byte) in flags.iter_mut().zip(bytes) {
        *flag = u8::from(byte as i8 > threshold);
    }
    flags
}

impl Vector {
    #[inline(always)]
    fn words(self) -> [u64; 4] {
        cast(self.0)
    }

    #[inline(always)]
    fn combine_words(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        let [a, b, c, d] = self.words();
        let [e, f, g, h] = other.words();
        Self(cast([operation(a, e), operation(b, f), operation(c, g), operation(d, h)]))
    }
}

impl BitAnd for Vector {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.combine_words(other, u64::bitand)
    }
}

impl BitOr for Vector {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.combine_words(other, u64::bitor)
    }
}

impl BitXor for Vector {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        self.combine_words(other, u64::bitxor)
    }
}

impl Not for Vector {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Portable.splat(u8::MAX)
    }
}
