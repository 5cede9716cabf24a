//! A logarithm that is the same on every platform, so that seeded searches are too.

/// Exact at powers of two, and straight between them. `value` must be positive.
#[inline(always)]
pub fn rough_log2(value: f32) -> f32 {
    (value.to_bits() as i32 - 1f32.to_bits() as i32) as f32 / (1 << (f32::MANTISSA_DIGITS - 1)) as f32
}
