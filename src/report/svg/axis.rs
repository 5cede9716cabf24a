//! An axis across the page, with round values and a title.

use std::ops::RangeInclusive;

use super::canvas::{CENTRED, Canvas, DIGIT, INK, LEFT};

const MAX_INTERVALS: u64 = 16;
/// Between two labels there is room for this many digits.
const SPARE_DIGITS: usize = 5;
const TICK_LENGTH: f64 = 5.0;
/// From the axis down to the baseline of its labels, and from there to that of its title.
const BELOW_AXIS: f64 = 20.0;
const BELOW_LABELS: f64 = 22.0;

#[derive(Clone, Copy)]
pub struct Axis {
    first: u64,
    last: u64,
    /// Where it starts and ends on the page.
    pub left: f64,
    pub right: f64,
}

impl Axis {
    pub fn over(values: RangeInclusive<u64>, canvas: &Canvas) -> Self {
        Self { first: *values.start(), last: *values.end(), left: LEFT, right: canvas.right() }
    }

    pub fn starting_at(self, left: f64) -> Self {
        Self { left, ..self }
    }

    pub fn x(self, value: u64) -> f64 {
        self.left + (self.right - self.left) * (value - self.first) as f64 / (self.last - self.first) as f64
    }

    /// Ticks and labels below `canvas.y`, at round distances from `origin`.
    pub fn draw_ticks(self, canvas: &mut Canvas, origin: u64, label: &dyn Fn(u64) -> String) {
        let ends = [self.first, self.first + 1, self.last - 1, self.last];
        let digits = ends.map(|value| label(value).len()).into_iter().max().unwrap_or(0);
        let room = (self.right - self.left) / (DIGIT * (digits + SPARE_DIGITS) as f64);
        let spacing = round_spacing(self.last - self.first, MAX_INTERVALS.min(room as u64));
        let base = canvas.y;
        let mut value = self.first + (origin % spacing + spacing - self.first % spacing) % spacing;
        while value <= self.last {
            let x = self.x(value);
            canvas.line((x, base), (x, base + TICK_LENGTH), INK, 1.0);
            canvas.text((x, base + BELOW_AXIS), CENTRED, label(value));
            value += spacing;
        }
        canvas.y += BELOW_AXIS;
    }

    pub fn draw_title(self, canvas: &mut Canvas, title: &str) {
        canvas.y += BELOW_LABELS;
        canvas.text(((self.left + self.right) / 2.0, canvas.y), CENTRED, title);
    }
}

/// The least of 1, 2 or 5 times a power of ten that fits into `extent` at most `most` times.
pub fn round_spacing(extent: u64, most: u64) -> u64 {
    for power in 0..u64::MAX.ilog10() {
        for digit in [1, 2, 5] {
            let spacing = digit * 10u64.pow(power);
            if extent / spacing <= most {
                return spacing;
            }
        }
    }
    extent
}
