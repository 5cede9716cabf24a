//! The lines above a list.

use super::pasted::{assignment, starts_list};
use super::split_comment;
use crate::model::error::Error;
use crate::read::cell::{Class, is_digits, is_figure, is_number, is_numeric};
use crate::read::collector::Collector;
use crate::read::lexer::{joiners, tokens, words};
use crate::read::options::ReadOptions;
use crate::read::symbols::is_unit;
use crate::read::text::{Line, bare, holds_nothing, lines, on_line, refusal, starts_with_number};
use crate::read::units;
use crate::read::words::{SUMMARY, is_summary};

/// One word before so many numbers is a label or a typing error, not a title.
const NUMBERS_OF_NO_TITLE: usize = 3;
/// A text with so many lines of words at its top is no list.
const MAX_TITLES: usize = 10_000;

/// Returns the first line of data, and apart from it the name to which the data is assigned, if any.
pub fn skip<'a>(text: &'a str, collector: &mut Collector) -> Result<Option<(Line<'a>, &'a str)>, Error> {
    let options = collector.options;
    let last_code = text.lines().rfind(|line| !holds_nothing(split_comment(line).0));
    let mut is_under_heading = false;
    let mut titles: Vec<&str> = Vec::new();
    for line in lines(text) {
        let (code, comment) = split_comment(line.text);
        if holds_nothing(code) {
            collector.skip(line, is_figure(comment));
            continue;
        }
        if let Some((name, value)) = assignment(code)
            && (starts_list(code) || is_bare_list(name, value, last_code == Some(line.text), options))
        {
            if name.contains(char::is_numeric) {
                collector.notes.on_line(Line { text: name, ..line }, "has a name, which was skipped");
            }
            return Ok(Some((Line { text: &line.text[name.len()..], ..line }, name)));
        }
        if starts_with_number(code) || starts_list(code) {
            if let Some(title) = titles.last()
                && last_code == Some(line.text)
                && options.column.is_none()
            {
                refuse_row_name(code, title, options).map_err(on_line(line.number))?;
            }
            if let Some(heading) = titles.last().filter(|title| options.wants(title)) {
                collector.stated = units::of_heading(heading, options)?;
                collector.note_heading(collector.stated);
            }
            return Ok(Some((line, "")));
        }
        refuse_doubtful(code, is_under_heading && !options.wants(code)).map_err(on_line(line.number))?;
        is_under_heading |= options.wants(code);
        collector.notes.title(line);
        titles.push(code);
        if titles.len() == MAX_TITLES {
            return Err(Error::input(format!("no line up to line {} starts with a number", line.number)));
        }
    }
    Ok(None)
}

/// An assignment without brackets, such as `n = 3`, is a title unless something shows that it is the list.
fn is_bare_list(name: &str, value: &str, is_last_line: bool, options: &ReadOptions) -> bool {
    let noun = name.trim_end_matches(['=', ':', '<', '-', ' ']).trim_end_matches('s');
    let is_wanted = options.wants(noun) || noun.eq_ignore_ascii_case(options.noun());
    let has_several = is_figure(value) && words(&tokens(value, joiners(options))).len() > 1;
    has_several && (is_wanted || is_last_line || value.trim_end().ends_with(','))
}

/// R gives its row names no heading, so its table of one row has the shape of a list below a title.
/// It shows by the name 1, by a header that is indented or quoted, or by the wanted heading.
fn refuse_row_name(row: &str, title: &str, options: &ReadOptions) -> Result<(), Error> {
    let headings: Vec<&str> = title.split_whitespace().map(bare).collect();
    let cells: Vec<&str> = row.split_whitespace().map(bare).collect();
    let is_header = !title.contains([':', '=']) && headings.iter().all(|it| Class::of(it) == Class::Words);
    let is_row = cells.len() == headings.len() + 1 && is_digits(cells[0]) && !is_number(row.trim());
    let is_wanted = headings.iter().any(|heading| options.wants(heading));
    if is_header && is_row && (cells[0] == "1" || title.starts_with([' ', '"']) || is_wanted) {
        let cause =
            "the first number has no heading, and may be the row's name; choose a column by its number";
        return Err(Error::naming(|names| format!("{cause}, or use {}", names.every_column)));
    }
    Ok(())
}

/// To skip such a line as a title would lose a value.
fn refuse_doubtful(text: &str, is_under_heading: bool) -> Result<(), Error> {
    let words = words(&tokens(text, &[]));
    let is_missing = |word: &&str| Class::of(word) == Class::Missing;
    let is_row = words.len() > NUMBERS_OF_NO_TITLE && words[1..].iter().all(|word| is_numeric(word));
    let has_holes =
        words.iter().all(|word| is_missing(word) || is_numeric(word)) && words.iter().any(is_missing);
    if is_summary(text) && words.last().is_some_and(|word| is_figure(word)) {
        Err(refusal(text, SUMMARY))
    } else if is_figure(text) || is_row || has_holes || is_under_heading && !is_unit(text) {
        Err(refusal(text, "is not a number, but stands where the data starts; mend it, or put # before it"))
    } else {
        Ok(())
    }
}
