//! Which two holes give which size, and for which parts.

use rustc_hash::{FxHashMap, FxHashSet};

use super::scale::Scale;
use super::{holes, pages, table};
use crate::model::tolerance::measurement::Measurement;
use crate::report::figure::Figure;
use crate::report::fit;
use crate::report::part::Part;
use crate::report::svg::canvas::Canvas;
use crate::report::witnesses::{self, Witness};

const MAX_ROWS: usize = 500;
/// A longer name is cut short, and once the names in a row have this many characters the rest are counted.
const MAX_CHARACTERS: usize = 120;

pub fn draw(canvas: &mut Canvas, figure: &Figure, scale: Scale, parts: &[Part]) {
    let witnesses = witnesses::of(&with_first_rows(figure));
    if witnesses.is_empty() {
        return;
    }
    let names = names_by_length(figure, parts);
    let has_names = witnesses.iter().any(|witness| names.contains_key(&witness.length));
    let mut headings = vec![scale.heading("size"), "holes".to_owned()];
    if !figure.measurements.is_empty() {
        headings.extend(["distance".to_owned(), "tolerance".to_owned()]);
    }
    if has_names {
        headings.push("parts".to_owned());
    }
    let mut rows = Vec::new();
    for (index, witness) in witnesses.iter().enumerate() {
        let mut row = vec![figure.value(witness.length), pair(figure, witness)];
        if let Some(&measurement) = figure.measurements.get(index) {
            row.push(measurement.distance().map(|distance| figure.value(distance)).unwrap_or_default());
            row.push(fit::tolerance(figure, measurement));
        }
        if has_names {
            row.push(names.get(&witness.length).map(|names| listed(names)).unwrap_or_default());
        }
        rows.push(row);
    }

    pages::heading(canvas, "Which two holes give which size");
    if figure.modulus.is_some() {
        pages::note(
            canvas,
            "A size is measured along the circle, clockwise from the first hole to the second.",
        );
    }
    let differ =
        |pair: &[Measurement]| pair[0].length() == pair[1].length() && pair[0].interval != pair[1].interval;
    if has_names && figure.measurements.windows(2).any(differ) {
        pages::note(canvas, "Parts are listed by size alone. Take the row that has the part's tolerance.");
    }
    table::draw(canvas, &headings, &rows);
    let all = row_count(figure);
    if all > rows.len() as u64 {
        let reason = format!("These are the first {} of {all} sizes.", rows.len());
        pages::note(canvas, &format!("{reason} The result's list of pairs has them all."));
    }
}

/// A cover shows the sizes up to half its circle, since the others repeat them.
fn row_count(figure: &Figure) -> u64 {
    match figure.modulus {
        Some(modulus) if figure.lengths.is_empty() => modulus / 2,
        _ => {
            let copies: u64 = figure.lengths.iter().map(|&(_, copies)| u64::from(copies)).sum();
            copies + figure.measurements.len() as u64
        }
    }
}

/// The figure with only the sizes that are shown, since a cover may have billions.
fn with_first_rows(figure: &Figure) -> Figure {
    let mut short = figure.clone();
    short.measurements.truncate(MAX_ROWS);
    let mut room = (MAX_ROWS - short.measurements.len()) as u32;
    for (_, copies) in &mut short.lengths {
        *copies = room.min(*copies);
        room -= *copies;
    }
    short.lengths.truncate(MAX_ROWS);
    if figure.modulus.is_some() && figure.lengths.is_empty() {
        short.lengths = (1..=row_count(figure)).take(MAX_ROWS).map(|length| (length, 1)).collect();
    }
    short
}

fn pair(figure: &Figure, witness: &Witness) -> String {
    match witness.pair {
        Some((from, to)) => format!("{} to {}", holes::letters(figure, from), holes::letters(figure, to)),
        None => "missing".to_owned(),
    }
}

/// Each name once, in the user's order.
fn names_by_length<'a>(figure: &Figure, parts: &'a [Part]) -> FxHashMap<u64, Vec<&'a str>> {
    let grid = figure.grid;
    let nominal: FxHashSet<u64> =
        figure.measurements.iter().map(|measurement| measurement.length()).collect();
    let mut seen = FxHashSet::default();
    let mut names: FxHashMap<u64, Vec<&str>> = FxHashMap::default();
    for part in parts {
        let length = if grid.holds(part.length) {
            Some(grid.floor(part.length))
        } else {
            // It was rounded to the nearest step, or to the other one if only that lay within its tolerance.
            let steps = [grid.nearest(part.length), grid.floor(part.length), grid.ceil(part.length)];
            steps.into_iter().find(|length| nominal.contains(length))
        };
        let name = part.name.trim();
        if let Some(length) = length
            && !name.is_empty()
            && seen.insert((length, name))
        {
            names.entry(length).or_default().push(name);
        }
    }
    names
}

fn listed(names: &[&str]) -> String {
    let mut text = String::new();
    for (index, name) in names.iter().enumerate() {
        if text.chars().count() >= MAX_CHARACTERS {
            return format!("{text} and {} more", names.len() - index);
        }
        if index > 0 {
            text += "; ";
        }
        text.extend(name.chars().take(MAX_CHARACTERS));
        if name.chars().nth(MAX_CHARACTERS).is_some() {
            text.push('…');
        }
    }
    text
}
