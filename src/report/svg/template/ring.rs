//! A circle that fits on the page, drawn flat.

use std::f64::consts::TAU;

use super::holes::{self, ARM, HAIR};
use super::scale::Scale;
use super::{bar, pages};
use crate::report::figure::Figure;
use crate::report::svg::canvas::{Canvas, INK};
use crate::report::svg::circle::{self, Circle};
use crate::report::svg::labels::MAX_LABELS;

/// The width of two wide capitals.
const LABEL_WIDTH: f64 = 20.0;
const ABOVE: f64 = 8.0;

fn radius(figure: &Figure, modulus: u64, scale: Scale) -> f64 {
    scale.of_steps(figure.grid, modulus) / TAU
}

fn outer_radius(figure: &Figure, modulus: u64, scale: Scale) -> f64 {
    circle::outer_radius(figure, radius(figure, modulus, scale), LABEL_WIDTH)
}

pub fn fits(figure: &Figure, modulus: u64, scale: Scale) -> bool {
    2.0 * outer_radius(figure, modulus, scale) <= pages::WIDTH
}

pub fn diameter(figure: &Figure, modulus: u64, scale: Scale) -> String {
    format!("{} {}", scale.rounded(2.0 * figure.grid.value(modulus).to_f64() / TAU), scale.unit)
}

pub fn draw(canvas: &mut Canvas, figure: &Figure, modulus: u64, scale: Scale) {
    bar::draw(canvas, scale);
    pages::note(canvas, &format!("The circle has a diameter of {}.", diameter(figure, modulus, scale)));
    if figure.marks.len() > MAX_LABELS {
        pages::note(
            canvas,
            &format!("Only {MAX_LABELS} holes have room for their letters. Count on from those."),
        );
    }
    pages::reserve(canvas, ABOVE + 2.0 * outer_radius(figure, modulus, scale));
    canvas.y += ABOVE;
    let circle = Circle::place(canvas, figure, modulus, radius(figure, modulus, scale), LABEL_WIDTH);
    canvas.outline(circle.centre, circle.radius, INK, HAIR);
    circle.draw_labels(canvas, figure, &|mark| holes::letters(figure, mark));

    // In a small circle the lines stop short of each other.
    let inner_arm = ARM.min(circle.radius / 3.0);
    for &mark in &figure.marks {
        canvas.line(circle.point(mark, -inner_arm), circle.point(mark, ARM), INK, HAIR);
        holes::draw_ring(canvas, figure, scale, mark, circle.point(mark, 0.0));
    }
    let (x, y) = circle.centre;
    canvas.line((x - inner_arm, y), (x + inner_arm, y), INK, HAIR);
    canvas.line((x, y - inner_arm), (x, y + inner_arm), INK, HAIR);
}
