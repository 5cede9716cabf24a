//! The panel of a ruler on a circle. Positions run clockwise from the top.

use std::f64::consts::TAU;

use super::canvas::{
    BLUE, CENTRED, Canvas, FAINT, HALF_DIGIT_HEIGHT, INK, MIN_TICK_DISTANCE, PALE, Point, RIGHT_ALIGNED,
    WHITE, WOOD,
};
use super::labels::{self, LEADER_GAP, LEADER_WIDTH, MAX_LABELS, SPACE, TURNED_PITCH};
use super::spans;
use crate::report::figure::Figure;

/// The radius is as great as the width of the page allows, within these limits.
const MIN_RADIUS: f64 = 80.0;
const MAX_RADIUS: f64 = 190.0;
/// Half the width of the wooden band.
const BAND: f64 = 9.0;
/// From the circle to its labels.
const LEADER: f64 = 34.0;
/// Every position has a tick while they can be told apart.
const MAX_TICKS: u64 = 256;
/// More marks than this are drawn thin.
const MAX_BOLD_MARKS: usize = 50;
/// Beyond the labels.
const PADDING: f64 = 16.0;
/// The labels are turned if upright they would fill more than this share of their circle.
const MAX_UPRIGHT_SHARE: f64 = 0.4;
/// Half the height of an upright label.
const HALF_LABEL_HEIGHT: f64 = 6.0;

/// Where a ring is drawn on the page.
pub struct Circle {
    pub centre: Point,
    pub radius: f64,
    modulus: u64,
    /// Where the labels start.
    label_radius: f64,
    label_width: f64,
}

/// Around a small circle the labels stand farther out, where they all have room.
fn label_radius(figure: &Figure, radius: f64) -> f64 {
    let labels = figure.marks.len().min(MAX_LABELS);
    (radius + LEADER).max(TURNED_PITCH * labels as f64 / TAU)
}

/// The room that a circle needs with its labels.
pub fn outer_radius(figure: &Figure, radius: f64, label_width: f64) -> f64 {
    label_radius(figure, radius) + label_width + PADDING
}

impl Circle {
    /// Takes the room for a circle from the page.
    pub fn place(canvas: &mut Canvas, figure: &Figure, modulus: u64, radius: f64, label_width: f64) -> Self {
        let outer_radius = outer_radius(figure, radius, label_width);
        let centre = (canvas.width / 2.0, canvas.y + outer_radius);
        canvas.y += 2.0 * outer_radius - PADDING;
        Self { centre, radius, modulus, label_radius: label_radius(figure, radius), label_width }
    }

    fn angle(&self, mark: u64) -> f64 {
        TAU * mark as f64 / self.modulus as f64
    }

    fn at(&self, angle: f64, radius: f64) -> Point {
        (self.centre.0 + radius * angle.sin(), self.centre.1 - radius * angle.cos())
    }

    /// The point `outwards` from a position.
    pub fn point(&self, mark: u64, outwards: f64) -> Point {
        self.at(self.angle(mark), self.radius + outwards)
    }

    pub fn draw_labels(&self, canvas: &mut Canvas, figure: &Figure, label: &dyn Fn(u64) -> String) {
        let radius = self.label_radius;
        let mut labelled = labels::sample(&figure.marks, MAX_LABELS);
        let width = self.label_width;
        let is_upright = (width + SPACE) * labelled.len() as f64 <= MAX_UPRIGHT_SHARE * TAU * radius;
        let pitch = if is_upright { width + SPACE } else { TURNED_PITCH };
        let angles = self.spread(&mut labelled, pitch / radius);
        for (&mark, angle) in labelled.iter().zip(angles) {
            canvas.line(self.point(mark, BAND), self.at(angle, radius - LEADER_GAP), FAINT, LEADER_WIDTH);
            let (x, y) = self.at(angle, radius);
            let label = label(mark);
            if is_upright {
                let middle = x + width / 2.0 * angle.sin();
                let baseline = y + HALF_DIGIT_HEIGHT - HALF_LABEL_HEIGHT * angle.cos();
                canvas.text((middle, baseline), CENTRED, label);
            } else if angle.sin() >= 0.0 {
                canvas.turned_text((x, y), angle.to_degrees() - 90.0, "", label);
            } else {
                canvas.turned_text((x, y), angle.to_degrees() + 90.0, RIGHT_ALIGNED, label);
            }
        }
    }

    /// The angles of the labels of `marks`, at least `pitch` apart.
    ///
    /// The circle is cut in its widest gap, so that no labels meet across the cut. The marks are rotated
    /// to start there.
    fn spread(&self, marks: &mut [u64], pitch: f64) -> Vec<f64> {
        let mut angles: Vec<f64> = marks.iter().map(|&mark| self.angle(mark)).collect();
        let mut first = 0;
        let mut widest_gap = angles[0] - (angles[angles.len() - 1] - TAU);
        for index in 1..angles.len() {
            let gap = angles[index] - angles[index - 1];
            if gap >= widest_gap {
                first = index;
                widest_gap = gap;
            }
        }
        let start = angles[first] - (widest_gap - pitch) / 2.0;
        for angle in &mut angles[..first] {
            *angle += TAU;
        }
        angles.rotate_left(first);
        marks.rotate_left(first);
        labels::spread(&angles, pitch, start, start + TAU - pitch)
    }
}

/// The ring, with a chord for each distance.
pub fn draw(canvas: &mut Canvas, figure: &Figure, modulus: u64) -> Circle {
    let label_width = labels::widest(figure, &figure.marks);
    let radius = (canvas.width / 2.0 - LEADER - label_width - PADDING).clamp(MIN_RADIUS, MAX_RADIUS);
    let circle = Circle::place(canvas, figure, modulus, radius, label_width);
    canvas.dot(circle.centre, radius + BAND, WOOD, "none");
    canvas.dot(circle.centre, radius - BAND, WHITE, PALE);
    if modulus <= MAX_TICKS {
        for at in 0..modulus {
            canvas.line(circle.point(at, BAND / 3.0), circle.point(at, BAND), FAINT, 0.8);
        }
    }
    for spans::Measured { index, from, to, .. } in spans::spans(figure) {
        canvas.open_length("span", index);
        canvas.line(circle.point(from, -BAND), circle.point(to, -BAND), BLUE, 0.9);
        canvas.close_length();
    }
    let mut marks = figure.marks.clone();
    marks.dedup_by(|next, kept| radius * circle.angle(*next - *kept) < MIN_TICK_DISTANCE);
    let width = if marks.len() > MAX_BOLD_MARKS { 0.8 } else { 2.0 };
    for mark in marks {
        canvas.line(circle.point(mark, -BAND), circle.point(mark, BAND), INK, width);
    }
    circle.draw_labels(canvas, figure, &|mark| figure.label(mark));
    circle
}
