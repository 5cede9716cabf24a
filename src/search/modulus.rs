//! Arithmetic for code that serves both a line and a circle.
//!
//! On a circle of size N, a position or a signed distance is *reduced* if it lies above −N/2 and not above N/2. Its
//! absolute value is then the shorter arc. On a line every number is reduced.

/// The size of a circle, or none for a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modulus(Option<i64>);

impl Modulus {
    pub const NONE: Self = Self(None);

    pub fn of(size: i64) -> Self {
        Self(Some(size))
    }

    #[inline(always)]
    pub fn size(self) -> Option<i64> {
        self.0
    }

    /// Reduces any number.
    #[inline(always)]
    pub fn reduce(self, value: i64) -> i64 {
        self.0.map_or(value, |size| self.wrap(value % size))
    }

    /// Reduces a number that is at most one turn away, as a sum or difference of up to three reduced ones is.
    #[inline(always)]
    pub fn wrap(self, value: i64) -> i64 {
        let Some(size) = self.0 else { return value };
        let half = size >> 1;
        // No processor could predict these tests, so the turn is taken by arithmetic.
        value - size * i64::from(value > half) + size * i64::from(value <= half - size)
    }
}
