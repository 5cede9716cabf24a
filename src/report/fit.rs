//! How well a ruler fits lengths with tolerances, in words.

use super::figure::Figure;
use super::words::table_of_lengths;
use crate::model::check::position::Position;
use crate::model::decimal::Grid;
use crate::model::tolerance::measurement::{Measurement, worst};

/// The distance less the length, in the scale of the input.
pub fn error(measurement: Measurement, grid: Grid) -> Option<Position> {
    Some(Position::on_grid(measurement.distance()?, measurement.length(), grid))
}

fn signed(error: Position) -> String {
    let is_positive = !error.is_negative() && error.distance() != 0.into();
    if is_positive { format!("+{error}") } else { error.to_string() }
}

/// "at worst 50% of a tolerance: +0.05 at length 19.05".
pub fn worst_error(measurements: &[Measurement], grid: Grid) -> Option<String> {
    let worst = worst(measurements)?;
    if worst.error()? == 0 {
        return Some("none".to_owned());
    }
    let length = grid.value(worst.length());
    let percent = 100.0 * worst.share_of_tolerance()?;
    let share = if percent < 1.0 { "under 1".to_owned() } else { format!("{percent:.0}") };
    Some(format!("at worst {share}% of a tolerance: {} at length {length}", signed(error(worst, grid)?)))
}

pub fn rounding(grid: Grid) -> String {
    format!(
        "The limits allow no grid finer than {}, so the numbers were rounded to it, each interval inward.",
        grid.step()
    )
}

/// Each length with its pair, their distance and its error.
pub fn table(figure: &Figure) -> String {
    let headings = ["length", "tolerance", "distance", "error", "between"];
    table_of_lengths(&headings, &figure.measurements, |&measurement| row(figure, measurement))
}

fn row(figure: &Figure, measurement: Measurement) -> Vec<String> {
    let grid = figure.grid;
    let length = measurement.interval.length(grid);
    let tolerance = length.tolerance().map(|tolerance| tolerance.to_string());
    let distance = measurement.distance().map(|distance| grid.value(distance).to_string());
    let between = match measurement.pair() {
        Some((left, right)) => format!("{} and {}", figure.position(left), figure.position(right)),
        None => match nearest_miss(figure, measurement) {
            Some((left, right)) => {
                let ends = format!("{} and {}", figure.position(left), figure.position(right));
                format!("missing; {ends} lie {} apart", grid.value(right - left))
            }
            None => "missing".to_owned(),
        },
    };
    vec![
        length.value().to_string(),
        tolerance.unwrap_or_default(),
        distance.unwrap_or_default(),
        error(measurement, grid).map(signed).unwrap_or_default(),
        between,
    ]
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
