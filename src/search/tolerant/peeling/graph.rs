//! A set of rulers that remains to be searched.

use super::family::family;
use super::marks::{Marks, each};
use crate::search::tolerant::instance::Instance;

/// The rulers whose graphs peel down to this one. `docs/engines/peeling.md` defines the graph of a ruler, and
/// the order of peeling.
///
/// Marks are numbered in the reverse of that order. The last mark may still lack intervals for its last edges,
/// and any open ones may then go there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    /// For each mark, the earlier marks to which it has an edge, with a bit for each.
    pub neighbours: Vec<u16>,
    /// Mark by mark, and for each mark from its latest neighbour to its earliest.
    pub edges: Vec<Edge>,
}

/// What a pair of marks measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    /// An index into the intervals of the instance.
    pub interval: usize,
    /// Whether the later mark lies on the right of the earlier.
    pub is_rightward: bool,
}

/// The marks of an edge.
pub struct Ends {
    pub earlier: usize,
    pub later: usize,
}

/// The marks of each edge in turn.
pub fn ends(neighbours: &[Marks]) -> impl Iterator<Item = Ends> {
    let by_mark = neighbours.iter().enumerate();
    by_mark.flat_map(|(later, &marks)| each(marks).map(move |earlier| Ends { earlier, later }))
}

impl Graph {
    /// All rulers.
    pub fn root() -> Self {
        Self { neighbours: vec![0], edges: Vec::new() }
    }

    /// The decisions made so far.
    pub fn depth(&self) -> usize {
        self.neighbours.len().saturating_sub(1) + self.edges.len()
    }

    /// Whether it is well formed for a search to which peeling applies.
    pub fn fits(&self, instance: &Instance, marks: usize) -> bool {
        let Some((_, before_last)) = self.neighbours.split_last() else { return false };
        if self.neighbours.len() > marks || ends(&self.neighbours).any(|ends| ends.earlier >= ends.later) {
            return false;
        }
        let mut open = family(&instance.tolerances);
        let least_edges = ends(before_last).count();
        let most_edges = ends(&self.neighbours).count();
        if most_edges > open.len() || !(least_edges..=most_edges).contains(&self.edges.len()) {
            return false;
        }
        for edge in &self.edges {
            let Ok(at) = open.binary_search(&edge.interval) else { return false };
            open.remove(at);
        }
        true
    }
}
