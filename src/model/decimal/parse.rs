//! Text to a [`Decimal`]: digits with a point and an exponent, or a fraction.

use std::str::FromStr;

use super::{Decimal, MAX_DIGITS};
use crate::model::cast::to_u32;
use crate::model::error::Error;

/// Why a text is refused, as the end of a sentence.
type Cause = &'static str;

const NOT_A_NUMBER: Cause = "is not a number";
const TOO_LARGE: Cause = "is too large";
const TOO_FINE: Cause = "has too many decimal places";
const NOT_FINITE: Cause =
    "is a fraction with no finite decimal; scale all the numbers to a unit that makes it whole";

/// An error quotes this many characters of the text.
const MAX_QUOTED: usize = 40;
/// A number with more digits than this is not taken for a printed float.
const MAX_FLOAT_DIGITS: usize = 255;

/// No position has more digits than this, so a longer float loses nothing by being shortened.
const MAX_POSITION_DIGITS: usize = 18;

#[rustfmt::skip]
const FRACTION_SIGNS: [(char, &str, &str); 18] = [
    ('½', "1", "2"), ('⅓', "1", "3"), ('⅔', "2", "3"), ('¼', "1", "4"), ('¾', "3", "4"), ('⅕', "1", "5"),
    ('⅖', "2", "5"), ('⅗', "3", "5"), ('⅘', "4", "5"), ('⅙', "1", "6"), ('⅚', "5", "6"), ('⅐', "1", "7"),
    ('⅛', "1", "8"), ('⅜', "3", "8"), ('⅝', "5", "8"), ('⅞', "7", "8"), ('⅑', "1", "9"), ('⅒', "1", "10"),
];

impl FromStr for Decimal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // Most numbers are plain, and a contest file has so many that the general way would show.
        if let Ok(whole) = text.parse::<u64>() {
            return Ok(whole.into());
        }
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let size = match Fraction::split(unsigned) {
            Some(fraction) => fraction.value(),
            None => Digits::split(unsigned).and_then(|digits| digits.without_float_noise(unsigned).value()),
        };
        let cause = match size {
            Ok(size) if size.digits == 0 || !text.starts_with('-') => return Ok(size),
            Ok(_) => "is negative",
            Err(cause) => cause,
        };
        let shown: String = text.chars().take(MAX_QUOTED).flat_map(char::escape_debug).collect();
        let cut = if text.chars().count() > MAX_QUOTED { "…" } else { "" };
        Err(Error::input(format!("`{shown}{cut}` {cause}")))
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn integer(text: &str) -> Result<u128, Cause> {
    if text.is_empty() || !is_digits(text) {
        return Err(NOT_A_NUMBER);
    }
    text.parse::<u64>().map(u128::from).map_err(|_| TOO_LARGE)
}

/// Whether the numerator cancels every factor of the denominator other than 2 and 5.
fn has_finite_decimal(numerator: u128, denominator: u128) -> bool {
    let mut other_factors = denominator;
    for prime in [2, 5] {
        while other_factors.is_multiple_of(prime) {
            other_factors /= prime;
        }
    }
    numerator.is_multiple_of(other_factors)
}

/// The number `significant` × 10^`shift`, with no zero at either end of `significant`.
#[derive(PartialEq)]
struct Digits {
    significant: String,
    shift: i64,
}

impl Digits {
    fn split(text: &str) -> Result<Self, Cause> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let power = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
        let has_digits = whole.len() + fraction.len() > 0 && !power.is_empty();
        if !(has_digits && is_digits(whole) && is_digits(fraction) && is_digits(power)) {
            return Err(NOT_A_NUMBER);
        }
        let all_digits = format!("{whole}{fraction}");
        let on_overflow = if exponent.starts_with('-') { i32::MIN } else { i32::MAX };
        let exponent: i32 = exponent.parse().unwrap_or(on_overflow);
        let trailing_zeros = all_digits.len() - all_digits.trim_end_matches('0').len();
        let shift = i64::from(exponent) + trailing_zeros as i64 - fraction.len() as i64;
        Ok(Self { significant: all_digits.trim_matches('0').to_owned(), shift })
    }

    /// The shortest digits for the same double, if `text` is what printing that double gives.
    /// Whole numbers stay exact, and so do long positions that only happen to lie on a double.
    fn without_float_noise(self, text: &str) -> Self {
        let count = self.significant.len();
        let kept_by_any_double = f64::DIGITS as usize;
        if count <= kept_by_any_double || count > MAX_FLOAT_DIGITS || self.shift >= 0 {
            return self;
        }
        let Ok(double) = text.parse::<f64>() else { return self };
        let Ok(printed) = Self::split(&format!("{double:.*e}", count - 1)) else { return self };
        let Ok(shortest) = Self::split(&format!("{double:e}")) else { return self };
        let is_noise = shortest.significant.len() <= kept_by_any_double || count > MAX_POSITION_DIGITS;
        if printed == self && is_noise { shortest } else { self }
    }

    fn value(self) -> Result<Decimal, Cause> {
        let count = self.significant.len() as i64;
        let shift = self.shift;
        if count == 0 {
            return Ok(Decimal::from(0));
        }
        if count + shift > MAX_DIGITS {
            return Err(TOO_LARGE);
        }
        if count > MAX_DIGITS || -shift > MAX_DIGITS {
            return Err(TOO_FINE);
        }
        let digits: u128 = self.significant.parse().map_err(|_| TOO_LARGE)?;
        Ok(Decimal { digits: digits * 10u128.pow(to_u32(shift.max(0))), places: to_u32((-shift).max(0)) })
    }
}

struct Fraction<'a> {
    /// Empty unless it is a mixed number.
    whole: &'a str,
    numerator: &'a str,
    denominator: &'a str,
}

impl<'a> Fraction<'a> {
    fn split(text: &'a str) -> Option<Self> {
        let is_joint = |character: char| character == '-' || character.is_whitespace();
        if text.starts_with(is_joint) {
            return None;
        }
        if let Some((above, denominator)) = text.split_once(['/', '⁄']) {
            let (whole, numerator) = above.rsplit_once(is_joint).unwrap_or(("", above));
            return Some(Self { whole: whole.trim_end(), numerator, denominator });
        }
        for (sign, numerator, denominator) in FRACTION_SIGNS {
            if let Some(before) = text.strip_suffix(sign) {
                let whole = before.strip_suffix('-').unwrap_or(before);
                return Some(Self { whole: whole.trim_end(), numerator, denominator });
            }
        }
        None
    }

    fn value(self) -> Result<Decimal, Cause> {
        let numerator = integer(self.numerator)?;
        let denominator = integer(self.denominator)?;
        let is_mixed = !self.whole.is_empty();
        let whole = if is_mixed { integer(self.whole)? } else { 0 };
        if denominator == 0 || (is_mixed && numerator >= denominator) {
            return Err(NOT_A_NUMBER);
        }
        if !has_finite_decimal(numerator, denominator) {
            return Err(NOT_FINITE);
        }
        // Long division.
        let mut digits = whole + numerator / denominator;
        let mut rest = numerator % denominator;
        let mut places = 0;
        while rest != 0 {
            if i64::from(places) == MAX_DIGITS || digits >= 10u128.pow(to_u32(MAX_DIGITS) - 1) {
                return Err(TOO_FINE);
            }
            digits = 10 * digits + 10 * rest / denominator;
            rest = 10 * rest % denominator;
            places += 1;
        }
        Ok(Decimal { digits, places })
    }
}
