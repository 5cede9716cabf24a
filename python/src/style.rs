//! Numbers that may have units or be fractions, and the notation in which to answer them.

use std::cell::Cell;
use std::str::FromStr;

use minruler::{
    Decimal, Error, Kind, Length, Notation, Position, ReadOptions, Tolerance, Unit, read_arguments,
};
use pyo3::prelude::*;

use crate::errors::{about, raise};

pub struct Style {
    has_unit: bool,
    options: ReadOptions,
    notation: Cell<Notation>,
}

impl Style {
    pub fn new(unit: Option<&str>) -> PyResult<Self> {
        let mut options = ReadOptions::new().tolerances(true).arcs(true);
        let mut notation = Notation::new();
        if let Some(unit) = unit {
            let unit: Unit = about("unit", unit.parse().map_err(raise))?;
            options = options.unit(unit);
            notation = notation.unit(unit);
        }
        Ok(Self { has_unit: unit.is_some(), options, notation: Cell::new(notation) })
    }

    pub fn default_tolerance(self, tolerance: Tolerance) -> Self {
        Self { options: self.options.default_tolerance(tolerance), ..self }
    }

    /// That of all the numbers so far.
    pub fn notation(&self) -> Notation {
        self.notation.get()
    }

    pub fn length(&self, value: &Bound<PyAny>) -> PyResult<Length> {
        self.number(value, Kind::Length)
    }

    pub fn position(&self, value: &Bound<PyAny>) -> PyResult<Position> {
        self.number(value, Kind::Position)
    }

    pub fn size(&self, value: &Bound<PyAny>) -> PyResult<Decimal> {
        self.number(value, Kind::Mark)
    }

    pub fn tolerance(&self, value: &Bound<PyAny>) -> PyResult<Tolerance> {
        let text = value.str()?.to_string();
        match text.parse() {
            Err(_) if self.has_unit => self.options.read_tolerance(&text).map_err(raise),
            parsed => parsed.map_err(raise),
        }
    }

    /// A number by its text, so that `0.1` is exactly a tenth, whatever its type.
    fn number<T: FromStr<Err = Error>>(&self, value: &Bound<PyAny>, kind: Kind) -> PyResult<T> {
        let text = value.str()?.to_string();
        let plain = text.parse();
        let may_be_fraction = text.contains('/') || !text.is_ascii();
        if plain.is_ok() && !may_be_fraction {
            return plain.map_err(raise);
        }
        let reading = match read_arguments(&[&text], &self.options.clone().kind(kind)) {
            Ok(reading) if reading.positions().len() == 1 => reading,
            // Only the reader knows of units.
            Err(error) if plain.is_err() && (self.has_unit || may_have_unit(&text)) => {
                return Err(raise(error));
            }
            _ => return plain.map_err(raise),
        };
        self.notation.set(reading.notation_over(self.notation()));
        if plain.is_ok() || !self.has_unit {
            return plain.map_err(raise);
        }
        let converted = match kind {
            Kind::Length => reading.lengths()[0].to_string(),
            _ => reading.positions()[0].to_string(),
        };
        converted.parse().map_err(raise)
    }
}

fn may_have_unit(text: &str) -> bool {
    text.starts_with(char::is_numeric) && text.ends_with(|last: char| last.is_alphabetic() || last == '"')
}
