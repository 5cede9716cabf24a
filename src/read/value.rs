//! The spelling of one value: a number, a range, or a gap with a power.

use std::ops::RangeInclusive;

use super::cell::{ambiguous, is_digits, is_failure, is_grouped, is_number, may_be_one_number, without_unit};
use super::options::ReadOptions;
use super::text::{NO_BREAK, excerpt, refusal};
use super::words::is_unit;
use crate::model::check::position::Position;
use crate::model::error::Error;

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

pub fn number(text: &str, options: &ReadOptions) -> Result<Position, Error> {
    let size = text.strip_prefix('-').unwrap_or(text);
    let sign = &text[..text.len() - size.len()];
    let point = if options.decimal_comma { ',' } else { '.' };
    let groupers = [if options.decimal_comma { '.' } else { ',' }, NO_BREAK, ' ', '\''];
    let (whole, fraction) = size.split_at(size.find(point).unwrap_or(size.len()));
    let mut plain = text.to_owned();
    if options.thousands && is_grouped(whole, &groupers) {
        plain = format!("{sign}{}{fraction}", whole.replace(groupers, ""));
    } else if options.decimal_comma && size.contains('.') && size.starts_with(char::is_numeric) {
        return Err(Error::naming(|names| {
            let cause = format!("`{}` has a point, but {} is given", excerpt(text), names.decimal_comma);
            format!("{cause}; if it groups thousands, add {}", names.thousands)
        }));
    }
    plain.replace(point, ".").parse().map_err(|error| advise(size, error, options))
}

/// The error, with the way out that suits the text.
fn advise(text: &str, error: Error, options: &ReadOptions) -> Error {
    let is_range =
        text.split_once(['-', '–', ':']).is_some_and(|(from, to)| is_digits(from) && is_digits(to));
    if may_be_one_number(text) && !options.has_inner_commas() {
        ambiguous(text)
    } else if is_unit(text) || without_unit(text) != text {
        refusal(text, "is or has a unit; give bare numbers, all in the same unit")
    } else if is_failure(text) || text.starts_with("##") {
        refusal(text, "is a spreadsheet's error, not a number; fix or delete that cell")
    } else if is_range || text == "..." || text == "…" {
        refusal(text, "is not a number; give the numbers that it left out, or write a range as 1..36")
    } else if power(text).is_some() {
        Error::naming(|names| format!("{error}; powers from 1 up are for the {} of a check", names.gaps))
    } else if is_number(text) {
        error
    } else {
        Error::input(format!("{error}; remove it, or in a file put # before it"))
    }
}

/// The whole numbers from `first` to `last`.
pub fn range(first: &str, last: &str, options: &ReadOptions) -> Result<RangeInclusive<i64>, Error> {
    let whole = |end: &str| number(end, options).ok()?.to_string().parse().ok();
    let cause = match (whole(first), whole(last)) {
        (Some(from), Some(to)) if from <= to && !last.starts_with('.') => return Ok(from..=to),
        (Some(from), Some(to)) if from > to => "runs backwards; write the smaller number first",
        _ => "is not a range; write two whole numbers, such as 1..36",
    };
    Err(refusal(&format!("{first}..{last}"), cause))
}

/// The gap and the number of its copies in `1^3`, `1^{3` (whose brace ends the word) or `1³`.
pub fn power(text: &str) -> Option<(&str, u64)> {
    if let Some((gap, copies)) = text.split_once('^') {
        return Some((gap, copies.trim_matches(['{', '}']).parse().ok()?));
    }
    let (gap, raised) = text.split_at(text.find(SUPERSCRIPTS)?);
    let mut copies = String::new();
    for character in raised.chars() {
        copies += &SUPERSCRIPTS.iter().position(|&digit| digit == character)?.to_string();
    }
    Some((gap, copies.parse().ok()?))
}
