//! Lists: below any titles, every token is a number.

mod count;
mod pasted;
mod tokens;

use anyhow::{Context, Result, bail};
use count::LoneCount;
use pasted::Pasted;
pub use pasted::starts_list;
use tokens::tokens;
pub use tokens::{push_all, refuse_ambiguous};

use super::Reading;
use super::notes::Notes;
use super::number::{Style, bare, is_figure, is_numeric, may_be_one_number};
use super::text::{Line, excerpt, is_blank, lines, starts_with_number};
use super::values::Values;
use super::words::{formula_error, is_placeholder, is_summary, is_unit};

/// One word before so many numbers is a label or a typing error, not a title.
const NUMBERS_OF_NO_TITLE: usize = 3;
/// A text with so many lines of words at its top is no list.
const MAX_TITLES: usize = 10_000;

pub fn read(text: &str, reading: Reading, values: &mut Values, notes: &mut Notes) -> Result<()> {
    let mut lines = lines(text).filter(|line| !is_blank(line.text));
    let Some((first, name)) = skip_titles(&mut lines, reading, notes)? else { return Ok(()) };
    let mut pasted = (!name.is_empty() || starts_list(first.text)).then(|| Pasted::new(!name.is_empty()));
    let lines = std::iter::once(first).chain(lines);
    let is_column = is_column(lines.clone().filter(holds_code).take(reading.kind.limit() + 1), reading.style);
    let count =
        LoneCount::on(first.number, split_comment(first)?.0, reading, is_column).filter(|_| pasted.is_none());
    for line in lines {
        let plain;
        let (mut code, comment) = split_comment(line)?;
        let mut has_skipped = is_figure(comment);
        if let Some(pasted) = &mut pasted {
            plain = pasted.plain(code, values.taken()).with_context(|| line.place())?;
            (code, has_skipped) = (&plain.0, has_skipped || is_figure(&plain.1));
        }
        if has_skipped {
            notes.comment(line);
        }
        if reading.column.is_none() && !pasted.as_ref().is_some_and(Pasted::is_code) {
            refuse_ambiguous(code, reading.style, is_column).with_context(|| line.place())?;
        }
        let before = values.taken();
        let pushed = if is_column
            && reading.style.thousands
            && may_be_one_number(bare(code).trim_start_matches('-'))
        {
            values.push(code)
        } else {
            push_all(code, reading, values)
        };
        if let Some(count) = &count {
            count.refuse_contest(code, before, values.taken())?;
        }
        pushed.with_context(|| line.place())?;
    }
    count.map_or(Ok(()), |count| count.finish(values.taken(), notes))
}

/// The line before its `#`, and after it.
fn split_comment(line: Line<'_>) -> Result<(&str, &str)> {
    let Some((code, comment)) = line.text.split_once('#') else { return Ok((line.text, "")) };
    let error =
        formula_error(&line.text[code.len()..]).filter(|_| is_blank(code) || starts_with_number(code));
    if let Some(error) = error {
        bail!("{}: `{error}` is a spreadsheet's error, not a number; fix or delete that cell", line.place());
    }
    let is_cell = code.ends_with([',', ';']) && comment.starts_with(char::is_numeric);
    Ok(if is_cell { (line.text, "") } else { (code, comment.trim_start_matches('#')) })
}

fn holds_code(line: &Line) -> bool {
    !split_comment(*line).is_ok_and(|(code, _)| is_blank(code))
}

/// Whether there are several lines, and each may be one number.
fn is_column<'a>(lines: impl Iterator<Item = Line<'a>> + Clone, style: Style) -> bool {
    let is_alone = |(code, _)| tokens(code, style).nth(1).is_none() || is_numeric(code);
    lines.clone().nth(1).is_some() && lines.into_iter().all(|line| split_comment(line).is_ok_and(is_alone))
}

/// Returns the first line of data, and apart from it the name to which the data is assigned, if any.
fn skip_titles<'a>(
    lines: &mut (impl Iterator<Item = Line<'a>> + Clone),
    reading: Reading,
    notes: &mut Notes,
) -> Result<Option<(Line<'a>, &'a str)>> {
    let (mut is_under_heading, mut titles) = (false, 0);
    while let Some(line) = lines.next() {
        let (code, comment) = split_comment(line)?;
        if is_blank(code) {
            if is_figure(comment) {
                notes.comment(line);
            }
            continue;
        }
        let is_list = |&(name, value): &(&str, &str)| {
            starts_list(code)
                || is_bare_list(name, value, reading, || !lines.clone().any(|line| holds_code(&line)))
        };
        if let Some((name, _)) = pasted::assignment(code).filter(is_list) {
            if name.contains(char::is_numeric) {
                notes.on_line(Line { text: name, ..line }, "has a name, which was skipped");
            }
            return Ok(Some((Line { text: &line.text[name.len()..], ..line }, name)));
        }
        if starts_with_number(code) || starts_list(code) {
            return Ok(Some((line, "")));
        }
        refuse_doubtful_title(code, is_under_heading && !reading.wants(code))
            .with_context(|| line.place())?;
        is_under_heading |= reading.wants(code);
        notes.title(line);
        titles += 1;
        if titles == MAX_TITLES {
            bail!("none of the lines up to {} starts with a number", line.place());
        }
    }
    Ok(None)
}

/// An assignment without brackets, such as `n = 3`, is a title unless something shows that it is the list.
fn is_bare_list(name: &str, value: &str, reading: Reading, is_last_line: impl Fn() -> bool) -> bool {
    let noun = name.trim_end_matches(['=', ':', '<', '-', ' ']).trim_end_matches('s');
    let is_wanted = reading.wants(noun) || noun.eq_ignore_ascii_case(reading.kind.noun());
    let has_several = is_figure(value) && tokens(value, reading.style).nth(1).is_some();
    has_several && (is_wanted || value.trim_end().ends_with(',') || is_last_line())
}

/// To skip such a line would lose a value.
fn refuse_doubtful_title(text: &str, is_under_heading: bool) -> Result<()> {
    let (shown, words) = (excerpt(text), || tokens(text, Style::default()));
    if is_summary(text) && words().last().is_some_and(is_figure) {
        bail!("`{shown}` looks like a summary, not data; delete the line or put # before it");
    }
    let is_row = words().skip(1).all(is_numeric) && words().nth(NUMBERS_OF_NO_TITLE).is_some();
    let has_holes =
        words().any(is_placeholder) && words().all(|word| is_placeholder(word) || is_numeric(word));
    if is_figure(text) || is_row || has_holes || is_under_heading && !is_unit(text) {
        bail!("`{shown}` is not a number, but stands where the data starts; mend it, or put # before it");
    }
    Ok(())
}
