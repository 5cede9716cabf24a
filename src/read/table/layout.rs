//! Whether a text is a table, and if so with which delimiter.

use std::cmp::Reverse;

use self::Evidence::{Header, Request, Shape};
use super::header::{Head, fits, is_sentence, wanted_column};
use super::rows::{Row, Rows};
use crate::read::cell::{Class, is_digits, is_numeric};
use crate::read::list::starts_list;
use crate::read::options::ReadOptions;
use crate::read::text::{Line, bare, is_between_digits};
use crate::read::words::{heads_tolerance, is_quantity};

/// Where the text fits several equally well, the earlier one wins: a comma may be a decimal point.
const DELIMITERS: [u8; 5] = *b"\t;|, ";

pub struct Layout<'a> {
    /// All the text below any `sep=` line.
    body: Line<'a>,
    pub delimiter: u8,
    pub header: Option<Row<'a>>,
    pub width: usize,
    /// The line on which the data starts.
    pub start: usize,
    evidence: Evidence,
    is_regular: bool,
}

/// What says that a text is a table, from the weakest to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    /// Only that the user names a column.
    Request,
    Shape,
    Header,
}

/// The layout with the best evidence. Of equals, that with several columns, then that with rows of one width,
/// then that with the first header, since what looks like a header further down may lie within a cell.
pub fn find<'a>(text: &'a str, options: &ReadOptions) -> Option<Layout<'a>> {
    if options.column.as_deref() == Some("all") {
        return None;
    }
    let (first, rest) = text.split_once('\n')?;
    if let Some(&[delimiter]) = bare(first).strip_prefix("sep=").map(str::as_bytes)
        && delimiter.is_ascii_punctuation()
    {
        return Layout::new(Line { number: 2, text: rest }, delimiter, options);
    }
    // One delimiter that does not occur stands for them all: it leaves a single column.
    let matters = |delimiter: &u8| *delimiter == DELIMITERS[0] || text.as_bytes().contains(delimiter);
    let body = Line { number: 1, text };
    let layouts = DELIMITERS.into_iter().filter(matters).filter_map(|it| Layout::new(body, it, options));
    layouts.min_by_key(|layout| {
        let line = if layout.evidence == Header { layout.header_line() } else { 0 };
        (Reverse(layout.evidence), layout.width < 2, !layout.is_regular, line)
    })
}

impl<'a> Layout<'a> {
    fn new(body: Line<'a>, delimiter: u8, options: &ReadOptions) -> Option<Self> {
        let head = Head::new(Rows::new(body, delimiter), delimiter == b' ');
        let (header, data) = head.split(options)?;
        let start = data.first()?.line.number;
        let width = header.unwrap_or(&data[0]).width();
        let is_regular = data.iter().all(|row| row.width() == width);
        let header = header.cloned();
        let mut layout = Self { body, delimiter, header, width, start, evidence: Request, is_regular };
        layout.evidence = layout.weigh(data, options);
        if layout.header.is_none() && width > 1 && is_regular && (data.len() > 1 || options.column.is_some())
        {
            // Most comments are no header, so one only counts as evidence if it has the wanted heading.
            layout.header = layout.commented_header(&data[0]);
            if layout.header.as_ref().is_some_and(|header| wanted_column(header, options).is_some()) {
                layout.evidence = layout.weigh(data, options);
            }
        }
        let last_line = if layout.evidence == Header { layout.header_line() } else { start };
        if head.rows.iter().any(|row| row.line.number <= last_line && starts_list(row.line.text)) {
            layout.evidence = Request;
        }
        (layout.evidence > Request || options.column.is_some()).then_some(layout)
    }

    pub fn rows(&self) -> Rows<'a> {
        Rows::new(self.body, self.delimiter)
    }

    /// The rows of data, as far as the limit lets them matter.
    pub fn data(&self, options: &ReadOptions) -> impl Iterator<Item = Row<'a>> {
        self.rows().filter(|row| !row.is_skipped && row.line.number >= self.start).take(options.limit() + 1)
    }

    pub fn is_spaced(&self) -> bool {
        self.delimiter == b' '
    }

    /// Whether more than spaces say where the cells end, so that `5 ±1` may be two of them.
    pub fn has_sure_cells(&self, options: &ReadOptions) -> bool {
        let is_numbered = options.column.as_deref().is_some_and(is_digits);
        !self.is_spaced() || is_numbered || self.header.is_some() && self.is_regular
    }

    /// It is empty where there is none.
    pub fn heading(&self, column: usize) -> &str {
        self.header.as_ref().map_or("", |header| header.text(column))
    }

    pub fn header_line(&self) -> usize {
        self.header.as_ref().map_or(self.start, |header| header.line.number)
    }

    /// The heading of a column, with its cell in any row of units.
    pub fn full_heading(&self, column: usize) -> String {
        let heading = self.header.as_ref().map_or("", |header| header.text(column));
        let above_data = self.rows().take_while(|row| row.line.number < self.start);
        let mut below_header = above_data.filter(|row| row.line.number > self.header_line());
        match below_header.find(|row| row.has(Class::Unit)) {
            Some(units) => format!("{heading} ({})", units.text(column)),
            None => heading.to_owned(),
        }
    }

    /// The comment just above the data, if it names each column, as that of `numpy.savetxt` does.
    fn commented_header(&self, first: &Row) -> Option<Row<'a>> {
        let above = self.rows().take_while(|row| row.line.number < self.start);
        let comment = above.filter(|row| row.line.text.starts_with('#')).last()?;
        let comment = self.rows().split_comment(comment.line);
        (fits(&comment, first) && !comment.has(Class::Figure)).then_some(comment)
    }

    /// `data` are the first rows of data.
    fn weigh(&self, data: &[Row], options: &ReadOptions) -> Evidence {
        let ends_in_delimiter = |text: &str| text.ends_with([',', ';']);
        let delimited = data.iter().filter(|row| row.texts().take(row.width() - 1).any(ends_in_delimiter));
        if self.width < 2 || self.is_spaced() && 2 * delimited.count() >= data.len() {
            return Request;
        }
        let has_names = data.iter().all(|row| row.label().is_some());
        let mut has_header = false;
        if let Some(header) = &self.header {
            // Over one row of numbers, a line of as many words is more likely a title.
            let is_heading = |text| is_quantity(text) || self.width == 2 && heads_tolerance(text, "");
            has_header = !self.is_spaced() || has_names || data.len() > 1 || header.texts().any(is_heading);
            let is_plain = !self.is_spaced() && !is_sentence(header);
            if has_header && (is_plain || wanted_column(header, options).is_some()) {
                return Header;
            }
        }
        let is_column = data.iter().all(|row| is_numeric(row.line.text))
            || self.delimiter == b',' && options.has_inner_commas() && data.iter().all(has_only_inner_commas);
        let is_rectangle = || self.data(options).all(|row| row.width() == self.width);
        let has_shape = || data.len() > 1 && (has_names && !self.is_spaced() || is_rectangle());
        if !is_column && (has_header || has_shape()) { Shape } else { Request }
    }
}

fn has_only_inner_commas(row: &Row) -> bool {
    row.line.text.match_indices(',').all(|(at, _)| is_between_digits(row.line.text, at))
}
