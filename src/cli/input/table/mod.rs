//! Tables: one column holds the numbers, and what the others hold does not matter.

mod columns;
mod layout;
mod rows;

use anyhow::{Context, Result, bail};
use rows::Row;

use super::Reading;
use super::notes::Notes;
use super::number::{ambiguous_fraction, is_figure, is_mixed, is_number, number_in};
use super::text::{LINE_ENDS, excerpt, lines};
use super::values::Values;
use super::words::{self, is_summary, mentions_summary};

pub struct Table<'a> {
    text: &'a str,
    /// The number of the text's first line.
    first_line: usize,
    delimiter: u8,
    reading: Reading<'a>,
    header: Option<Row<'a>>,
    width: usize,
    /// The line on which the data starts.
    start: usize,
}

impl<'a> Table<'a> {
    /// The rows of data, as far as the limit lets them matter.
    fn data(&self) -> impl Iterator<Item = Row<'a>> {
        let rows = self.rows().filter(|row| !row.is_comment && row.line.number >= self.start);
        rows.take(self.reading.kind.limit() + 1)
    }

    pub fn read(&self, values: &mut Values, notes: &mut Notes) -> Result<()> {
        let columns = self.survey()?;
        let column = self.choose(&columns)?;
        self.refuse_mixed_units(&columns)?;
        let mut sum = 0.0;
        for row in self.rows() {
            // `#2,15` among numbered rows is a row that was commented out.
            let after_hash = row.line.text.starts_with('#').then(|| row.cell(0).trim_start_matches('#'));
            let is_switched_off = after_hash.is_some_and(|first| is_number(first) && columns[0].has_figure);
            if row.is_comment || is_switched_off {
                if is_switched_off
                    || row.has_figure && row.width() >= self.width
                    || is_figure(row.cell(column))
                {
                    notes.comment(row.line);
                }
            } else if row.line.number < self.start {
                notes.title(row.line);
            } else {
                let number = self.number(&row, column).with_context(|| row.line.place())?;
                let value = self.reading.style.plain(&number).ok().and_then(|plain| plain.parse().ok());
                let is_sum =
                    values.taken() > 1 && value.is_some_and(|value: f64| (value - sum).abs() <= 1e-9 * sum);
                self.review(&row, column, is_sum, notes)
                    .and_then(|()| values.push(&number))
                    .with_context(|| row.line.place())?;
                sum += value.unwrap_or(f64::NAN);
            }
        }
        if self.reading.column.is_none() {
            notes.add(format!("took column {}", self.describe(column)));
        }
        Ok(())
    }

    /// The row's cell in this column, unless the row's shape puts it in doubt.
    fn number(&self, row: &Row, column: usize) -> Result<String> {
        let (number, next) = (number_in(row.cell(column)), row.cell(column + 1));
        if self.is_spaced() {
            let around = &row.cells[column.saturating_sub(1).min(row.width())..(column + 2).min(row.width())];
            if let Some([whole, fraction]) = around.windows(2).find(|pair| is_mixed(&pair[0], &pair[1])) {
                return Err(ambiguous_fraction(whole, fraction));
            }
            if words::is_unit(next) && self.header.is_none() {
                bail!("`{next}` is a unit; give bare numbers, all in the same unit");
            }
        }
        let ends_in_comment = row.cell(self.width - 1).contains('#') && is_figure(row.cell(self.width - 1));
        let extra = row.cells.iter().skip(self.width).find(|cell| !cell.is_empty());
        let has_extra = extra.is_some_and(|cell| !cell.starts_with('#')) && !ends_in_comment;
        if has_extra || self.is_spaced() && row.width() < self.width {
            bail!(
                "this row has {} cells, not {}; quote cells that hold a separator, and fill empty ones",
                row.width(),
                self.width
            );
        }
        if number.is_empty() {
            bail!("column {} is empty; fill it or delete the row", self.describe(column));
        }
        Ok(number)
    }

    /// Refuses a summary, and notes a row that may not be what it is taken for.
    /// `is_sum` says that its number is the sum of those above.
    fn review(&self, row: &Row, column: usize, is_sum: bool, notes: &mut Notes) -> Result<()> {
        // After the number, a row that has a name may hold any remark.
        let mut labels = row.cells.iter().take(column).map(|cell| &**cell).chain(row.label());
        let says_sum = || row.cells.iter().map(|cell| &**cell).find(|cell| is_sum && mentions_summary(cell));
        if let Some(label) = labels.find(|label| is_summary(label)).or_else(says_sum) {
            bail!("`{}` looks like a summary, not data; delete the row or put # before it", excerpt(label));
        }
        if is_sum && row.label().is_none() && row.cell(0).is_empty() {
            notes.on_line(row.line, "was taken, but may be a total");
        }
        if row.line.text.starts_with('#') {
            notes.on_line(row.line, "was taken as data, since no space follows its #");
        }
        // A stray quote, such as a ditto mark, makes one cell of all the text up to the next quote.
        let is_row = |text: &str| text.split(char::from(self.delimiter)).nth(column).is_some_and(is_number);
        if row.line.text.contains(LINE_ENDS)
            && lines(row.line.text).filter(|line| is_row(line.text)).nth(1).is_some()
        {
            notes.on_line(row.line, "has a quoted cell that takes in the rows below it");
        }
        Ok(())
    }
}
