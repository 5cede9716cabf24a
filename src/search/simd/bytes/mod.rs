//! Vectors of 32 signed bytes: AVX2 where the processor has it, plain arrays elsewhere.

pub const LANES: usize = 32;
pub type Block = [u8; LANES];

/// The block at `start` of `bytes`.
#[inline(always)]
pub fn block(bytes: &[u8], start: usize) -> &Block {
    bytes[start..start + LANES].try_into().expect("the slice is one block long")
}

pub trait Simd: Copy + 'static {
    type Vector: Copy;

    /// Runs `task` with this processor's instructions, `popcnt` among them. Only code that is
    /// inlined into `task` gets them.
    fn run<R>(self, task: impl FnOnce() -> R) -> R;
    fn load(self, block: &Block) -> Self::Vector;
    fn store(self, vector: Self::Vector) -> Block;
    fn splat(self, byte: u8) -> Self::Vector;
    /// Wrapping addition.
    fn add(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    /// Subtraction of unsigned bytes that stops at 0.
    fn saturating_sub(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    /// Wrapping subtraction. Subtracting a mask of 0xFF bytes counts it.
    fn sub(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    fn and(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    /// One bit for each byte that is greater than `threshold`.
    fn above(self, vector: Self::Vector, threshold: i8) -> u32;
}

#[derive(Clone, Copy)]
pub struct Portable;

impl Simd for Portable {
    type Vector = Block;

    fn run<R>(self, task: impl FnOnce() -> R) -> R {
        task()
    }

    #[inline(always)]
    fn load(self, block: &Block) -> Block {
        *block
    }

    #[inline(always)]
    fn store(self, vector: Block) -> Block {
        vector
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> Block {
        [byte; LANES]
    }

    #[inline]
    fn add(self, left: Block, right: Block) -> Block {
        std::array::from_fn(|lane| left[lane].wrapping_add(right[lane]))
    }

    #[inline]
    fn saturating_sub(self, left: Block, right: Block) -> Block {
        std::array::from_fn(|lane| left[lane].saturating_sub(right[lane]))
    }

    #[inline]
    fn sub(self, left: Block, right: Block) -> Block {
        std::array::from_fn(|lane| left[lane].wrapping_sub(right[lane]))
    }

    #[inline]
    fn and(self, left: Block, right: Block) -> Block {
        std::array::from_fn(|lane| left[lane] & right[lane])
    }

    #[inline]
    fn above(self, vector: Block, threshold: i8) -> u32 {
        let flags = vector.map(|byte| u8::from(byte as i8 > threshold));
        // The product gathers the low bits of eight bytes in its top byte.
        let gather =
            |bytes: &[u8; 8]| (u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32;
        flags.as_chunks().0.iter().rev().fold(0, |bits, bytes| bits << 8 | gather(bytes))
    }
}

#[cfg(target_arch = "x86_64")]
pub use avx2::Avx2;

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::__m256i;

    use super::{Block, Simd};

    pub type Avx2 = pulp::x86::V3;

    impl Simd for Avx2 {
        type Vector = __m256i;

        #[inline(always)]
        fn run<R>(self, task: impl FnOnce() -> R) -> R {
            self.vectorize(task)
        }

        #[inline(always)]
        fn load(self, block: &Block) -> __m256i {
            pulp::cast(*block)
        }

        #[inline(always)]
        fn store(self, vector: __m256i) -> Block {
            pulp::cast(vector)
        }

        #[inline(always)]
        fn splat(self, byte: u8) -> __m256i {
            self.avx._mm256_set1_epi8(byte as i8)
        }

        #[inline(always)]
        fn add(self, left: __m256i, right: __m256i) -> __m256i {
            self.avx2._mm256_add_epi8(left, right)
        }

        #[inline(always)]
        fn saturating_sub(self, left: __m256i, right: __m256i) -> __m256i {
            self.avx2._mm256_subs_epu8(left, right)
        }

        #[inline(always)]
        fn sub(self, left: __m256i, right: __m256i) -> __m256i {
            self.avx2._mm256_sub_epi8(left, right)
        }

        #[inline(always)]
        fn and(self, left: __m256i, right: __m256i) -> __m256i {
            self.avx2._mm256_and_si256(left, right)
        }

        #[inline(always)]
        fn above(self, vector: __m256i, threshold: i8) -> u32 {
            let greater = self.avx2._mm256_cmpgt_epi8(vector, self.avx._mm256_set1_epi8(threshold));
            self.avx2._mm256_movemask_epi8(greater) as u32
        }
    }
}
