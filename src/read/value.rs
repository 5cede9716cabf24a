//! The spelling of one value: a number, a tolerance, a range, or a gap with a power.

use std::ops::RangeInclusive;

use super::cell::{ambiguous, is_digits, is_failure, is_grouped, is_number, may_be_one_number, without_unit};
use super::options::ReadOptions;
use super::symbols::is_unit;
use super::text::{NO_BREAK, excerpt, refusal};
use super::{sign, units};
use crate::model::check::position::Position;
use crate::model::error::Error;
use crate::model::message::Names;
use crate::model::tolerance::length::Tolerance;
use crate::model::unit::Unit;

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

/// The text before any tolerance, and that tolerance.
pub fn split_tolerance<'a>(
    text: &'a str,
    stated: Option<Unit>,
    options: &ReadOptions,
) -> Result<(&'a str, Option<Tolerance>), Error> {
    let Some((value, own)) = sign::split(text) else { return Ok((text, None)) };
    if !options.takes_tolerances() {
        return Err(refusal(text, "has a tolerance, but a plain number is needed here"));
    }
    if value.is_empty() {
        return Err(refusal(text, "does not follow a length directly; write a tolerance as in 12.7±0.1"));
    }
    units::refuse_partial(text, stated.or(options.unit))?;
    Ok((value.trim_end(), Some(tolerance(own, false, stated, options)?)))
}

/// A tolerance, with or without its plus or minus. With `is_percent`, its numbers need no percent sign.
/// Bare ones are in the unit that is `stated`, if any.
pub fn tolerance(
    text: &str,
    is_percent: bool,
    stated: Option<Unit>,
    options: &ReadOptions,
) -> Result<Tolerance, Error> {
    // Behind a number, it is spelled as any other tolerance is.
    let tight = sign::tighten(&units::attach(&format!("0 {text}"), options), false)[1..].trim().to_owned();
    units::refuse_partial(&tight, stated.or(options.unit))?;
    let plain = |side: &str| {
        let amount = side.trim_start_matches(['+', '-']);
        let sign = &side[..side.len() - amount.len()];
        let percent = if is_percent || amount.ends_with('%') { "%" } else { "" };
        let amount = amount.strip_suffix('%').unwrap_or(amount).trim();
        if !amount.contains(char::is_numeric) {
            return Err(refusal(text, "is not a tolerance, such as ±0.1, ±0.5% or +0.2/-0.1"));
        }
        if may_be_one_number(amount) && !options.has_inner_commas() {
            let cause = format!("`{}` is ambiguous", excerpt(text));
            return Err(Error::naming(|names| {
                let Names { decimal_comma, thousands, .. } = names;
                format!(
                    "{cause}: use {decimal_comma} if the comma is a decimal point, or {thousands} if it groups thousands"
                )
            }));
        }
        if !percent.is_empty() {
            return Ok(format!("{sign}{}%", number(amount, options)?));
        }
        let (amount, unit) = units::split(amount, stated, options)?;
        // Rounding down never widens a tolerance.
        let [floor, _] = units::convert(number(amount, options)?.distance, unit, options)?;
        Ok(format!("{sign}{floor}"))
    };
    match (sign::after_either_way(&tight), sign::sides(&tight)) {
        (Some(amount), _) => plain(amount)?.parse(),
        (None, Some((first, second))) => format!("{}/{}", plain(first)?, plain(second)?).parse(),
        (None, None) if tight.starts_with('+') => {
            Err(refusal(text, "has one side; write both, as in +0.2/-0"))
        }
        (None, None) => plain(&tight)?.parse(),
    }
}

/// The error, with the way out that suits the text.
fn advise(text: &str, error: Error, options: &ReadOptions) -> Error {
    let is_range =
        text.split_once(['-', '–', ':']).is_some_and(|(from, to)| is_digits(from) && is_digits(to));
    if may_be_one_number(text) && !options.has_inner_commas() {
        ambiguous(text)
    } else if is_unit(text) || without_unit(text) != text {
        misplaced_unit(text, options)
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

pub fn misplaced_unit(text: &str, options: &ReadOptions) -> Error {
    Error::naming(|names| {
        let way_out = match options.unit {
            Some(_) => "write one unit directly after one length".to_owned(),
            None => format!(
                "give bare numbers, all in the same unit, or name the result's unit with {}",
                names.unit
            ),
        };
        format!("`{}` is or has a unit; {way_out}", excerpt(text))
    })
}

/// The whole numbers from `first` to `last`.
pub fn range(first: &str, last: &str, options: &ReadOptions) -> Result<RangeInclusive<i64>, Error> {
    let whole = |end| {
        let (end, _) = units::split(end, None, options).ok()?;
        number(end, options).ok()?.to_string().parse().ok()
    };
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
