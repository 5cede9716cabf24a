//! Sets of rulers that remain to be searched, in the problem's own terms.
//!
//! Checkpoints and parts hold a form of these records, which `docs/formats.md` defines for good.

use crate::search::ears::record::EarGraph;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subproblem {
    Marks(Placement),
    Ears(EarGraph),
}

/// The rulers that have these marks, and no further mark that is ruled out or below the floor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    /// Ascending, and at least two.
    pub marks: Vec<i64>,
    /// Ascending.
    pub ruled_out: Vec<i64>,
    pub floor: i64,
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
        Self { marks, ruled_out: Vec::new(), floor: 0 }
    }

    /// Whether a search for so many marks on a circle of this size can take it.
    pub fn fits(&self, size: i64, marks: usize) -> bool {
        (2..=marks).contains(&self.marks.len())
            && are_positions(&self.marks, size)
            && are_positions(&self.ruled_out, size)
            && (0..=size).contains(&self.floor)
    }
}

/// Whether these ascend within a circle of this size.
pub fn are_positions(values: &[i64], size: i64) -> bool {
    values.is_sorted_by(|left, right| left < right) && values.iter().all(|value| (0..size).contains(value))
}
