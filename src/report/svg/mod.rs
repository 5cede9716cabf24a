//! Pictures: a canvas, and one file for each panel on it.

mod axis;
mod canvas;
mod circle;
mod errors;
mod labels;
mod lettering;
mod lights;
mod plain;
mod ruler;
mod spans;
mod stems;
mod template;

use canvas::{Canvas, WIDTH};
pub use template::Scale;

use super::figure::Figure;
use super::part::Part;

const HEADING_SIZE: f64 = 17.0;
const CAPTION_SIZE: f64 = 12.0;
const ABOVE_HEADING: f64 = 10.0;
const ABOVE_CAPTION: f64 = 4.0;

/// With a `scale`, the figure is drawn as a template, whose legend names the `parts`.
pub fn draw(
    heading: &str,
    caption: Option<&str>,
    figure: Option<&Figure>,
    scale: Option<Scale>,
    parts: &[Part],
) -> String {
    if let Some(figure) = figure
        && let Some(scale) = scale
    {
        let mut canvas = headed_canvas(template::WIDTH, heading, caption);
        template::draw(&mut canvas, figure, scale, parts);
        return canvas.finish(heading, Some(template::PIXELS_IN_A_MILLIMETRE));
    }
    let mut canvas = headed_canvas(WIDTH, heading, caption);
    if let Some(figure) = figure {
        draw_panels(&mut canvas, figure, 0);
    }
    canvas.finish(heading, None)
}

/// With a number of `sensors`, the figure is compared with the standard arrays. The heading is drawn if it
/// `is_title`, or if nothing else is.
pub fn draw_plain(heading: &str, is_title: bool, figure: Option<&Figure>, sensors: Option<usize>) -> String {
    let is_empty = figure.is_none() && sensors.is_none();
    let mut canvas =
        if is_title || is_empty { headed_canvas(WIDTH, heading, None) } else { Canvas::new(WIDTH) };
    if let Some(sensors) = sensors {
        plain::draw_comparison(&mut canvas, figure, sensors);
    } else if let Some(figure) = figure {
        plain::draw(&mut canvas, figure);
    }
    canvas.finish(heading, None)
}

/// For the web page, which has a heading of its own, and can light up the pairs of the first `lit` lengths.
pub fn draw_for_page(title: &str, figure: &Figure, width: f64, lit: usize) -> String {
    let mut canvas = Canvas::new(width);
    draw_panels(&mut canvas, figure, lit);
    canvas.finish(title, None)
}

fn headed_canvas(width: f64, heading: &str, caption: Option<&str>) -> Canvas {
    let mut canvas = Canvas::new(width);
    canvas.y += ABOVE_HEADING;
    canvas.paragraph(heading, HEADING_SIZE, r#"font-weight="bold""#);
    canvas.y += ABOVE_CAPTION;
    canvas.paragraph(caption.unwrap_or_default(), CAPTION_SIZE, "");
    canvas
}

/// The first `lit` lengths get [`lights`].
fn draw_panels(canvas: &mut Canvas, figure: &Figure, lit: usize) {
    if let Some(modulus) = figure.modulus {
        let circle = circle::draw(canvas, figure, modulus);
        lights::draw(canvas, figure, lit, &|mark| circle.point(mark, 0.0));
    } else {
        let middle = ruler::draw(canvas, figure);
        spans::draw(canvas, figure);
        let axis = ruler::axis(figure, canvas);
        lights::draw(canvas, figure, lit, &|mark| (axis.x(mark), middle));
    }
    if figure.measurements.is_empty() {
        stems::draw(canvas, figure);
    } else {
        errors::draw(canvas, figure);
    }
}
