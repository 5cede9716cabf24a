//! A logarithm that is the same on every platform, so that seeded searches are too.

/// Exact at powers of two, and straight between them. `value` must be positive.
#[inline(always)]
pub fn rough_log2(value: f32) -> f32 {
    // The bits of a float are its exponent, followed by its fraction.
    let bits_above_one = value.to_bits() as i32 - 1f32.to_bits() as i32;
    let bits_per_doubling = 1 << (f32::MANTISSA_DIGITS - 1);
    bits_above_one as f32 / bits_per_doubling as f32
}
