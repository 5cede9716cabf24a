//! Pictures: a canvas, and one file for each panel on it.

mod canvas;
mod circle;
mod labels;
mod ruler;
mod spans;
mod stems;
mod template;

use canvas::{Canvas, WIDTH};
pub use template::Scale;

use super::figure::Figure;

#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub heading: &'a str,
    pub caption: Option<&'a str>,
}

pub fn draw(words: Words, figure: Option<&Figure>, scale: Option<Scale>) -> String {
    let template = figure.zip(scale);
    let mut canvas = Canvas::new(template.map_or(WIDTH, |(figure, scale)| template::width(figure, scale)));
    canvas.y += 10.0;
    canvas.paragraph(words.heading, 17.0, r#"font-weight="bold""#);
    canvas.y += 4.0;
    canvas.paragraph(words.caption.unwrap_or_default(), 12.0, "");
    match (figure, scale) {
        (None, _) => {}
        (Some(figure), Some(scale)) => template::draw(&mut canvas, figure, scale),
        (Some(figure), None) => draw_panels(&mut canvas, figure),
    }
    canvas.finish(words.heading, template.map(|_| template::PIXELS_IN_A_MILLIMETRE))
}

fn draw_panels(canvas: &mut Canvas, figure: &Figure) {
    if let Some(modulus) = figure.modulus {
        circle::draw(canvas, figure, modulus);
    } else {
        ruler::draw(canvas, figure);
        spans::draw(canvas, figure);
    }
    stems::draw(canvas, figure);
}
