//! What makes one partial ruler rank above another with as many cycles, and what makes two the same.

use crate::search::line::problem::filter::GOLDEN_RATIO;
use crate::search::logarithm::rough_log2;

/// The cycles that one position with two links promises.
const PROMISE: f32 = 0.4;
/// Ties fall at random: a rank loses up to this many cycles.
const NOISE: f32 = 0.05;
/// The weights of longer ears, where a position with two links has 1.
const THREE_LEG_WEIGHT: f32 = 0.6;
const FOUR_LEG_WEIGHT: f32 = 0.35;
/// Each further link doubles the weight of a position twice, as far as a word can hold it.
const DOUBLINGS_PER_LINK: usize = 2;
const MAX_DOUBLINGS: usize = 60;

/// The weight of a position that measures `gain` open lengths.
#[inline(always)]
pub fn spot_weight(gain: usize) -> f32 {
    if gain < 2 {
        return 0.0;
    }
    let doublings = (DOUBLINGS_PER_LINK * (gain - 2)).min(MAX_DOUBLINGS);
    (1u64 << doublings) as f32
}

/// The weight of an ear of three or four legs.
#[inline(always)]
pub fn ear_weight(size: usize) -> f32 {
    if size == 3 { THREE_LEG_WEIGHT } else { FOUR_LEG_WEIGHT }
}

/// The cycles that short ears of this total weight are worth. They compete for lengths, so each further
/// one counts for less.
#[inline(always)]
pub fn promise(weight: f32) -> f32 {
    PROMISE * rough_log2(1.0 + weight)
}

pub fn noise(key: u64, seed: u64) -> f32 {
    let random_digits = mix(key ^ seed) >> (u64::BITS - f32::MANTISSA_DIGITS);
    NOISE * random_digits as f32 / (1 << f32::MANTISSA_DIGITS) as f32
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

/// Scrambles the bits of a value.
pub fn mix(value: u64) -> u64 {
    let value = (value ^ 0x5851_F42D_4C95_7F2D).wrapping_mul(GOLDEN_RATIO);
    let value = (value ^ value >> 32).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    value ^ value >> 29
}
