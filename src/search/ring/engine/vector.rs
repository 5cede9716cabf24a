//! A set of residues in one vector of 32 bytes, or in four words where the processor has no such vectors.
//!
//! Bit j of byte i stands for the residue i + 32j. In this layout a set is rotated by loading it from
//! another address: see [`Rotations`].

use std::ops::{BitAnd, BitOr, BitXor};

use crate::search::ring::residues::Residues;

pub const BYTES: usize = 32;

/// A vector in memory.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Block(pub [u8; BYTES]);

impl Block {
    pub fn insert(&mut self, residue: u8) {
        self.0[usize::from(residue % 32)] |= 1 << (residue / 32);
    }

    /// The size of a set that lacks at least one of the 256 bits.
    #[inline(always)]
    pub fn count(&self) -> u8 {
        let [a, b, c, d]: [u64; 4] = pulp::cast(self.0);
        (a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()) as u8
    }

    pub fn of(set: Residues) -> Self {
        let mut block = Self::default();
        set.iter().for_each(|residue| block.insert(residue));
        block
    }

    pub fn residues(&self) -> Residues {
        (0..=u8::MAX).filter(|residue| self.0[usize::from(residue % 32)] >> (residue / 32) & 1 == 1).collect()
    }
}

/// A set modulo n, where bit j of byte i tells whether it has the residue of i + 32j.
///
/// So the vector at byte t has y if the set has y + t. Its bits from n on mean nothing.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Rotations<const LENGTH: usize>(pub [u8; LENGTH]);

impl<const LENGTH: usize> Rotations<LENGTH> {
    pub const EMPTY: Self = Self([0; LENGTH]);

    #[inline(always)]
    pub fn at<V: Vector>(&self, like: V, start: usize) -> V {
        like.load_bytes(self.0[start..start + BYTES].try_into().expect("the slice is one vector long"))
    }

    /// Sets the first `blocks` vectors, given where each starts.
    #[inline(always)]
    pub fn fill<V: Vector>(&mut self, blocks: usize, vector: impl Fn(usize) -> V) {
        for (index, block) in self.0.as_chunks_mut().0.iter_mut().enumerate() {
            if index == blocks {
                break;
            }
            *block = vector(index * BYTES).store().0;
        }
    }
}

/// Any value of such a type vouches that the processor has its instructions.
pub trait Vector: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {
    fn load_bytes(self, bytes: &[u8; BYTES]) -> Self;
    fn store(self) -> Block;
    fn without(self, other: Self) -> Self;
    /// The first byte that is not 0, or 32.
    fn first_byte(self) -> usize;
    /// The sizes of four sets, none of which has all 256 bits.
    fn counts(sets: [Self; 4]) -> [u8; 4];

    #[inline(always)]
    fn load(self, block: &Block) -> Self {
        self.load_bytes(&block.0)
    }

    /// The first residue in the order of the bytes.
    #[inline(always)]
    fn first(self) -> Option<u8> {
        let byte = self.first_byte();
        Some(byte as u8 + 32 * self.store().0.get(byte)?.trailing_zeros() as u8)
    }
}

/// Implements an operator for a vector type.
macro_rules! operator {
    ($operator:ident::$method:ident for $vector:ty, |$left:ident, $right:ident| $result:expr) => {
        impl $operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($left, $right) = (self, other);
                $result
            }
        }
    };
}

#[derive(Clone, Copy, Default)]
pub struct Portable([u64; 4]);

impl Portable {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([combine(a, e), combine(b, f), combine(c, g), combine(d, h)])
    }
}

operator!(BitAnd::bitand for Portable, |a, b| a.zip(b, u64::bitand));
operator!(BitOr::bitor for Portable, |a, b| a.zip(b, u64::bitor));
operator!(BitXor::bitxor for Portable, |a, b| a.zip(b, u64::bitxor));

impl Vector for Portable {
    #[inline(always)]
    fn load_bytes(self, bytes: &[u8; BYTES]) -> Self {
        Self(pulp::cast(*bytes))
    }

    #[inline(always)]
    fn store(self) -> Block {
        Block(pulp::cast(self.0))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| ours & !theirs)
    }

    #[inline(always)]
    fn first_byte(self) -> usize {
        Residues(self.0.map(u64::from_le)).first() as usize / 8
    }

    #[inline(always)]
    fn counts(sets: [Self; 4]) -> [u8; 4] {
        sets.map(|set| set.store().count())
    }
}

#[cfg(target_arch = "x86_64")]
pub use x86::{Avx2, Avx512};

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::__m256i;
    use std::ops::{BitAnd, BitOr, BitXor};

    use pulp::cast;
    use pulp::x86::V3;

    use super::{BYTES, Block, Vector};

    /// A ring fits 256 bits, so AVX-512 runs the code of `Avx2`. The compiler then has twice the registers,
    /// and makes one instruction of each function of three vectors.
    pub type Avx512 = pulp::x86::V4;

    #[derive(Clone, Copy)]
    pub struct Avx2(pub V3, __m256i);

    impl Avx2 {
        pub fn detect() -> Option<Self> {
            Some(Self(V3::try_new()?, cast([0u64; 4])))
        }

        /// The number of bits in each of the four words.
        #[inline(always)]
        fn count_words(self) -> __m256i {
            let (avx2, low_half) = (self.0.avx2, cast([15u8; BYTES]));
            let table = cast([[0u8, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]; 2]);
            let low = avx2._mm256_and_si256(self.1, low_half);
            let high = avx2._mm256_and_si256(avx2._mm256_srli_epi16::<4>(self.1), low_half);
            let (low, high) = (avx2._mm256_shuffle_epi8(table, low), avx2._mm256_shuffle_epi8(table, high));
            avx2._mm256_sad_epu8(avx2._mm256_add_epi8(low, high), cast([0u64; 4]))
        }
    }

    operator!(BitAnd::bitand for Avx2, |a, b| Self(a.0, a.0.avx2._mm256_and_si256(a.1, b.1)));
    operator!(BitOr::bitor for Avx2, |a, b| Self(a.0, a.0.avx2._mm256_or_si256(a.1, b.1)));
    operator!(BitXor::bitxor for Avx2, |a, b| Self(a.0, a.0.avx2._mm256_xor_si256(a.1, b.1)));

    impl Vector for Avx2 {
        #[inline(always)]
        fn load_bytes(self, bytes: &[u8; BYTES]) -> Self {
            Self(self.0, cast(*bytes))
        }

        #[inline(always)]
        fn store(self) -> Block {
            Block(cast(self.1))
        }

        #[inline(always)]
        fn without(self, other: Self) -> Self {
            Self(self.0, self.0.avx2._mm256_andnot_si256(other.1, self.1))
        }

        #[inline(always)]
        fn first_byte(self) -> usize {
            let zeros = self.0.avx2._mm256_cmpeq_epi8(self.1, cast([0u64; 4]));
            self.0.avx2._mm256_movemask_epi8(zeros).trailing_ones() as usize
        }

        #[inline(always)]
        fn counts([a, b, c, d]: [Self; 4]) -> [u8; 4] {
            // Each set gets a byte of every word, and the words are added up.
            let avx2 = a.0.avx2;
            let low = avx2._mm256_or_si256(a.count_words(), avx2._mm256_slli_epi64::<8>(b.count_words()));
            let high = avx2._mm256_or_si256(c.count_words(), avx2._mm256_slli_epi64::<8>(d.count_words()));
            let words = avx2._mm256_or_si256(low, avx2._mm256_slli_epi64::<16>(high));
            let halves = avx2._mm256_add_epi8(words, avx2._mm256_permute4x64_epi64::<0b1110>(words));
            let sum = avx2._mm256_add_epi8(halves, avx2._mm256_shuffle_epi32::<0b1110>(halves));
            cast::<_, [[u8; 4]; 8]>(sum)[0]
        }
    }
}
