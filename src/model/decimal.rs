//! Exact decimal numbers, and the grid that turns them into integers.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use super::error::Error;

/// Bounds both sides of the point, so that a value fits in a `u128`.
const MAX_DIGITS: i64 = 36;

/// An exact decimal number, zero or greater. Make one from a `u64` or parse one from text.
///
/// ```
/// use minruler::Decimal;
/// assert_eq!("4.0e+01".parse::<Decimal>()?, Decimal::from(40));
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
        u64::try_from(self.digits).ok().filter(|_| self.places == 0)
    }

    fn whole_and_fraction(self) -> (u128, u128) {
        let one = 10u128.pow(self.places);
        (self.digits / one, self.digits % one * 10u128.pow(MAX_DIGITS as u32 - self.places))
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
        self.whole_and_fraction().cmp(&other.whole_and_fraction())
    }
}

impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl FromStr for Decimal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refuse = |cause: &str| {
            let shown: String = text.chars().take(40).flat_map(char::escape_debug).collect();
            let cut = if text.chars().nth(40).is_some() { "…" } else { "" };
            Error::input(format!("`{shown}{cut}` {cause}"))
        };
        let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let power = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
        let has_digits = whole.len() + fraction.len() > 0 && !power.is_empty();
        if !(has_digits && is_digits(whole) && is_digits(fraction) && is_digits(power)) {
            return Err(refuse("is not a number"));
        }

        let all_digits = format!("{whole}{fraction}");
        let significant = all_digits.trim_matches('0');
        if significant.is_empty() {
            return Ok(Self::from(0));
        }
        if text.starts_with('-') {
            return Err(refuse("is negative"));
        }
        let overflow = if exponent.starts_with('-') { i32::MIN } else { i32::MAX };
        let trailing_zeros = all_digits.len() - all_digits.trim_end_matches('0').len();
        let shift =
            i64::from(exponent.parse().unwrap_or(overflow)) + trailing_zeros as i64 - fraction.len() as i64;
        if significant.len() as i64 + shift > MAX_DIGITS {
            return Err(refuse("is too large"));
        }
        if significant.len() as i64 > MAX_DIGITS || -shift > MAX_DIGITS {
            return Err(refuse("has too many decimal places"));
        }
        let digits: u128 = significant.parse().map_err(|_| refuse("is too large"))?;
        Ok(Self { digits: digits * 10u128.pow(shift.max(0) as u32), places: (-shift).max(0) as u32 })
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.places == 0 {
            return self.digits.fmt(out);
        }
        let (one, width) = (10u128.pow(self.places), self.places as usize);
        out.pad(&format!("{}.{:0width$}", self.digits / one, self.digits % one))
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

    /// Whole steps in `value`, saturating.
    pub(crate) fn floor(self, value: Decimal) -> u64 {
        let steps = match self.places.checked_sub(value.places) {
            Some(finer) => value.digits.saturating_mul(10u128.pow(finer)),
            None => value.digits / 10u128.pow(value.places - self.places),
        };
        u64::try_from(steps).unwrap_or(u64::MAX)
    }

    pub(crate) fn ceil(self, value: Decimal) -> u64 {
        self.floor(value).saturating_add(u64::from(value.places > self.places))
    }

    /// The steps in a value that lies on the grid, refused beyond 10^`power`.
    pub(crate) fn steps(self, what: &str, value: Decimal, power: u32) -> Result<u64, Error> {
        match self.floor(value) {
            steps if steps <= 10u64.pow(power) => Ok(steps),
            _ if self.places == 0 => {
                Err(Error::input(format!("{what} {value} is above the limit of 10^{power}")))
            }
            _ => Err(Error::input(format!(
                "{what} {value} is above the limit of 10^{power} steps of {}; use fewer decimal places",
                self.step()
            ))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parses_by_value() {
        for (text, shown) in
            [("5.0", "5"), ("4.0e+01", "40"), (".50", "0.5"), ("+12E-3", "0.012"), ("-0", "0")]
        {
            assert_eq!(text.parse::<Decimal>().unwrap().to_string(), shown);
        }
    }

    #[test]
    fn names_the_cause() {
        for (text, cause) in [
            ("", "not a number"),
            ("1e", "not a number"),
            ("nan", "not a number"),
            ("-3", "negative"),
            ("1e99999999999", "too large"),
            ("1e-99999999999", "decimal places"),
        ] {
            assert!(text.parse::<Decimal>().unwrap_err().to_string().contains(cause), "{text}");
        }
    }

    #[test]
    fn rounds_to_the_grid() {
        let (grid, value) = (Grid { places: 1 }, "1.25".parse().unwrap());
        assert_eq!((grid.floor(value), grid.ceil(value), grid.ceil(2.into())), (12, 13, 20));
        assert!(value < 2.into() && value > "1.2".parse().unwrap());
    }
}
