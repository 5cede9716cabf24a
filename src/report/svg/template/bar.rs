//! The bar by which to check a print.

use super::pages::{self, TEXT_SIZE};
use super::scale::Scale;
use crate::model::unit::Unit;
use crate::report::svg::canvas::{Canvas, INK, MARGIN};

const ABOVE: f64 = 16.0;
const THICKNESS: f64 = 2.0;
/// How far its ends reach up and down, and their width.
const END: f64 = 6.0;
const END_WIDTH: f64 = 0.5;

pub fn draw(canvas: &mut Canvas, scale: Scale) {
    let (length, unit) = if scale.unit == Unit::Inch { (4.0, Unit::Inch) } else { (100.0, Unit::Millimetre) };
    pages::reserve(canvas, ABOVE + END + 2.0 * TEXT_SIZE);
    let y = canvas.y + ABOVE;
    let right = MARGIN + Scale::of(unit).pixels(length);
    canvas.line((MARGIN, y), (right, y), INK, THICKNESS);
    for x in [MARGIN, right] {
        canvas.line((x, y - END), (x, y + END), INK, END_WIDTH);
    }
    canvas.y = y;
    pages::note(canvas, &format!("Print at 100%: this calibration bar must measure {length} {unit}."));
}
