//! The graph that the search has reached, and the rules that depend on its intervals.

use super::catalogue::Attachment;
use super::graph::{Edge, Graph, ends};
use super::marks::{MAX_MARKS, Marks, each};
use super::offsets::{is_rightward, member_of};
use super::rules::Rule;

/// As [`Graph`], with an offset for each edge.
#[derive(Default)]
pub struct Path {
    pub neighbours: Vec<Marks>,
    pub offsets: Vec<usize>,
}

impl Path {
    pub fn graph(&self, members: &[usize]) -> Graph {
        let edge =
            |&offset| Edge { interval: members[member_of(offset)], is_rightward: is_rightward(offset) };
        Graph { neighbours: self.neighbours.clone(), edges: self.offsets.iter().map(edge).collect() }
    }

    /// Why the last mark, which has all its edges, does not belong here.
    #[inline(always)]
    pub fn broken_rule(&self, last: Attachment) -> Option<Rule> {
        if last.is_reversible && !self.ends_rightward(last) {
            return Some(Rule::Side);
        }
        (last.rivals != 0 && !self.beats(last.rivals)).then_some(Rule::Rival)
    }

    fn ends_rightward(&self, last: Attachment) -> bool {
        let own = self.offsets.iter().rev().take(last.neighbours.count_ones() as usize);
        own.max().is_some_and(|&greatest| is_rightward(greatest))
    }

    /// Among equals, peeling takes the mark whose set of intervals is least as a binary number.
    fn beats(&self, rivals: Marks) -> bool {
        let mut sets = [0u64; MAX_MARKS];
        for (ends, &offset) in ends(&self.neighbours).zip(&self.offsets) {
            sets[ends.earlier] |= 1 << member_of(offset);
            sets[ends.later] |= 1 << member_of(offset);
        }
        let own = sets[self.neighbours.len() - 1];
        each(rivals).all(|rival| own <= sets[rival])
    }
}
