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
    fn add(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    /// Wrapping subtraction. Subtracting a mask of 0xFF bytes counts it.
    fn sub(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    fn and(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    /// Two masks in one vector: 0x01 where `low` is set, plus 0x10 where `high` is.
    fn pack(self, low: Self::Vector, high: Self::Vector) -> Self::Vector;
    /// The low and the high half of each byte.
    fn unpack(self, vector: Self::Vector) -> [Self::Vector; 2];
    /// One bit for each byte that is greater than `threshold`.
    fn above(self, vector: Self::Vector, threshold: i8) -> u32;
    /// Byte i is 0xFF where bit i is set.
    fn spread(self, bits: u32) -> Self::Vector;
    /// Byte i is 0xFF where bit 31 - i is set.
    fn spread_reversed(self, bits: u32) -> Self::Vector;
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

    #[inline]
    fn add(self, left: Block, right: Block) -> Block {
        std::array::from_fn(|lane| left[lane].wrapping_add(right[lane]))
    }

    #[inline]
    fn pack(self, low: Block, high: Block) -> Block {
        std::array::from_fn(|lane| low[lane] & 0x01 | high[lane] & 0x10)
    }

    #[inline]
    fn unpack(self, vector: Block) -> [Block; 2] {
        [vector.map(|byte| byte & 0x0F), vector.map(|byte| byte >> 4)]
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

    #[inline]
    fn spread(self, bits: u32) -> Block {
        let bytes = bits.to_le_bytes();
        std::array::from_fn(|lane| if bytes[lane / 8] & (1 << (lane % 8)) == 0 { 0 } else { 0xFF })
    }

    #[inline]
    fn spread_reversed(self, bits: u32) -> Block {
        self.spread(bits.reverse_bits())
    }
}

#[cfg(target_arch = "x86_64")]
pub use avx2::Avx2;

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::__m256i;

    use super::{Block, Simd};

    pub type Avx2 = pulp::x86::V3;

    /// Gives each byte the source byte that `sources` names, then tests it for its bit of `masks`.
    #[inline(always)]
    fn select_bits(simd: Avx2, bits: u32, sources: [u64; 4], masks: u64) -> __m256i {
        let bytes =
            simd.avx2._mm256_shuffle_epi8(simd.avx._mm256_set1_epi32(bits as i32), pulp::cast(sources));
        let masks = pulp::cast([masks; 4]);
        simd.avx2._mm256_cmpeq_epi8(simd.avx2._mm256_and_si256(bytes, masks), masks)
    }

    const ONES: u64 = 0x0101_0101_0101_0101;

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
        fn add(self, left: __m256i, right: __m256i) -> __m256i {
            self.avx2._mm256_add_epi8(left, right)
        }

        #[inline(always)]
        fn pack(self, low: __m256i, high: __m256i) -> __m256i {
            let [ones, sixteens] = [self.avx._mm256_set1_epi8(0x01), self.avx._mm256_set1_epi8(0x10)];
            self.avx2._mm256_or_si256(self.and(low, ones), self.and(high, sixteens))
        }

        #[inline(always)]
        fn unpack(self, vector: __m256i) -> [__m256i; 2] {
            let mask = self.avx._mm256_set1_epi8(0x0F);
            [self.and(vector, mask), self.and(self.avx2._mm256_srli_epi16::<4>(vector), mask)]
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

        #[inline(always)]
        fn spread(self, bits: u32) -> __m256i {
            select_bits(self, bits, [0, ONES, 2 * ONES, 3 * ONES], 0x8040_2010_0804_0201)
        }

        #[inline(always)]
        fn spread_reversed(self, bits: u32) -> __m256i {
            select_bits(self, bits, [3 * ONES, 2 * ONES, ONES, 0], 0x0102_0408_1020_4080)
        }
    }
}
