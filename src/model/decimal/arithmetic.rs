//! The sums and products that give the ends of an interval, and that convert units.
//!
//! They are exact up to 36 digits. Beyond those, the operand that is a tolerance is rounded down.

use super::{Decimal, MAX_DIGITS};
use crate::model::cast::to_u32;

/// A percent is a hundredth.
const PERCENT_PLACES: u32 = 2;
/// A quotient is cut off at this many digits, which is more than any grid holds.
#[cfg(feature = "read")]
const QUOTIENT_DIGITS: u32 = 24;

impl Decimal {
    pub(crate) fn plus(self, other: Self) -> Self {
        let places = self.places_shared_with(other);
        Self::new(self.digits_at(places).saturating_add(other.digits_at(places)), places)
    }

    /// `other` must not be greater.
    pub(crate) fn minus(self, other: Self) -> Self {
        let places = self.places_shared_with(other);
        Self::new(self.digits_at(places) - other.digits_at(places), places)
    }

    /// This many percent of `whole`.
    pub(crate) fn percent_of(self, whole: Self) -> Self {
        let mut percent = self;
        while percent.places > 0 && percent.digits.checked_mul(whole.digits).is_none() {
            percent = Self::new(percent.digits / 10, percent.places - 1);
        }
        let mut digits = percent.digits.saturating_mul(whole.digits);
        let mut places = percent.places + whole.places + PERCENT_PLACES;
        while i64::from(places) > MAX_DIGITS {
            digits /= 10;
            places -= 1;
        }
        Self::new(digits, places)
    }

    /// The decimals just below and just above `self` × `times` / `over`, which are equal if that is exact.
    #[cfg(feature = "read")]
    pub(crate) fn scaled(self, times: u32, over: u32) -> Option<[Self; 2]> {
        let over = u128::from(over);
        let product =
            self.digits.checked_mul(times.into()).filter(|&it| it < 10u128.pow(to_u32(MAX_DIGITS)))?;
        let mut digits = product / over;
        let mut rest = product % over;
        let mut places = self.places;
        while rest != 0 && digits < 10u128.pow(QUOTIENT_DIGITS - 1) {
            digits = 10 * digits + 10 * rest / over;
            rest = 10 * rest % over;
            places += 1;
        }
        let ceiling = digits + u128::from(rest != 0);
        (i64::from(places) <= MAX_DIGITS).then(|| [Self::new(digits, places), Self::new(ceiling, places)])
    }

    /// The places that both need, or else as many as the greater has room for.
    fn places_shared_with(self, other: Self) -> u32 {
        let whole_digits = self.max(other).whole().checked_ilog10().map_or(0, |power| power + 1);
        let room = to_u32(MAX_DIGITS).saturating_sub(whole_digits);
        self.places.max(other.places).min(room)
    }

    /// The digits with so many places, rounded down and saturating.
    pub(super) fn digits_at(self, places: u32) -> u128 {
        match places.checked_sub(self.places) {
            Some(finer) => self.digits.saturating_mul(10u128.pow(finer)),
            None => self.digits / 10u128.pow(self.places - places),
        }
    }
}
