//! The column that gives each row's tolerance.

use super::columns::{Column, list};
use super::layout::Layout;
use super::rows::Row;
use crate::model::error::Error;
use crate::model::tolerance::length::Tolerance;
use crate::model::unit::Unit;
use crate::read::cell::value_in;
use crate::read::collector::Collector;
use crate::read::text::refusal;
use crate::read::words::{
    NO_TOLERANCE, heads_one_side, heads_tolerance, is_among, is_percent, mentions_tolerance, unit_in,
};
use crate::read::{units, value};

pub struct Tolerances<'a> {
    column: &'a Column,
    are_percents: bool,
    /// That of its heading. Without one, bare tolerances have the unit of bare lengths.
    unit: Option<Unit>,
}

impl<'a> Tolerances<'a> {
    /// The tolerances of `lengths`. A note names each other column that may hold some.
    pub fn find(
        all: &'a [Column],
        lengths: &Column,
        layout: &Layout,
        collector: &mut Collector,
    ) -> Result<Option<Self>, Error> {
        let is_wanted = collector.options.takes_tolerances();
        let others = all.iter().filter(|it| it.index != lengths.index && it.is_filled && !it.is_sign());
        let mut unused = Vec::from_iter(others.filter(|it| it.may_hold_tolerances()));
        let column = if is_wanted { choose(&unused, lengths, all, layout)? } else { None };
        unused.retain(|it| column.is_none_or(|column| column.index != it.index));
        if !unused.is_empty() {
            let way_out = if is_wanted && column.is_none() { "; to use it, head it `tolerance`" } else { "" };
            collector
                .notes
                .add(format!("skipped what may be tolerances in column {}{way_out}", list(unused)));
        }
        let Some(column) = column else { return Ok(None) };
        let heading = layout.full_heading(column.index);
        if let (Some(unit), Some(other)) = (unit_in(&layout.full_heading(lengths.index)), unit_in(&heading))
            && unit != other
            && collector.options.unit.is_none()
            && !is_percent(&heading)
        {
            let cause = format!("the lengths are in {unit}, but their tolerances in {other}");
            let way_out = "give all the numbers in the same unit, or convert them with";
            return Err(Error::naming(|names| format!("{cause}; {way_out} {}", names.unit)));
        }
        collector.notes.add(format!("took the tolerances in column {}", column.name()));
        let unit = units::of_heading(&heading, collector.options)?;
        Ok(Some(Self { column, are_percents: is_percent(&heading), unit }))
    }

    pub fn of(&self, row: &Row, length: &str, collector: &Collector) -> Result<Option<Tolerance>, Error> {
        let cell = value_in(row.text(self.column.index));
        if is_among(&cell, &NO_TOLERANCE) {
            return Ok(None);
        }
        let options = collector.options;
        if self.unit.is_none()
            && !self.are_percents
            && units::has_bare_amount(&cell)
            && units::has_other_unit(&units::attach(length, options), collector.stated.or(options.unit))
        {
            return Err(refusal(&cell, "is ambiguous: its length has a unit, so give the tolerance one too"));
        }
        let tolerance = value::tolerance(&cell, self.are_percents, self.unit.or(collector.stated), options);
        tolerance.map(Some).map_err(|error| error.about(|_| format!("column {}", self.column.name())))
    }
}

/// The candidate whose heading says so, or else the one that follows the lengths as in `12.7 ± 0.1`.
fn choose<'a>(
    candidates: &[&'a Column],
    lengths: &Column,
    all: &[Column],
    layout: &Layout,
) -> Result<Option<&'a Column>, Error> {
    let next = lengths.index + 1 + usize::from(all.get(lengths.index + 1).is_some_and(Column::is_sign));
    // Between spaces, what passes for a header may be a title.
    let is_unnamed = |column: &Column| column.heading.is_empty() || layout.is_spaced();
    let follows = |column: &&Column| {
        column.index == next && (column.follows_sign || column.has_bare_tolerance && is_unnamed(column))
    };
    let is_headed = |column: &&Column| heads_tolerance(&column.heading, &lengths.heading);
    let headed = Vec::from_iter(candidates.iter().copied().filter(is_headed));
    let sides = Vec::from_iter(candidates.iter().copied().filter(|column| heads_one_side(&column.heading)));
    // Plain `upper` and `lower` may be anything, and get a note.
    let is_named_tolerance = |column: &&Column| mentions_tolerance(&column.heading);
    let several = match (&headed[..], &sides[..]) {
        ([], _) if sides.len() < 2 || !sides.iter().any(is_named_tolerance) => {
            return Ok(candidates.iter().copied().find(follows));
        }
        ([column], []) => return Ok(Some(column)),
        _ => [headed, sides].concat(),
    };
    let way_out = "keep one, and write an upper and a lower tolerance in it as +0.2/-0.1";
    Err(Error::input(format!("there are several columns of tolerances: {}; {way_out}", list(several))))
}
