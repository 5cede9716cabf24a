//! The keys of a result under tolerances.

use std::ops::Not;

use serde::Serialize;

use super::numbers::Exact;
use crate::model::check::position::Position;
use crate::model::tolerance::measurement::{Measurement, worst};
use crate::report::fit::error;
use crate::report::summary::Summary;

#[derive(Serialize)]
pub struct Fit {
    fit: Vec<Entry>,
    worst_error: Option<f64>,
    #[serde(skip_serializing_if = "Not::not")]
    rounded: bool,
    #[serde(flatten)]
    maps: Option<Maps>,
}

#[derive(Serialize)]
struct Entry {
    length: Exact,
    low: Exact,
    high: Exact,
    from: Option<Exact<Position>>,
    to: Option<Exact<Position>>,
    distance: Option<Exact>,
    error: Option<Exact<Position>>,
}

#[derive(Serialize)]
struct Maps {
    unique: Option<bool>,
    precision: Exact,
}

impl Fit {
    pub fn of(summary: &Summary) -> Option<Self> {
        let tolerances = summary.tolerances()?;
        let precision = Exact(summary.grid.value(tolerances.precision()));
        let measurements = summary.measurements();
        Some(Self {
            fit: measurements.iter().map(|&measurement| Entry::of(measurement, summary)).collect(),
            worst_error: worst(measurements).and_then(Measurement::share_of_tolerance),
            rounded: tolerances.is_rounded,
            maps: summary.rulers().map(|_| Maps { unique: summary.is_unique(), precision }),
        })
    }
}

impl Entry {
    fn of(measurement: Measurement, summary: &Summary) -> Self {
        let value = |steps| Exact(summary.grid.value(steps));
        let position = |mark| Some(Exact(summary.figure.as_ref()?.position(mark)));
        Self {
            length: value(measurement.length()),
            low: value(measurement.low()),
            high: value(measurement.high()),
            from: measurement.pair().and_then(|(left, _)| position(left)),
            to: measurement.pair().and_then(|(_, right)| position(right)),
            distance: measurement.distance().map(value),
            error: error(measurement, summary.grid).map(Exact),
        }
    }
}
