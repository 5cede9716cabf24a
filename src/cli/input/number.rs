//! How numbers are spelled, and what looks like one.

use anyhow::{Result, anyhow, bail};
use minruler::Decimal;

use super::text::{NO_BREAK, excerpt, is_bracket, is_padding, tidy};
use super::words::{is_hedge, is_unit};

/// So much of a cell shows whether it is a figure.
const TELLING_CHARACTERS: usize = 200;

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
    pub fn plain(self, text: &str) -> Result<String> {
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

pub fn is_digits(text: &str) -> bool {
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

/// The token without padding or enclosing quotes. A quote after a number alone is a unit, and stays.
pub fn bare(token: &str) -> &str {
    let token = token.trim_matches(is_padding);
    let token = token.strip_prefix('=').filter(|rest| rest.starts_with('"')).unwrap_or(token);
    match token.strip_prefix(['"', '\'']) {
        Some(rest) => rest.strip_suffix(&token[..1]).unwrap_or(rest).trim(),
        None => token,
    }
}

/// A cell that is to be read as a number, tidied and without a comment after it.
pub fn number_in(cell: &str) -> String {
    let cell = tidy(cell);
    let before_comment = cell.split('#').next().filter(|before| before.contains(char::is_numeric));
    bare(before_comment.unwrap_or(&cell)).to_owned()
}

/// The token without the unit at its end, if it has one.
pub fn without_unit(token: &str) -> &str {
    let number = token.trim_end_matches(|character: char| !character.is_numeric());
    if is_unit(&token[number.len()..]) { number } else { token }
}

/// Whether the text is spelled as a number, though its value may be refused.
pub fn is_number(text: &str) -> bool {
    is_digits(text)
        || text.len() <= TELLING_CHARACTERS
            && !text.parse::<Decimal>().is_err_and(|error| error.to_string().ends_with("is not a number"))
}

/// Whether the text is one number or range, in any style.
pub fn is_numeric(text: &str) -> bool {
    let text = bare(text).trim_start_matches('-');
    text.splitn(2, "..").all(is_number) || may_be_one_number(text)
}

/// Whether a cell may be meant as a length, even if it cannot be read as one, as with `about 5' 3"`.
pub fn is_figure(cell: &str) -> bool {
    let start: String = cell.chars().take(TELLING_CHARACTERS).collect();
    let text = number_in(&start);
    let belongs = |token: &str| {
        let token = token.trim_matches(|character| "-~≈<>≤≥?*".contains(character));
        token.is_empty() || is_numeric(without_unit(token)) || is_unit(token) || is_hedge(token)
    };
    let is_separator =
        |character: char| is_padding(character) || is_bracket(character) || ",;|'".contains(character);
    text.contains(char::is_numeric) && (is_numeric(&text) || text.split(is_separator).all(belongs))
}

/// Whether two neighbouring words may be one mixed number, as `1` and `1/2` may.
pub fn is_mixed(whole: &str, fraction: &str) -> bool {
    (fraction.contains('/') || !fraction.is_ascii())
        && whole != "0"
        && is_digits(whole.trim_start_matches('-'))
        && is_number(&format!("{whole} {fraction}"))
}

pub fn ambiguous_fraction(whole: &str, fraction: &str) -> anyhow::Error {
    anyhow!(
        "`{whole} {fraction}` is ambiguous: write {whole}-{fraction} if it is one number, or separate with commas"
    )
}
