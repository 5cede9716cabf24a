//! Lists: below any titles, every word is a number.

mod pasted;
mod titles;

use pasted::Pasted;
pub use pasted::starts_list;

use super::cell::{
    ambiguous, ambiguous_fraction, is_failure, is_figure, is_mixed, is_numeric, may_be_one_number,
};
use super::collector::Collector;
use super::doubts::{Opening, review_opening};
use super::lexer::{Lexer, Token, is_unsettled, refuse_ambiguous_row};
use super::options::{Kind, ReadOptions};
use super::text::{Line, bare, holds_nothing, lines, on_line, starts_with_number};
use crate::model::error::Error;

/// Bounds the memory for one line. It leaves room for the brackets around each of the most numbers.
const MAX_TOKENS: usize = 1 << 21;

struct List {
    /// There are several lines, and each may be one number.
    is_column: bool,
    /// Some line shows that spaces group thousands, so they do on a line with one number too.
    groups_with_spaces: bool,
    pasted: Option<Pasted>,
}

pub fn read(text: &str, collector: &mut Collector) -> Result<(), Error> {
    let options = collector.options;
    let Some((first, name)) = titles::skip(text, collector)? else { return Ok(()) };
    let mut data = std::iter::once(first).chain(lines(text).skip(first.number));
    let mut list = List {
        is_column: is_column(data.clone(), options),
        groups_with_spaces: options.thousands && groups_with_spaces(data.clone(), options),
        pasted: None,
    };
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
        review_opening(
            &Opening { number, line: first.number, is_column: list.is_column, is_closed },
            collector,
        )?;
    }
    taken
}

impl List {
    fn take_line(&mut self, line: Line, collector: &mut Collector) -> Result<(), Error> {
        let (code, comment) = split_comment(line.text);
        let (code, remarks) = match &mut self.pasted {
            Some(pasted) => pasted.split_remarks(code, collector.taken())?,
            None => (code.to_owned(), String::new()),
        };
        if !holds_nothing(&code) {
            self.take_code(Line { text: &code, ..line }, collector)?;
        }
        if is_figure(comment) || is_figure(&remarks) {
            collector.notes.comment(line);
        } else if holds_nothing(&code) && !pasted::is_banner(line.text) {
            collector.skip(line);
        }
        Ok(())
    }

    fn take_code(&mut self, code: Line, collector: &mut Collector) -> Result<(), Error> {
        let options = collector.options;
        let mut tokens = tokens(code.text, options)?;
        if let Some(pasted) = &mut self.pasted {
            tokens = pasted.without_syntax(&tokens)?;
        }
        let whole = bare(code.text);
        if options.column.is_none() && !self.pasted.as_ref().is_some_and(Pasted::is_program) {
            if !self.is_column {
                refuse_ambiguous_row(code.text, options)?;
                if !options.thousands
                    && let Some(cell) = cells(&tokens).find_map(|cell| spaced_thousands(&cell, &tokens))
                {
                    return Err(ambiguous(&cell));
                }
            } else if is_unsettled(whole, options) {
                return Err(ambiguous(whole));
            }
        }
        let is_one_cell = self.groups_with_spaces || self.is_column && options.thousands;
        if is_one_cell && may_be_one_number(whole.trim_start_matches('-')) {
            return collector.take(whole, code.number);
        }
        take_cells(&tokens, code.number, collector)
    }
}

pub fn take_argument(text: &str, number: usize, collector: &mut Collector) -> Result<(), Error> {
    take_cells(&tokens(text, collector.options)?, number, collector)
}

fn tokens<'a>(text: &'a str, options: &ReadOptions) -> Result<Vec<Token<'a>>, Error> {
    let tokens: Vec<Token> = Lexer::new(text, options).take(MAX_TOKENS).collect();
    if tokens.len() == MAX_TOKENS {
        return Err(Error::input(format!("more than the limit of {},000 numbers", options.limit() / 1000)));
    }
    Ok(tokens)
}

fn cells<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = Vec<&'a str>> {
    let cells = tokens.split(|token| token.word().is_none()).filter(|cell| !cell.is_empty());
    cells.map(|cell| cell.iter().filter_map(|token| token.word()).collect())
}

/// The cell's text, if it looks like `1 435` and something other than spaces parts the line's other numbers.
fn spaced_thousands(cell: &[&str], line: &[Token]) -> Option<String> {
    let text = cell.join(" ");
    let is_grouped = cell.len() > 1 && may_be_one_number(text.trim_start_matches('-'));
    let has_other_cells = || line.iter().filter_map(|token| token.word()).nth(cell.len()).is_some();
    (is_grouped && has_other_cells()).then_some(text)
}

/// `1 1/2` is one number if it has its cell to itself.
fn take_cells(tokens: &[Token], line: usize, collector: &mut Collector) -> Result<(), Error> {
    for words in cells(tokens) {
        if collector.options.thousands
            && let Some(number) = spaced_thousands(&words, tokens)
        {
            collector.take(&number, line)?;
            continue;
        }
        match words.windows(2).find(|pair| is_mixed(pair[0], pair[1])) {
            Some(_) if words.len() == 2 => collector.take(&words.join(" "), line)?,
            Some(pair) => return Err(ambiguous_fraction(pair[0], pair[1])),
            None => words.iter().try_for_each(|word| collector.take(word, line))?,
        }
    }
    Ok(())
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

fn groups_with_spaces<'a>(data: impl Iterator<Item = Line<'a>>, options: &ReadOptions) -> bool {
    let mut rows = data.take(options.limit()).flat_map(|line| tokens(split_comment(line.text).0, options));
    rows.any(|row| cells(&row).any(|cell| spaced_thousands(&cell, &row).is_some()))
}

fn is_column<'a>(data: impl Iterator<Item = Line<'a>>, options: &ReadOptions) -> bool {
    let mut rows = 0;
    for code in data.map(|line| split_comment(line.text).0).filter(|code| !holds_nothing(code)) {
        if Lexer::new(code, options).words().nth(1).is_some() && !is_numeric(code) {
            return false;
        }
        rows += 1;
        if rows > options.limit() {
            break;
        }
    }
    rows > 1
}
