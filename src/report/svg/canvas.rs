//! The page that the panels draw on, from top to bottom.
//!
//! It brings its own background, so it reads the same on a light or a dark page.

use std::fmt::{self, Display};

use super::lettering;

pub const WIDTH: f64 = 960.0;
pub const MARGIN: f64 = 24.0;
pub const LEFT: f64 = 72.0;
const RIGHT_MARGIN: f64 = 48.0;
pub const INK: &str = "#1f2933";
pub const FAINT: &str = "#9aa5b1";
pub const PALE: &str = "#dde2e8";
pub const WOOD: &str = "#f3dfa9";
pub const WHITE: &str = "#fff";
pub const BLUE: &str = "#1565c0";
pub const RED: &str = "#c62828";
/// The width of a digit, with a margin for wide fonts.
pub const DIGIT: f64 = 7.8;
pub const CENTRED: &str = r#"text-anchor="middle""#;
pub const RIGHT_ALIGNED: &str = r#"text-anchor="end""#;

/// From the middle of a digit down to its baseline.
pub const HALF_DIGIT_HEIGHT: f64 = 4.0;
/// Ticks that lie closer than this are drawn as one.
pub const MIN_TICK_DISTANCE: f64 = 0.3;

const FONT_SIZE: f64 = 12.0;
/// Bold letters are this many times as wide.
const BOLD_WIDTH: f64 = 1.12;
/// The distance between lines, as a multiple of the size of the font.
pub const LINE_HEIGHT: f64 = 1.4;
const ABOVE_PANEL_HEADING: f64 = 34.0;
const BELOW_PANEL_HEADING: f64 = 14.0;
pub const BOTTOM_MARGIN: f64 = 22.0;

pub type Point = (f64, f64);

/// SVG elements, and how far down the page they reach. Positions are in pixels.
pub struct Canvas {
    body: String,
    pub width: f64,
    pub y: f64,
}

/// A coordinate, to a precision far beyond a printer's.
pub struct Short(pub f64);

impl Display for Short {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        ((self.0 * 100.0).round() / 100.0).fmt(out)
    }
}

impl Canvas {
    pub fn new(width: f64) -> Self {
        Self { body: String::new(), width, y: 0.0 }
    }

    /// Where the panels end.
    pub fn right(&self) -> f64 {
        self.width - RIGHT_MARGIN
    }

    pub fn line(&mut self, from: Point, to: Point, colour: &str, width: f64) {
        let [x1, y1, x2, y2, width] = [from.0, from.1, to.0, to.1, width].map(Short);
        self.body +=
            &format!("<path d=\"M{x1} {y1}L{x2} {y2}\" stroke=\"{colour}\" stroke-width=\"{width}\"/>\n");
    }

    pub fn dot(&mut self, (x, y): Point, radius: f64, fill: &str, outline: &str) {
        let [x, y, radius] = [x, y, radius].map(Short);
        self.body +=
            &format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{fill}\" stroke=\"{outline}\"/>\n");
    }

    pub fn dashed_line(&mut self, from: Point, to: Point, colour: &str, width: f64) {
        let [x1, y1, x2, y2] = [from.0, from.1, to.0, to.1].map(Short);
        let stroke = stroke(colour, width);
        self.element(&format!(r#"<path d="M{x1} {y1}L{x2} {y2}" {stroke} stroke-dasharray="4 2"/>"#));
    }

    /// An empty circle.
    pub fn outline(&mut self, (x, y): Point, radius: f64, colour: &str, width: f64) {
        let [x, y, radius] = [x, y, radius].map(Short);
        self.element(&format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {}/>"#, stroke(colour, width)));
    }

    /// An empty rectangle, from its upper left corner to its lower right one.
    pub fn frame(&mut self, from: Point, to: Point, colour: &str, width: f64) {
        let [x1, y1, x2, y2] = [from.0, from.1, to.0, to.1].map(Short);
        self.element(&format!(r#"<path d="M{x1} {y1}H{x2}V{y2}H{x1}Z" {}/>"#, stroke(colour, width)));
    }

    /// Markup, which must hold no text of the user's.
    pub fn element(&mut self, markup: &str) {
        self.body += markup;
        self.body.push('\n');
    }

    /// Starts a group of the elements for one length, by which the web page lights them up.
    pub fn open_length(&mut self, class: &str, index: usize) {
        self.element(&format!(r#"<g class="{class}" data-length="{index}">"#));
    }

    pub fn close_length(&mut self) {
        self.element("</g>");
    }

    pub fn text(&mut self, (x, y): Point, attributes: &str, text: impl Display) {
        let [x, y] = [x, y].map(Short);
        let text = escape(&text.to_string());
        self.body += &format!("<text x=\"{x}\" y=\"{y}\" {attributes}>{text}</text>\n");
    }

    /// Text that is turned clockwise about its anchor.
    pub fn turned_text(&mut self, at: Point, degrees: f64, attributes: &str, text: impl Display) {
        let [degrees, x, y] = [degrees, at.0, at.1].map(Short);
        self.text(
            at,
            &format!(r#"transform="rotate({degrees} {x} {y})" dy="{HALF_DIGIT_HEIGHT}" {attributes}"#),
            text,
        );
    }

    /// Text from the left margin, on as many lines as it needs.
    pub fn paragraph(&mut self, text: &str, size: f64, attributes: &str) {
        let stretch = if attributes.contains("bold") { BOLD_WIDTH } else { 1.0 };
        for line in lettering::wrap(text, stretch * size, self.width.min(WIDTH) - 2.0 * MARGIN) {
            self.y += LINE_HEIGHT * size;
            self.text((MARGIN, self.y), &format!(r#"font-size="{size}" {attributes}"#), line);
        }
    }

    /// The heading of a panel.
    pub fn heading(&mut self, text: &str) {
        self.y += ABOVE_PANEL_HEADING - LINE_HEIGHT * FONT_SIZE;
        for line in lettering::wrap(text, BOLD_WIDTH * FONT_SIZE, self.width - 2.0 * MARGIN) {
            self.y += LINE_HEIGHT * FONT_SIZE;
            self.text((MARGIN, self.y), r#"font-weight="bold""#, line);
        }
        self.y += BELOW_PANEL_HEADING;
    }

    /// The document. With `pixels_in_a_millimetre` it has a size on paper.
    pub fn finish(self, title: &str, pixels_in_a_millimetre: Option<f64>) -> String {
        let width = self.width.ceil();
        let height = (self.y + BOTTOM_MARGIN).ceil();
        let title = escape(title);
        let [outer_width, outer_height] = [width, height].map(|size| match pixels_in_a_millimetre {
            Some(pixels) => format!("{}mm", size / pixels),
            None => size.to_string(),
        });
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{outer_width}\" \
             height=\"{outer_height}\" role=\"img\" font-family=\"sans-serif\" font-size=\"{FONT_SIZE}\" fill=\"{INK}\">\n\
             <title>{title}</title>\n<rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"{WHITE}\"/>\n{}</svg>\n",
            self.body
        )
    }
}

fn stroke(colour: &str, width: f64) -> String {
    format!(r#"fill="none" stroke="{colour}" stroke-width="{width}""#)
}

/// Text stays text. Characters that XML cannot hold become spaces.
fn escape(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ")
}
