//! Tables: one column holds the numbers, and one may hold their tolerances.

mod columns;
mod header;
mod layout;
mod rows;
mod tolerances;
mod units;

use columns::Column;
pub use layout::{Layout, find};
use rows::Row;
use tolerances::Tolerances;
use units::Units;

use super::cell::{Class, ambiguous_fraction, is_mixed, is_number, value_in};
use super::collector::Collector;
use super::options::ReadOptions;
use super::text::{on_line, refusal};
use super::value::misplaced_unit;
use super::words::{SUMMARY, is_summary, mentions_summary, resembles_summary};
use crate::model::error::Error;

pub fn read(layout: &Layout, collector: &mut Collector) -> Result<(), Error> {
    let columns = columns::survey(layout, collector.options)?;
    let column = columns::choose(&columns, layout, collector.options)?;
    if collector.options.unit.is_none() {
        columns.iter().try_for_each(Column::refuse_mixed_units)?;
    }
    if collector.options.column.is_none() {
        collector.notes.add(format!("took column {}", column.name()));
    }
    let tolerances =
        Tolerances::find(&columns, column, layout, collector).map_err(on_line(layout.header_line()))?;
    let units = Units::find(&columns, column, layout, collector).map_err(on_line(layout.header_line()))?;
    let names = columns::names(&columns);
    let mut rows = layout.rows();
    while let Some(mut row) = rows.next() {
        if row.is_skipped && row.line.text.contains(char::is_numeric) {
            row = rows.split_comment(row.line);
        }
        // `#2,15` among numbered rows is a row that was commented out.
        let after_hash = row.line.text.starts_with('#') && is_number(row.text(0).trim_start_matches('#'));
        let is_switched_off = after_hash && columns[0].has_figure;
        let has_numbers =
            row.class(column.index) == Class::Figure || row.has(Class::Figure) && row.width() >= layout.width;
        if is_switched_off || row.is_skipped && row.line.number != layout.header_line() {
            collector.skip(row.line, is_switched_off || has_numbers);
        } else if row.line.number < layout.start {
            collector.notes.title(row.line);
        } else {
            let index = collector.entries.len();
            collector.stated = units.of(&row).map_err(on_line(row.line.number))?;
            take_row(&row, column, tolerances.as_ref(), layout, collector)
                .map_err(on_line(row.line.number))?;
            collector.name(index, names.map_or("", |names| row.text(names.index)));
            note_doubts(&row, column.index, layout, collector);
        }
    }
    Ok(())
}

fn take_row(
    row: &Row,
    column: &Column,
    tolerances: Option<&Tolerances>,
    layout: &Layout,
    collector: &mut Collector,
) -> Result<(), Error> {
    refuse_misfit(row, column.index, layout, collector.options)?;
    let value = value_in(row.text(column.index));
    if value.is_empty() {
        return Err(Error::input(format!("column {} is empty; fill it or delete the row", column.name())));
    }
    let mut summary = labels(row, column.index).find(|label| is_summary(label));
    if summary.is_none() {
        let tolerance = match tolerances {
            Some(tolerances) => tolerances.of(row, &value, collector)?,
            None => None,
        };
        collector.take_within(&value, tolerance, row.line.number)?;
        summary = row.texts().find(|text| collector.ends_in_sum && mentions_summary(text));
    }
    let Some(label) = summary else { return Ok(()) };
    Err(refusal(label, SUMMARY))
}

/// The cells that may name the row. After the number, a row that has a name may hold any remark.
fn labels<'a>(row: &'a Row, column: usize) -> impl Iterator<Item = &'a str> {
    row.texts().take(column).chain(row.label())
}

/// Refuses a row whose shape leaves in doubt which cell lies in this column.
fn refuse_misfit(row: &Row, column: usize, layout: &Layout, options: &ReadOptions) -> Result<(), Error> {
    if layout.is_spaced() {
        for left in column.saturating_sub(1)..=column {
            if is_mixed(row.text(left), row.text(left + 1)) {
                return Err(ambiguous_fraction(row.text(left), row.text(left + 1)));
            }
        }
        if row.class(column + 1) == Class::Unit && layout.header.is_none() {
            return Err(misplaced_unit(row.text(column + 1), options));
        }
    }
    let last = layout.width - 1;
    let ends_in_comment = row.class(last) == Class::Figure && row.text(last).contains('#');
    let extra = row.texts().skip(layout.width).find(|text| !text.is_empty());
    let has_extra = extra.is_some_and(|text| !text.starts_with('#')) && !ends_in_comment;
    if has_extra || layout.is_spaced() && row.width() < layout.width {
        let way_out = "quote cells that hold a separator, fill empty ones, and give each column a heading";
        let cause = format!("this row has {} cells, not {}", row.width(), layout.width);
        return Err(Error::input(format!("{cause}; {way_out}")));
    }
    Ok(())
}

/// Names a row that was taken, but may not be what it was taken for.
fn note_doubts(row: &Row, column: usize, layout: &Layout, collector: &mut Collector) {
    let is_unnamed_sum = collector.ends_in_sum && row.label().is_none() && row.text(0).is_empty();
    let notes = &mut collector.notes;
    if is_unnamed_sum || labels(row, column).any(resembles_summary) {
        notes.on_line(row.line, "was taken, but may be a total");
    }
    if layout.header.is_none() && row.line.number == layout.start && numbers_the_columns(row) {
        notes.on_line(row.line, "was taken, but may be a header that numbers the columns");
    }
    if row.line.text.starts_with('#') {
        notes.on_line(row.line, "was taken as data, since no space follows its #");
    }
    // A stray quote, such as a ditto mark, makes one cell of all the text up to the next quote.
    let is_row = |text: &&str| text.split(char::from(layout.delimiter)).nth(column).is_some_and(is_number);
    if row.line.text.lines().filter(is_row).count() > 1 {
        notes.on_line(row.line, "has a quoted cell that takes in the rows below it");
    }
}

/// Whether the row is `0,1,2` or `,0,1`, as pandas heads columns without names, or counts from 1 in that way.
fn numbers_the_columns(row: &Row) -> bool {
    let headings = || row.texts().skip(usize::from(row.text(0).is_empty()));
    let counts_from = |first: usize| headings().zip(first..).all(|(text, number)| text.parse() == Ok(number));
    row.width() > 1 && (counts_from(0) || counts_from(1))
}
