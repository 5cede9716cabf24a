//! Sets of residues, laid out for one vector of 32 bytes.
//!
//! Bit j of byte i stands for the residue i + 32j. In this layout a set is rotated by loading it from
//! another address: see [`Rotations`].

use crate::model::cast::{low_byte, to_u8};
use crate::search::ring::residues::Residues;
use crate::search::simd::bytes::{Block, LANES, Simd, block};

/// The residues of one byte are this far apart.
#[expect(clippy::cast_possible_truncation, reason = "a constant")]
const STRIDE: u8 = LANES as u8;

/// A set in memory.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Set(Block);

impl Set {
    pub const EMPTY: Self = Self([0; LANES]);

    #[inline(always)]
    pub fn store<S: Simd>(simd: S, vector: S::Vector) -> Self {
        Self(simd.store(vector))
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> S::Vector {
        simd.load(&self.0)
    }

    pub fn of(residues: Residues) -> Self {
        let mut set = Self::EMPTY;
        for residue in residues.iter() {
            set.insert(residue);
        }
        set
    }

    pub fn insert(&mut self, residue: u8) {
        self.0[usize::from(residue % STRIDE)] |= 1 << (residue / STRIDE);
    }

    fn contains(&self, residue: u8) -> bool {
        self.0[usize::from(residue % STRIDE)] >> (residue / STRIDE) & 1 == 1
    }

    pub fn residues(&self) -> Residues {
        (0..=u8::MAX).filter(|&residue| self.contains(residue)).collect()
    }
}

/// The first residue of a set in the order of the bytes, which need not be the least.
#[inline(always)]
pub fn first_residue<S: Simd>(simd: S, set: S::Vector) -> Option<u8> {
    let index = simd.first_nonzero(set);
    let byte = *simd.store(set).get(index)?;
    Some(to_u8(index) + STRIDE * to_u8(byte.trailing_zeros()))
}

/// The set that has y where `set` has y + `by`, with no wrapping round.
#[inline(always)]
pub fn shifted<S: Simd>(simd: S, set: S::Vector, by: i32) -> S::Vector {
    // A shift by 32 moves each byte by one bit. The rest of the shift is a load from another address.
    let bits = by.div_euclid(STRIDE.into());
    let start = by.rem_euclid(STRIDE.into()) as usize;
    let mut moved = Rotations::<{ 2 * LANES }>::EMPTY;
    for (index, byte) in simd.store(set).into_iter().enumerate() {
        // The byte is first moved up, so that a negative number of bits is a shift to the right as well.
        let wide = u16::from(byte) << 8;
        moved.0[index] = low_byte(wide >> (8 + bits));
        moved.0[index + LANES] = low_byte(wide >> (8 + bits) >> 1);
    }
    moved.at(simd, start)
}

/// A set modulo n, where bit j of byte i tells whether it has the residue of i + 32j.
///
/// So the vector at byte t has y if the set has y + t. Its bits from n on mean nothing.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Rotations<const LENGTH: usize>([u8; LENGTH]);

impl<const LENGTH: usize> Rotations<LENGTH> {
    pub const EMPTY: Self = Self([0; LENGTH]);

    /// The set {0}.
    pub fn of_zero(modulus: u8) -> Self {
        let mut rotations = Self::EMPTY;
        for (index, byte) in rotations.0.iter_mut().enumerate() {
            for bit in 0..8 {
                *byte |= u8::from((index + LANES * bit).is_multiple_of(modulus.into())) << bit;
            }
        }
        rotations
    }

    #[inline(always)]
    pub fn at<S: Simd>(&self, simd: S, start: usize) -> S::Vector {
        simd.load(block(&self.0, start))
    }

    /// Sets the first `blocks` vectors, given where each starts.
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, blocks: usize, vector_at: impl Fn(usize) -> S::Vector) {
        for (index, block) in self.0.as_chunks_mut().0.iter_mut().enumerate() {
            if index == blocks {
                break;
            }
            *block = simd.store(vector_at(index * LANES));
        }
    }
}
