//! The plot of each length's error, as a share of its tolerance.

use std::collections::BTreeMap;

use super::canvas::{BLUE, CENTRED, Canvas, DIGIT, HALF_DIGIT_HEIGHT, INK, LEFT, PALE, RED, RIGHT_ALIGNED};
use crate::model::tolerance::measurement::Measurement;
use crate::report::figure::Figure;

const HEIGHT: f64 = 96.0;
const SHARE_LABEL_END: f64 = LEFT - 8.0;
/// From the plot down to the baseline of its labels.
const BELOW_PLOT: f64 = 20.0;
/// Between two labels of lengths there is room for this many digits.
const SPARE_DIGITS: usize = 2;
/// More stems than this are drawn thin, and without heads.
const MAX_BOLD_STEMS: usize = 160;
const HEAD_RADIUS: f64 = 2.2;

/// The lengths stand side by side in ascending order, since close ones would hide each other on a scale.
pub fn draw(canvas: &mut Canvas, figure: &Figure) {
    let measurements = &figure.measurements;
    let is_any_missing = measurements.iter().any(|measurement| measurement.pair().is_none());
    let legend = if is_any_missing { " · red: missing" } else { "" };
    canvas.heading(&format!("Error of each length, as a share of its tolerance{legend}"));
    let middle = canvas.y + HEIGHT / 2.0;
    let y = |share: f64| middle - share * HEIGHT / 2.0;
    for (share, label, colour) in [(1.0, "+100%", PALE), (0.0, "0", INK), (-1.0, "-100%", PALE)] {
        canvas.line((LEFT, y(share)), (canvas.right(), y(share)), colour, 1.0);
        canvas.text((SHARE_LABEL_END, y(share) + HALF_DIGIT_HEIGHT), RIGHT_ALIGNED, label);
    }
    let pitch = (canvas.right() - LEFT) / measurements.len() as f64;
    let x = |index: usize| LEFT + pitch * (index as f64 + 0.5);

    // Of the lengths in one column of pixels, the worst is shown.
    let mut shown: BTreeMap<u64, usize> = BTreeMap::new();
    for (index, &measurement) in measurements.iter().enumerate() {
        let worst = shown.entry(x(index) as u64).or_insert(index);
        if badness(measurement) > badness(measurements[*worst]) {
            *worst = index;
        }
    }
    let is_bold = shown.len() <= MAX_BOLD_STEMS;
    let width = if is_bold { 1.5 } else { 0.8 };
    for index in shown.into_values() {
        let Some(share) = signed_share(measurements[index]) else {
            canvas.line((x(index), y(1.0)), (x(index), y(-1.0)), RED, width);
            continue;
        };
        canvas.line((x(index), middle), (x(index), y(share)), BLUE, width);
        if is_bold {
            canvas.dot((x(index), y(share)), HEAD_RADIUS, BLUE, BLUE);
        }
    }

    canvas.y = y(-1.0) + BELOW_PLOT;
    let label = |index: usize| figure.value(measurements[index].length());
    let widest = (0..measurements.len()).map(|index| label(index).len()).max().unwrap_or(0);
    let stride = (DIGIT * (widest + SPARE_DIGITS) as f64 / pitch).ceil() as usize;
    for index in (stride / 2..measurements.len()).step_by(stride.max(1)) {
        canvas.text((x(index), canvas.y), CENTRED, label(index));
    }
}

fn signed_share(measurement: Measurement) -> Option<f64> {
    Some(measurement.share_of_tolerance()?.copysign(measurement.error()? as f64))
}

fn badness(measurement: Measurement) -> f64 {
    measurement.share_of_tolerance().unwrap_or(f64::INFINITY)
}
