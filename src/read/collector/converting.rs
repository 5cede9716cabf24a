//! Takes numbers to the unit that is asked for.

use super::Collector;
use crate::model::check::position::Position;
use crate::model::error::Error;
use crate::model::tolerance::length::Tolerance;
use crate::model::unit::Unit;
use crate::read::cell::is_fraction;
use crate::read::{units, value};

impl Collector<'_> {
    /// One number in the unit of the options, and its tolerance, which is narrower if the number is rounded.
    pub(super) fn measure(
        &mut self,
        text: &str,
        tolerance: Option<Tolerance>,
    ) -> Result<(Position, Option<Tolerance>), Error> {
        let options = self.options;
        let (number, unit) = units::split(text, self.stated, options)?;
        let written = value::number(number, options)?;
        self.assumes_unit |= self.stated.is_none() && units::has_bare_amount(text);
        let Some(from) = unit.filter(|_| options.unit.is_some() && unit != options.unit) else {
            if is_fraction(number.trim_start_matches(['+', '-'])) {
                self.fractions.push(written.distance);
            }
            return Ok((written, tolerance));
        };
        let [floor, ceiling] = units::convert(written.distance, unit, options)?;
        if floor == ceiling {
            return Ok((Position { distance: floor, ..written }, tolerance));
        }
        if let Some(tolerance) = tolerance.or(options.default_tolerance)
            && options.takes_tolerances()
            && let Some(length) = units::narrowed([floor, ceiling], tolerance)?
        {
            self.has_rounded = true;
            return Ok((Position { distance: length.value(), ..written }, length.tolerance()));
        }
        Err(units::inexact(written.distance, from, options))
    }

    /// Says so if a heading has its numbers converted.
    pub fn note_heading(&mut self, headed: Option<Unit>) {
        if let (Some(from), Some(to)) = (headed, self.options.unit)
            && from != to
        {
            self.notes.add(format!("converted bare numbers from `{from}`, as their heading says, to `{to}`"));
        }
    }

    /// Refuses a file that names another unit than the one which its bare numbers were taken in.
    pub fn refuse_other_unit(&self, file: &str) -> Result<(), Error> {
        match (self.options.unit, self.entries.first()) {
            (Some(unit), Some(first)) if self.assumes_unit => {
                units::refuse_other_in_remarks(file, first.line, unit)
            }
            _ => Ok(()),
        }
    }
}
