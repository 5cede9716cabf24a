//! Vectors of 32 bytes, which serve as 32 small numbers or as a set of 256 bits.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
mod simd128;

use std::ops::{BitAnd, BitOr, BitXor, Not};

#[cfg(target_arch = "x86_64")]
pub use avx2::Avx2;
pub use portable::Portable;
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
pub use simd128::Simd128;

pub const LANES: usize = 32;
/// A vector in memory.
pub type Block = [u8; LANES];

/// The block at `start` of `bytes`.
#[inline(always)]
pub fn block(bytes: &[u8], start: usize) -> &Block {
    bytes[start..start + LANES].try_into().expect("the slice is one block long")
}

/// The number of bits that are set in a block, which must not have all 256.
#[inline(always)]
pub fn count_ones(block: &Block) -> u8 {
    let [a, b, c, d]: [u64; 4] = pulp::cast(*block);
    (a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()) as u8
}

/// A set of instructions. A value of such a type exists only if the processor has them.
pub trait Simd: Copy + 'static {
    type Vector: Copy
        + BitAnd<Output = Self::Vector>
        + BitOr<Output = Self::Vector>
        + BitXor<Output = Self::Vector>
        + Not<Output = Self::Vector>;

    /// Runs `task` with this processor's instructions, `popcnt` among them. Only code that is
    /// inlined into `task` gets them.
    fn run<R>(self, task: impl FnOnce() -> R) -> R;
    fn load(self, block: &Block) -> Self::Vector;
    fn store(self, vector: Self::Vector) -> Block;
    fn splat(self, byte: u8) -> Self::Vector;

    /// Wrapping addition.
    fn add(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    /// Wrapping subtraction. Subtracting a mask of 0xFF bytes counts it.
    fn sub(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    /// Subtraction of unsigned bytes that stops at 0.
    fn saturating_sub(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    /// As `&`, for use between sums. The portable `&` works on words and this on bytes, as the sums do.
    fn and(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;
    /// One bit for each signed byte that is greater than `threshold`.
    fn above(self, vector: Self::Vector, threshold: i8) -> u32;

    /// The index of the first byte that is not 0, or `LANES`.
    fn first_nonzero(self, vector: Self::Vector) -> usize;
    /// [`count_ones`] of four vectors at once.
    fn count_ones_of_each(self, vectors: [Self::Vector; 4]) -> [u8; 4];
}
