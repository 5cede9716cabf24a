//! Text to rows of cells, by RFC 4180. Nothing is tidied, so no cell's content can move another cell.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::read::cell::{Class, is_failure, is_number};
use crate::read::text::{Line, holds_nothing, is_padding};

/// As many as a spreadsheet has. A longer line is a list, and is not held in memory.
const MAX_COLUMNS: usize = 1 << 14;

#[derive(Clone)]
pub struct Cell {
    pub text: String,
    pub class: Class,
}

#[derive(Clone, Default)]
pub struct Row<'a> {
    /// All its text, which may run over several lines.
    pub line: Line<'a>,
    pub cells: Vec<Cell>,
    /// It holds nothing, or is a comment. A comment is only split into cells on request, which saves time.
    pub is_skipped: bool,
    /// Why the rows end with this one.
    pub fault: Option<&'static str>,
}

impl Row<'_> {
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn text(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.text)
    }

    pub fn class(&self, column: usize) -> Class {
        self.cells.get(column).map_or(Class::Empty, |cell| cell.class)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.text.as_str())
    }

    pub fn has(&self, class: Class) -> bool {
        self.cells.iter().any(|cell| cell.class == class)
    }

    /// The first cell that holds something other than a figure.
    pub fn label(&self) -> Option<&str> {
        let label = self.cells.iter().find(|cell| !matches!(cell.class, Class::Empty | Class::Figure))?;
        Some(&label.text)
    }
}

/// With a space as the delimiter, a run of spaces is one.
pub struct Rows<'a> {
    /// It is empty, or ends with `\n`.
    rest: &'a str,
    number: usize,
    delimiter: u8,
    parser: Reader,
    /// Room for any cell without its quotes.
    unquoted: Vec<u8>,
    is_past_figure: bool,
}

impl<'a> Rows<'a> {
    pub fn new(body: Line<'a>, delimiter: u8) -> Self {
        let parser = ReaderBuilder::new().delimiter(delimiter).build();
        let unquoted = vec![0; body.text.len()];
        Self { rest: body.text, number: body.number, delimiter, parser, unquoted, is_past_figure: false }
    }

    /// The comment with the cells behind its `#`.
    pub fn split_comment(&mut self, line: Line<'a>) -> Row<'a> {
        Row { line, is_skipped: true, fault: None, ..self.parse(line.text.trim_start_matches('#')) }
    }

    /// The row with which `text` starts.
    fn parse(&mut self, text: &'a str) -> Row<'a> {
        let mut row = Row { line: Line { number: self.number, text }, ..Row::default() };
        let mut rest = text;
        self.parser.reset();
        while row.cells.len() <= MAX_COLUMNS {
            // A space before an opening quote is common, and means nothing.
            rest = rest.trim_start_matches(' ');
            let (result, read, written) = self.parser.read_field(rest.as_bytes(), &mut self.unquoted);
            let cell = String::from_utf8_lossy(&self.unquoted[..written]).trim_matches(is_padding).to_owned();
            if self.delimiter != b' ' || !(rest.is_empty() || rest.starts_with('\n')) {
                row.cells.push(Cell { class: Class::of(&cell), text: cell });
            }
            rest = &rest[read..];
            match result {
                ReadFieldResult::Field { record_end: false } => continue,
                ReadFieldResult::Field { .. } => row.line.text = &text[..text.len() - rest.len() - 1],
                _ => row.fault = Some("a quote is never closed; add the closing quote"),
            }
            if self.delimiter == b' ' {
                drop_remark(&mut row.cells);
            }
            return row;
        }
        Row { fault: Some("this row has more than the limit of 16,384 cells"), ..row }
    }

    /// The row that starts with `#`, unless it is a comment. The `#` may read as "number", as in `#8 screw,20`
    /// and in the heading of `#,length`, or start what a spreadsheet writes for a value that it cannot show.
    fn parse_hash_row(&mut self, text: &'a str) -> Option<Row<'a>> {
        let is_delimiter =
            |rest: &str| self.delimiter != b' ' && rest.starts_with(char::from(self.delimiter));
        let is_name = self.delimiter != b' ' && text[1..].starts_with(char::is_numeric);
        let is_heading = !self.is_past_figure && is_delimiter(&text[1..]);
        let is_too_narrow = text.starts_with("##") && is_delimiter(text.trim_start_matches('#'));
        if !(is_name || is_heading || is_too_narrow || is_failure(text.lines().next()?)) {
            return None;
        }
        let row = self.parse(text);
        let is_comment = if is_heading { row.has(Class::Figure) } else { is_name && !row.has(Class::Figure) };
        if is_comment || row.fault.is_some() { None } else { Some(row) }
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Row<'a>;

    fn next(&mut self) -> Option<Row<'a>> {
        let mut text =
            self.rest.trim_start_matches(|first| is_padding(first) && first != '\t' && first != '\n');
        if text.trim_start_matches(['\t', ' ']).starts_with("# ") {
            text = text.trim_start();
        }
        let line = Line { number: self.number, text: text.split_once('\n')?.0 };
        let skipped = Row { line, is_skipped: true, ..Row::default() };
        let mut row = match text.as_bytes()[0] {
            b'\n' => skipped,
            b'#' => self.parse_hash_row(text).unwrap_or(skipped),
            _ => self.parse(text),
        };
        row.is_skipped |= row.fault.is_none() && holds_nothing(row.line.text);
        self.rest = text.get(row.line.text.len() + 1..).unwrap_or("");
        self.number += row.line.text.matches('\n').count() + 1;
        self.is_past_figure |= !row.is_skipped && row.has(Class::Figure);
        Some(row)
    }
}

/// Between spaces, a comment after a number would count as more cells.
fn drop_remark(cells: &mut Vec<Cell>) {
    let Some(figure) = cells.iter().position(|cell| cell.class == Class::Figure) else { return };
    for at in figure + 1..cells.len() {
        if cells[at].text == "#" || cells[at].text.starts_with('#') && is_number(&cells[at - 1].text) {
            cells.truncate(at);
            return;
        }
    }
}
