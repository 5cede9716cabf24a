//! What each column of a table holds, and which one to read.

use anyhow::{Context, Result, bail};

use super::Table;
use crate::cli::input::list::refuse_ambiguous;
use crate::cli::input::number::is_figure;
use crate::cli::input::text::excerpt;
use crate::cli::input::words::{self, is_quantity};

/// A message lists no more columns than this.
const MAX_LISTED_COLUMNS: usize = 8;

#[derive(Clone, Default)]
pub struct Column {
    pub has_figure: bool,
    /// How many cells name a known unit, and how many hold something else.
    units: usize,
    others: usize,
    first_unit: Option<String>,
    /// The first line with another unit, and that unit.
    other_unit: Option<(usize, String)>,
}

impl Column {
    /// Under the heading "unit", any text counts as one. Elsewhere not even a quote does, which is
    /// more often a ditto mark than an inch.
    fn add_unit(&mut self, cell: &str, is_headed_unit: bool, line: usize) {
        let cell = cell.split_once('#').map_or(cell, |(before_comment, _)| before_comment.trim_end());
        if cell.is_empty() {
            return;
        }
        let known = words::unit(cell).filter(|_| is_headed_unit || cell.contains(char::is_alphabetic));
        *if known.is_some() { &mut self.units } else { &mut self.others } += 1;
        if let Some(unit) = known.or(is_headed_unit.then_some(cell)).map(excerpt)
            && *self.first_unit.get_or_insert_with(|| unit.clone()) != unit
        {
            self.other_unit.get_or_insert((line, unit));
        }
    }
}

impl Table<'_> {
    pub(super) fn survey(&self) -> Result<Vec<Column>> {
        let mut columns = vec![Column::default(); self.width];
        for row in self.data() {
            if let Some(fault) = row.fault {
                bail!("{}: {fault}", row.line.place());
            }
            for (index, (column, cell)) in columns.iter_mut().zip(&row.cells).enumerate() {
                column.has_figure = column.has_figure || is_figure(cell);
                column.add_unit(cell, self.is_headed_unit(index), row.line.number);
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

    pub(super) fn describe(&self, column: usize) -> String {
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
    pub(super) fn choose(&self, columns: &[Column]) -> Result<usize> {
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

    pub(super) fn refuse_mixed_units(&self, columns: &[Column]) -> Result<()> {
        for (index, column) in columns.iter().enumerate() {
            if let (Some(first), Some((line, other))) = (&column.first_unit, &column.other_unit)
                && (column.units > column.others || column.units > 0 && self.is_headed_unit(index))
            {
                bail!(
                    "line {line}: the unit changes from {first} to {other}; give all the numbers in the same unit"
                );
            }
        }
        Ok(())
    }
}
