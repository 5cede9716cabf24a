//! The stem plot of pairs per length, with its holes.

use std::collections::BTreeMap;

use super::canvas::{
    BLUE, CENTRED, Canvas, DIGIT, FAINT, HALF_DIGIT_HEIGHT, INK, LEFT, PALE, RED, RIGHT, RIGHT_ALIGNED, WHITE,
};
use crate::report::figure::Figure;

const HEIGHT: f64 = 96.0;
/// Lengths that nobody asked for are shown while they can be told apart.
const MAX_FULL_AXIS: u64 = 160;
/// Counting may take a pass over the marks for each length. Beyond this many steps, a sample is shown.
const MAX_STEPS: usize = 200_000_000;
/// The most intervals between the labels of each axis.
const MAX_PAIR_INTERVALS: u64 = 4;
const MAX_LENGTH_INTERVALS: u64 = 16;
/// Between two labels of lengths there is room for this many digits.
const SPARE_DIGITS: usize = 5;
const PAIR_LABEL_END: f64 = LEFT - 8.0;
const TICK_LENGTH: f64 = 5.0;
/// From the axis down to the baseline of its labels.
const BELOW_AXIS: f64 = 20.0;

/// What one column of pixels shows, of all the lengths that fall into it.
#[derive(Default)]
struct Column {
    x: f64,
    pairs: usize,
    is_asked: bool,
    is_hole: bool,
}

struct Plot {
    longest: u64,
    /// By their whole pixel.
    columns: BTreeMap<u64, Column>,
    is_sample: bool,
}

pub fn draw(canvas: &mut Canvas, figure: &Figure) {
    let Some(plot) = Plot::of(figure) else { return };
    canvas.heading(&plot.heading(figure));
    let base = canvas.y + HEIGHT;
    let most_pairs = plot.columns.values().map(|column| column.pairs).max().unwrap_or(0).max(1);
    let y = |pairs: usize| base - HEIGHT * pairs as f64 / most_pairs as f64;
    for pairs in ticks(most_pairs as u64, MAX_PAIR_INTERVALS) {
        let level = y(pairs as usize);
        canvas.line((LEFT, level), (RIGHT, level), if pairs == 0 { INK } else { PALE }, 1.0);
        canvas.text((PAIR_LABEL_END, level + HALF_DIGIT_HEIGHT), RIGHT_ALIGNED, pairs);
    }
    plot.draw_lengths(canvas, figure, base);
    plot.draw_stems(canvas, base, &y);
    canvas.y = base + BELOW_AXIS;
}

impl Plot {
    fn of(figure: &Figure) -> Option<Self> {
        let lengths = figure.shown_lengths();
        let &(longest, _) = lengths.last()?;
        let marks = figure.marks.len();
        let stride =
            if marks * marks / 2 <= MAX_STEPS { 1 } else { (marks * lengths.len()).div_ceil(MAX_STEPS) };
        let shown: Vec<_> = lengths.into_iter().step_by(stride).collect();
        let mut plot = Self { longest, columns: BTreeMap::new(), is_sample: stride > 1 };
        for entry in figure.coverage(&shown) {
            plot.add(entry.length, entry.pairs, entry.wanted);
        }
        if longest <= MAX_FULL_AXIS {
            for length in 1..=longest {
                plot.add(length, figure.pairs(length).count(), 0);
            }
        }
        Some(plot)
    }

    fn x(&self, length: u64) -> f64 {
        LEFT + (RIGHT - LEFT) * length as f64 / self.longest as f64
    }

    fn add(&mut self, length: u64, pairs: usize, wanted: usize) {
        let x = self.x(length);
        let column = self.columns.entry(x as u64).or_default();
        column.x = x;
        column.pairs = column.pairs.max(pairs);
        column.is_asked |= wanted > 0;
        column.is_hole |= pairs < wanted;
    }

    fn heading(&self, figure: &Figure) -> String {
        let mut heading = figure.notation.heading("Pairs per length");
        if let Some(pairs) = figure.close_pairs_in_words() {
            heading += &format!(" · {pairs}");
        }
        if self.is_sample {
            heading += " · an even sample";
        }
        if self.columns.values().any(|column| column.is_hole) {
            heading += " · red: missing";
        }
        if self.columns.values().any(|column| !column.is_asked) {
            heading += " · grey: not asked for";
        }
        if self.columns.values().any(|column| !column.is_asked && column.pairs == 0) {
            heading += " · ring: hole";
        }
        heading
    }

    fn draw_lengths(&self, canvas: &mut Canvas, figure: &Figure, base: f64) {
        let label_width = DIGIT * (figure.value(self.longest).len() + SPARE_DIGITS) as f64;
        let intervals = MAX_LENGTH_INTERVALS.min(((RIGHT - LEFT) / label_width) as u64);
        for length in ticks(self.longest, intervals) {
            let x = self.x(length);
            canvas.line((x, base), (x, base + TICK_LENGTH), INK, 1.0);
            canvas.text((x, base + BELOW_AXIS), CENTRED, figure.value(length));
        }
    }

    /// `y` gives the height on the page of a number of pairs.
    fn draw_stems(&self, canvas: &mut Canvas, base: f64, y: &dyn Fn(usize) -> f64) {
        let is_roomy = self.columns.len() <= MAX_FULL_AXIS as usize;
        let stem_width = if is_roomy { 1.5 } else { 0.8 };
        let head_radius = 2.2;
        for column in self.columns.values() {
            let colour = if column.is_asked { BLUE } else { FAINT };
            let top = (column.x, y(column.pairs));
            canvas.line((column.x, base), top, colour, stem_width);
            if is_roomy {
                canvas.dot(top, head_radius, if column.pairs == 0 { WHITE } else { colour }, colour);
            }
        }
        let cross_arm = if is_roomy { 4.0 } else { 2.5 };
        let cross_width = stem_width + 0.4;
        for column in self.columns.values().filter(|column| column.is_hole) {
            let left = column.x - cross_arm;
            let right = column.x + cross_arm;
            canvas.line((left, base - cross_arm), (right, base + cross_arm), RED, cross_width);
            canvas.line((left, base + cross_arm), (right, base - cross_arm), RED, cross_width);
        }
    }
}

/// Round values from 0 to `last`, with at most `most` intervals between them.
fn ticks(last: u64, most: u64) -> impl Iterator<Item = u64> {
    let spacing = round_spacing(last, most);
    (0..=last / spacing).map(move |index| index * spacing)
}

fn round_spacing(last: u64, most: u64) -> u64 {
    for power in 0..u64::MAX.ilog10() {
        for digit in [1, 2, 5] {
            let spacing = digit * 10u64.pow(power);
            if last / spacing <= most {
                return spacing;
            }
        }
    }
    last
}
