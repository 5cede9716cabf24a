//! One line of a list to its numbers.

use anyhow::{Result, bail};

use crate::cli::input::Reading;
use crate::cli::input::number::{
    Style, ambiguous, ambiguous_fraction, bare, is_grouped, is_mixed, may_be_one_number,
};
use crate::cli::input::text::{NO_BREAK, is_bracket, is_padding};
use crate::cli::input::values::Values;

/// Whether the character ends a cell, within which a space may be part of a mixed number.
fn ends_cell(character: char) -> bool {
    ",;|\t\r\n".contains(character) || is_bracket(character)
}

pub fn is_separator(character: char) -> bool {
    character.is_whitespace() || ends_cell(character)
}

/// Splits at each separator, except at those of `inner` that stand between two digits.
fn split<'a>(
    text: &'a str,
    is_separator: fn(char) -> bool,
    inner: &'static [char],
) -> impl Iterator<Item = &'a str> {
    let is_digit = |character: char| character.is_ascii_digit();
    let is_inside = move |at: usize, separator: char| {
        let (before, after) = (&text[..at], &text[at + separator.len_utf8()..]);
        inner.contains(&separator) && before.ends_with(is_digit) && after.starts_with(is_digit)
            || separator == '{' && before.ends_with('^')
    };
    let cuts = text
        .char_indices()
        .filter(move |&(at, character)| is_separator(character) && !is_inside(at, character));
    let mut start = 0;
    let pieces = cuts
        .chain([(text.len(), ' ')])
        .map(move |(at, separator)| &text[std::mem::replace(&mut start, at + separator.len_utf8())..at]);
    pieces.filter(|piece| !piece.chars().all(|character| is_padding(character) || character == '"'))
}

/// The separators that belong to a number when they stand between its digits.
fn inner(style: Style) -> &'static [char] {
    match style {
        Style { thousands: true, .. } => &[',', NO_BREAK],
        Style { decimal_comma: true, .. } => &[','],
        _ => &[],
    }
}

/// A whole list may stand in one pair of quotes.
fn without_outer_quotes(text: &str) -> &str {
    let inner = bare(text);
    if inner.contains(['"', '\'']) { text } else { inner }
}

pub fn tokens(text: &str, style: Style) -> impl Iterator<Item = &str> {
    split(without_outer_quotes(text), is_separator, inner(style))
}

/// Takes every number in the text. `1 1/2` is one number if it has its cell to itself.
pub fn push_all(text: &str, reading: Reading, values: &mut Values) -> Result<()> {
    for cell in split(without_outer_quotes(text), ends_cell, inner(reading.style)) {
        let mut words = tokens(cell, reading.style).peekable();
        let mut is_first = true;
        while let Some(word) = words.next() {
            match words.next_if(|next| is_mixed(word, next)) {
                None => values.push(word)?,
                Some(fraction) if is_first && words.peek().is_none() => {
                    values.push(&format!("{word} {fraction}"))?
                }
                Some(fraction) => return Err(ambiguous_fraction(word, fraction)),
            }
            is_first = false;
        }
    }
    Ok(())
}

/// Refuses a comma or a space between digits where it may as well be part of one number.
/// `is_column` says that each line of the file may be one number.
pub fn refuse_ambiguous(line: &str, style: Style, is_column: bool) -> Result<()> {
    let is_unsettled = |text: &&str| {
        let is_spaced = text.contains([' ', NO_BREAK]);
        !style.thousands
            && (is_spaced || !style.decimal_comma)
            && may_be_one_number(text.trim_start_matches('-'))
    };
    let clusters = || split(line, is_separator, &[',', NO_BREAK]).map(bare);
    let doubtful = if is_column {
        Some(bare(line)).filter(is_unsettled)
    } else if style.thousands || !line.contains([',', NO_BREAK, '\'']) {
        None
    } else if clusters().nth(1).is_some() {
        // Beside other separators, a tight one stands out.
        clusters().find(is_unsettled)
    } else {
        // `5,15,20` is a list, and so is `100,200,300`. `1,435` and `1,050,200` may not be.
        clusters().next().filter(is_unsettled).filter(|only| {
            let groups = || only.split([',', NO_BREAK]).skip(1);
            let is_odd_list = groups().count() == 1 || groups().any(|group| group.starts_with('0'));
            is_grouped(only, &[',', NO_BREAK]) && is_odd_list || line.contains('"')
        })
    };
    if let Some(text) = doubtful {
        bail!(ambiguous(text));
    }
    Ok(())
}
