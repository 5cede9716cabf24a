//! How well a ruler fits lengths with tolerances, in words.

use super::figure::Figure;
use super::words::table_of_lengths;
use crate::model::check::position::Position;
use crate::model::decimal::Grid;
use crate::model::notation::Notation;
use crate::model::tolerance::measurement::{Measurement, worst};

/// The distance less the length, in the scale of the input.
pub fn error(measurement: Measurement, grid: Grid) -> Option<Position> {
    Some(Position::on_grid(measurement.distance()?, measurement.length(), grid))
}

fn signed(error: Position, notation: Notation) -> String {
    let is_positive = !error.is_negative() && error.distance() != 0.into();
    let sign = if is_positive { "+" } else { "" };
    format!("{sign}{}", notation.spell(error))
}

/// "at worst 50% of a tolerance: +0.05 at length 19.05".
pub fn worst_error(figure: &Figure) -> Option<String> {
    let worst = worst(&figure.measurements)?;
    if worst.error()? == 0 {
        return Some("none".to_owned());
    }
    let length = figure.value(worst.length());
    let error = signed(error(worst, figure.grid)?, figure.notation);
    let percent = 100.0 * worst.share_of_tolerance()?;
    let share = if percent < 1.0 { "under 1".to_owned() } else { format!("{percent:.0}") };
    Some(format!("at worst {share}% of a tolerance: {error} at length {length}"))
}

pub fn rounding(grid: Grid) -> String {
    format!(
        "The limits allow no grid finer than {}, so the numbers were rounded to it, each interval inward.",
        grid.step()
    )
}

/// Each length with its pair, their distance and its error.
pub fn table(figure: &Figure, whole: bool) -> String {
    table_of_lengths(headings(figure), &figure.measurements, whole, |&measurement| row(figure, measurement))
}

pub fn headings(figure: &Figure) -> Vec<String> {
    let length = figure.notation.heading("length");
    [&length, "tolerance", "distance", "error", "between"].map(str::to_owned).to_vec()
}

pub fn row(figure: &Figure, measurement: Measurement) -> Vec<String> {
    let grid = figure.grid;
    let distance = measurement.distance().map(|distance| figure.value(distance));
    let between = match measurement.pair() {
        Some((left, right)) => format!("{} and {}", figure.label(left), figure.label(right)),
        None => match nearest_miss(figure, measurement) {
            Some((left, right)) => {
                let ends = format!("{} and {}", figure.label(left), figure.label(right));
                format!("missing; {ends} lie {} apart", figure.value(right - left))
            }
            None => "missing".to_owned(),
        },
    };
    vec![
        figure.value(measurement.length()),
        tolerance(figure, measurement),
        distance.unwrap_or_default(),
        error(measurement, grid).map(|error| signed(error, figure.notation)).unwrap_or_default(),
        between,
    ]
}

/// It is empty for an exact length.
pub fn tolerance(figure: &Figure, measurement: Measurement) -> String {
    let above = measurement.high() - measurement.length();
    let below = measurement.length() - measurement.low();
    if above != below {
        let separator = if figure.notation.has_fractions() { ' ' } else { '/' };
        format!("+{}{separator}-{}", figure.value(above), figure.value(below))
    } else if above > 0 {
        format!("±{}", figure.value(above))
    } else {
        String::new()
    }
}

/// The pair that comes closest to a missing length. Under repeats it may be in use, and is then of no help.
fn nearest_miss(figure: &Figure, measurement: Measurement) -> Option<(u64, u64)> {
    let length = measurement.length();
    let mut pairs = Vec::new();
    for (index, &left) in figure.marks.iter().enumerate() {
        let later = &figure.marks[index + 1..];
        let shorter = later.partition_point(|&right| right - left < length);
        let nearest = &later[shorter.saturating_sub(1)..later.len().min(shorter + 1)];
        pairs.extend(nearest.iter().map(|&right| (left, right)));
    }
    let (left, right) = pairs.into_iter().min_by_key(|&(left, right)| (right - left).abs_diff(length))?;
    (!measurement.interval.contains(right - left)).then_some((left, right))
}
