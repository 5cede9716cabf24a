//! A ruler as runs of equal gaps, with a run in the middle that may be repeated at will.

use super::sorted_set;

/// A gap, and how often it is repeated.
pub type Run = (i64, i64);

/// Stands for the count of the middle run.
pub const ANY: i64 = i64::MAX;

#[derive(Clone, Debug)]
pub struct Pattern {
    runs: Vec<Run>,
    /// The gap of the middle run.
    pub stride: i64,
    /// With an empty middle run.
    pub least_marks: i64,
    /// With an empty middle run.
    pub least_length: i64,
}

impl Pattern {
    /// `None` if a gap or a count is out of range, as formulas have them for small parameters.
    pub fn new(runs: Vec<Run>) -> Option<Self> {
        if runs.iter().any(|&(gap, count)| gap < 1 || count < 0) {
            return None;
        }
        let mut stride = None;
        let mut least_marks = 1;
        let mut least_length = 0;
        for &(gap, count) in &runs {
            if count == ANY {
                stride = Some(gap);
            } else {
                least_marks += count;
                least_length += gap * count;
            }
        }
        Some(Self { runs, stride: stride?, least_marks, least_length })
    }

    /// The length with so many marks, if they are enough.
    pub fn length_with(&self, marks: usize) -> Option<i64> {
        let strides = marks as i64 - self.least_marks;
        (strides >= 0).then(|| self.least_length + strides * self.stride)
    }

    pub fn marks(&self, strides: i64) -> Vec<i64> {
        lay(self.runs.iter().map(|&(gap, count)| (gap, if count == ANY { strides } else { count })))
    }

    /// The pattern laid over its mirror image, so that they share the middle run. That measures nearly
    /// every length twice, and with N marks reaches N²/7 where the pattern reaches N²/3.
    pub fn doubled(&self) -> Option<Self> {
        let middle = self.runs.iter().position(|&(_, count)| count == ANY)?;
        // The marks of both ends, by their distance from the middle run.
        let left = lay(self.runs[..middle].iter().rev().copied());
        let right = lay(self.runs[middle + 1..].iter().copied());
        let outwards = sorted_set(left.into_iter().chain(right));
        let end = outwards.windows(2).map(|pair| (pair[1] - pair[0], 1));
        Self::new(end.clone().rev().chain([self.runs[middle]]).chain(end).collect())
    }

    /// The gaps of 1 that the ruler starts with.
    pub fn leading_ones(&self) -> i64 {
        ones(self.runs.iter())
    }

    /// Mirrored, if that makes it start with more gaps of 1.
    pub fn with_ones_first(self) -> Self {
        if ones(self.runs.iter().rev()) > self.leading_ones() { self.mirrored() } else { self }
    }

    pub fn mirrored(mut self) -> Self {
        self.runs.reverse();
        self
    }
}

/// The values of a formula's parameter that are worth trying, descending, where `best` would be its best
/// real value. Straying by d costs about 3d²/`best` marks.
pub fn near(best: i64) -> impl Iterator<Item = i64> + Clone {
    let stray = 2 + best.isqrt();
    ((best - stray).max(0)..=best + stray).rev()
}

/// The marks from 0 that have these gaps.
fn lay(runs: impl Iterator<Item = Run>) -> Vec<i64> {
    let mut marks = vec![0];
    for (gap, count) in runs {
        let start = marks[marks.len() - 1];
        marks.extend((1..=count).map(|index| start + index * gap));
    }
    marks
}

/// The gaps of 1 before the first other gap or the middle run.
fn ones<'a>(runs: impl Iterator<Item = &'a Run>) -> i64 {
    let mut ones = 0;
    for &(gap, count) in runs {
        if count == ANY || (gap != 1 && count > 0) {
            break;
        }
        ones += count;
    }
    ones
}
