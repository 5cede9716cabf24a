//! Text to lines that hold something.

use anyhow::{Result, bail};

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

/// What a spreadsheet writes where a formula failed. They look like comments, but stand for lost values.
const FORMULA_ERRORS: [&str; 8] =
    ["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!"];

pub fn is_invisible(character: char) -> bool {
    matches!(character, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}')
}

pub fn is_bracket(character: char) -> bool {
    "[](){}".contains(character)
}

/// Whether the text, past any punctuation that may open a list, begins like a number.
pub fn starts_with_number(text: &str) -> bool {
    let text = text.trim_start_matches(|character: char| !character.is_alphanumeric());
    text.starts_with(char::is_numeric)
}

/// The lines without comments, empty rows, rules of dashes and code fences.
pub fn significant(text: &str) -> Result<Vec<Line<'_>>> {
    let mut lines = Vec::new();
    for (line, number) in text.split('\n').zip(1..) {
        let (text, comment) = line.split_at(comment_start(line).unwrap_or(line.len()));
        if let Some(error) = FORMULA_ERRORS.iter().find(|&&error| comment.starts_with(error)) {
            bail!("line {number}: `{error}` is a spreadsheet's error, not a number; fix or delete that cell");
        }
        let is_filler = |character: char| {
            character.is_whitespace() || is_invisible(character) || ",;|\"".contains(character)
        };
        let is_rule = text.len() >= 3
            && text.chars().all(|character| is_filler(character) || "-=:+_".contains(character));
        if !text.chars().all(is_filler) && !is_rule && !text.starts_with("```") {
            lines.push(Line { number, text: text.trim_start_matches(is_invisible) });
        }
    }
    Ok(lines)
}

/// A `#` starts a comment at the start of a line or after a number. After a word it is part of a name.
fn comment_start(line: &str) -> Option<usize> {
    let (mut is_quoted, mut word_is_number, mut in_word) = (false, true, false);
    for (at, character) in line.char_indices() {
        if character == '#' && !is_quoted && word_is_number && !is_cell(line, at) {
            return Some(at);
        }
        is_quoted ^= character == '"';
        if character.is_alphanumeric() && !in_word {
            word_is_number = character.is_numeric();
        }
        in_word = character.is_alphanumeric();
    }
    None
}

/// Whether the `#` at `at` opens a cell such as `#12` after a delimiter, not a remark.
fn is_cell(line: &str, at: usize) -> bool {
    line[..at].ends_with([',', ';']) && line[at + 1..].starts_with(char::is_alphanumeric)
}

pub fn excerpt(text: &str) -> String {
    let visible = |character: char| if character.is_control() { ' ' } else { character };
    let mut shown: String = text.trim().chars().take(40).map(visible).collect();
    shown.extend(text.trim().chars().nth(40).map(|_| '…'));
    shown
}

pub fn note_on_skipped(lines: &[Line]) -> Option<String> {
    let (first, last) = (lines.first()?, lines.last()?);
    let place = if lines.len() == 1 {
        format!("line {}", first.number)
    } else {
        format!("lines {} to {}", first.number, last.number)
    };
    Some(format!("skipped {place} as a title or header: `{}`", excerpt(first.text)))
}
