//! The template is one tall picture, which a browser cuts into pages. This keeps things clear of the cuts.

use super::scale::PIXELS_IN_A_MILLIMETRE;
use crate::report::svg::canvas::{BOTTOM_MARGIN, Canvas, LINE_HEIGHT, MARGIN};
use crate::report::svg::lettering;

/// With margins of half an inch, A4 has room for this width and Letter for this height. A browser
/// stretches a picture to whole pixels of 1/96 inch, so these are such, to 1 part in 40,000.
const WIDTH_IN_MILLIMETRES: f64 = 181.5;
const HEIGHT_IN_MILLIMETRES: f64 = 254.0;
pub const WIDTH: f64 = WIDTH_IN_MILLIMETRES * PIXELS_IN_A_MILLIMETRE;
const HEIGHT: f64 = HEIGHT_IN_MILLIMETRES * PIXELS_IN_A_MILLIMETRE;
/// The least height that is whole both in our pixels and in a browser's. A page has 8 of them.
const HEIGHT_STEP: f64 = 127.0;
/// In millimetres. Chromium rounds the height of a page up to whole pixels, so a little less is asked for.
const HALF_A_BROWSER_PIXEL: f64 = 0.125;
pub const TEXT_WIDTH: f64 = WIDTH - 2.0 * MARGIN;
pub const TEXT_SIZE: f64 = 11.0;
pub const LINE: f64 = LINE_HEIGHT * TEXT_SIZE;
const ABOVE_NOTE: f64 = 6.0;
/// A heading stays with the start of what it heads.
const ROOM_FOR_HEADING: f64 = 150.0;

/// Asks for the margins that leave the same height on any paper, so that the cuts are known.
pub fn declare(canvas: &mut Canvas) {
    let half_height = (HEIGHT_IN_MILLIMETRES - HALF_A_BROWSER_PIXEL) / 2.0;
    canvas.element(&format!("<style>@page {{ margin: calc(50% - {half_height}mm) 12mm }}</style>"));
}

/// Ends the picture at a height that a browser need not stretch.
pub fn close(canvas: &mut Canvas) {
    canvas.y = ((canvas.y + BOTTOM_MARGIN) / HEIGHT_STEP).ceil() * HEIGHT_STEP - BOTTOM_MARGIN;
}

/// The height that is left on this page.
pub fn room(canvas: &Canvas) -> f64 {
    HEIGHT - MARGIN - canvas.y % HEIGHT
}

/// Turns to the next page unless this one has room for `height`.
pub fn reserve(canvas: &mut Canvas, height: f64) {
    if room(canvas) < height {
        canvas.y = (canvas.y / HEIGHT).ceil() * HEIGHT + MARGIN;
    }
}

pub fn heading(canvas: &mut Canvas, text: &str) {
    reserve(canvas, ROOM_FOR_HEADING);
    canvas.heading(text);
    canvas.y -= LINE / 2.0;
}

pub fn note(canvas: &mut Canvas, text: &str) {
    let lines = lettering::wrap(text, TEXT_SIZE, TEXT_WIDTH).len();
    reserve(canvas, ABOVE_NOTE + LINE * lines as f64);
    canvas.y += ABOVE_NOTE;
    canvas.paragraph(text, TEXT_SIZE, "");
}
