//! The panel with a span between two marks for each length.

use super::axis::Axis;
use super::canvas::{BLUE, CENTRED, Canvas, DIGIT, HALF_DIGIT_HEIGHT, LEFT, PALE};
use super::{labels, ruler};
use crate::report::figure::Figure;

const MAX_LABELLED_SPANS: usize = 50;
/// More would merge into one solid mass, so the panel is left out.
const MAX_SPANS: usize = 120;
const ROW: f64 = 4.0;
const MAX_ROW_LABELS: usize = 10;
const ROW_LABEL_END: f64 = LEFT - 6.0;
const LANE: f64 = 20.0;
/// From the ruler down to the first lane, and the height of the panel beyond that of its lanes.
const ABOVE_LANES: f64 = 26.0;
const PADDING: f64 = 12.0;
/// Around a span and its label.
const CLEARANCE: f64 = 4.0;

/// A length, and two marks that measure it.
#[derive(Clone, Copy)]
pub struct Measured {
    /// The place of the length among those of the figure, from 0.
    pub index: usize,
    pub length: u64,
    pub from: u64,
    pub to: u64,
}

/// The first pairs that measure each length; none if there are too many to tell apart.
pub fn spans(figure: &Figure) -> Vec<Measured> {
    let copies: usize = figure.shown_lengths().iter().map(|&(_, copies)| copies as usize).sum();
    if figure.measurements.len() + copies > MAX_SPANS {
        return Vec::new();
    }
    of_shortest(figure, MAX_SPANS)
}

/// The first pairs that measure each of so many lengths.
pub fn of_shortest(figure: &Figure, lengths: usize) -> Vec<Measured> {
    let mut spans = Vec::new();
    for (index, measurement) in figure.measurements.iter().take(lengths).enumerate() {
        if let Some((from, to)) = measurement.pair() {
            spans.push(Measured { index, length: measurement.length(), from, to });
        }
    }
    for (index, (length, copies)) in figure.shown_lengths().into_iter().take(lengths).enumerate() {
        for (from, to) in figure.pairs(length).take(MAX_SPANS.min(copies as usize)) {
            spans.push(Measured { index, length, from, to });
        }
    }
    spans
}

pub fn draw(canvas: &mut Canvas, figure: &Figure) {
    let spans = spans(figure);
    if spans.len() > MAX_LABELLED_SPANS {
        draw_rows(canvas, figure, &spans);
    } else if !spans.is_empty() {
        draw_lanes(canvas, figure, &spans);
    }
}

/// One thin row for each span.
fn draw_rows(canvas: &mut Canvas, figure: &Figure, spans: &[Measured]) {
    let axis = ruler::axis(figure, canvas);
    canvas.heading("Each length between its two marks, shortest first");
    for (row, &Measured { index, length, from, to }) in spans.iter().enumerate() {
        let y = canvas.y + ROW * row as f64;
        let left = axis.x(from);
        canvas.open_length("span", index);
        canvas.line((left, y), (axis.x(to).max(left + 1.0), y), BLUE, ROW / 2.0);
        if row % spans.len().div_ceil(MAX_ROW_LABELS) == 0 {
            let label = figure.value(length);
            canvas.text((ROW_LABEL_END, y + HALF_DIGIT_HEIGHT), r#"text-anchor="end" font-size="10""#, label);
        }
        canvas.close_length();
    }
    canvas.y += ROW * spans.len() as f64;
}

/// A span with its label, in pixels across the page.
struct Span {
    index: usize,
    left: f64,
    right: f64,
    label: String,
    lane: usize,
}

impl Span {
    fn middle(&self) -> f64 {
        (self.left + self.right) / 2.0
    }

    fn half_label(&self) -> f64 {
        DIGIT * self.label.len() as f64 / 2.0
    }

    /// Whether there is room between this span and `other` to its right, labels included.
    fn is_before(&self, other: &Self) -> bool {
        let end = self.right.max(self.middle() + self.half_label()) + CLEARANCE;
        let other_start = other.left.min(other.middle() - other.half_label()) - CLEARANCE;
        end < other_start
    }

    fn collides_with(&self, other: &Self) -> bool {
        self.lane == other.lane && !self.is_before(other) && !other.is_before(self)
    }
}

/// Puts each span in the first lane that has room for it.
fn in_lanes(figure: &Figure, axis: Axis, spans: &[Measured]) -> Vec<Span> {
    let mut placed: Vec<Span> = Vec::new();
    for &Measured { index, length, from, to } in spans {
        let label = figure.value(length);
        let mut span = Span { index, left: axis.x(from), right: axis.x(to), label, lane: 0 };
        while placed.iter().any(|other| span.collides_with(other)) {
            span.lane += 1;
        }
        placed.push(span);
    }
    placed
}

/// Labelled spans, as many to a lane as fit.
fn draw_lanes(canvas: &mut Canvas, figure: &Figure, spans: &[Measured]) {
    let axis = ruler::axis(figure, canvas);
    let spans = in_lanes(figure, axis, spans);
    let lanes = spans.iter().map(|span| span.lane + 1).max().unwrap_or(0);
    let top = canvas.y;
    canvas.y += PADDING + LANE * lanes as f64;
    for mark in labels::in_row(canvas, figure) {
        let x = axis.x(mark);
        canvas.line((x, top), (x, canvas.y), PALE, 1.0);
    }
    for span in spans {
        let y = top + ABOVE_LANES + LANE * span.lane as f64;
        canvas.open_length("span", span.index);
        canvas.line((span.left, y), (span.right, y), BLUE, 1.5);
        canvas.dot((span.left, y), 2.0, BLUE, BLUE);
        canvas.dot((span.right, y), 2.0, BLUE, BLUE);
        canvas.text((span.middle(), y - CLEARANCE), CENTRED, span.label);
        canvas.close_length();
    }
}
