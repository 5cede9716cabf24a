//! Exact decimal numbers, and the grid that turns them into integers.

mod arithmetic;
mod parse;

use std::cmp::Ordering;
use std::fmt;

use super::error::Error;
use crate::model::cast::to_u32;

/// Bounds both sides of the point, so that a value fits in a `u128`.
const MAX_DIGITS: i64 = 36;

/// An exact decimal number, zero or greater. Make one from a `u64` or parse one from text.
///
/// The text may be a fraction that is a finite decimal: `5/8`, `1 1/2`, `1-1/2` or `4½`. A float
/// printed at full precision counts as the shortest decimal for the same `f64`.
///
/// ```
/// use minruler::Decimal;
/// assert_eq!("4.0e+01".parse::<Decimal>()?, Decimal::from(40));
/// assert_eq!("1 5/8".parse::<Decimal>()?.to_string(), "1.625");
/// assert_eq!("7.299999999999999822e+00".parse::<Decimal>()?.to_string(), "7.3");
/// # Ok::<(), minruler::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Decimal {
    // The value is digits / 10^places, with no trailing zero after the point.
    digits: u128,
    places: u32,
}

impl Decimal {
    fn new(mut digits: u128, mut places: u32) -> Self {
        while places > 0 && digits.is_multiple_of(10) {
            digits /= 10;
            places -= 1;
        }
        Self { digits, places }
    }

    /// The value as an integer, if it is one and fits.
    pub fn to_u64(self) -> Option<u64> {
        if self.places > 0 {
            return None;
        }
        u64::try_from(self.digits).ok()
    }

    /// The nearest `f64`.
    pub fn to_f64(self) -> f64 {
        // Dividing the digits by a power of ten would round twice.
        self.to_string().parse().expect("a decimal is written as a number")
    }

    /// The digits without the point. The value is exactly these, divided by 10 to the power of
    /// [`Decimal::places`].
    ///
    /// ```
    /// let length: minruler::Decimal = "1.250".parse()?;
    /// assert_eq!((length.digits(), length.places()), (125, 2));
    /// # Ok::<(), minruler::Error>(())
    /// ```
    pub fn digits(self) -> u128 {
        self.digits
    }

    /// The fewest decimal places in which the value can be written. A whole number has 0.
    pub fn places(self) -> u32 {
        self.places
    }

    pub(crate) fn whole(self) -> u128 {
        self.digits / 10u128.pow(self.places)
    }

    /// The digits after the point.
    pub(crate) fn fraction(self) -> u128 {
        self.digits % 10u128.pow(self.places)
    }

    /// The same, filled up with zeros so that any two can be compared.
    fn padded_fraction(self) -> u128 {
        self.fraction() * 10u128.pow(to_u32(MAX_DIGITS) - self.places)
    }
}

impl From<u64> for Decimal {
    fn from(value: u64) -> Self {
        Self { digits: value.into(), places: 0 }
    }
}

impl Ord for Decimal {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.places == other.places {
            return self.digits.cmp(&other.digits);
        }
        self.whole().cmp(&other.whole()).then(self.padded_fraction().cmp(&other.padded_fraction()))
    }
}

impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.places == 0 {
            return self.digits.fmt(out);
        }
        let width = self.places as usize;
        out.pad(&format!("{}.{:0width$}", self.whole(), self.fraction()))
    }
}

/// The spacing of the positions where marks may lie: 1, 0.1, 0.01, …
///
/// Results count positions in steps of their grid. For integer input a step is 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    places: u32,
}

impl Grid {
    /// The size of one step.
    pub fn step(self) -> Decimal {
        self.value(1)
    }

    /// A number of steps, in the scale of the input.
    pub fn value(self, steps: u64) -> Decimal {
        Decimal::new(steps.into(), self.places)
    }

    /// The coarsest grid that holds all of `values`.
    pub(crate) fn holding<'a>(values: impl IntoIterator<Item = &'a Decimal>) -> Self {
        Self { places: values.into_iter().map(|value| value.places).max().unwrap_or(0) }
    }

    pub(crate) fn holds(self, value: Decimal) -> bool {
        value.places <= self.places
    }

    /// The finest grid, up to this one, on which `value` has at most 10^`power` steps; or else whole numbers.
    pub(crate) fn coarsened_for(mut self, value: Decimal, power: u32) -> Self {
        while self.places > 0 && self.floor(value) > 10u64.pow(power) {
            self.places -= 1;
        }
        self
    }

    /// Whole steps in `value`, saturating.
    pub(crate) fn floor(self, value: Decimal) -> u64 {
        u64::try_from(value.digits_at(self.places)).unwrap_or(u64::MAX)
    }

    pub(crate) fn ceil(self, value: Decimal) -> u64 {
        self.floor(value).saturating_add(u64::from(!self.holds(value)))
    }

    pub(crate) fn nearest(self, value: Decimal) -> u64 {
        let is_upper_half = !self.holds(value) && value.digits_at(self.places + 1) % 10 >= 5;
        self.floor(value).saturating_add(u64::from(is_upper_half))
    }

    /// The steps in a value that lies on the grid, refused beyond 10^`power`.
    pub(crate) fn steps(self, what: &str, value: Decimal, power: u32) -> Result<u64, Error> {
        let steps = self.floor(value);
        if steps <= 10u64.pow(power) {
            return Ok(steps);
        }
        let mut message = format!("{what} {value} is above the limit of 10^{power}");
        if self.places > 0 {
            message += &format!(" steps of {}; use fewer decimal places", self.step());
        }
        Err(Error::input(message))
    }
}
