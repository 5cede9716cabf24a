//! Matches the distances of a layout to the targets, for the highest score.

use super::layout::{Layout, Pair};
use super::targets::Target;
use crate::model::cast::{floor_usize, to_u8};

/// Distances are sorted into buckets, and then by insertion unless a bucket holds more than this.
const MAX_INSERTED: usize = 32;
/// Bounds the table, however closely the distances crowd.
const MAX_CELLS: usize = 400_000;

const STEPS_PER_DISTANCE: usize = 3;
const STEPS_PER_TARGET: usize = 3;
const CELLS_PER_STEP: usize = 3;

#[derive(Clone, Copy, Default)]
struct Distance {
    value: f64,
    pair: Pair,
}

/// The cells of one target. The first is for the distances before `first`, and each further one takes another.
#[derive(Clone, Copy)]
struct Row {
    first: usize,
    end: usize,
    offset: usize,
}

impl Row {
    /// The cell for so many distances, which must be at least `first`.
    fn cell(self, distances: usize) -> usize {
        self.offset + distances.min(self.end) - self.first
    }
}

/// Holds only buffers.
#[derive(Default)]
pub struct Matcher {
    unsorted: Vec<(usize, Distance)>,
    sorted: Vec<Distance>,
    bucket_starts: Vec<usize>,
    rows: Vec<Row>,
    /// The best score of the targets up to a row's, with the shortest so many distances.
    cells: Vec<f32>,
    latest_row: Vec<f32>,
}

impl Matcher {
    /// Gives each target its nearest distance. Returns the steps.
    pub fn share_pairs(&mut self, layout: &mut Layout, targets: &[Target], weights: &[f32]) -> usize {
        self.start(layout, targets);
        let mut nearest = 0;
        for (index, target) in targets.iter().enumerate() {
            while nearest + 1 < self.sorted.len()
                && self.sorted[nearest].value + self.sorted[nearest + 1].value <= 2.0 * target.centre
            {
                nearest += 1;
            }
            if let Some(distance) = self.sorted.get(nearest)
                && target.score(distance.value) > 0.0
            {
                layout.pairs[index] = Some(distance.pair);
                layout.score += weights[index] * target.score(distance.value);
            }
        }
        STEPS_PER_DISTANCE * self.sorted.len() + targets.len()
    }

    /// Gives each target a distance of its own, such that both ascend together. Returns the steps.
    pub fn own_pairs(&mut self, layout: &mut Layout, targets: &[Target], weights: &[f32]) -> usize {
        self.start(layout, targets);
        let cells = self.fill_table(targets, weights);
        layout.score = self.cells[cells - 1];
        let mut distances = self.sorted.len();
        for (index, &row) in self.rows.iter().enumerate().rev() {
            distances = distances.min(row.end);
            while distances > row.first
                && self.cells[row.cell(distances)] == self.cells[row.cell(distances) - 1]
            {
                distances -= 1;
            }
            let without = if index == 0 { 0.0 } else { self.cells[self.rows[index - 1].cell(distances)] };
            if distances > row.first && self.cells[row.cell(distances)] > without {
                distances -= 1;
                layout.pairs[index] = Some(self.sorted[distances].pair);
            }
        }
        STEPS_PER_DISTANCE * self.sorted.len() + STEPS_PER_TARGET * targets.len() + cells / CELLS_PER_STEP
    }

    /// Returns the number of cells.
    fn fill_table(&mut self, targets: &[Target], weights: &[f32]) -> usize {
        let count = self.sorted.len();
        let widest = MAX_CELLS / targets.len();
        self.rows.clear();
        self.latest_row.clear();
        self.latest_row.resize(count + 1, 0.0);
        let mut row = Row { first: 0, end: 0, offset: 0 };
        for (target, &weight) in targets.iter().zip(weights) {
            while row.first < count && self.sorted[row.first].value < target.floor {
                row.first += 1;
            }
            while row.end < count.min(row.first + widest) && self.sorted[row.end].value < target.ceiling {
                self.latest_row[row.end + 1] = self.latest_row[row.end];
                row.end += 1;
            }
            let next_offset = row.cell(row.end) + 1;
            if self.cells.len() < next_offset {
                self.cells.resize(2 * next_offset, 0.0);
            }
            let mut diagonal = self.latest_row[row.first];
            let mut best = diagonal;
            self.cells[row.offset] = best;
            let above = &mut self.latest_row[row.first + 1..row.end + 1];
            let cells = &mut self.cells[row.offset + 1..next_offset];
            for ((distance, above), cell) in self.sorted[row.first..row.end].iter().zip(above).zip(cells) {
                best = greater(best, greater(*above, diagonal + weight * target.score(distance.value)));
                diagonal = *above;
                *above = best;
                *cell = best;
            }
            self.rows.push(row);
            row.offset = next_offset;
        }
        row.offset
    }

    /// Opens all targets, and sorts the distances.
    fn start(&mut self, layout: &mut Layout, targets: &[Target]) {
        layout.pairs.clear();
        layout.pairs.resize(targets.len(), None);
        layout.score = 0.0;
        let positions = &layout.positions;
        let buckets = positions.len() * positions.len();
        let scale = buckets as f64 / (layout.length() + 1.0);
        self.bucket_starts.clear();
        self.bucket_starts.resize(buckets + 2, 0);
        self.unsorted.clear();
        for right in 1..positions.len() {
            self.unsorted.extend((0..right).map(|left| {
                let value = positions[right] - positions[left];
                let bucket = floor_usize(value * scale);
                self.bucket_starts[bucket + 1] += 1;
                (bucket, Distance { value, pair: Pair { left: to_u8(left), right: to_u8(right) } })
            }));
        }
        let mut total = 0;
        let mut is_crowded = false;
        for start in &mut self.bucket_starts {
            is_crowded |= *start > MAX_INSERTED;
            total += *start;
            *start = total;
        }
        self.sorted.resize(total, Distance::default());
        for &(bucket, distance) in &self.unsorted {
            self.sorted[self.bucket_starts[bucket]] = distance;
            self.bucket_starts[bucket] += 1;
        }
        if is_crowded {
            self.sorted.sort_by(|a, b| a.value.total_cmp(&b.value));
        } else {
            sort_by_insertion(&mut self.sorted);
        }
    }
}

fn sort_by_insertion(distances: &mut [Distance]) {
    for next in 1..distances.len() {
        let mut index = next;
        while index > 0 && distances[index].value < distances[index - 1].value {
            distances.swap(index, index - 1);
            index -= 1;
        }
    }
}

/// Quicker than `max`, which looks out for NaN.
#[inline(always)]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
