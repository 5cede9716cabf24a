//! The stem plot of pairs per length, with its holes.

use std::collections::BTreeMap;

use super::axis::{Axis, round_spacing};
use super::canvas::{
    BLUE, CENTRED, Canvas, FAINT, HALF_DIGIT_HEIGHT, INK, LEFT, MARGIN, PALE, RED, RIGHT_ALIGNED, WHITE,
};
use crate::model::cast::to_usize;
use crate::report::figure::Figure;

const HEIGHT: f64 = 96.0;
/// Lengths that nobody asked for are shown while they can be told apart.
const MAX_FULL_AXIS: u64 = 160;
/// Counting may take a pass over the marks for each length. Beyond this many steps, a sample is shown.
const MAX_STEPS: u64 = 200_000_000;
/// The most intervals between the labels of pairs.
const MAX_PAIR_INTERVALS: u64 = 4;
const PAIR_LABEL_END: f64 = LEFT - 8.0;
const ABOVE_PLAIN_PLOT: f64 = 28.0;

/// What one column of pixels shows, of all the lengths that fall into it.
#[derive(Default)]
struct Column {
    x: f64,
    pairs: usize,
    is_asked: bool,
    is_hole: bool,
}

struct Plot {
    axis: Axis,
    /// By their whole pixel.
    columns: BTreeMap<u64, Column>,
    is_sample: bool,
}

pub fn draw(canvas: &mut Canvas, figure: &Figure) {
    let Some(plot) = Plot::of(figure, canvas) else { return };
    canvas.heading(&plot.heading(figure));
    plot.draw(canvas, figure);
}

/// With titles on its axes in place of a heading. `noun` is the word for a length.
pub fn draw_plain(canvas: &mut Canvas, figure: &Figure, noun: &str) {
    let Some(plot) = Plot::of(figure, canvas) else { return };
    canvas.y += ABOVE_PLAIN_PLOT;
    canvas.turned_text((MARGIN, canvas.y + HEIGHT / 2.0), -90.0, CENTRED, "Pairs");
    plot.draw(canvas, figure);
    plot.axis.draw_title(canvas, &(figure.notation.heading(noun) + &plot.legend()));
}

impl Plot {
    fn of(figure: &Figure, canvas: &Canvas) -> Option<Self> {
        let lengths = figure.shown_lengths();
        let &(longest, _) = lengths.last()?;
        let marks = figure.marks.len() as u64;
        let steps = marks * lengths.len() as u64;
        let stride = if marks * marks / 2 <= MAX_STEPS { 1 } else { to_usize(steps.div_ceil(MAX_STEPS)) };
        let shown: Vec<_> = lengths.into_iter().step_by(stride).collect();
        let mut plot =
            Self { axis: Axis::over(0..=longest, canvas), columns: BTreeMap::new(), is_sample: stride > 1 };
        for entry in figure.coverage(&shown) {
            plot.add(entry.length, entry.pairs, entry.wanted);
        }
        if longest <= MAX_FULL_AXIS {
            let first_lag = figure.lag.unwrap_or(1);
            for length in (1..=longest / first_lag).map(|lag| lag * first_lag) {
                plot.add(length, figure.pairs(length).count(), 0);
            }
        }
        Some(plot)
    }

    fn add(&mut self, length: u64, pairs: usize, wanted: usize) {
        let x = self.axis.x(length);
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
        heading + &self.legend()
    }

    fn legend(&self) -> String {
        let mut legend = String::new();
        if self.is_sample {
            legend += " · an even sample";
        }
        if self.columns.values().any(|column| column.is_hole) {
            legend += " · red: missing";
        }
        if self.columns.values().any(|column| !column.is_asked) {
            legend += " · grey: not asked for";
        }
        if self.columns.values().any(|column| !column.is_asked && column.pairs == 0) {
            legend += " · ring: hole";
        }
        legend
    }

    fn draw(&self, canvas: &mut Canvas, figure: &Figure) {
        let base = canvas.y + HEIGHT;
        let most_pairs = self.columns.values().map(|column| column.pairs).max().unwrap_or(0).max(1);
        let y = |pairs: usize| base - HEIGHT * pairs as f64 / most_pairs as f64;
        let spacing = round_spacing(most_pairs as u64, MAX_PAIR_INTERVALS);
        for pairs in (0..=most_pairs).step_by(spacing as usize) {
            let level = y(pairs);
            canvas.line((LEFT, level), (self.axis.right, level), if pairs == 0 { INK } else { PALE }, 1.0);
            canvas.text((PAIR_LABEL_END, level + HALF_DIGIT_HEIGHT), RIGHT_ALIGNED, pairs);
        }
        canvas.y = base;
        self.axis.draw_ticks(canvas, 0, &|length| figure.value(length));
        self.draw_stems(canvas, base, &y);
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
