//! Reads a file for Python.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use minruler::{Kind, ReadOptions, Wording};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::{about, raise};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct ReadArguments<'py> {
    path: PathBuf,
    column: Option<Bound<'py, PyAny>>,
    kind: String,
    decimal_comma: bool,
    thousands: bool,
    counted: bool,
    signed: bool,
    tolerances: bool,
    unit: Option<String>,
}

impl ReadArguments<'_> {
    fn options(&self) -> PyResult<ReadOptions> {
        let kind = match self.kind.as_str() {
            "length" | "arc" => Kind::Length,
            "position" => Kind::Position,
            "gap" => Kind::Gap,
            other => {
                let message = format!("kind must be 'length', 'arc', 'position' or 'gap', not '{other}'");
                return Err(PyValueError::new_err(message));
            }
        };
        let mut options =
            ReadOptions::new().kind(kind).arcs(self.kind == "arc").counted(self.counted).signed(self.signed);
        if let Some(column) = &self.column {
            options = options.column(column.to_string());
        }
        if let Some(unit) = &self.unit {
            options = options.unit(about("unit", unit.parse().map_err(raise))?);
        }
        Ok(options.decimal_comma(self.decimal_comma).thousands(self.thousands).tolerances(self.tolerances))
    }
}

/// A number and any tolerance of its own, as text.
type Value = (String, Option<String>);

/// The values, and the notes.
#[pyfunction]
pub fn read(py: Python, keywords: ReadArguments) -> PyResult<(Vec<Value>, Vec<String>)> {
    let options = keywords.options()?;
    let path = keywords.path;
    py.detach(|| {
        // The kind of the error chooses Python's class, such as `FileNotFoundError`.
        let unreadable = |cause: io::Error| {
            io::Error::new(cause.kind(), format!("cannot read {}: {cause}", path.display()))
        };
        let reading = minruler::read(File::open(&path).map_err(unreadable)?, &options).map_err(raise)?;
        let mut numbers = Vec::new();
        for (position, length) in reading.positions().iter().zip(reading.lengths()) {
            numbers.push((position.to_string(), length.tolerance().map(|tolerance| tolerance.to_string())));
        }
        let notes = reading.notes(Wording::Library).into_iter().map(str::to_owned).collect();
        Ok((numbers, notes))
    })
}
