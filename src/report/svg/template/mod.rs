//! The ruler at its true size, to print and to drill through.

mod bar;
mod holes;
mod legend;
mod pages;
mod ring;
mod scale;
mod strips;
mod table;

pub use pages::WIDTH;
pub use scale::{PIXELS_IN_A_MILLIMETRE, Scale};

use super::canvas::Canvas;
use crate::report::figure::Figure;
use crate::report::part::Part;

const MAX_HOLES: usize = 2000;

pub fn draw(canvas: &mut Canvas, figure: &Figure, scale: Scale, parts: &[Part]) {
    pages::declare(canvas);
    draw_sections(canvas, figure, scale, parts);
    pages::close(canvas);
}

fn draw_sections(canvas: &mut Canvas, figure: &Figure, scale: Scale, parts: &[Part]) {
    let holes = figure.marks.len();
    if holes > MAX_HOLES {
        let reason = format!("A template has at most {MAX_HOLES} holes, so these {holes} are left out.");
        pages::note(canvas, &format!("{reason} The result as CSV or JSON has them all."));
        return;
    }
    match figure.modulus {
        Some(modulus) if ring::fits(figure, modulus, scale) => ring::draw(canvas, figure, modulus, scale),
        _ => strips::draw(canvas, figure, scale),
    }
    legend::draw(canvas, figure, scale, parts);
    holes::draw_list(canvas, figure, scale);
}
