//! The panel of the ruler itself, to scale.

use super::canvas::{CENTRED, Canvas, DIGIT, FAINT, INK, LEFT, RIGHT, WOOD};
use super::labels::{self, MAX_LABELS};
use crate::report::figure::Figure;

const HEIGHT: f64 = 26.0;
const BLOCKED: &str = "blocked";

/// Where a position lies across the page.
pub fn x(figure: &Figure, mark: u64) -> f64 {
    LEFT + (RIGHT - LEFT) * (mark - figure.marks[0]) as f64 / figure.length() as f64
}

pub fn draw(canvas: &mut Canvas, figure: &Figure) {
    labels::draw_row(canvas, figure, MAX_LABELS, &|mark| x(figure, mark));
    let (top, middle) = (canvas.y, canvas.y + HEIGHT / 2.0);
    canvas.line((LEFT, middle), (RIGHT, middle), WOOD, HEIGHT);
    for &(first, last) in figure.avoid.iter().filter(|zone| zone.0 <= figure.length()) {
        let [from, to] = [first, last.min(figure.length())].map(|at| x(figure, figure.marks[0] + at));
        canvas.line((from - 1.5, middle), (to + 1.5, middle), FAINT, HEIGHT);
        if to - from > DIGIT * BLOCKED.len() as f64 {
            canvas.text(((from + to) / 2.0, middle + 4.0), CENTRED, BLOCKED);
        }
    }
    let mut ticks: Vec<f64> = figure.marks.iter().map(|&mark| x(figure, mark)).collect();
    ticks.dedup_by(|next, kept| *next - *kept < 0.3);
    let width = if ticks.len() > 30 { 1.0 } else { 2.0 };
    ticks.into_iter().for_each(|at| canvas.line((at, top), (at, top + HEIGHT), INK, width));
    canvas.y = top + HEIGHT;
}
