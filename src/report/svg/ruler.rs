//! The panel of the ruler itself, to scale.

use super::axis::Axis;
use super::canvas::{CENTRED, Canvas, DIGIT, FAINT, HALF_DIGIT_HEIGHT, INK, LEFT, MIN_TICK_DISTANCE, WOOD};
use super::labels;
use crate::report::figure::Figure;

const HEIGHT: f64 = 26.0;
const BLOCKED: &str = "blocked";
/// A zone is drawn this much wider on each side, so that one of a single position shows.
const ZONE_OVERHANG: f64 = 1.5;
/// More marks than this are drawn thin.
const MAX_BOLD_MARKS: usize = 30;

/// Where the positions lie across the page.
pub fn axis(figure: &Figure, canvas: &Canvas) -> Axis {
    Axis::over(figure.marks[0]..=figure.marks[0] + figure.length(), canvas)
}

/// Returns the height on the page of its middle.
pub fn draw(canvas: &mut Canvas, figure: &Figure) -> f64 {
    let axis = axis(figure, canvas);
    labels::draw_row(canvas, figure, &|mark| axis.x(mark));
    let top = canvas.y;
    let middle = top + HEIGHT / 2.0;
    canvas.line((LEFT, middle), (axis.right, middle), WOOD, HEIGHT);
    draw_zones(canvas, figure, middle);
    let mut ticks: Vec<f64> = figure.marks.iter().map(|&mark| axis.x(mark)).collect();
    ticks.dedup_by(|next, kept| *next - *kept < MIN_TICK_DISTANCE);
    let width = if ticks.len() > MAX_BOLD_MARKS { 1.0 } else { 2.0 };
    for at in ticks {
        canvas.line((at, top), (at, top + HEIGHT), INK, width);
    }
    canvas.y = top + HEIGHT;
    middle
}

fn draw_zones(canvas: &mut Canvas, figure: &Figure, y: f64) {
    let axis = axis(figure, canvas);
    for &(first, last) in &figure.avoid {
        if first > figure.length() {
            continue;
        }
        let from = axis.x(figure.marks[0] + first);
        let to = axis.x(figure.marks[0] + last.min(figure.length()));
        canvas.line((from - ZONE_OVERHANG, y), (to + ZONE_OVERHANG, y), FAINT, HEIGHT);
        if to - from > DIGIT * BLOCKED.len() as f64 {
            canvas.text(((from + to) / 2.0, y + HALF_DIGIT_HEIGHT), CENTRED, BLOCKED);
        }
    }
}
