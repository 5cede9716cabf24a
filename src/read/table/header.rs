//! Where the header and the data of a table start, among its first rows.

use super::rows::{Row, Rows};
use crate::read::cell::Class::{self, Figure};
use crate::read::options::ReadOptions;
use crate::read::text::starts_with_number;

/// The header is looked for among so many cells, which is enough for long titles, or so many wide rows.
const HEAD_CELLS: usize = 1 << 12;
const MIN_HEAD_ROWS: usize = 4;

/// The first rows that are not skipped.
pub struct Head<'a> {
    pub rows: Vec<Row<'a>>,
    is_spaced: bool,
    /// The most common width among the rows with a figure; of equals, the one that comes last.
    usual_width: usize,
}

impl<'a> Head<'a> {
    pub fn new(all: Rows<'a>, is_spaced: bool) -> Self {
        let mut rows = Vec::new();
        let mut cells = 0;
        for row in all.filter(|row| !row.is_skipped) {
            cells += row.width();
            if rows.len() >= MIN_HEAD_ROWS && cells > HEAD_CELLS {
                break;
            }
            rows.push(row);
        }
        let widths: Vec<usize> = rows.iter().filter(|row| row.has(Figure)).map(Row::width).collect();
        let mut counts = vec![0; widths.iter().max().map_or(0, |widest| widest + 1)];
        for &width in &widths {
            counts[width] += 1;
        }
        let usual_width = widths.into_iter().max_by_key(|&width| counts[width]).unwrap_or(0);
        Self { rows, is_spaced, usual_width }
    }

    /// The header, if there is one, and the rows of data.
    pub fn split(&self, options: &ReadOptions) -> Option<(Option<&Row<'a>>, &[Row<'a>])> {
        let is_above_numbers = |row: &&Row| row.class(0) != Figure || wanted_column(row, options).is_some();
        let candidates = 0..self.rows.iter().take_while(is_above_numbers).count();
        let headers = candidates.filter(|&index| self.is_wanted_header(index, options));
        // Of the rows with the wanted heading, one that is as wide as the data comes first.
        if let Some(header) = headers.min_by_key(|&index| self.rows[index].width() < self.usual_width) {
            let data = header + 1 + usize::from(self.has_units_at(header + 1));
            return Some((Some(&self.rows[header]), &self.rows[data..]));
        }
        let data = self.first_data()?;
        let reach = if data > 0 && self.has_units_at(data - 1) { 2 } else { 1 };
        let header =
            self.rows[data.saturating_sub(reach)..data].iter().find(|row| fits(row, &self.rows[data]));
        Some((header, &self.rows[data..]))
    }

    fn is_wanted_header(&self, index: usize, options: &ReadOptions) -> bool {
        let Some([row, below]) = self.rows.get(index..index + 2) else { return false };
        let Some(column) = wanted_column(row, options) else { return false };
        let is_header_below =
            !below.has(Figure) && (wanted_column(below, options).is_some() || below.width() > row.width());
        // A header may hold a figure, such as a year, if it cannot be one of the rows of data.
        let is_first_of_its_width = index == 0 || self.rows[index - 1].width() != row.width();
        let may_be_data = row.has(Figure) && !(is_first_of_its_width && below.class(column) == Figure);
        // R gives its row names no heading, so a lone heading over pairs does not say which number it names.
        let lacks_heading = row.width() == 1 && self.usual_width == 2;
        let is_sentence = self.is_spaced && row.width() != self.usual_width;
        !(is_header_below || may_be_data || lacks_heading || is_sentence || is_heading_with_unit(row))
    }

    /// Where the data starts, by its figures alone.
    fn first_data(&self) -> Option<usize> {
        // `Job 7` is a title over bare numbers, and data over `Bolt 5`.
        let may_have_names = !self.is_spaced || self.rows.last()?.label().is_some();
        let is_data = |row: &Row| {
            row.has(Figure)
                && (starts_with_number(row.line.text) || may_have_names && row.width() == self.usual_width)
        };
        let mut data = self.rows.iter().position(is_data)?;
        while data > 0 && !self.has_units_at(data - 1) && self.is_broken_data(data - 1) {
            data -= 1;
        }
        Some(data)
    }

    /// Whether the row just above the data is data too, with a value that is missing or mistyped.
    /// Skipping it as a header would lose a length.
    fn is_broken_data(&self, index: usize) -> bool {
        let row = &self.rows[index];
        let below = &self.rows[index + 1];
        let is_delimited = !self.is_spaced && row.width() > 1;
        if row.width() != below.width() {
            return is_delimited && row.has(Figure) && below.label().is_some();
        }
        let is_broken = |column: usize| {
            let text = row.text(column);
            let is_mistyped = starts_with_number(text) && text.matches(char::is_alphabetic).count() <= 1;
            let class = row.class(column);
            below.class(column) == Figure && (class == Class::Missing || class != Figure && is_mistyped)
        };
        let is_header = |above: &Row| !above.has(Class::Empty) && !above.has(Figure) && !is_sentence(above);
        let above = self.rows[..index].last();
        let is_below_header = above.is_some_and(|above| above.width() == row.width() && is_header(above));
        (0..row.width()).any(is_broken) || is_delimited && is_below_header
    }

    /// Whether this row gives the units of the figures below it.
    fn has_units_at(&self, index: usize) -> bool {
        let Some([row, below]) = self.rows.get(index..index + 2) else { return false };
        let is_unit = |column| row.class(column) == Class::Unit && below.class(column) == Figure;
        let has_only_dashes = row.width() > 1 && row.texts().all(|text| text.is_empty() || text == "-");
        has_only_dashes || !row.has(Figure) && (0..row.width()).any(is_unit)
    }
}

pub fn wanted_column(row: &Row, options: &ReadOptions) -> Option<usize> {
    row.cells.iter().position(|cell| cell.class != Figure && options.wants(&cell.text))
}

/// Whether `header` has a heading for each cell of `data`.
pub fn fits(header: &Row, data: &Row) -> bool {
    header.width() == data.width() && !is_heading_with_unit(header)
}

/// A comma with a space after it belongs to a sentence, and so to a title.
pub fn is_sentence(row: &Row) -> bool {
    row.line.text.contains(", ")
}

/// `Length (mm)`, `Length, mm` and `Length in mm` head one column.
fn is_heading_with_unit(row: &Row) -> bool {
    let [_, units @ ..] = &row.cells[..] else { return false };
    let ends_line = units.last().is_some_and(|last| row.line.text.ends_with(&format!(" {}", last.text)));
    ends_line && units.iter().all(|cell| cell.class == Class::Unit)
}
