//! A bold line between the marks of each length, which the web page shows while that length is pointed at.

use super::canvas::{Canvas, Point};
use super::spans::{self, Measured};
use crate::report::figure::Figure;

/// The page sets it.
const COLOUR: &str = "currentColor";
const LINE_WIDTH: f64 = 5.0;
const END_RADIUS: f64 = 6.5;

/// For so many of the shortest `lengths`. `place` gives the point of a mark.
pub fn draw(canvas: &mut Canvas, figure: &Figure, lengths: usize, place: &dyn Fn(u64) -> Point) {
    for Measured { index, from, to, .. } in spans::of_shortest(figure, lengths) {
        canvas.open_length("light", index);
        canvas.line(place(from), place(to), COLOUR, LINE_WIDTH);
        canvas.dot(place(from), END_RADIUS, COLOUR, COLOUR);
        canvas.dot(place(to), END_RADIUS, COLOUR, COLOUR);
        canvas.close_length();
    }
}
