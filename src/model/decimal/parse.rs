//! Text to a [`Decimal`]: digits with a point and an exponent, or a fraction.

use std::str::FromStr;

use super::{Decimal, MAX_DIGITS};
use crate::model::error::Error;

/// Why a text is refused, as the end of a sentence.
type Cause = &'static str;

const NOT_A_NUMBER: Cause = "is not a number";
const TOO_LARGE: Cause = "is too large";
const TOO_FINE: Cause = "has too many decimal places";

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
        let shown: String = text.chars().take(40).flat_map(char::escape_debug).collect();
        let cut = if text.chars().nth(40).is_some() { "…" } else { "" };
        Err(Error::input(format!("`{shown}{cut}` {cause}")))
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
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
        let overflow = if exponent.starts_with('-') { i32::MIN } else { i32::MAX };
        let trailing_zeros = all_digits.len() - all_digits.trim_end_matches('0').len();
        let shift =
            i64::from(exponent.parse().unwrap_or(overflow)) + trailing_zeros as i64 - fraction.len() as i64;
        Ok(Self { significant: all_digits.trim_matches('0').to_owned(), shift })
    }

    /// The shortest digits for the same double, if `text` is what printing that double gives.
    /// Whole numbers stay exact, and so do long positions that only happen to lie on a double.
    fn without_float_noise(self, text: &str) -> Self {
        let (count, kept_by_any_double) = (self.significant.len(), f64::DIGITS as usize);
        if count <= kept_by_any_double || count > usize::from(u8::MAX) || self.shift >= 0 {
            return self;
        }
        let Ok(double) = text.parse::<f64>() else { return self };
        let is_printed =
            Self::split(&format!("{double:.*e}", count - 1)).is_ok_and(|printed| printed == self);
        let is_noise =
            |shortest: &Self| shortest.significant.len() <= kept_by_any_double || count > MAX_POSITION_DIGITS;
        Self::split(&format!("{double:e}"))
            .ok()
            .filter(|shortest| is_printed && is_noise(shortest))
            .unwrap_or(self)
    }

    fn value(self) -> Result<Decimal, Cause> {
        let (count, shift) = (self.significant.len() as i64, self.shift);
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
        Ok(Decimal { digits: digits * 10u128.pow(shift.max(0) as u32), places: (-shift).max(0) as u32 })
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
        let (whole, numerator, denominator) = match text.split_once(['/', '⁄']) {
            Some((above, below)) => {
                let (whole, numerator) = above.rsplit_once(is_joint).unwrap_or(("", above));
                (whole, numerator, below)
            }
            None => FRACTION_SIGNS.iter().find_map(|&(sign, numerator, denominator)| {
                let whole = text.strip_suffix(sign)?;
                Some((whole.strip_suffix('-').unwrap_or(whole), numerator, denominator))
            })?,
        };
        (!text.starts_with(is_joint)).then_some(Self { whole: whole.trim_end(), numerator, denominator })
    }

    fn value(self) -> Result<Decimal, Cause> {
        let integer = |part: &str| match part.parse::<u64>() {
            _ if part.is_empty() || !is_digits(part) => Err(NOT_A_NUMBER),
            parsed => parsed.map(u128::from).map_err(|_| TOO_LARGE),
        };
        let (numerator, denominator) = (integer(self.numerator)?, integer(self.denominator)?);
        let whole = if self.whole.is_empty() { 0 } else { integer(self.whole)? };
        if denominator == 0 || !self.whole.is_empty() && numerator >= denominator {
            return Err(NOT_A_NUMBER);
        }
        let mut beyond_tens = denominator >> denominator.trailing_zeros();
        while beyond_tens.is_multiple_of(5) {
            beyond_tens /= 5;
        }
        if !numerator.is_multiple_of(beyond_tens) {
            return Err(
                "is a fraction with no finite decimal; scale all the numbers to a unit that makes it whole",
            );
        }
        let (mut digits, mut rest, mut places) =
            (whole + numerator / denominator, numerator % denominator, 0);
        while rest != 0 {
            if i64::from(places) == MAX_DIGITS || digits >= 10u128.pow(MAX_DIGITS as u32 - 1) {
                return Err(TOO_FINE);
            }
            (digits, rest, places) =
                (10 * digits + 10 * rest / denominator, 10 * rest % denominator, places + 1);
        }
        Ok(Decimal { digits, places })
    }
}
