//! Sets of rulers that remain to be searched, in the problem's own terms.
//!
//! Checkpoints and parts hold a form of these records, which `docs/formats.md` defines for good.

use crate::search::ears::record::EarGraph;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subproblem {
    Marks(Placement),
    Ears(EarGraph),
}

/// How a record treats mirror images.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    /// The record stands for the rulers that it describes and no others.
    None,
    /// It also stands for their mirror images, which no other record describes.
    Mirror,
}

/// The rulers that have these marks, and no further mark in the ruled-out ranges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    pub symmetry: Symmetry,
    /// Ascending.
    pub marks: Vec<i64>,
    /// Ascending, disjoint and not adjacent; both ends are included.
    pub ruled_out: Vec<(i64, i64)>,
}

impl Subproblem {
    /// The decisions made so far. More decisions leave a smaller search, on the whole.
    pub fn depth(&self) -> usize {
        match self {
            Self::Marks(placement) => placement.marks.len(),
            Self::Ears(graph) => graph.depth(),
        }
    }
}

impl Placement {
    pub fn new(marks: Vec<i64>) -> Self {
        Self { symmetry: Symmetry::None, marks, ruled_out: Vec::new() }
    }

    /// This placement with more marks and more positions ruled out.
    pub fn narrowed(&self, marks: &[i64], ruled_out: &[i64]) -> Self {
        let mut all_marks = Vec::with_capacity(self.marks.len() + marks.len());
        all_marks.extend(self.marks.iter().chain(marks));
        all_marks.sort_unstable();
        all_marks.dedup();
        let mut ranges = Vec::with_capacity(self.ruled_out.len() + ruled_out.len());
        ranges.extend(&self.ruled_out);
        ranges.extend(ruled_out.iter().map(|&at| (at, at)));
        join_ranges(&mut ranges);
        Self { symmetry: self.symmetry, marks: all_marks, ruled_out: ranges }
    }

    /// If the placement is its own mirror image: the sum of any position and its reflection.
    pub fn mirror_axis(&self) -> Option<i64> {
        let axis = self.marks[0] + self.marks[self.marks.len() - 1];
        let marks_match =
            self.marks.iter().zip(self.marks.iter().rev()).all(|(left, right)| left + right == axis);
        let ranges = &self.ruled_out;
        let ranges_match =
            ranges.iter().zip(ranges.iter().rev()).all(|(&(first, _), &(_, last))| first + last == axis);
        (marks_match && ranges_match).then_some(axis)
    }
}

/// Sorts the ranges, and joins those that overlap or are adjacent.
fn join_ranges(ranges: &mut Vec<(i64, i64)>) {
    ranges.sort_unstable();
    ranges.dedup_by(|&mut (next_first, next_last), (_, last)| {
        let joins = next_first <= *last + 1;
        if joins {
            *last = next_last.max(*last);
        }
        joins
    });
}

/// The first position from `at` on that lies in none of the ascending, non-adjacent `ranges`.
pub fn skip_ranges(ranges: &[(i64, i64)], at: i64) -> i64 {
    match ranges.get(ranges.partition_point(|&(_, last)| last < at)) {
        Some(&(first, last)) if first <= at => last + 1,
        _ => at,
    }
}
