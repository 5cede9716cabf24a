//! The panel of a ruler on a circle. Positions run clockwise from the top.

use std::f64::consts::TAU;

use super::canvas::{BLUE, CENTRED, Canvas, FAINT, INK, PALE, Point, RIGHT_ALIGNED, WOOD};
use super::labels::{self, MAX_LABELS, TURNED_PITCH};
use super::spans;
use crate::report::figure::Figure;

const RADIUS: f64 = 190.0;
const BAND: f64 = 9.0;
/// From the circle to its labels.
const LEADER: f64 = 34.0;
/// Every position has a tick while they can be told apart.
const MAX_TICKS: u64 = 256;

pub struct Ring {
    pub centre: Point,
    pub radius: f64,
    modulus: u64,
    /// Up to where the labels reach.
    outer_radius: f64,
}

impl Ring {
    /// The room that a ring needs beyond its radius.
    pub fn border(figure: &Figure) -> f64 {
        LEADER + labels::widest(figure, &figure.marks) + 16.0
    }

    /// Takes the room for a ring from the page.
    pub fn place(canvas: &mut Canvas, figure: &Figure, modulus: u64, radius: f64) -> Self {
        let outer_radius = radius + Self::border(figure);
        let centre = (canvas.width / 2.0, canvas.y + outer_radius);
        canvas.y += 2.0 * outer_radius - 16.0;
        Self { centre, radius, modulus, outer_radius }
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

    pub fn draw_labels(&self, canvas: &mut Canvas, figure: &Figure) {
        let radius = self.radius + LEADER;
        let labelled = labels::sample(&figure.marks, MAX_LABELS.min((TAU * radius / TURNED_PITCH) as usize));
        let width = self.outer_radius - radius - 16.0;
        let is_upright = (width + 8.0) * labelled.len() as f64 <= 0.4 * TAU * radius;
        let pitch = if is_upright { width + 8.0 } else { TURNED_PITCH } / radius;
        // The circle is cut in its widest gap, so that no labels meet across the cut.
        let mut angles = Vec::from_iter(labelled.iter().map(|&mark| (self.angle(mark), mark)));
        let gap_before = |at: usize| {
            angles[at].0 - at.checked_sub(1).map_or(angles[angles.len() - 1].0 - TAU, |at| angles[at].0)
        };
        let first = (0..angles.len())
            .max_by(|&one, &other| gap_before(one).total_cmp(&gap_before(other)))
            .unwrap_or(0);
        let start = angles[first].0 - (gap_before(first) - pitch) / 2.0;
        angles[..first].iter_mut().for_each(|(angle, _)| *angle += TAU);
        angles.rotate_left(first);
        let wanted = Vec::from_iter(angles.iter().map(|&(angle, _)| angle));
        for (&(_, mark), angle) in
            angles.iter().zip(labels::dodge(&wanted, pitch, (start, start + TAU - pitch)))
        {
            canvas.line(self.point(mark, BAND), self.at(angle, radius - 4.0), FAINT, 0.7);
            let ((x, y), label) = (self.at(angle, radius), figure.position(mark));
            if is_upright {
                canvas.text((x + width / 2.0 * angle.sin(), y + 4.0 - 6.0 * angle.cos()), CENTRED, label);
            } else if angle.sin() >= 0.0 {
                canvas.turned_text((x, y), angle.to_degrees() - 90.0, "", label);
            } else {
                canvas.turned_text((x, y), angle.to_degrees() + 90.0, RIGHT_ALIGNED, label);
            }
        }
    }
}

/// The ring, with a chord for each distance.
pub fn draw(canvas: &mut Canvas, figure: &Figure, modulus: u64) {
    let ring = Ring::place(canvas, figure, modulus, RADIUS);
    canvas.dot(ring.centre, RADIUS + BAND, WOOD, "none");
    canvas.dot(ring.centre, RADIUS - BAND, "#fff", PALE);
    for at in (0..modulus).take_while(|_| modulus <= MAX_TICKS) {
        canvas.line(ring.point(at, BAND / 3.0), ring.point(at, BAND), FAINT, 0.8);
    }
    for (from, to) in spans::spans(figure) {
        canvas.line(ring.point(from, -BAND), ring.point(to, -BAND), BLUE, 0.9);
    }
    let mut ticks = figure.marks.clone();
    ticks.dedup_by(|next, kept| RADIUS * ring.angle(*next - *kept) < 0.3);
    let width = if ticks.len() > 50 { 0.8 } else { 2.0 };
    ticks
        .into_iter()
        .for_each(|mark| canvas.line(ring.point(mark, -BAND), ring.point(mark, BAND), INK, width));
    ring.draw_labels(canvas, figure);
}
