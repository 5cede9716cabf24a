//! Positions, which unlike lengths may be negative.

use std::fmt;
use std::str::FromStr;

use crate::model::decimal::{Decimal, Grid};
use crate::model::error::Error;

/// Where a mark lies: a [`Decimal`] with a sign. Make one from an integer or parse one from text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) is_negative: bool,
    pub(crate) distance: Decimal,
}

impl Position {
    /// The position that lies `distance` before 0.
    pub fn negative(distance: Decimal) -> Self {
        Self { is_negative: distance != Decimal::from(0), distance }
    }

    /// Whether it lies before 0.
    pub fn is_negative(self) -> bool {
        self.is_negative
    }

    /// How far it lies from 0, on either side.
    pub fn distance(self) -> Decimal {
        self.distance
    }

    /// The nearest `f64`, with its sign.
    ///
    /// ```
    /// let position: minruler::Position = "-2.5".parse()?;
    /// assert!(position.is_negative());
    /// assert_eq!(position.distance().to_string(), "2.5");
    /// assert_eq!(position.to_f64(), -2.5);
    /// # Ok::<(), minruler::Error>(())
    /// ```
    pub fn to_f64(self) -> f64 {
        let distance = self.distance.to_f64();
        if self.is_negative { -distance } else { distance }
    }

    /// The position of `mark`, on a ruler that has its 0 at `origin`.
    pub(crate) fn on_grid(mark: u64, origin: u64, grid: Grid) -> Self {
        Self { is_negative: mark < origin, distance: grid.value(mark.abs_diff(origin)) }
    }
}

impl From<Decimal> for Position {
    fn from(distance: Decimal) -> Self {
        Self { is_negative: false, distance }
    }
}

impl From<u64> for Position {
    fn from(value: u64) -> Self {
        Decimal::from(value).into()
    }
}

impl From<i64> for Position {
    fn from(value: i64) -> Self {
        Self { is_negative: value < 0, distance: value.unsigned_abs().into() }
    }
}

impl From<i32> for Position {
    fn from(value: i32) -> Self {
        i64::from(value).into()
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some(distance) = text.strip_prefix('-')
            && !distance.starts_with(['-', '+'])
        {
            return distance.parse().map(Self::negative);
        }
        text.parse::<Decimal>().map(Self::from)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_negative { out.pad(&format!("-{}", self.distance)) } else { self.distance.fmt(out) }
    }
}
