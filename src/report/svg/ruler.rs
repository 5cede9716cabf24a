//! The panel of the ruler itself, to scale.

use super::canvas::{
    CENTRED, Canvas, DIGIT, FAINT, HALF_DIGIT_HEIGHT, INK, LEFT, MIN_TICK_DISTANCE, RIGHT, WOOD,
};
use super::labels::{self, MAX_LABELS};
use crate::report::figure::Figure;

const HEIGHT: f64 = 26.0;
const BLOCKED: &str = "blocked";
/// A zone is drawn this much wider on each side, so that one of a single position shows.
const ZONE_OVERHANG: f64 = 1.5;
/// More marks than this are drawn thin.
const MAX_BOLD_MARKS: usize = 30;

/// Where a position lies across the page.
pub fn x(figure: &Figure, mark: u64) -> f64 {
    LEFT + (RIGHT - LEFT) * (mark - figure.marks[0]) as f64 / figure.length() as f64
}

pub fn draw(canvas: &mut Canvas, figure: &Figure) {
    labels::draw_row(canvas, figure, MAX_LABELS, &|mark| x(figure, mark));
    let top = canvas.y;
    let middle = top + HEIGHT / 2.0;
    canvas.line((LEFT, middle), (RIGHT, middle), WOOD, HEIGHT);
    draw_zones(canvas, figure, middle);
    let mut ticks: Vec<f64> = figure.marks.iter().map(|&mark| x(figure, mark)).collect();
    ticks.dedup_by(|next, kept| *next - *kept < MIN_TICK_DISTANCE);
    let width = if ticks.len() > MAX_BOLD_MARKS { 1.0 } else { 2.0 };
    for at in ticks {
        canvas.line((at, top), (at, top + HEIGHT), INK, width);
    }
    canvas.y = top + HEIGHT;
}

fn draw_zones(canvas: &mut Canvas, figure: &Figure, y: f64) {
    for &(first, last) in &figure.avoid {
        if first > figure.length() {
            continue;
        }
        let from = x(figure, figure.marks[0] + first);
        let to = x(figure, figure.marks[0] + last.min(figure.length()));
        canvas.line((from - ZONE_OVERHANG, y), (to + ZONE_OVERHANG, y), FAINT, HEIGHT);
        if to - from > DIGIT * BLOCKED.len() as f64 {
            canvas.text(((from + to) / 2.0, y + HALF_DIGIT_HEIGHT), CENTRED, BLOCKED);
        }
    }
}
