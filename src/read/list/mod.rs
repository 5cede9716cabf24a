//! Lists: below any titles, every word is a number.

mod pasted;
mod titles;

use pasted::Pasted;
pub use pasted::starts_list;

use super::cell::{
    ambiguous, ambiguous_fraction, is_failure, is_figure, is_mixed, is_numeric, may_be_one_number,
};
use super::collector::{Collector, Entry};
use super::lexer::{
    MAX_TOKENS, Token, is_unsettled, joiners, refuse_ambiguous_row, refuse_ambiguous_tolerance, tokens, words,
};
use super::options::{Kind, ReadOptions};
use super::text::{Line, bare, holds_nothing, lines, on_line, refusal, starts_with_number};
use super::words::mentions_tolerance;
use crate::model::error::Error;
use crate::model::message::Message;

/// Two points have one distance, which is too little to suspect them by.
const MIN_POINTS: usize = 3;

#[derive(Default)]
struct List {
    /// There are several lines, and each may be one number.
    is_column: bool,
    /// Spaces group thousands even in a cell that is alone on its line.
    groups_with_spaces: bool,
    pasted: Option<Pasted>,
}

pub fn read(text: &str, collector: &mut Collector) -> Result<(), Error> {
    let options = collector.options;
    let Some((first, name)) = titles::skip(text, collector)? else { return Ok(()) };
    let mut data = std::iter::once(first).chain(lines(text).skip(first.number));
    let codes = data.clone().map(|line| split_comment(line.text).0).filter(|code| !holds_nothing(code));
    let codes: Vec<&str> = codes.take(options.limit() + 1).collect();
    let is_one_number = |code: &&str| words(&tokens(code, joiners(options))).len() < 2 || is_numeric(code);
    let shows_groups = |code: &&str| spaced_thousands(&cells(&tokens(code, joiners(options)))).is_some();
    let is_column = codes.len() > 1 && codes.iter().all(is_one_number);
    let groups_with_spaces = options.thousands && (is_column || codes.iter().any(shows_groups));
    let mut list = List { is_column, groups_with_spaces, pasted: None };
    if !name.is_empty() || starts_list(first.text) {
        list.pasted = Some(Pasted::new(!name.is_empty()));
    }
    let taken = data.try_for_each(|line| list.take_line(line, collector).map_err(on_line(line.number)));
    // A count is the better explanation of a later error, such as that for the 0 that closes a contest's file.
    if let Ok(number @ 1..) = bare(split_comment(first.text).0).parse()
        && list.pasted.is_none()
        && !options.counted
        && options.column.is_none()
    {
        let ends_in_zero = text.split_whitespace().next_back() == Some("0");
        let is_closed = taken.is_err() && options.kind == Kind::Length && ends_in_zero;
        list.review_count(number, is_closed, collector).map_err(on_line(first.number))?;
    }
    taken?;
    match lines(text).take(first.number - 1).filter(|line| !holds_nothing(line.text)).last() {
        Some(title) => refuse_heading(split_comment(title.text).0, collector).map_err(on_line(title.number)),
        None => Ok(()),
    }
}

/// Under a header such as `size,tolerance`, the tolerances must not pass for lengths.
fn refuse_heading(title: &str, collector: &Collector) -> Result<(), Error> {
    let is_heading = |cell: &String| cell.split(' ').count() <= 2 && mentions_tolerance(cell);
    let is_bare_pair = |pair: &[Entry]| pair[0].line == pair[1].line && pair[0].tolerance.is_none();
    if collector.options.takes_tolerances()
        && !title.contains(char::is_numeric)
        && cells(&tokens(title, &[])).iter().any(is_heading)
        && collector.entries.windows(2).any(is_bare_pair)
    {
        let way_out = "read it as a table with a cell under each heading, or put # before this line";
        return Err(refusal(title, &format!("heads tolerances, which would be taken as lengths; {way_out}")));
    }
    Ok(())
}

pub fn take_argument(text: &str, number: usize, collector: &mut Collector) -> Result<(), Error> {
    refuse_ambiguous_tolerance(text, collector.options)?;
    let mut list = List::default();
    let cells = list.cells(text, collector.options)?;
    list.take_cells(&cells, number, collector)
}

impl List {
    fn take_line(&mut self, line: Line, collector: &mut Collector) -> Result<(), Error> {
        let (code, comment) = split_comment(line.text);
        let (code, remarks) = match &mut self.pasted {
            Some(pasted) => pasted.split_remarks(code, collector.taken())?,
            None => (code.to_owned(), String::new()),
        };
        if !holds_nothing(&code) {
            let cells = self.cells(&code, collector.options)?;
            self.refuse_ambiguous(&code, &cells, collector.options)?;
            self.take_cells(&cells, line.number, collector)?;
        }
        let has_numbers = [comment, &remarks].into_iter().any(is_telling);
        if has_numbers || holds_nothing(&code) && !pasted::is_banner(line.text) {
            collector.skip(line, has_numbers);
        }
        Ok(())
    }

    fn cells(&mut self, code: &str, options: &ReadOptions) -> Result<Vec<String>, Error> {
        let tokens = tokens(code, joiners(options));
        match &mut self.pasted {
            _ if tokens.len() == MAX_TOKENS => Err(options.too_many()),
            Some(pasted) => Ok(cells(&pasted.without_syntax(&tokens)?)),
            None => Ok(cells(&tokens)),
        }
    }

    fn refuse_ambiguous(&self, code: &str, cells: &[String], options: &ReadOptions) -> Result<(), Error> {
        if options.column.is_some() || self.pasted.as_ref().is_some_and(Pasted::is_program) {
            return Ok(());
        }
        if self.is_column {
            return if is_unsettled(bare(code), options) { Err(ambiguous(bare(code))) } else { Ok(()) };
        }
        match spaced_thousands(cells) {
            Some(cell) if !options.thousands => Err(ambiguous(cell)),
            _ => refuse_ambiguous_row(code, options),
        }
    }

    /// `1 1/2` is one number if it has its cell to itself.
    fn take_cells(&self, cells: &[String], line: usize, collector: &mut Collector) -> Result<(), Error> {
        let spaces_group = self.groups_with_spaces || collector.options.thousands && cells.len() > 1;
        for cell in cells {
            let words: Vec<&str> = cell.split(' ').collect();
            match words.windows(2).find(|pair| is_mixed(pair[0], pair[1])) {
                Some(_) if words.len() == 2 => collector.take(cell, line)?,
                Some(pair) => return Err(ambiguous_fraction(pair[0], pair[1])),
                None if spaces_group && may_be_one_number(cell) => collector.take(cell, line)?,
                None => words.iter().try_for_each(|word| collector.take(word, line))?,
            }
        }
        Ok(())
    }

    /// Refuses or names a first number, alone on its line, that may only say how many follow.
    /// A list is closed if it ends with a 0, as a contest's file does.
    fn review_count(&self, number: usize, is_closed: bool, collector: &mut Collector) -> Result<(), Error> {
        let [first, rest @ ..] = &collector.entries[..] else { return Ok(()) };
        let kind = collector.options.kind;
        let noun = collector.options.noun();
        let on_next_line = rest.iter().take_while(|entry| entry.line == rest[0].line).count();
        let counts_rest = rest.len() == number;
        let counts_row = on_next_line == number && number > 1;
        let counts_points = number >= MIN_POINTS && number.checked_mul(number - 1) == Some(2 * rest.len());
        // In a plain column, the first number is as likely to be a value.
        let is_count =
            if self.is_column { counts_rest && is_closed } else { counts_rest || counts_row || is_closed };
        if is_count {
            let contest = match kind {
                Kind::Position => "of a contest's output, give the marks of one case",
                _ => "for a contest file, run `minruler judge`",
            };
            return Err(Error::naming(|names| {
                let way_out =
                    format!("use {} if it is, or {} if it is a {noun}", names.counted, names.every_column);
                format!("{number} looks like a count of the {noun}s that follow; {way_out}; {contest}")
            }));
        }
        let doubt = format!("took the {number} on line {} as a {noun}; if it counts the", first.line);
        if counts_rest {
            collector.notes.add(Message::naming(|names| format!("{doubt} rest, use {}", names.counted)));
        } else if counts_points && kind == Kind::Length {
            collector
                .notes
                .add(format!("{doubt} points that have these {} distances, delete it", rest.len()));
        }
        Ok(())
    }
}

/// Whether a comment holds a figure or a tolerance.
fn is_telling(comment: &str) -> bool {
    is_figure(comment) || mentions_tolerance(comment) && comment.contains(char::is_numeric)
}

/// Each run of words, with one space between them.
fn cells(tokens: &[Token]) -> Vec<String> {
    let runs = tokens.split(|token| !matches!(token, Token::Word(_)));
    runs.filter(|run| !run.is_empty()).map(|run| words(run).join(" ")).collect()
}

/// A cell that looks like `1 435`, on a line whose other numbers are parted by more than spaces.
fn spaced_thousands(cells: &[String]) -> Option<&String> {
    cells.iter().find(|cell| cells.len() > 1 && cell.contains(' ') && may_be_one_number(cell))
}

/// The line before its `#`, and after it. The `#` of `#REF!` or of `5,#8` starts a cell, not a comment.
fn split_comment(line: &str) -> (&str, &str) {
    let Some((code, comment)) = line.split_once('#') else { return (line, "") };
    let is_failed_cell = is_failure(&line[code.len()..]) && (holds_nothing(code) || starts_with_number(code));
    let is_tight = comment.starts_with(|first: char| first.is_numeric() || first == '#');
    if is_failed_cell || code.ends_with([',', ';']) && is_tight {
        return (line, "");
    }
    (code, comment.trim_start_matches('#'))
}
