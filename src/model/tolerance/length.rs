//! Tolerances, and lengths that have one, as the user states them.

use std::fmt;
use std::str::FromStr;

use crate::model::decimal::Decimal;
use crate::model::error::Error;

/// Each stands before a tolerance that is the same on both sides.
const EVEN_SIGNS: [&str; 5] = ["±", "+/-", "+-", "-/+", "∓"];
/// A value has at most two signs, and the next starts its tolerance.
const MAX_SIGNS: usize = 3;
/// An error quotes this many characters of the text.
const MAX_QUOTED: usize = 60;

/// How far a distance may lie from a length and still measure it.
///
/// ```
/// use minruler::Tolerance;
/// assert_eq!("±2".parse::<Tolerance>()?, Tolerance::absolute(2));
/// assert_eq!("1%".parse::<Tolerance>()?, Tolerance::percent(1));
/// assert_eq!("+2/-1".parse::<Tolerance>()?, Tolerance::uneven(2, 1));
/// # Ok::<(), minruler::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tolerance {
    above: Margin,
    below: Margin,
}

/// One side of a tolerance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Margin {
    Absolute(Decimal),
    Percent(Decimal),
}

impl Tolerance {
    /// So much on either side, in the unit of the lengths.
    pub fn absolute(size: impl Into<Decimal>) -> Self {
        Self::even(Margin::Absolute(size.into()))
    }

    /// So many percent of the length on either side.
    pub fn percent(percent: impl Into<Decimal>) -> Self {
        Self::even(Margin::Percent(percent.into()))
    }

    /// So much above the length, and so much below it.
    pub fn uneven(above: impl Into<Decimal>, below: impl Into<Decimal>) -> Self {
        Self { above: Margin::Absolute(above.into()), below: Margin::Absolute(below.into()) }
    }

    fn even(margin: Margin) -> Self {
        Self { above: margin, below: margin }
    }

    pub(crate) fn is_zero(self) -> bool {
        let one = Decimal::from(1);
        self.above.at(one) == Decimal::from(0) && self.below.at(one) == Decimal::from(0)
    }

    /// `text` starts with a sign, or is one bare margin.
    fn parse(text: &str) -> Result<Self, Error> {
        for sign in EVEN_SIGNS {
            if let Some(margin) = text.strip_prefix(sign) {
                return Ok(Self::even(Margin::parse(margin)?));
            }
        }
        let Some(first_sign) = text.chars().next().filter(|sign| matches!(sign, '+' | '-')) else {
            return Ok(Self::even(Margin::parse(text)?));
        };
        let other_sign = if first_sign == '+' { '-' } else { '+' };
        let Some((first, second)) = split_sides(&text[1..], other_sign) else {
            let cause = if first_sign == '+' { "it has one side" } else { "it is negative" };
            return Err(Error::input(format!("{cause}; write it as ±0.1, or as +0.2/-0.1")));
        };
        let first = Margin::parse(first)?;
        let second = Margin::parse(second)?;
        Ok(if first_sign == '+' {
            Self { above: first, below: second }
        } else {
            Self { above: second, below: first }
        })
    }
}

/// What stands before and after the slash that `sign` follows. Other slashes belong to fractions.
fn split_sides(text: &str, sign: char) -> Option<(&str, &str)> {
    for (slash, _) in text.match_indices('/') {
        if let Some(second) = text[slash + 1..].trim_start().strip_prefix(sign) {
            return Some((&text[..slash], second));
        }
    }
    None
}

fn refusal(text: &str, noun: &str, cause: Error) -> Error {
    let shown: String = text.chars().take(MAX_QUOTED).flat_map(char::escape_debug).collect();
    cause.about(|_| format!("`{shown}` is not a {noun}"))
}

impl Margin {
    fn parse(text: &str) -> Result<Self, Error> {
        match text.trim().strip_suffix('%') {
            Some(percent) => Ok(Self::Percent(percent.trim_end().parse()?)),
            None => Ok(Self::Absolute(text.trim().parse()?)),
        }
    }

    fn at(self, length: Decimal) -> Decimal {
        match self {
            Self::Absolute(size) => size,
            Self::Percent(percent) => percent.percent_of(length),
        }
    }
}

impl FromStr for Tolerance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text.trim()).map_err(|cause| refusal(text, "tolerance", cause))
    }
}

impl fmt::Display for Margin {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Absolute(size) => write!(out, "{size}"),
            Self::Percent(percent) => write!(out, "{percent}%"),
        }
    }
}

impl fmt::Display for Tolerance {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { above, below } = self;
        out.pad(&if above == below { format!("±{above}") } else { format!("+{above}/-{below}") })
    }
}

/// A length to measure, with or without a tolerance of its own. Any [`Decimal`] or `u64` makes one without.
///
/// ```
/// use minruler::{Length, Tolerance};
/// assert_eq!("12±1".parse::<Length>()?, Length::new(12).within(Tolerance::absolute(1)));
/// assert_eq!("12.7 +0.2/-0.1".parse::<Length>()?.to_string(), "12.7+0.2/-0.1");
/// # Ok::<(), minruler::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Length {
    value: Decimal,
    tolerance: Option<Tolerance>,
}

impl Length {
    /// A length without a tolerance of its own, so that [`Rules::tolerance`](crate::Rules::tolerance) applies.
    pub fn new(value: impl Into<Decimal>) -> Self {
        Self { value: value.into(), tolerance: None }
    }

    /// Gives it a tolerance of its own.
    #[must_use]
    pub fn within(self, tolerance: Tolerance) -> Self {
        Self { tolerance: Some(tolerance), ..self }
    }

    /// The length that is aimed at.
    pub fn value(self) -> Decimal {
        self.value
    }

    /// Its own tolerance.
    pub fn tolerance(self) -> Option<Tolerance> {
        self.tolerance
    }

    /// With this tolerance, unless it has its own.
    pub(crate) fn or_within(self, tolerance: Option<Tolerance>) -> Self {
        Self { tolerance: self.tolerance.or(tolerance), ..self }
    }

    pub(crate) fn is_exact(self) -> bool {
        self.tolerance.is_none_or(Tolerance::is_zero)
    }

    /// Refuses a tolerance under which the distance 0 would measure the length.
    pub(crate) fn verify(self) -> Result<(), Error> {
        match self.tolerance {
            Some(tolerance) if !self.is_exact() && tolerance.below.at(self.value) >= self.value => {
                Err(Error::input(format!(
                    "the tolerance {tolerance} of length {} reaches zero; it must be less than the length",
                    self.value
                )))
            }
            _ => Ok(()),
        }
    }

    /// The least distance that measures it, once it is verified.
    pub(crate) fn low(self) -> Decimal {
        self.tolerance.map_or(self.value, |tolerance| self.value.minus(tolerance.below.at(self.value)))
    }

    /// The greatest distance that measures it.
    pub(crate) fn high(self) -> Decimal {
        self.tolerance.map_or(self.value, |tolerance| self.value.plus(tolerance.above.at(self.value)))
    }
}

impl<T: Into<Decimal>> From<T> for Length {
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

impl FromStr for Length {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut error = match text.trim().parse::<Decimal>() {
            Ok(value) => return Ok(value.into()),
            Err(error) => error,
        };
        // A sign may also belong to an exponent or a mixed number, so each is tried as the start of the tolerance.
        for (start, _) in text.match_indices(['±', '∓', '+', '-']).take(MAX_SIGNS) {
            let Ok(value) = text[..start].trim().parse::<Decimal>() else { continue };
            match Tolerance::parse(text[start..].trim_end()) {
                Ok(tolerance) => {
                    let length = Self::new(value).within(tolerance);
                    return length.verify().map(|()| length);
                }
                Err(cause) => error = refusal(text, "length with a tolerance", cause),
            }
        }
        Err(error)
    }
}

impl fmt::Display for Length {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.tolerance {
            Some(tolerance) => out.pad(&format!("{}{tolerance}", self.value)),
            None => self.value.fmt(out),
        }
    }
}
