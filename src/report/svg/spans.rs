//! The panel with a span between two marks for each length.

use super::canvas::{BLUE, CENTRED, Canvas, DIGIT, LEFT, PALE};
use super::labels::{MAX_LABELS, sample};
use super::ruler;
use crate::report::figure::Figure;

const MAX_LABELLED_SPANS: usize = 50;
/// More would merge into one solid mass, so the panel is left out.
const MAX_SPANS: usize = 120;
const ROW: f64 = 4.0;

/// The first pairs that measure each length; none if there are too many to tell apart.
pub fn spans(figure: &Figure) -> Vec<(u64, u64)> {
    let lengths = figure.shown_lengths();
    if lengths.iter().map(|&(_, copies)| copies as usize).sum::<usize>() > MAX_SPANS {
        return Vec::new();
    }
    lengths.iter().flat_map(|&(length, copies)| figure.pairs(length).take(copies as usize)).collect()
}

pub fn draw(canvas: &mut Canvas, figure: &Figure) {
    match spans(figure) {
        spans if spans.is_empty() => {}
        spans if spans.len() <= MAX_LABELLED_SPANS => draw_lanes(canvas, figure, &spans),
        spans => draw_rows(canvas, figure, &spans),
    }
}

/// One thin row for each span.
fn draw_rows(canvas: &mut Canvas, figure: &Figure, spans: &[(u64, u64)]) {
    let x = |mark| ruler::x(figure, mark);
    canvas.heading("Each length between its two marks, shortest first");
    for (row, &(left, right)) in spans.iter().enumerate() {
        let y = canvas.y + ROW * row as f64;
        canvas.line((x(left), y), (x(right).max(x(left) + 1.0), y), BLUE, ROW / 2.0);
        if row % spans.len().div_ceil(10) == 0 {
            let label = figure.grid.value(right - left);
            canvas.text((LEFT - 6.0, y + 4.0), r#"text-anchor="end" font-size="10""#, label);
        }
    }
    canvas.y += ROW * spans.len() as f64;
}

/// Labelled spans, as many to a lane as fit.
fn draw_lanes(canvas: &mut Canvas, figure: &Figure, spans: &[(u64, u64)]) {
    let x = |mark| ruler::x(figure, mark);
    let (top, mut lanes, mut placed) = (canvas.y, Vec::<Vec<(f64, f64)>>::new(), Vec::new());
    for &(left, right) in spans {
        let (label, left, right) = (figure.grid.value(right - left).to_string(), x(left), x(right));
        let (middle, half_label) = ((left + right) / 2.0, DIGIT * label.len() as f64 / 2.0);
        let room = (left.min(middle - half_label) - 4.0, right.max(middle + half_label) + 4.0);
        let is_free = |lane: &Vec<(f64, f64)>| lane.iter().all(|taken| taken.1 < room.0 || room.1 < taken.0);
        let lane = lanes.iter().position(is_free).unwrap_or(lanes.len());
        lanes.resize(lanes.len().max(lane + 1), Vec::new());
        lanes[lane].push(room);
        placed.push((left, right, label, top + 26.0 + 20.0 * lane as f64));
    }
    canvas.y += 12.0 + 20.0 * lanes.len() as f64;
    for mark in sample(&figure.marks, MAX_LABELS) {
        canvas.line((x(mark), top), (x(mark), canvas.y), PALE, 1.0);
    }
    for (left, right, label, y) in placed {
        canvas.line((left, y), (right, y), BLUE, 1.5);
        [left, right].into_iter().for_each(|end| canvas.dot((end, y), 2.0, BLUE, BLUE));
        canvas.text(((left + right) / 2.0, y - 4.0), CENTRED, label);
    }
}
