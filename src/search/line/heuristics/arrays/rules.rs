//! The rules of an array, in steps of the grid.

use crate::model::problem::Problem;
use crate::search::line::problem::instance::{Instance, UNLIMITED};

#[derive(Clone, Debug)]
pub struct ArrayRules {
    /// The array measures every length from this to its reach.
    pub shortest: i64,
    pub gap: i64,
    /// Distances, ascending, each with the most pairs that may lie so far apart.
    pub max_pairs: Vec<(i64, u32)>,
    /// Inclusive, ascending and disjoint.
    pub avoid: Vec<(i64, i64)>,
    /// Ascending, without 0.
    pub keep: Vec<i64>,
    /// The array may be this long even if it reaches less far.
    pub limit: i64,
    pub robust: bool,
}

impl ArrayRules {
    /// For any reach from the least gap on. The problem's lengths are not read.
    pub fn of_stated(problem: &Problem, longer: bool) -> Self {
        let limit = problem.max_length.map_or(UNLIMITED, |limit| limit.min(UNLIMITED as u64) as i64);
        let zones = problem.avoid.iter().filter(|&&(first, _)| first <= limit as u64);
        let mut avoid: Vec<_> =
            zones.map(|&(first, last)| (first as i64, last.min(limit as u64) as i64)).collect();
        // A stated limit bounds the reach too.
        avoid.extend((limit < UNLIMITED).then_some((limit + 1, UNLIMITED)));
        let keep: Vec<i64> = problem.keep.iter().map(|&mark| mark as i64).collect();
        Self {
            shortest: problem.min_gap as i64,
            gap: problem.min_gap as i64,
            max_pairs: problem.max_pairs.iter().map(|&(distance, cap)| (distance as i64, cap)).collect(),
            avoid,
            limit: if longer { limit } else { keep.last().copied().unwrap_or(0) },
            keep,
            robust: problem.robust,
        }
    }

    /// For every length from the instance's shortest to its longest.
    pub fn of_instance(instance: &Instance) -> Self {
        Self {
            shortest: instance.lengths[0],
            gap: instance.gap,
            max_pairs: instance.caps.clone(),
            avoid: instance.zones.clone(),
            keep: instance.keep.clone(),
            limit: if instance.limit > instance.longest() { instance.limit } else { 0 },
            robust: instance.robust,
        }
    }

    /// Whether the array may be longer than its reach and its kept marks ask.
    pub(super) fn may_be_longer(&self) -> bool {
        self.limit > self.keep.last().copied().unwrap_or(0)
    }

    pub(super) fn greatest_length(&self, reach: i64) -> i64 {
        self.limit.max(reach)
    }

    /// About the marks of a good array with this reach.
    pub(super) fn marks_for(&self, reach: i64) -> f64 {
        ((reach - self.shortest + 1) as f64 * if self.robust { 7.0 } else { 3.0 }).sqrt()
    }

    /// Whether the best constructions need no change.
    pub(super) fn is_plain(&self) -> bool {
        self.shortest == 1
            && self.gap == 1
            && self.max_pairs.is_empty()
            && self.avoid.is_empty()
            && self.keep.is_empty()
    }

    pub(super) fn is_avoided(&self, at: i64) -> bool {
        let zone = self.avoid.get(self.avoid.partition_point(|&(_, last)| last < at));
        zone.is_some_and(|&(first, _)| first <= at)
    }

    pub(super) fn is_fixed(&self, at: i64) -> bool {
        at == 0 || self.keep.binary_search(&at).is_ok()
    }

    /// The gaps at which a run of so many marks obeys the rules, ascending.
    pub(super) fn free_gaps(&self, run: usize) -> impl Iterator<Item = i64> {
        let cap_at = |distance| {
            self.max_pairs.binary_search_by_key(&distance, |cap| cap.0).map(|at| self.max_pairs[at].1)
        };
        let binds = move |gap: i64| {
            (1..run).any(|apart| cap_at(apart as i64 * gap).is_ok_and(|cap| (cap as usize) < run - apart))
        };
        (self.gap..).filter(move |&gap| !binds(gap))
    }
}
