//! The letters of the holes, their centres, and the list of their positions.

use std::f64::consts::TAU;

use super::scale::Scale;
use super::{pages, table};
use crate::report::figure::Figure;
use crate::report::svg::canvas::{Canvas, INK, Point};

/// The width of the finest line.
pub const HAIR: f64 = 0.5;
/// How far the line through a centre reaches to each side.
pub const ARM: f64 = 9.0;
/// Of the ring around a centre. It shrinks where it would run into the next one.
const GREATEST_RADIUS: f64 = 4.0;
const LEAST_RADIUS: f64 = 1.0;
const ALPHABET: usize = 26;

/// A to Z, then AA, AB and so on, from the first mark.
pub fn letters(figure: &Figure, mark: u64) -> String {
    let mut number = figure.marks.partition_point(|&other| other <= mark);
    let mut letters = String::new();
    while number > 0 {
        number -= 1;
        letters.insert(0, char::from(b'A' + (number % ALPHABET) as u8));
        number /= ALPHABET;
    }
    letters
}

pub fn draw_ring(canvas: &mut Canvas, figure: &Figure, scale: Scale, mark: u64, centre: Point) {
    let index = figure.marks.partition_point(|&other| other < mark);
    let neighbours = &figure.marks[index.saturating_sub(1)..figure.marks.len().min(index + 2)];
    let mut radius = GREATEST_RADIUS;
    for pair in neighbours.windows(2) {
        radius = radius.min(scale.of_steps(figure.grid, pair[1] - pair[0]) / 2.0);
    }
    canvas.outline(centre, radius.max(LEAST_RADIUS), INK, HAIR);
}

pub fn draw_list(canvas: &mut Canvas, figure: &Figure, scale: Scale) {
    pages::heading(canvas, "Where the holes lie");
    let mut headings = vec!["hole".to_owned(), scale.heading("position")];
    if figure.modulus.is_some() {
        let meaning = "Positions run clockwise along the circle, with 0 at the top. \
                       From its centre, x is to the right and y is up.";
        pages::note(canvas, meaning);
        headings.extend(["angle".to_owned(), scale.heading("x"), scale.heading("y")]);
    }
    let mut rows = Vec::new();
    for &mark in &figure.marks {
        let mut row = vec![letters(figure, mark), figure.label(mark)];
        if let Some(modulus) = figure.modulus {
            let angle = TAU * mark as f64 / modulus as f64;
            let radius = figure.grid.value(modulus).to_f64() / TAU;
            row.push(format!("{:.3}°", angle.to_degrees()));
            row.push(scale.rounded(radius * angle.sin()));
            row.push(scale.rounded(radius * angle.cos()));
        }
        rows.push(row);
    }
    table::draw(canvas, &headings, &rows);
}
