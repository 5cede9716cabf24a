//! From the user's lengths to sizes on paper.

use crate::model::decimal::Grid;
use crate::model::unit::Unit;

/// Close to the 96 pixels an inch of screens, so that the lettering has its usual size.
pub const PIXELS_IN_A_MILLIMETRE: f64 = 4.0;

/// The unit of the lengths.
#[derive(Clone, Copy)]
pub struct Scale {
    pub unit: Unit,
}

impl Scale {
    pub fn of(unit: Unit) -> Self {
        Self { unit }
    }

    pub fn pixels(self, units: f64) -> f64 {
        units * f64::from(self.unit.micrometres()) / 1000.0 * PIXELS_IN_A_MILLIMETRE
    }

    pub fn of_steps(self, grid: Grid, steps: u64) -> f64 {
        self.pixels(grid.value(steps).to_f64())
    }

    /// The heading of a column of lengths.
    pub fn heading(self, name: &str) -> String {
        format!("{name} ({})", self.unit)
    }

    /// A computed length, to a hundredth of a millimetre or finer.
    pub fn rounded(self, units: f64) -> String {
        let places = (self.unit.micrometres() / 10).ilog10() as usize + usize::from(self.unit == Unit::Inch);
        let text = format!("{:.places$}", units.abs());
        let is_zero = text.chars().all(|letter| matches!(letter, '0' | '.'));
        if units < 0.0 && !is_zero { format!("-{text}") } else { text }
    }
}
