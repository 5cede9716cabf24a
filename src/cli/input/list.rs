//! Lines on which every token is a number.

use anyhow::{Context, Result, bail};

use super::Reading;
use super::lines::{Line, is_bracket, is_invisible};
use super::number::{Kind, NO_BREAK, Style, Values, ambiguous, bare, is_grouped, may_be_one_number};

fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;|".contains(character) || is_bracket(character)
}

/// Splits at each separator, except at those between two digits that `stays_inside` names.
fn split(text: &str, stays_inside: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    let is_digit = |character: char| character.is_ascii_digit();
    let is_inside = move |at: usize, separator: char| {
        stays_inside(separator)
            && text[..at].ends_with(is_digit)
            && text[at + separator.len_utf8()..].starts_with(is_digit)
    };
    let cuts = text
        .char_indices()
        .filter(move |&(at, character)| is_separator(character) && !is_inside(at, character));
    let mut start = 0;
    let pieces = cuts
        .chain([(text.len(), ' ')])
        .map(move |(at, separator)| &text[std::mem::replace(&mut start, at + separator.len_utf8())..at]);
    pieces.filter(|piece| !piece.chars().all(|character| is_invisible(character) || character == '"'))
}

pub fn tokens(text: &str, style: Style) -> impl Iterator<Item = &str> {
    let stays_inside = move |separator| {
        separator == ',' && style.has_inner_commas() || separator == NO_BREAK && style.thousands
    };
    split(without_outer_quotes(text), stays_inside)
}

/// A whole list may stand in one pair of quotes.
fn without_outer_quotes(text: &str) -> &str {
    let inner = bare(text);
    if inner.contains(['"', '\'']) { text } else { inner }
}

pub fn read(lines: &[Line], reading: Reading, values: &mut Values) -> Result<()> {
    if reading.column.is_none() {
        refuse_ambiguous(lines, reading.style)?;
        if reading.kind == Kind::Length {
            refuse_contest(lines, reading.style)?;
        }
    }
    let is_column = lines.len() > 1 && reading.style.thousands;
    for line in lines {
        let place = || format!("line {}", line.number);
        if is_column && may_be_one_number(bare(line.text)) {
            values.push(line.text).with_context(place)?;
        } else {
            tokens(line.text, reading.style).try_for_each(|token| values.push(token)).with_context(place)?;
        }
    }
    Ok(())
}

/// Refuses a comma or a space between digits where it may as well be part of one number.
pub fn refuse_ambiguous(lines: &[Line], style: Style) -> Result<()> {
    let is_unsettled = |text: &str| {
        let is_spaced = text.contains([' ', NO_BREAK]);
        may_be_one_number(text) && !style.thousands && (is_spaced || !style.decimal_comma)
    };
    let is_alone =
        |line: &Line| tokens(line.text, style).nth(1).is_none() || may_be_one_number(bare(line.text));
    let is_column = lines.len() > 1 && lines.iter().all(is_alone);
    for line in lines.iter().filter(|line| line.text.contains([',', ' ', NO_BREAK, '\''])) {
        let whole = bare(line.text);
        let clusters: Vec<&str> =
            split(line.text, |separator| [',', NO_BREAK].contains(&separator)).map(bare).collect();
        let doubtful = match clusters[..] {
            _ if is_column => Some(whole).filter(|whole| is_unsettled(whole)),
            // `5,15,20` is a list, and so is `100,200,300`. `1,435` and `1,050,200` may not be.
            [only] => Some(only).filter(|only| {
                let groups: Vec<&str> = only.split([',', NO_BREAK]).collect();
                let is_odd_list =
                    groups.len() == 2 || groups.iter().skip(1).any(|group| group.starts_with('0'));
                is_unsettled(only)
                    && (is_grouped(only, &[',', NO_BREAK]) && is_odd_list || line.text.contains('"'))
            }),
            // Beside other separators, a tight one stands out.
            _ => clusters.into_iter().find(|cluster| is_unsettled(cluster)),
        };
        if let Some(text) = doubtful {
            return Err(ambiguous(text).context(format!("line {}", line.number)));
        }
    }
    Ok(())
}

/// A count alone on its line, then so many numbers, is the contest's format.
fn refuse_contest(lines: &[Line], style: Style) -> Result<()> {
    let [first, second, ..] = lines else { return Ok(()) };
    let Ok(count) = first.text.trim().parse::<usize>() else { return Ok(()) };
    let is_closed = lines.last().is_some_and(|last| tokens(last.text, style).last() == Some("0"));
    let on_second = tokens(second.text, style).count();
    if count == on_second && (count > 1 || is_closed) || is_closed && on_second > 1 {
        bail!(
            "line {}: this looks like a contest file, in which {count} counts the lengths that follow; \
             run `minruler judge`, or use --column all if it is a length",
            first.number
        );
    }
    Ok(())
}
