//! Units behind numbers and in headings, and the conversion to the unit that is asked for.

use std::borrow::Cow;

use super::options::ReadOptions;
use super::sign;
use super::symbols::{leading_unit, split_unit};
use super::text::{NO_BREAK, excerpt, lines, on_line, refusal, tidy};
use super::words::units_named;
use crate::model::decimal::Decimal;
use crate::model::error::Error;
use crate::model::tolerance::length::{Length, Tolerance};
use crate::model::unit::Unit;

/// Makes one word of each number and its tolerance, and of each number and its unit where units are taken.
pub fn tighten<'a>(text: &'a str, options: &ReadOptions) -> Cow<'a, str> {
    match attach(text, options) {
        Cow::Borrowed(text) => sign::tighten(text, !options.takes_tolerances()),
        Cow::Owned(text) => sign::tighten(&text, !options.takes_tolerances()).into_owned().into(),
    }
}

/// The text without the spaces between numbers and their units. A quote after a space opens a quotation.
pub fn attach<'a>(text: &'a str, options: &ReadOptions) -> Cow<'a, str> {
    if options.unit.is_none() {
        return text.into();
    }
    let mut attached = String::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        attached.push(first);
        rest = &rest[first.len_utf8()..];
        if first.is_numeric() {
            let next_word = rest.trim_start_matches([' ', NO_BREAK]);
            if leading_unit(next_word).starts_with(char::is_alphabetic) {
                rest = next_word;
            }
        }
    }
    attached.into()
}

/// The unit with this usual spelling, which `text` names.
pub fn taken(name: &str, text: &str) -> Result<Unit, Error> {
    name.parse().map_err(|_| refusal(text, &format!("is in {name}, but only mm, cm, m and in are converted")))
}

/// The unit that a heading gives its numbers, where units are taken.
pub fn of_heading(heading: &str, options: &ReadOptions) -> Result<Option<Unit>, Error> {
    match units_named(heading)[..] {
        _ if options.unit.is_none() => Ok(None),
        [] => Ok(None),
        [name] => taken(name, heading).map(Some),
        _ => Err(refusal(heading, "names several units; keep one")),
    }
}

/// The number without its unit, and its unit. That of a bare number is `stated`, or else that of the options.
pub fn split<'a>(
    text: &'a str,
    stated: Option<Unit>,
    options: &ReadOptions,
) -> Result<(&'a str, Option<Unit>), Error> {
    match split_unit(text) {
        Some((number, name)) if options.unit.is_some() => Ok((number, Some(taken(name, text)?))),
        _ => Ok((text, stated.or(options.unit))),
    }
}

/// The decimals just below and just above the size in the unit of the options. They are equal if it is exact.
pub fn convert(size: Decimal, from: Option<Unit>, options: &ReadOptions) -> Result<[Decimal; 2], Error> {
    match (from, options.unit) {
        (Some(from), Some(to)) if from != to => size
            .scaled(from.micrometres(), to.micrometres())
            .ok_or_else(|| Error::input(format!("{size} {from} has too many digits to convert"))),
        _ => Ok([size, size]),
    }
}

/// For a length that lies somewhere from `floor` to `ceiling`: the distances that surely measure it, if any.
pub fn narrowed([floor, ceiling]: [Decimal; 2], tolerance: Tolerance) -> Result<Option<Length>, Error> {
    Length::new(floor).within(tolerance).verify()?;
    let low = Length::new(ceiling).within(tolerance).low();
    let high = Length::new(floor).within(tolerance).high();
    let value = floor.max(low);
    Ok((low <= high)
        .then(|| Length::new(value).within(Tolerance::uneven(high.minus(value), value.minus(low)))))
}

pub fn inexact(size: Decimal, from: Unit, options: &ReadOptions) -> Error {
    Error::naming(|names| {
        let other_way = if options.takes_tolerances() { "give it a tolerance, or " } else { "" };
        let to = options.unit.unwrap_or(from);
        format!(
            "{size} {from} is no finite decimal in the unit `{to}`; {other_way}set {} to {from}",
            names.unit
        )
    })
}

/// The value and the two sides of its tolerance. Those that the text lacks are empty.
fn amounts(text: &str) -> [&str; 3] {
    let (value, tolerance) = sign::split(text).unwrap_or((text, ""));
    let (first, second) = match sign::after_either_way(tolerance) {
        Some(amount) => (amount, ""),
        None => sign::sides(tolerance).unwrap_or((tolerance, "")),
    };
    [value, first, second]
}

/// Whether some number in the text needs a unit from elsewhere. Zero is the same in all.
pub fn has_bare_amount(text: &str) -> bool {
    amounts(text)
        .into_iter()
        .any(|it| it.ends_with(char::is_numeric) && !it.trim_matches(['+', '-', '0', '.', ',']).is_empty())
}

/// Whether some number in the text is written with a unit other than this one.
pub fn has_other_unit(text: &str, unit: Option<Unit>) -> bool {
    let Some(unit) = unit else { return false };
    amounts(text).into_iter().filter_map(split_unit).any(|(_, name)| name != unit.symbol())
}

/// In `1±0.01in`, the 1 may be in inches, or in the unit of bare numbers.
pub fn refuse_partial(text: &str, unit: Option<Unit>) -> Result<(), Error> {
    if has_other_unit(text, unit) && has_bare_amount(text) {
        return Err(refusal(text, "is ambiguous: write a unit after each of its numbers"));
    }
    Ok(())
}

/// Bare numbers must not pass for `unit` below a title, behind a name or beside a comment that names another.
pub fn refuse_other_in_remarks(file: &str, first_data_line: usize, unit: Unit) -> Result<(), Error> {
    for line in lines(&tidy(file)) {
        let name = line.text.split_once(['=', ':', '<']).map_or("", |(name, _)| name);
        let comment = line.text.split_once('#').map_or("", |(_, comment)| comment);
        let remarks = if line.number < first_data_line { [line.text, ""] } else { [name, comment] };
        if let Some(other) = remarks.into_iter().flat_map(units_named).find(|&other| other != unit.symbol()) {
            let cause = format!(
                "`{}` names the unit `{other}`, but bare numbers are in `{unit}`",
                excerpt(line.text)
            );
            let way_out = "write the unit after each number or in their heading, or take it off this line";
            return Err(on_line(line.number)(Error::input(format!("{cause}; {way_out}"))));
        }
    }
    Ok(())
}
