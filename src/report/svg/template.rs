//! The ruler at its true size, to print and to drill through.

use std::f64::consts::TAU;

use super::canvas::{Canvas, FAINT, HALF_DIGIT_HEIGHT, INK, MARGIN, Point};
use super::circle::Circle;
use super::labels::{self, TURNED_PITCH};
use crate::model::unit::Unit;
use crate::report::figure::Figure;

/// Close to the 96 pixels an inch of screens, so that the lettering has its usual size.
pub const PIXELS_IN_A_MILLIMETRE: f64 = 4.0;
/// 180 mm, which fits A4 and Letter paper.
const LEAST_WIDTH: f64 = 180.0 * PIXELS_IN_A_MILLIMETRE;
const INDENT: f64 = 2.0 * MARGIN;
/// How far the cross on a mark reaches up and down.
const ARM: f64 = 12.0;
/// The width of the finest line.
const HAIR: f64 = 0.5;
const ABOVE_BAR: f64 = 40.0;
/// How far the ends of the calibration bar reach up and down.
const BAR_END: f64 = 6.0;
const BEFORE_ADVICE: f64 = 12.0;

/// The unit of the lengths.
#[derive(Clone, Copy)]
pub struct Scale {
    millimetres: f64,
    name: &'static str,
    /// The length of the calibration bar, in this unit.
    bar: f64,
}

impl Scale {
    pub fn of(unit: Unit) -> Self {
        let millimetres = f64::from(unit.micrometres()) / 1000.0;
        let bar = if unit == Unit::Inch { 2.0 } else { 50.0 / millimetres };
        Self { millimetres, name: unit.symbol(), bar }
    }

    fn pixels(self, units: f64) -> f64 {
        units * self.millimetres * PIXELS_IN_A_MILLIMETRE
    }

    fn of_steps(self, figure: &Figure, steps: u64) -> f64 {
        self.pixels(figure.grid.value(steps).to_f64())
    }
}

pub fn width(figure: &Figure, scale: Scale) -> f64 {
    let drawing = match figure.modulus {
        Some(modulus) => 2.0 * (scale.of_steps(figure, modulus) / TAU + Circle::border(figure)),
        None => scale.of_steps(figure, figure.length()) + 2.0 * INDENT,
    };
    drawing.max(LEAST_WIDTH)
}

pub fn draw(canvas: &mut Canvas, figure: &Figure, scale: Scale) {
    if let Some(modulus) = figure.modulus {
        let circle = Circle::place(canvas, figure, modulus, scale.of_steps(figure, modulus) / TAU);
        canvas.dot(circle.centre, circle.radius, "none", FAINT);
        circle.draw_labels(canvas, figure);
        for &mark in &figure.marks {
            draw_centre(canvas, circle.point(mark, 0.0));
        }
        draw_cross(canvas, circle.centre);
    } else {
        let x = |mark: u64| INDENT + scale.of_steps(figure, mark - figure.marks[0]);
        labels::draw_row(canvas, figure, ((canvas.width - INDENT) / TURNED_PITCH) as usize, &x);
        let y = canvas.y + ARM;
        canvas.line((INDENT, y), (x(figure.marks[0] + figure.length()), y), INK, HAIR);
        for &mark in &figure.marks {
            draw_centre(canvas, (x(mark), y));
        }
        canvas.y = y + ARM;
    }
    draw_bar(canvas, scale);
}

fn draw_cross(canvas: &mut Canvas, (x, y): Point) {
    canvas.line((x, y - ARM), (x, y + ARM), INK, HAIR);
    canvas.line((x - ARM / 2.0, y), (x + ARM / 2.0, y), INK, HAIR);
}

fn draw_centre(canvas: &mut Canvas, centre: Point) {
    draw_cross(canvas, centre);
    canvas.dot(centre, ARM / 3.0, "none", INK);
}

fn draw_bar(canvas: &mut Canvas, scale: Scale) {
    let y = canvas.y + ABOVE_BAR;
    let end = INDENT + scale.pixels(scale.bar);
    canvas.line((INDENT, y), (end, y), INK, 2.0);
    for x in [INDENT, end] {
        canvas.line((x, y - BAR_END), (x, y + BAR_END), INK, HAIR);
    }
    let advice = format!("Print at 100%: this calibration bar must measure {} {}.", scale.bar, scale.name);
    canvas.text((end + BEFORE_ADVICE, y + HALF_DIGIT_HEIGHT), "", advice);
    canvas.y = y + BAR_END;
}
