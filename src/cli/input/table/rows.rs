//! Text to rows of cells, by RFC 4180. Nothing is tidied, so no cell's content can move another cell.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::cli::input::number::{is_figure, is_number};
use crate::cli::input::text::{LINE_ENDS, Line, is_blank, is_padding, lines, split_line};
use crate::cli::input::words::formula_error;

/// As many as a spreadsheet has. A longer line is a list, and is not held in memory.
const MAX_COLUMNS: usize = 1 << 14;

#[derive(Clone)]
pub struct Row<'a> {
    /// All its text, which may run over several lines.
    pub line: Line<'a>,
    pub cells: Vec<Cow<'a, str>>,
    pub is_comment: bool,
    pub has_figure: bool,
    /// Why the rows end with this one.
    pub fault: Option<&'static str>,
}

impl Row<'_> {
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    /// The first cell that holds words.
    pub fn label(&self) -> Option<&str> {
        self.cells.iter().map(|cell| &**cell).find(|cell| !cell.is_empty() && !is_figure(cell))
    }
}

/// The rows that are not blank. With a space as the delimiter, a run of spaces is one.
pub struct Rows<'a> {
    rest: &'a str,
    number: usize,
    delimiter: u8,
    parser: Reader,
    is_past_figure: bool,
}

impl<'a> Rows<'a> {
    /// `number` is that of the text's first line.
    pub fn new(text: &'a str, number: usize, delimiter: u8) -> Self {
        let parser = ReaderBuilder::new().delimiter(delimiter).build();
        Self { rest: text, number, delimiter, parser, is_past_figure: false }
    }

    /// The row with which `text` starts.
    fn parse(&mut self, text: &'a str) -> Row<'a> {
        let (mut cells, mut end, mut fault) = (Vec::new(), 0, None);
        self.parser.reset();
        loop {
            // A space before an opening quote is common, and means nothing.
            let start = text.len() - text[end..].trim_start_matches(' ').len();
            let (length, is_last) = self.measure_cell(&text.as_bytes()[start..]).unwrap_or_else(|| {
                fault = Some("a quote is never closed; add the closing quote");
                (text.len() - start, true)
            });
            end = start + length;
            if length > 0 || self.delimiter != b' ' {
                cells.push(unquote(&text[start..end]));
            }
            if cells.len() > MAX_COLUMNS {
                fault = Some("this row has more than the limit of 16,384 cells");
            }
            if is_last || fault.is_some() {
                self.drop_remark(&mut cells);
                let (line, has_figure) = (
                    Line { number: self.number, text: &text[..end] },
                    cells.iter().any(|cell| is_figure(cell)),
                );
                return Row { line, cells, is_comment: false, has_figure, fault };
            }
            end += 1;
        }
    }

    /// Between spaces, a comment after a number would count as more cells.
    fn drop_remark(&self, cells: &mut Vec<Cow<str>>) {
        let first_number = || cells.iter().position(|cell| is_figure(cell)).unwrap_or(cells.len());
        let starts_remark =
            |&at: &usize| cells[at] == "#" || cells[at].starts_with('#') && is_number(&cells[at - 1]);
        if self.delimiter == b' '
            && let Some(remark) = (first_number() + 1..cells.len()).find(starts_remark)
        {
            cells.truncate(remark);
        }
    }

    /// The bytes in the next cell, and whether it ends its row; `None` if its quote stays open.
    fn measure_cell(&mut self, bytes: &[u8]) -> Option<(usize, bool)> {
        if bytes.first().is_none_or(|&first| LINE_ENDS.contains(&first.into())) {
            return Some((0, true));
        }
        let (mut length, mut unused) = (0, [0; 256]);
        while length <= bytes.len() {
            let input = if length < bytes.len() { &bytes[length..] } else { b"\n" };
            let (result, read, _) = self.parser.read_field(input, &mut unused);
            length += read;
            if let ReadFieldResult::Field { record_end } = result {
                return Some((length - 1, record_end));
            }
        }
        None
    }

    /// A row that starts with `#` is data if that reads as "number", as in `#8 screw,20`, or as a
    /// spreadsheet's error. Above the data, `#` alone is a heading. Any other is a comment.
    fn parse_after_hash(&mut self, text: &'a str, comment: &'a str) -> Row<'a> {
        let is_error = formula_error(text).is_some();
        let is_name = comment.starts_with(char::is_numeric) && self.delimiter != b' ';
        let is_heading = !self.is_past_figure
            && self.delimiter != b' '
            && comment.as_bytes().first() == Some(&self.delimiter);
        if is_error || is_name || is_heading {
            let row = self.parse(text);
            if is_error || row.fault.is_none() && row.has_figure != is_heading {
                return row;
            }
        }
        let line = Line { number: self.number, text: split_line(text).0 };
        Row { line, is_comment: true, fault: None, ..self.parse(comment.trim_start_matches('#')) }
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Row<'a>;

    fn next(&mut self) -> Option<Row<'a>> {
        while !self.rest.is_empty() {
            let is_indent =
                |character: char| is_padding(character) && !['\t', '\r', '\n'].contains(&character);
            let text = self.rest.trim_start_matches(is_indent);
            let indented = text.trim_start_matches(['\t', ' ']);
            let text = if indented.starts_with("# ") { indented } else { text };
            let row = match text.strip_prefix('#') {
                Some(comment) => self.parse_after_hash(text, split_line(comment).0),
                None => self.parse(text),
            };
            self.rest = if row.fault.is_some() { "" } else { split_line(&text[row.line.text.len()..]).1 };
            self.number += lines(row.line.text).count().max(1);
            self.is_past_figure |= row.has_figure && !row.is_comment;
            if !is_blank(row.line.text) {
                return Some(row);
            }
        }
        None
    }
}

fn unquote(cell: &str) -> Cow<'_, str> {
    let cell = cell.trim_matches(is_padding);
    match cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) if inner.contains('"') => inner.trim().replace("\"\"", "\"").into(),
        inner => inner.map_or(cell, str::trim).into(),
    }
}
