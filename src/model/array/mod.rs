//! A ruler as an array of sensors: the figures by which papers compare arrays. A lag is a length.

pub mod standard;

use super::check::reach::reach;
use super::check::{counting, essential_marks};
use super::ruler::{Ruler, with_copies};

/// The most that `longest` takes.
pub const MAX_SENSORS: usize = 500;

/// The banded model of coupling (Liu and Vaidyanathan, 2016): a sensor couples with itself by 1, and with one at
/// lag l by this much over l.
pub const COUPLING_AT_LAG_1: f64 = 0.3;
/// Beyond this lag, sensors do not couple.
pub const COUPLING_BAND: u64 = 100;

pub struct Metrics {
    /// In steps of the grid, as is the aperture.
    pub first_lag: u64,
    pub sensors: usize,
    pub aperture: u64,
    /// The number of lags from -L to L, where the run from the first lag ends at L.
    pub uniform_dof: u64,
    /// The model has none for sensors that lie a fraction of a lag apart.
    pub leakage: Option<f64>,
}

impl Metrics {
    /// `reach` ends the run of multiples of `first_lag` that the array measures.
    pub fn new(array: &Ruler, first_lag: u64, reach: u64) -> Self {
        Self {
            first_lag,
            sensors: array.marks().len(),
            aperture: array.length(),
            uniform_dof: 2 * (reach / first_lag) + 1,
            leakage: leakage(array, first_lag),
        }
    }

    /// Where the first lag is one step.
    pub fn of(array: &Ruler) -> Self {
        Self::new(array, 1, reach(array, 1))
    }
}

/// ||C - diag C|| / ||C|| in the Frobenius norm, for the matrix C of couplings.
fn leakage(array: &Ruler, first_lag: u64) -> Option<f64> {
    if !array.gaps().all(|gap| gap.is_multiple_of(first_lag)) {
        return None;
    }
    let band = COUPLING_BAND.min(array.length() / first_lag);
    let lags: Vec<(u64, u32)> = (1..=band).map(|lag| (lag * first_lag, 1)).collect();
    let mut off_diagonal = 0.0;
    for entry in counting::on_line(array.marks(), &lags) {
        let coupling = COUPLING_AT_LAG_1 / (entry.length / first_lag) as f64;
        // A pair has an entry on each side of the diagonal.
        off_diagonal += 2.0 * entry.pairs as f64 * coupling * coupling;
    }
    let diagonal = array.marks().len() as f64;
    Some((off_diagonal / (diagonal + off_diagonal)).sqrt())
}

/// The sensors whose loss loses any lag, as a check of all lags names them. It lists every pair, so it is for
/// the few hundred sensors of a search.
pub fn essential_sensors(array: &Ruler) -> Vec<u64> {
    let marks = array.marks();
    let mut lags = Vec::new();
    for (index, left) in marks.iter().enumerate() {
        lags.extend(marks[index + 1..].iter().map(|right| right - left));
    }
    essential_marks(&counting::on_line(marks, &with_copies(lags, false)))
}
