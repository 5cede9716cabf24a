//! What makes one partial ruler rank above another with as many cycles, and what makes two the same.

use crate::search::line::heuristics::logarithm::rough_log2;

/// The cycles that one position with two links promises.
const PROMISE: f32 = 0.4;
/// Ties fall at random: a rank loses up to this many cycles.
const NOISE: f32 = 0.05;

/// The weight of a position that measures `gain` open lengths.
#[inline(always)]
pub fn spot_weight(gain: usize) -> f32 {
    if gain < 2 { 0.0 } else { (1u64 << (2 * (gain - 2)).min(60)) as f32 }
}

/// The weight of an ear of three or four steps.
#[inline(always)]
pub fn ear_weight(size: usize) -> f32 {
    if size == 3 { 0.6 } else { 0.35 }
}

/// The cycles that short ears of this total weight are worth. They compete for lengths, so each further
/// one counts for less.
#[inline(always)]
pub fn promise(weight: f32) -> f32 {
    PROMISE * rough_log2(1.0 + weight)
}

pub fn noise(key: u64, seed: u64) -> f32 {
    NOISE * (mix(key ^ seed) >> 40) as f32 / (1 << 24) as f32
}

/// A hash of a partial ruler that is blind to shifts and mirror images: the lengths that it measures, and
/// the variance of its marks.
#[derive(Clone, Copy, Default)]
pub struct Fingerprint {
    lengths: u64,
    marks: i64,
    sum: i64,
    squares: i64,
}

impl Fingerprint {
    pub fn with_length(self, length: i64) -> Self {
        Self { lengths: self.lengths.wrapping_add(mix(length as u64)), ..self }
    }

    pub fn with_mark(self, at: i64) -> Self {
        let squares = self.squares.wrapping_add(at.wrapping_mul(at));
        Self { marks: self.marks + 1, sum: self.sum.wrapping_add(at), squares, ..self }
    }

    pub fn key(self) -> u64 {
        let variance = self.marks.wrapping_mul(self.squares).wrapping_sub(self.sum.wrapping_mul(self.sum));
        self.lengths.wrapping_add(variance as u64)
    }
}

pub fn mix(value: u64) -> u64 {
    let value = (value ^ 0x5851_F42D_4C95_7F2D).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let value = (value ^ value >> 32).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    value ^ value >> 29
}
