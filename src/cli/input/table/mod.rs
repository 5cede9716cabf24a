//! Tables: one column holds the numbers, and what the others hold does not matter.

mod layout;
mod rows;

use anyhow::{Context, Result, bail};
use rows::Row;

use super::Reading;
use super::list::refuse_ambiguous;
use super::notes::Notes;
use super::number::{ambiguous_fraction, is_figure, is_mixed, is_number, number_in};
use super::text::{LINE_ENDS, excerpt, lines};
use super::values::Values;
use super::words::{self, is_quantity, is_summary, mentions_summary};

/// A message lists no more columns than this.
const MAX_LISTED_COLUMNS: usize = 8;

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

/// What the rows of data hold in one column.
#[derive(Clone, Default)]
struct Column {
    has_figure: bool,
    /// The cells that name a unit, less those with other words.
    lead_of_units: isize,
    first_unit: Option<&'static str>,
    /// The first line with another unit, and that unit.
    other_unit: Option<(usize, &'static str)>,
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
                let has_shape = row.width() == self.width && row.has_figure && !self.is_spaced();
                if has_shape || is_figure(row.cell(column)) {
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

    fn survey(&self) -> Result<Vec<Column>> {
        let mut columns = vec![Column::default(); self.width];
        for row in self.data() {
            if let Some(fault) = row.fault {
                bail!("{}: {fault}", row.line.place());
            }
            for (index, (column, cell)) in columns.iter_mut().zip(&row.cells).enumerate() {
                column.has_figure = column.has_figure || is_figure(cell);
                // Alone in a cell, a quote is more often a ditto mark than an inch.
                let is_word = cell.contains(char::is_alphabetic) || self.is_headed_unit(index);
                let Some(unit) = words::unit(cell).filter(|_| is_word) else {
                    column.lead_of_units -= isize::from(!cell.is_empty());
                    continue;
                };
                column.lead_of_units += 1;
                if *column.first_unit.get_or_insert(unit) != unit {
                    column.other_unit.get_or_insert((row.line.number, unit));
                }
            }
        }
        Ok(columns)
    }

    fn heading(&self, column: usize) -> &str {
        self.header.as_ref().map_or("", |header| header.cell(column))
    }

    fn is_headed_unit(&self, column: usize) -> bool {
        ["unit", "units", "uom"].iter().any(|name| self.heading(column).eq_ignore_ascii_case(name))
    }

    fn describe(&self, column: usize) -> String {
        match self.heading(column) {
            "" => format!("{}", column + 1),
            heading => format!("{} (`{}`)", column + 1, excerpt(heading)),
        }
    }

    fn list(&self, columns: &[usize]) -> String {
        Vec::from_iter(columns.iter().take(MAX_LISTED_COLUMNS).map(|&column| self.describe(column)))
            .join(", ")
    }

    /// The column with the wanted heading or number, or else the only one with figures.
    fn choose(&self, columns: &[Column]) -> Result<usize> {
        let those =
            |test: &dyn Fn(usize) -> bool| Vec::from_iter((0..self.width).filter(|&column| test(column)));
        let named = those(&|column| self.header.is_some() && self.reading.wants(self.heading(column)));
        let numeric = those(&|column| columns[column].has_figure);
        let line = self.header.as_ref().map_or(self.start, |header| header.line.number);
        match (&named[..], self.reading.column, &numeric[..]) {
            (&[column], ..) => Ok(column),
            ([_, _, ..], ..) => bail!(
                "line {line}: columns {} have the same heading; choose one with --column NUMBER",
                self.list(&named)
            ),
            ([], Some(wanted), _) => match wanted.parse::<usize>() {
                Ok(number) if (1..=self.width).contains(&number) => Ok(number - 1),
                _ => bail!(
                    "line {line}: there is no column `{}`; the columns are {}",
                    excerpt(wanted),
                    self.list(&those(&|_| true))
                ),
            },
            ([], None, []) => bail!("line {line}: no column holds numbers"),
            ([], None, &[column]) if is_quantity(self.heading(column)) => bail!(
                "line {line}: only column {} holds numbers, and those are quantities; choose one with --column NAME",
                self.describe(column)
            ),
            ([], None, &[column]) => Ok(column),
            ([], None, several) => {
                for row in self.data().take(usize::from(self.header.is_none())) {
                    refuse_ambiguous(row.line.text, self.reading.style, false)
                        .with_context(|| row.line.place())?;
                }
                bail!(
                    "line {}: there are several numeric columns: {}; choose one with --column NAME or --column NUMBER, \
                     or take every number with --column all",
                    self.start,
                    self.list(several)
                )
            }
        }
    }

    fn refuse_mixed_units(&self, columns: &[Column]) -> Result<()> {
        for (index, column) in columns.iter().enumerate() {
            if let (Some(first), Some((line, other))) = (column.first_unit, column.other_unit)
                && (column.lead_of_units > 0 || self.is_headed_unit(index))
            {
                bail!(
                    "line {line}: the unit changes from {first} to {other}; give all the numbers in the same unit"
                );
            }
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
        match row.label() {
            Some(label) if is_summary(label) || is_sum && mentions_summary(label) => {
                bail!(
                    "`{}` looks like a summary, not data; delete the row or put # before it",
                    excerpt(label)
                )
            }
            None if is_sum && row.cell(0).is_empty() => {
                notes.on_line(row.line, "was taken, but may be a total")
            }
            _ => {}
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
