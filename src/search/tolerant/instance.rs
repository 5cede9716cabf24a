//! A problem with tolerances, as its engines and heuristics take it.

use crate::model::tolerance::interval::Tolerances;
use crate::model::tolerance::matching::any_pairs;

/// The most marks in an exact search.
pub const MAX_EXACT_MARKS: usize = 64;

/// A ruler has whole positions, of which the first is 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instance {
    pub tolerances: Tolerances,
    /// The greatest length of a ruler, if it has one.
    pub max_length: Option<i64>,
    /// Any two marks lie at least this far apart. It is at least 1.
    pub min_gap: i64,
    /// Positions that must be marks. They ascend, and 0 is not among them.
    pub keep: Vec<i64>,
}

impl Instance {
    /// A gap wider than this lies within no pair that measures anything, and beyond the last kept mark it
    /// can shrink to this.
    pub fn widest_useful_gap(&self) -> i64 {
        (self.tolerances.highest() as i64).max(self.min_gap)
    }

    /// If there is a ruler with so many marks, then there is one of at most this length.
    pub fn limit(&self, marks: usize) -> i64 {
        let last_kept = self.keep.last().copied().unwrap_or(0);
        let enough = last_kept + marks.saturating_sub(1) as i64 * self.widest_useful_gap();
        self.max_length.map_or(enough, |limit| limit.min(enough))
    }

    /// Marks that ascend from 0, with a pair for each interval, if they have that.
    pub fn witnessed(&self, marks: &[i64]) -> Option<Witnessed> {
        let positions: Vec<u64> = marks.iter().map(|&mark| mark as u64).collect();
        Witnessed::new(&positions, &any_pairs(&positions, &self.tolerances).ok()?)
    }
}

/// A ruler, with the pair that measures each interval.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Witnessed {
    /// Ascending from 0.
    pub marks: Vec<i64>,
    /// For each interval in turn, the indices of its left mark and its right one.
    pub pairs: Vec<(usize, usize)>,
}

impl Witnessed {
    /// From the positions of the marks and of each pair, unless some interval has none.
    pub fn new(marks: &[u64], pairs: &[Option<(u64, u64)>]) -> Option<Self> {
        let index_of = |position: u64| marks.partition_point(|&mark| mark < position);
        let mut indices = Vec::with_capacity(pairs.len());
        for &pair in pairs {
            let (left, right) = pair?;
            indices.push((index_of(left), index_of(right)));
        }
        Some(Self { marks: marks.iter().map(|&mark| mark as i64).collect(), pairs: indices })
    }

    pub fn positions(&self) -> Vec<u64> {
        self.marks.iter().map(|&mark| mark as u64).collect()
    }

    pub fn pairs_by_position(&self) -> Vec<Option<(u64, u64)>> {
        self.pairs
            .iter()
            .map(|&(left, right)| Some((self.marks[left] as u64, self.marks[right] as u64)))
            .collect()
    }
}
