//! What a piece of text holds, by its shape alone.

use super::sign;
use super::symbols::{is_unit, split_unit};
use super::text::{NO_BREAK, bare, excerpt, is_bracket, is_padding, tidy};
use super::words::{HEDGES, PLACEHOLDERS, is_among};
use crate::model::error::Error;

/// So much of a cell shows whether it is a figure.
const TELLING_CHARACTERS: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Empty,
    /// It may be meant as a number, even if it cannot be read as one, as with `about 5' 3"`.
    Figure,
    /// It stands where a number is missing, as `n/a` and `#REF!` do.
    Missing,
    Unit,
    Words,
}

impl Class {
    pub fn of(text: &str) -> Self {
        if text.is_empty() {
            Self::Empty
        } else if is_among(text, &PLACEHOLDERS) || is_failure(text) {
            Self::Missing
        } else if is_figure(text) {
            Self::Figure
        } else if is_unit(text) {
            Self::Unit
        } else {
            Self::Words
        }
    }
}

pub fn is_figure(text: &str) -> bool {
    if !text.contains(char::is_numeric) {
        return false;
    }
    let start: String = text.chars().take(TELLING_CHARACTERS).collect();
    let cell = value_in(&start);
    let text = without_tolerance(&cell);
    let belongs = |word: &str| {
        let word = word.trim_matches(|character| "-~≈<>≤≥?*".contains(character));
        let is_hedge = is_among(word.trim_end_matches('.'), &HEDGES);
        word.is_empty() || is_numeric(without_unit(word)) || is_unit(word) || is_hedge
    };
    let ends_word = |character| is_padding(character) || is_bracket(character) || ",;|'".contains(character);
    text.contains(char::is_numeric) && (is_numeric(text) || text.split(ends_word).all(belongs))
}

/// Whether the text starts as a spreadsheet's failed formula does in any language: `#N/A`, `#WERT!`, `#NOM?`.
pub fn is_failure(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('#') else { return false };
    let name = rest.split([' ', '\t', ',', ';', '|', '"', ']', ')']).next().unwrap_or(rest);
    let is_capitals = name.contains(char::is_uppercase) && !name.contains(char::is_lowercase);
    is_capitals && !name.starts_with(char::is_numeric) && name.contains(['!', '?', '/'])
}

/// A cell that is to be read as a number, tidied and without a comment after it.
pub fn value_in(cell: &str) -> String {
    let cell = tidy(cell);
    let cell = sign::tighten(&cell, true);
    match cell.split_once('#') {
        Some((value, _)) if value.contains(char::is_numeric) => bare(value).to_owned(),
        _ => bare(&cell).to_owned(),
    }
}

fn without_tolerance(text: &str) -> &str {
    sign::split(text).map_or(text, |(value, _)| value)
}

/// The numbers in a value with a tolerance, without their signs.
fn parts(text: &str) -> Option<[&str; 3]> {
    let (value, tolerance) = sign::split(text)?;
    let (first, second) = match sign::after_either_way(tolerance) {
        Some(amount) => (amount, amount),
        None => sign::sides(tolerance)?,
    };
    Some([value, first, second].map(|part| without_symbol(part).trim_matches(['+', '-', '%'])))
}

/// The text without a unit that is attached to it.
fn without_symbol(text: &str) -> &str {
    split_unit(text).map_or(text, |(number, _)| number)
}

pub fn without_unit(word: &str) -> &str {
    let number = word.trim_end_matches(|character: char| !character.is_numeric());
    if is_unit(&word[number.len()..]) { number } else { word }
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the text is spelled as a number, though its value may be refused, as that of `1/3` is.
pub fn is_number(text: &str) -> bool {
    let is_decimal = text.contains(char::is_numeric) && text.parse::<f64>().is_ok();
    is_decimal || is_fraction(text.strip_prefix(['+', '-']).unwrap_or(text))
}

pub fn is_fraction(text: &str) -> bool {
    let is_joint = |character: char| character == '-' || character.is_whitespace();
    if let Some(whole) = text.strip_suffix(|sign| matches!(sign, '¼'..='¾' | '⅐'..='⅞')) {
        return whole.is_empty() || is_digits(whole.trim_end_matches(is_joint));
    }
    let Some((above, below)) = text.split_once(['/', '⁄']) else { return false };
    let Some((whole, above)) = above.rsplit_once(is_joint) else {
        return is_digits(above) && is_digits(below);
    };
    let is_proper = above.parse::<u64>().ok() < below.parse().ok();
    is_digits(whole.trim_end()) && is_digits(above) && is_proper
}

/// Whether the text is one number or range, however its commas are meant.
pub fn is_numeric(text: &str) -> bool {
    let text = bare(text).trim_start_matches('-');
    let is_toleranced = parts(text).is_some_and(|parts| parts.into_iter().all(is_number));
    text.splitn(2, "..").map(without_symbol).all(is_number) || is_toleranced || may_be_one_number(text)
}

/// Whether the text is digits in groups of three, such as `1,435`.
pub fn is_grouped(text: &str, groupers: &[char]) -> bool {
    let Some((first, rest)) = text.split_once(groupers) else { return false };
    let is_group = |group: &str| group.len() == 3 && is_digits(group);
    is_digits(first) && first.len() <= 3 && rest.split(groupers).all(is_group)
}

/// Whether the text could be one number with a decimal comma or with grouped thousands. It may have a
/// tolerance, and then any of its numbers may be the one in doubt.
pub fn may_be_one_number(text: &str) -> bool {
    let Some(parts) = parts(text) else { return has_separator(text) };
    parts.into_iter().any(has_separator)
        && parts.into_iter().all(|part| has_separator(part) || is_number(part))
}

fn has_separator(text: &str) -> bool {
    let text = without_symbol(text).trim_start_matches('-');
    if let Some((whole, fraction)) = text.split_once(',')
        && (is_digits(whole) || is_grouped(whole, &['.', NO_BREAK, ' ', '\'']))
        && fraction.split(['e', 'E']).next().is_some_and(is_digits)
    {
        return true;
    }
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    is_grouped(whole, &[',', NO_BREAK, ' ', '\'']) && is_digits(fraction)
}

/// The refusal of a text that may be one number, or several.
pub fn ambiguous(text: &str) -> Error {
    Error::naming(|names| {
        let mut choices = format!("{} if it groups thousands", names.thousands);
        if text.contains(',') {
            choices = format!("{} if the comma is a decimal point, {choices}", names.decimal_comma);
        }
        format!(
            "`{}` is ambiguous: use {choices}, or {} if it separates numbers",
            excerpt(text),
            names.every_column
        )
    })
}

/// Whether two neighbouring words may be one mixed number, as `1` and `1/2` may.
pub fn is_mixed(whole: &str, part: &str) -> bool {
    let whole = whole.strip_prefix('-').unwrap_or(whole);
    let whole = whole.rsplit('±').next().unwrap_or(whole);
    let part = without_symbol(without_tolerance(part));
    whole != "0" && is_digits(whole) && is_fraction(part) && is_fraction(&format!("{whole} {part}"))
}

pub fn ambiguous_fraction(whole: &str, part: &str) -> Error {
    let way_out = format!("write {whole}-{part} if it is one number, or separate with commas");
    Error::input(format!("`{whole} {part}` is ambiguous: {way_out}"))
}
