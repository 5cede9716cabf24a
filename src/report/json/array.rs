//! The keys `array` and `comparison`.

use serde::Serialize;

use super::numbers::Exact;
use crate::model::array::{COUPLING_AT_LAG_1, COUPLING_BAND, Metrics};
use crate::model::decimal::Grid;
use crate::report::comparison::Row;
use crate::report::summary::Summary;

/// Leakage is rounded to one part in so many.
const LEAKAGE_PARTS: f64 = 1e6;

#[derive(Serialize)]
pub struct Array {
    sensors: usize,
    step: Exact,
    aperture: Exact,
    uniform_dof: u64,
    close_pairs: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    essential: Option<Vec<u64>>,
    leakage: Option<f64>,
    coupling: Coupling,
}

#[derive(Serialize)]
struct Coupling {
    c1: f64,
    band: u64,
}

#[derive(Serialize)]
pub struct Compared {
    name: &'static str,
    definition: Option<String>,
    marks: Vec<u64>,
    #[serde(flatten)]
    array: Array,
}

impl Array {
    pub fn of(summary: &Summary) -> Option<Self> {
        let array = summary.array()?;
        let close_pairs = summary.figure.as_ref()?.close_pairs()?.into_iter().map(|(_, pairs)| pairs);
        Some(Self::new(&array.metrics, summary.grid, close_pairs.collect(), array.essential))
    }

    fn new(metrics: &Metrics, grid: Grid, close_pairs: Vec<usize>, essential: Option<Vec<u64>>) -> Self {
        Self {
            sensors: metrics.sensors,
            step: Exact(grid.value(metrics.first_lag)),
            aperture: Exact(grid.value(metrics.aperture)),
            uniform_dof: metrics.uniform_dof,
            close_pairs,
            essential,
            leakage: metrics.leakage.map(|leakage| (leakage * LEAKAGE_PARTS).round() / LEAKAGE_PARTS),
            coupling: Coupling { c1: COUPLING_AT_LAG_1, band: COUPLING_BAND },
        }
    }
}

impl Compared {
    pub fn list(summary: &Summary) -> Option<Vec<Self>> {
        Some(summary.comparison()?.rows.into_iter().map(Self::of).collect())
    }

    fn of(row: Row) -> Self {
        Self {
            name: row.name,
            definition: row.definition,
            marks: row.array.marks().to_vec(),
            array: Array::new(&row.metrics, Grid::default(), row.close_pairs, Some(row.essential)),
        }
    }
}
