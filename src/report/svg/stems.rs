//! The stem plot of pairs per length, with its holes.

use std::collections::BTreeMap;

use super::canvas::{BLUE, CENTRED, Canvas, DIGIT, FAINT, INK, LEFT, PALE, RED, RIGHT, RIGHT_ALIGNED};
use crate::report::figure::Figure;

const HEIGHT: f64 = 96.0;
/// Lengths that nobody asked for are shown while they can be told apart.
const MAX_FULL_AXIS: u64 = 160;
/// Counting may take a pass over the marks for each length. Beyond this many steps, a sample is shown.
const MAX_STEPS: usize = 200_000_000;

/// What one column of pixels shows, of all the lengths that fall into it.
#[derive(Default)]
struct Column {
    x: f64,
    pairs: usize,
    is_asked: bool,
    is_hole: bool,
}

pub fn draw(canvas: &mut Canvas, figure: &Figure) {
    let lengths = figure.shown_lengths();
    let Some(&(longest, _)) = lengths.last() else { return };
    let x = |length: u64| LEFT + (RIGHT - LEFT) * length as f64 / longest as f64;
    let mut columns = BTreeMap::<u64, Column>::new();
    let mut add = |length: u64, pairs: usize, wanted: usize| {
        let column = columns.entry(x(length) as u64).or_default();
        (column.x, column.pairs) = (x(length), column.pairs.max(pairs));
        column.is_asked |= wanted > 0;
        column.is_hole |= pairs < wanted;
    };
    let marks = figure.marks.len();
    let stride = if marks * marks / 2 <= MAX_STEPS { 1 } else { (marks * lengths.len()).div_ceil(MAX_STEPS) };
    let shown = Vec::from_iter(lengths.into_iter().step_by(stride));
    figure.coverage(&shown).iter().for_each(|entry| add(entry.length, entry.pairs, entry.wanted));
    if longest <= MAX_FULL_AXIS {
        (1..=longest).for_each(|length| add(length, figure.pairs(length).count(), 0));
    }

    let mut heading = "Pairs per length".to_owned();
    heading.extend(figure.close_pairs_in_words().map(|pairs| format!(" · {pairs}")));
    for (applies, note) in [
        (stride > 1, "an even sample"),
        (columns.values().any(|column| column.is_hole), "red: missing"),
        (columns.values().any(|column| !column.is_asked), "grey: not asked for"),
        (columns.values().any(|column| !column.is_asked && column.pairs == 0), "ring: hole"),
    ] {
        heading.extend(applies.then(|| format!(" · {note}")));
    }
    canvas.heading(&heading);
    let (base, most) =
        (canvas.y + HEIGHT, columns.values().map(|column| column.pairs).max().unwrap_or(0).max(1));
    let y = |pairs: usize| base - HEIGHT * pairs as f64 / most as f64;
    for pairs in ticks(most as u64, 4).map(|pairs| pairs as usize) {
        canvas.line((LEFT, y(pairs)), (RIGHT, y(pairs)), if pairs == 0 { INK } else { PALE }, 1.0);
        canvas.text((LEFT - 8.0, y(pairs) + 4.0), RIGHT_ALIGNED, pairs);
    }
    let label_width = DIGIT * (figure.grid.value(longest).to_string().len() + 5) as f64;
    for length in ticks(longest, ((RIGHT - LEFT) / label_width).min(16.0) as u64) {
        canvas.line((x(length), base), (x(length), base + 5.0), INK, 1.0);
        canvas.text((x(length), base + 20.0), CENTRED, figure.grid.value(length));
    }
    let is_roomy = columns.len() <= MAX_FULL_AXIS as usize;
    let (width, radius) = if is_roomy { (1.5, 2.2) } else { (0.8, 0.0) };
    for column in columns.values() {
        let (colour, top) = (if column.is_asked { BLUE } else { FAINT }, (column.x, y(column.pairs)));
        canvas.line((column.x, base), top, colour, width);
        if is_roomy {
            canvas.dot(top, radius, if column.pairs == 0 { "#fff" } else { colour }, colour);
        }
    }
    for &Column { x, .. } in columns.values().filter(|column| column.is_hole) {
        let size = if is_roomy { 4.0 } else { 2.5 };
        canvas.line((x - size, base - size), (x + size, base + size), RED, width + 0.4);
        canvas.line((x - size, base + size), (x + size, base - size), RED, width + 0.4);
    }
    canvas.y = base + 20.0;
}

/// Round values from 0 to `last`, in at most `most` steps.
fn ticks(last: u64, most: u64) -> impl Iterator<Item = u64> {
    let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let step = steps.find(|step| last / step <= most).unwrap_or(last);
    (0..=last / step).map(move |index| index * step)
}
