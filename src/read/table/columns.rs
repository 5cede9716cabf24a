//! What each column of a table holds, and which one to read.

use super::layout::Layout;
use crate::model::error::Error;
use crate::read::cell::Class;
use crate::read::lexer::refuse_ambiguous_row;
use crate::read::options::ReadOptions;
use crate::read::text::{excerpt, on_line};
use crate::read::words::{self, is_quantity};

/// A message lists no more columns than this.
const MAX_LISTED_COLUMNS: usize = 8;

#[derive(Default)]
pub struct Column {
    pub index: usize,
    heading: String,
    pub has_figure: bool,
    /// How many cells name a known unit, and how many hold something else.
    units: usize,
    others: usize,
    first_unit: Option<String>,
    /// The first line with another unit, and that unit.
    other_unit: Option<(usize, String)>,
}

impl Column {
    pub fn name(&self) -> String {
        let number = self.index + 1;
        if self.heading.is_empty() {
            number.to_string()
        } else {
            format!("{number} (`{}`)", excerpt(&self.heading))
        }
    }

    fn is_headed_unit(&self) -> bool {
        ["unit", "units", "uom"].iter().any(|name| self.heading.eq_ignore_ascii_case(name))
    }

    /// Under the heading "unit", any text counts as one. Elsewhere not even a quote does, which is
    /// more often a ditto mark than an inch.
    fn add_unit(&mut self, cell: &str, line: usize) {
        let cell = cell.split('#').next().unwrap_or(cell).trim_end();
        let unit = match words::unit(cell) {
            _ if cell.is_empty() => return,
            Some(unit) if self.is_headed_unit() || cell.contains(char::is_alphabetic) => {
                self.units += 1;
                unit
            }
            _ => {
                self.others += 1;
                if self.is_headed_unit() { cell } else { return }
            }
        };
        if self.first_unit.get_or_insert_with(|| unit.to_owned()) != unit {
            self.other_unit.get_or_insert((line, excerpt(unit)));
        }
    }

    pub fn refuse_mixed_units(&self) -> Result<(), Error> {
        if let (Some(first), Some((line, other))) = (&self.first_unit, &self.other_unit)
            && (self.units > self.others || self.units > 0 && self.is_headed_unit())
        {
            let cause = format!("line {line}: the unit changes from {} to {other}", excerpt(first));
            return Err(Error::input(format!("{cause}; give all the numbers in the same unit")));
        }
        Ok(())
    }
}

pub fn survey(layout: &Layout, options: &ReadOptions) -> Result<Vec<Column>, Error> {
    let mut columns = Vec::new();
    for index in 0..layout.width {
        let heading = layout.header.as_ref().map_or("", |header| header.text(index)).to_owned();
        columns.push(Column { index, heading, ..Column::default() });
    }
    for row in layout.data(options) {
        if let Some(fault) = row.fault {
            return Err(on_line(row.line.number)(Error::input(fault)));
        }
        for (column, cell) in columns.iter_mut().zip(&row.cells) {
            column.has_figure |= cell.class == Class::Figure;
            column.add_unit(&cell.text, row.line.number);
        }
    }
    Ok(columns)
}

/// The column with the wanted heading or number, or else the only one with figures.
pub fn choose<'a>(
    columns: &'a [Column],
    layout: &Layout,
    options: &ReadOptions,
) -> Result<&'a Column, Error> {
    let named: Vec<&Column> =
        columns.iter().filter(|it| layout.header.is_some() && options.wants(&it.heading)).collect();
    let numeric: Vec<&Column> = columns.iter().filter(|column| column.has_figure).collect();
    let cause = match (&named[..], &options.column, &numeric[..]) {
        ([column], ..) => return Ok(column),
        ([_, _, ..], ..) => format!("columns {} have the same heading", list(named.iter().copied())),
        ([], Some(wanted), _) => match columns.iter().find(|column| wanted.parse() == Ok(column.index + 1)) {
            Some(column) => return Ok(column),
            None => format!("there is no column `{}`; the columns are {}", excerpt(wanted), list(columns)),
        },
        ([], None, []) => "no column holds numbers".to_owned(),
        ([], None, [column]) if !is_quantity(&column.heading) => return Ok(column),
        ([], None, [column]) => {
            format!("only column {} holds numbers, and those are quantities", column.name())
        }
        ([], None, _) => return Err(on_line(layout.start)(several_numeric(&numeric, layout, options))),
    };
    let error = Error::naming(|names| format!("{cause}; choose one with {}", names.column));
    Err(on_line(layout.header_line())(error))
}

fn several_numeric(numeric: &[&Column], layout: &Layout, options: &ReadOptions) -> Error {
    if layout.header.is_none()
        && let Some(first) = layout.data(options).next()
        && let Err(error) = refuse_ambiguous_row(first.line.text, options)
    {
        return error;
    }
    Error::naming(|names| {
        let cause = format!("there are several numeric columns: {}", list(numeric.iter().copied()));
        let choice = format!("choose one by its name or number with {}", names.column);
        format!("{cause}; {choice}, or take every number with {}", names.every_column)
    })
}

fn list<'a>(columns: impl IntoIterator<Item = &'a Column>) -> String {
    columns.into_iter().take(MAX_LISTED_COLUMNS).map(Column::name).collect::<Vec<_>>().join(", ")
}
