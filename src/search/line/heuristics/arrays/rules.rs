//! The rules of an array, in steps of the grid.

use crate::model::problem::Problem;
use crate::search::line::problem::instance::{Instance, UNLIMITED, scaled_limit};
use crate::search::line::problem::spacing::{SpacingRules, caps_within, zones_within};

/// The square of a good array's marks is about so many times the lengths that it measures.
const SQUARED_MARKS_PER_LENGTH: f64 = 3.0;
const ROBUST_SQUARED_MARKS_PER_LENGTH: f64 = 7.0;

#[derive(Clone, Debug)]
pub struct ArrayRules {
    /// The array measures every length from this to its reach.
    pub shortest: i64,
    /// These three are the [`SpacingRules`].
    pub gap: i64,
    pub caps: Vec<(i64, u32)>,
    pub zones: Vec<(i64, i64)>,
    /// Ascending, without 0.
    pub keep: Vec<i64>,
    /// The array may be this long even if it reaches less far.
    pub limit: i64,
    pub robust: bool,
}

impl ArrayRules {
    /// For any reach from the least gap on. The problem's lengths are not read.
    pub fn of_stated(problem: &Problem, longer: bool) -> Self {
        let limit = scaled_limit(problem, 1);
        let mut zones = zones_within(problem, limit);
        if limit < UNLIMITED {
            // A stated limit bounds the reach too.
            zones.push((limit + 1, UNLIMITED));
        }
        let keep: Vec<i64> = problem.keep.iter().map(|&mark| mark as i64).collect();
        Self {
            shortest: problem.min_gap as i64,
            gap: problem.min_gap as i64,
            caps: caps_within(problem, UNLIMITED),
            zones,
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
            caps: instance.caps.clone(),
            zones: instance.zones.clone(),
            keep: instance.keep.clone(),
            limit: if instance.limit > instance.longest() { instance.limit } else { 0 },
            robust: instance.robust,
        }
    }

    pub(super) fn spacing_rules(&self) -> SpacingRules<'_> {
        SpacingRules { gap: self.gap, caps: &self.caps, zones: &self.zones }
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
        let lengths = (reach - self.shortest + 1) as f64;
        let factor = if self.robust { ROBUST_SQUARED_MARKS_PER_LENGTH } else { SQUARED_MARKS_PER_LENGTH };
        (lengths * factor).sqrt()
    }

    /// Whether the best constructions need no change.
    pub(super) fn is_plain(&self) -> bool {
        self.shortest == 1 && self.spacing_rules().admit_anything() && self.keep.is_empty()
    }

    pub(super) fn is_fixed(&self, at: i64) -> bool {
        at == 0 || self.keep.binary_search(&at).is_ok()
    }

    /// The gaps at which a run of so many marks obeys the rules, ascending.
    pub(super) fn free_gaps(&self, run: usize) -> impl Iterator<Item = i64> {
        (self.gap..).filter(move |&gap| self.spacing_rules().admit_run(run, gap))
    }
}
