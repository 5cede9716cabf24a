//! How the user writes numbers, so that a report can answer in kind.

use serde::{Deserialize, Serialize};

use super::check::position::Position;
use super::decimal::Decimal;
use super::ruler::gcd;
use super::unit::Unit;

/// A rule for inches has marks down to such a part of one.
const FINEST_USUAL_DENOMINATOR: u64 = 64;

/// How text and pictures write numbers. By default they are decimals without a unit.
///
/// ```
/// use minruler::{Format, Notation, Options, Problem, Report, Unit};
///
/// let length: minruler::Decimal = "1-3/8".parse()?;
/// let outcome = minruler::solve(&Problem::new([length])?, &Options::new())?;
/// let notation = Notation::new().fraction(length).unit(Unit::Inch);
/// assert!(outcome.render(Format::text(80).notation(notation)).starts_with("Optimal: 2 marks, length 1-3/8 in"));
/// # Ok::<(), minruler::Error>(())
/// ```
// Pictures are stored with it, so a new field needs a default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[must_use]
pub struct Notation {
    pub(crate) unit: Option<Unit>,
    /// The multiples of one over this are written as fractions.
    denominator: Option<u64>,
}

impl Notation {
    /// The default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Labels the numbers with this unit. It converts nothing.
    pub fn unit(self, unit: Unit) -> Self {
        Self { unit: Some(unit), ..self }
    }

    /// Writes this value as a fraction, and with it all that are made of the same parts, or of 64ths.
    pub fn fraction(self, value: Decimal) -> Self {
        let Some((_, denominator)) = lowest_terms(value) else { return self };
        let known = self.denominator.unwrap_or(1);
        let common = (known / gcd(known, denominator)).checked_mul(denominator);
        Self { denominator: common.filter(|&common| common > 1).or(self.denominator), ..self }
    }

    pub(crate) fn has_fractions(self) -> bool {
        self.denominator.is_some()
    }

    pub(crate) fn spell(self, number: impl Into<Position>) -> String {
        let number = number.into();
        if let Some(common) = self.denominator
            && let Some((numerator, denominator)) = lowest_terms(number.distance)
            && denominator > 1
            && (common.is_multiple_of(denominator) || FINEST_USUAL_DENOMINATOR.is_multiple_of(denominator))
        {
            let sign = if number.is_negative { "-" } else { "" };
            // A hyphen, unlike a space, keeps the number in one piece within a list.
            return match number.distance.whole() {
                0 => format!("{sign}{numerator}/{denominator}"),
                whole => format!("{sign}{whole}-{numerator}/{denominator}"),
            };
        }
        number.to_string()
    }

    pub(crate) fn spell_with_unit(self, number: impl Into<Position>) -> String {
        match self.unit {
            Some(unit) => format!("{} {unit}", self.spell(number)),
            None => self.spell(number),
        }
    }

    /// The heading of a column or an axis, as in "length (mm)".
    pub(crate) fn heading(self, name: &str) -> String {
        match self.unit {
            Some(unit) => format!("{name} ({unit})"),
            None => name.to_owned(),
        }
    }
}

/// What follows the point, as a numerator and a denominator. `None` if it has too many digits.
fn lowest_terms(value: Decimal) -> Option<(u64, u64)> {
    let denominator = 10u64.checked_pow(value.places())?;
    let numerator = u64::try_from(value.fraction()).ok()?;
    let divisor = gcd(numerator, denominator);
    Some((numerator / divisor, denominator / divisor))
}
