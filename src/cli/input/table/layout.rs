//! Whether a text is a table, and if so its delimiter, its header and its first row of data.
//! All three come from the top of the text.

use std::cmp::Reverse;

use super::Table;
use super::rows::{Row, Rows};
use crate::cli::input::Reading;
use crate::cli::input::list::starts_list;
use crate::cli::input::number::{bare, is_figure, is_numeric};
use crate::cli::input::text::{split_line, starts_with_number};
use crate::cli::input::words::{is_placeholder, is_quantity, is_unit};

/// Where the text fits several equally well, the earlier one wins: a comma may be a decimal point.
const DELIMITERS: [u8; 5] = *b"\t;|, ";

/// The header is looked for among so many cells, which is enough for long titles, or so many wide rows.
const HEAD_CELLS: usize = 1 << 12;
const MIN_HEAD_ROWS: usize = 4;

/// How well a delimiter suits a text. The fields count in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    has_sure_header: bool,
    is_table: bool,
    has_several_columns: bool,
    is_regular: bool,
    /// What looks like a header further down may lie within a cell.
    header_line: Option<Reverse<usize>>,
    has_wanted_heading: bool,
}

impl<'a> Table<'a> {
    pub fn find(text: &'a str, reading: Reading<'a>) -> Option<Self> {
        if reading.column == Some("all") {
            return None;
        }
        let (first, rest) = split_line(text);
        let declared = match bare(first).strip_prefix("sep=").map(str::as_bytes) {
            Some(&[delimiter]) => Some(delimiter).filter(u8::is_ascii_punctuation),
            _ => None,
        };
        let (text, first_line) = if declared.is_some() { (rest, 2) } else { (text, 1) };
        let blank =
            |delimiter| Self { text, first_line, delimiter, reading, header: None, width: 0, start: 0 };
        let delimiters = declared.as_ref().map_or(&DELIMITERS[..], std::slice::from_ref);
        // One delimiter that does not occur stands for them all: it leaves a single column.
        let matters = |&delimiter: &u8| delimiter == delimiters[0] || text.as_bytes().contains(&delimiter);
        let tables =
            delimiters.iter().copied().filter(matters).filter_map(|delimiter| blank(delimiter).laid_out());
        tables.min_by_key(|(fit, _)| Reverse(*fit)).map(|(_, table)| table)
    }

    pub(super) fn rows(&self) -> Rows<'a> {
        Rows::new(self.text, self.first_line, self.delimiter)
    }

    pub(super) fn is_spaced(&self) -> bool {
        self.delimiter == b' '
    }

    /// The table under this delimiter, if there is one, and how well it fits.
    fn laid_out(mut self) -> Option<(Fit, Self)> {
        let mut cells = 0;
        let is_in_head = |(index, row): &(usize, Row)| {
            cells += row.width();
            *index < MIN_HEAD_ROWS || cells <= HEAD_CELLS
        };
        let rows = self.rows().filter(|row| !row.is_comment).enumerate().take_while(is_in_head);
        let head: Vec<Row> = rows.map(|(_, row)| row).collect();
        let usual_width = usual_width(&head);
        let named = self.named_header(&head, usual_width);
        let (header, start) = match named {
            Some(header) => (Some(header), header + 1 + usize::from(has_units_at(&head, header + 1))),
            None => self.unnamed_header(&head, usual_width)?,
        };
        let (data, first) = (&head[start..], head.get(start)?);
        self.header = header.map(|header| head[header].clone());
        (self.width, self.start) = (self.header.as_ref().unwrap_or(first).width(), first.line.number);

        // A comma with a space after it belongs to a sentence, and so to a title.
        let is_plain_header = |header: &Row| !self.is_spaced() && !header.line.text.contains(", ");
        let is_sure =
            self.width > 1 && (named.is_some() || self.header.as_ref().is_some_and(is_plain_header));
        let is_pasted =
            head[..=header.filter(|_| is_sure).unwrap_or(start)].iter().any(|row| starts_list(row.line.text));
        let fit = Fit {
            has_sure_header: is_sure,
            is_table: !is_pasted && self.is_table(data, is_sure),
            has_several_columns: self.width > 1,
            is_regular: data.iter().all(|row| row.width() == self.width),
            header_line: header.filter(|_| is_sure).map(|header| Reverse(head[header].line.number)),
            has_wanted_heading: named.is_some(),
        };
        // To name a column is to say that there is a table.
        (fit.is_table || self.reading.column.is_some()).then_some((fit, self))
    }

    fn is_table(&self, data: &[Row], has_sure_header: bool) -> bool {
        let has_other_delimiter =
            |row: &Row| row.cells.iter().rev().skip(1).any(|cell| cell.ends_with([',', ';']));
        if self.is_spaced() && 2 * data.iter().filter(|row| has_other_delimiter(row)).count() >= data.len() {
            return false;
        }
        let has_names = data.iter().all(|row| row.label().is_some());
        // Over one row of numbers, a line of as many words is more likely a title.
        let has_header = self.header.as_ref().is_some_and(|header| {
            !self.is_spaced()
                || has_names
                || data.len() > 1
                || header.cells.iter().any(|cell| is_quantity(cell))
        });
        if has_sure_header {
            return has_header;
        }
        let is_column = data.iter().all(|row| is_numeric(row.line.text));
        let is_rectangle = || self.data().all(|row| row.width() == self.width);
        let has_rows = || data.len() > 1 && (has_names && !self.is_spaced() || is_rectangle());
        self.width > 1
            && !is_column
            && !data.iter().all(|row| self.cuts_numbers(row))
            && (has_header || has_rows())
    }

    /// Whether the row's commas all stand within numbers, as the user has said that commas may.
    fn cuts_numbers(&self, row: &Row) -> bool {
        let (text, is_digit) = (row.line.text, |character: char| character.is_ascii_digit());
        let is_inner =
            |(at, _): (usize, &str)| text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit);
        self.delimiter == b','
            && self.reading.style.has_inner_commas()
            && text.match_indices(',').all(is_inner)
    }

    /// The row that has the wanted heading.
    fn named_header(&self, head: &[Row], usual_width: usize) -> Option<usize> {
        let wanted =
            |row: &Row| row.cells.iter().position(|cell| self.reading.wants(cell) && !is_figure(cell));
        let is_header = |&index: &usize| {
            let (row, Some(below)) = (&head[index], head.get(index + 1)) else { return false };
            let Some(column) = wanted(row) else { return false };
            let has_header_below =
                !below.has_figure && (wanted(below).is_some() || below.width() > row.width());
            let is_first_of_its_width = head[..index].last().is_none_or(|above| above.width() != row.width());
            (!row.has_figure || is_first_of_its_width && is_figure(below.cell(column)))
                && !has_header_below
                && !is_heading_with_unit(row)
                && (!self.is_spaced() || row.width() == usual_width)
        };
        let above_numbers =
            head.iter().take_while(|row| !is_figure(row.cell(0)) || wanted(row).is_some()).count();
        (0..above_numbers).filter(is_header).min_by_key(|&index| head[index].width() < usual_width)
    }

    /// The header, if any, and the first row of data, where no row has the wanted heading.
    fn unnamed_header(&self, head: &[Row], usual_width: usize) -> Option<(Option<usize>, usize)> {
        // `Job 7` is a title over bare numbers, and data over `Bolt 5`.
        let may_have_names = !self.is_spaced() || head.last()?.label().is_some();
        let is_data = |row: &Row| {
            row.has_figure
                && (starts_with_number(row.line.text) || may_have_names && row.width() == usual_width)
        };
        let mut start = head.iter().position(is_data)?;
        while start > 0 && !has_units_at(head, start - 1) && self.is_broken_data(head, start - 1) {
            start -= 1;
        }
        let fits = |&header: &usize| {
            head[header].width() == head[start].width() && !is_heading_with_unit(&head[header])
        };
        let over_units = start.checked_sub(2).filter(|_| has_units_at(head, start - 1));
        Some((over_units.into_iter().chain(start.checked_sub(1)).find(fits), start))
    }

    /// Whether the row just above the data is data too, with a value that is missing or mistyped.
    /// Skipping it as a header would lose a length.
    fn is_broken_data(&self, head: &[Row], index: usize) -> bool {
        let (row, below) = (&head[index], &head[index + 1]);
        let is_doubtful = |cell: &str| {
            is_placeholder(cell)
                || starts_with_number(cell) && cell.matches(char::is_alphabetic).nth(1).is_none()
        };
        let is_header = |above: &Row| {
            let is_full = above.width() == row.width() && above.cells.iter().all(|cell| !cell.is_empty());
            is_full && !above.has_figure && !above.line.text.contains(", ")
        };
        let is_delimited = !self.is_spaced() && row.width() > 1;
        if row.width() != below.width() {
            return is_delimited && row.has_figure && below.label().is_some();
        }
        row.cells
            .iter()
            .zip(&below.cells)
            .any(|(cell, below)| is_doubtful(cell) && !is_figure(cell) && is_figure(below))
            || is_delimited && head[..index].last().is_some_and(is_header)
    }
}

/// The most common width among the rows with a figure; of equals, the one that comes last.
fn usual_width(head: &[Row]) -> usize {
    let widths = || head.iter().filter(|row| row.has_figure).map(Row::width);
    let mut counts = vec![0; widths().max().map_or(0, |widest| widest + 1)];
    widths().for_each(|width| counts[width] += 1);
    widths().max_by_key(|&width| counts[width]).unwrap_or(0)
}

/// Whether this row gives the units of the figures below it.
fn has_units_at(head: &[Row], index: usize) -> bool {
    let Some([row, below]) = head.get(index..index + 2) else { return false };
    let has_unit = row.cells.iter().zip(&below.cells).any(|(cell, below)| is_unit(cell) && is_figure(below));
    let has_no_units = row.width() > 1 && row.cells.iter().all(|cell| cell.is_empty() || cell == "-");
    !row.has_figure && has_unit || has_no_units
}

/// `Length (mm)` and `Length, mm` head one column, not two.
fn is_heading_with_unit(row: &Row) -> bool {
    row.width() == 2 && is_unit(row.cell(1)) && row.line.text.ends_with(&format!(" {}", row.cell(1)))
}
