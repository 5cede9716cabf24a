//! Figures for a paper: dots on an axis, and no words but the titles of the axes.

use super::axis::Axis;
use super::canvas::{BLUE, Canvas, HALF_DIGIT_HEIGHT, INK, PALE, RIGHT_ALIGNED};
use super::stems;
use crate::model::array::standard::Family;
use crate::model::problem::MAX_LENGTHS;
use crate::report::array::are_lags;
use crate::report::comparison::OWN_NAME;
use crate::report::figure::Figure;

const ROW_HEIGHT: f64 = 34.0;
/// From the last row of dots down to the axis.
const ABOVE_AXIS: f64 = 18.0;
const NAME_END: f64 = 82.0;
const LEFT_OF_NAMED_ROWS: f64 = 98.0;
/// Dots shrink so that neighbours stay apart, but no further than this.
const MIN_RADIUS: f64 = 1.5;
const MAX_RADIUS: f64 = 4.5;
/// The outline of a dot, and a hair of space.
const RIM: f64 = 1.0;
/// Dots that lie closer than this are drawn as one.
const MIN_DOT_DISTANCE: f64 = 0.5;
const SENSOR_POSITION: &str = "Sensor position";

/// The marks, and below them the pairs at each length. A circle is cut open at 0.
pub fn draw(canvas: &mut Canvas, figure: &Figure) {
    let first = figure.marks[0];
    let first_lag = figure.lag.filter(|&lag| are_lags(&figure.lengths, lag));
    let (positions, title) = match (figure.modulus, first_lag) {
        (Some(modulus), _) => (0..=modulus, format!("Position modulo {}", figure.value(modulus))),
        (None, Some(_)) => (first..=first + figure.length(), SENSOR_POSITION.to_owned()),
        (None, None) => (first..=first + figure.length(), "Position".to_owned()),
    };
    let axis = Axis::over(positions, canvas);
    let least_gap = figure.gaps().min().unwrap_or(1);
    draw_row(canvas, axis, &figure.marks, radius(axis, first, least_gap), BLUE);
    draw_axis(canvas, axis, figure, &title);
    match first_lag {
        Some(lag) => stems::draw_plain(canvas, &with_every_lag(figure, lag), "Lag"),
        None => stems::draw_plain(canvas, figure, "Length"),
    }
}

/// The result, if there is one, above the standard arrays of so many sensors.
pub fn draw_comparison(canvas: &mut Canvas, result: Option<&Figure>, sensors: usize) {
    let mut rows = Vec::from_iter(result.map(|figure| (OWN_NAME, figure.marks.clone())));
    for family in Family::ALL {
        rows.extend(family.best(sensors).map(|member| (family.name(), member.array.marks().to_vec())));
    }
    let last = rows.iter().map(|(_, marks)| marks[marks.len() - 1]).max().unwrap_or(1);
    let axis = Axis::over(0..=last, canvas).starting_at(LEFT_OF_NAMED_ROWS);
    for (name, marks) in rows {
        draw_row(canvas, axis, &marks, radius(axis, 0, 1), if name == OWN_NAME { BLUE } else { INK });
        canvas.text((NAME_END, canvas.y + HALF_DIGIT_HEIGHT), RIGHT_ALIGNED, name);
    }
    draw_axis(canvas, axis, result.unwrap_or(&Figure::default()), SENSOR_POSITION);
}

/// Papers show the lags up to the aperture, whichever were asked for.
fn with_every_lag(figure: &Figure, first_lag: u64) -> Figure {
    let lags = figure.length() / first_lag;
    if lags == 0 || lags > MAX_LENGTHS as u64 {
        return figure.clone();
    }
    Figure { lengths: (1..=lags).map(|lag| (lag * first_lag, 1)).collect(), ..figure.clone() }
}

/// For dots that lie `gap` apart.
fn radius(axis: Axis, from: u64, gap: u64) -> f64 {
    ((axis.x(from + gap) - axis.x(from)) / 2.0 - RIM).clamp(MIN_RADIUS, MAX_RADIUS)
}

fn draw_row(canvas: &mut Canvas, axis: Axis, marks: &[u64], radius: f64, colour: &str) {
    canvas.y += ROW_HEIGHT;
    canvas.line((axis.left, canvas.y), (axis.right, canvas.y), PALE, 1.0);
    let mut centres: Vec<f64> = marks.iter().map(|&mark| axis.x(mark)).collect();
    centres.dedup_by(|next, kept| *next - *kept < MIN_DOT_DISTANCE);
    for x in centres {
        canvas.dot((x, canvas.y), radius, colour, colour);
    }
}

fn draw_axis(canvas: &mut Canvas, axis: Axis, figure: &Figure, title: &str) {
    canvas.y += ABOVE_AXIS;
    canvas.line((axis.left, canvas.y), (axis.right, canvas.y), INK, 1.0);
    axis.draw_ticks(canvas, figure.origin, &|position| figure.label(position));
    axis.draw_title(canvas, &figure.notation.heading(title));
}
