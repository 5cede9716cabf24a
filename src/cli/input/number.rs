//! One token to numbers.

use anyhow::{Result, anyhow, bail};
use minruler::{Decimal, MAX_LENGTH, MAX_LENGTHS};

use super::lines::{excerpt, is_invisible};

pub const NO_BREAK: char = '\u{a0}';
const UNITS: [&str; 22] = [
    "nm", "um", "µm", "μm", "mm", "cm", "dm", "m", "km", "in", "inch", "inches", "ft", "feet", "yd", "mil",
    "bp", "kb", "hz", "px", "\"", "'",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Length,
    Mark,
    Gap,
}

impl Kind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Length => "length",
            Self::Mark => "mark",
            Self::Gap => "gap",
        }
    }

    /// The heading of the column to take where a table has several.
    pub fn heading(self) -> &'static str {
        if self == Self::Mark { "position" } else { self.noun() }
    }
}

/// How the user says that numbers are written.
#[derive(Clone, Copy, Default)]
pub struct Style {
    pub decimal_comma: bool,
    pub thousands: bool,
}

impl Style {
    /// Whether a comma between two digits belongs to the number.
    pub fn has_inner_commas(self) -> bool {
        self.decimal_comma || self.thousands
    }

    /// The text in the one spelling that [`Decimal`] reads.
    fn plain(self, text: &str) -> Result<String> {
        let (point, grouper) = if self.decimal_comma { (',', '.') } else { ('.', ',') };
        let (whole, fraction) = text.split_at(text.find(point).unwrap_or(text.len()));
        let groupers = [grouper, NO_BREAK, ' ', '\''];
        if self.thousands && is_grouped(whole, &groupers) {
            return Ok(whole.replace(groupers, "") + &fraction.replace(point, "."));
        }
        if self.decimal_comma && text.contains('.') && text.starts_with(|first: char| first.is_ascii_digit())
        {
            bail!(
                "`{}` has a point, but --decimal-comma is given; if it groups thousands, add --thousands",
                excerpt(text)
            );
        }
        Ok(text.replace(point, "."))
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the text is digits in groups of three, such as `1,435`.
pub fn is_grouped(text: &str, groupers: &[char]) -> bool {
    let Some((first, rest)) = text.split_once(groupers) else { return false };
    is_digits(first)
        && first.len() <= 3
        && rest.split(groupers).all(|group| group.len() == 3 && is_digits(group))
}

/// Whether the text could be one number with a decimal comma or with grouped thousands.
pub fn may_be_one_number(text: &str) -> bool {
    let is_whole = |text: &str| is_digits(text) || is_grouped(text, &['.', NO_BREAK, ' ', '\'']);
    let is_fraction = |text: &str| is_digits(text.split(['e', 'E']).next().unwrap_or(text));
    let has_decimal_comma =
        text.split_once(',').is_some_and(|(whole, fraction)| is_whole(whole) && is_fraction(fraction));
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    has_decimal_comma || is_grouped(whole, &[',', NO_BREAK, ' ', '\'']) && is_digits(fraction)
}

pub fn ambiguous(text: &str) -> anyhow::Error {
    let shown = excerpt(text);
    if text.contains(',') {
        anyhow!(
            "`{shown}` is ambiguous: use --decimal-comma if the comma is a decimal point, --thousands if it groups \
             thousands, or --column all if it separates numbers"
        )
    } else {
        anyhow!(
            "`{shown}` is ambiguous: use --thousands if it is one number, or --column all if it is several"
        )
    }
}

pub fn is_unit(text: &str) -> bool {
    UNITS.contains(&text.to_lowercase().as_str())
}

/// The token without padding or enclosing quotes. A quote after a number alone is a unit, and stays.
pub fn bare(token: &str) -> &str {
    let token = token.trim_matches(|character: char| character.is_whitespace() || is_invisible(character));
    let token = token.strip_prefix('=').filter(|rest| rest.starts_with('"')).unwrap_or(token);
    match token.strip_prefix(['"', '\'']) {
        Some(rest) => rest.strip_suffix(&token[..1]).unwrap_or(rest).trim(),
        None => token,
    }
}

/// The numbers read so far.
pub struct Values {
    kind: Kind,
    style: Style,
    values: Vec<Decimal>,
}

impl Values {
    pub fn new(kind: Kind, style: Style) -> Self {
        Self { kind, style, values: Vec::new() }
    }

    fn room(&self) -> usize {
        (if self.kind == Kind::Length { MAX_LENGTHS } else { 2 * MAX_LENGTHS }) - self.values.len()
    }

    fn too_many(&self) -> String {
        format!(
            "more than the limit of {},000 {}s",
            (self.room() + self.values.len()) / 1000,
            self.kind.noun()
        )
    }

    /// Takes a number or an inclusive range.
    pub fn push(&mut self, token: &str) -> Result<()> {
        let token = bare(token);
        let Some((first, last)) = token.split_once("..").filter(|(first, _)| !first.is_empty()) else {
            return self.push_decimal(self.parse(token)?);
        };
        let whole = |end: &str| {
            let advice =
                || anyhow!("`{}` is not a range; write two whole numbers, such as 1..36", excerpt(token));
            let value = self.parse(
                Some(end).filter(|end| !end.is_empty() && !end.starts_with('.')).ok_or_else(advice)?,
            )?;
            self.admit(value)?;
            value.to_u64().ok_or_else(advice)
        };
        let (first, last) = (whole(first)?, whole(last)?);
        if first > last {
            bail!("the range `{token}` runs backwards; write {last}..{first}");
        }
        if last - first >= self.room() as u64 {
            bail!("the range `{token}` makes {}", self.too_many());
        }
        self.values.extend((first..=last).map(Decimal::from));
        Ok(())
    }

    pub fn push_decimal(&mut self, value: Decimal) -> Result<()> {
        self.admit(value)?;
        if self.room() == 0 {
            bail!(self.too_many());
        }
        self.values.push(value);
        Ok(())
    }

    fn admit(&self, value: Decimal) -> Result<()> {
        let noun = self.kind.noun();
        if self.kind != Kind::Mark && value == Decimal::from(0) {
            bail!("a {noun} is zero; {noun}s must be positive");
        }
        if self.kind == Kind::Length && value > Decimal::from(MAX_LENGTH) {
            bail!("length {value} is above the limit of 10^12");
        }
        Ok(())
    }

    fn parse(&self, token: &str) -> Result<Decimal> {
        if let Ok(whole) = token.parse::<u64>() {
            return Ok(whole.into());
        }
        self.style.plain(token)?.parse::<Decimal>().map_err(|error| {
            let suffix = token
                .trim_start_matches(|character: char| character.is_ascii_digit() || ".,".contains(character));
            let has_digits = suffix.len() < token.len();
            if is_unit(suffix.trim()) {
                anyhow!("`{}` is or has a unit; give bare numbers, all in the same unit", excerpt(token))
            } else if may_be_one_number(token) && !self.style.has_inner_commas() {
                ambiguous(token)
            } else if has_digits && suffix.strip_prefix(['-', '–', ':']).is_some_and(is_digits) {
                anyhow!("{error}; write a range as 1..36")
            } else if token.parse::<Decimal>().is_err_and(|error| error.to_string().ends_with("not a number"))
            {
                anyhow!("{error}; remove it, or in a file put # before it")
            } else {
                anyhow!(error)
            }
        })
    }

    pub fn finish(self) -> Result<Vec<Decimal>> {
        if self.values.is_empty() {
            bail!("no {}s given", self.kind.noun());
        }
        Ok(self.values)
    }
}
