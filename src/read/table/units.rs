//! The unit that a table gives its bare numbers, in their heading or in a column.

use super::columns::Column;
use super::layout::Layout;
use super::rows::Row;
use crate::model::error::Error;
use crate::model::unit::Unit;
use crate::read::collector::Collector;
use crate::read::text::refusal;
use crate::read::{symbols, units};

#[derive(Default)]
pub struct Units<'a> {
    headed: Option<Unit>,
    column: Option<&'a Column>,
}

impl<'a> Units<'a> {
    /// Where no unit is asked for, nothing is converted, so all the rows must have the same.
    pub fn find(
        all: &'a [Column],
        numbers: &Column,
        layout: &Layout,
        collector: &mut Collector,
    ) -> Result<Self, Error> {
        let headed = units::of_heading(&layout.full_heading(numbers.index), collector.options)?;
        collector.note_heading(headed);
        let Some(wanted) = collector.options.unit else { return Ok(Self::default()) };
        let candidates =
            Vec::from_iter(all.iter().filter(|it| it.index != numbers.index && it.holds_units()));
        let follows = |column: &Column| column.heading.is_empty() && column.index == numbers.index + 1;
        if let [column] = candidates[..]
            && (column.is_headed_unit || follows(column))
        {
            collector.notes.add(format!("took the units in column {}", column.name()));
            return Ok(Self { headed, column: Some(column) });
        }
        let mut suspects = candidates.into_iter().chain(all.get(numbers.index + 1));
        if let Some(column) = suspects.find(|it| it.may_name_other_than(headed.unwrap_or(wanted))) {
            let way_out = "keep one such column and head it `unit`, or write the unit after each number";
            return Err(Error::input(format!("column {} may hold other units; {way_out}", column.name())));
        }
        Ok(Self { headed, column: None })
    }

    pub fn of(&self, row: &Row) -> Result<Option<Unit>, Error> {
        let Some(column) = self.column else { return Ok(self.headed) };
        let cell = row.text(column.index);
        // An empty cell or a quote may mean "as above".
        let Some(name) = symbols::unit(cell).filter(|_| cell.contains(char::is_alphabetic)) else {
            return Err(refusal(cell, &format!("in column {} is not mm, cm, m or in", column.name())));
        };
        let unit = units::taken(name, row.line.text)?;
        match self.headed {
            Some(headed) if headed != unit => Err(Error::input(format!(
                "the row's unit is `{unit}`, but the heading's is `{headed}`; keep one"
            ))),
            _ => Ok(Some(unit)),
        }
    }
}
