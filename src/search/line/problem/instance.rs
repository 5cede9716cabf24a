//! A problem as the engines see it: signed positions, divided by the common divisor where that is exact.

use rustc_hash::FxHashMap;

use super::spacing::{SpacingRules, caps_within, zones_within};
use crate::model::audit::audit;
use crate::model::cast::{lookup_index, to_u32, to_usize};
use crate::model::problem::Problem;
use crate::model::ruler::gcd;
use crate::search::constructions::mirror_image;

/// Stands for "no limit". No ruler that the search builds comes near it, and sums of it cannot overflow.
pub const UNLIMITED: i64 = 1 << 60;
/// Up to this length, a plain table finds a length faster than a hash.
const MAX_TABLED_LENGTH: i64 = 1 << 17;
/// A short list does not earn back the time to fill a table with more entries than this for each length.
const MAX_ENTRIES_PER_LENGTH: i64 = 512;
/// The table's entry for a distance that is no length.
const NO_LENGTH: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub struct Instance {
    pub problem: Problem,
    /// Distinct and ascending.
    pub lengths: Vec<i64>,
    /// The pairs that each length needs, before `robust` adds any.
    pub copies: Vec<u32>,
    /// Ascending, without 0.
    pub keep: Vec<i64>,
    /// No two marks are closer.
    pub gap: i64,
    pub robust: bool,
    /// Distances that fit on the ruler, ascending, each with the most pairs that it may have.
    pub caps: Vec<(i64, u32)>,
    /// Where no mark may lie, within the limit: ascending and not adjacent, both ends included.
    pub zones: Vec<(i64, i64)>,
    /// No ruler is shorter.
    pub floor: i64,
    /// No ruler may be longer.
    pub limit: i64,
    /// The steps of the grid in one position.
    pub unit: u64,
    /// Whether an optimal ruler may have a group of marks that no needed pair ties to the rest.
    pub floats: bool,
    /// The index of each length is in one of these two, and the other is empty.
    table: Vec<u32>,
    hashed: FxHashMap<i64, u32>,
}

impl Instance {
    /// In the coarsest unit that loses no optimum.
    pub fn new(problem: &Problem) -> Self {
        // Where nothing floats, every mark is a sum of lengths and kept marks.
        Self::with_unit(problem, if floats(problem) { 1 } else { common_divisor(problem) })
    }

    /// `unit` must divide [`common_divisor`].
    pub fn with_unit(problem: &Problem, unit: u64) -> Self {
        debug_assert!(common_divisor(problem).is_multiple_of(unit));
        let scaled = |value: u64| (value / unit) as i64;

        let lengths: Vec<i64> = problem.lengths.iter().map(|&(length, _)| scaled(length)).collect();
        let longest = lengths[lengths.len() - 1];
        let mut table = Vec::new();
        let mut hashed = FxHashMap::default();
        if longest <= MAX_TABLED_LENGTH.min(MAX_ENTRIES_PER_LENGTH * lengths.len() as i64) {
            table = vec![NO_LENGTH; to_usize(longest) + 1];
            for (index, &length) in lengths.iter().enumerate() {
                table[to_usize(length)] = to_u32(index);
            }
        } else {
            hashed.extend(lengths.iter().copied().zip(0..));
        }
        let limit = scaled_limit(problem, unit);
        // Caps and zones make groups float, so they never need scaling.
        debug_assert!(unit == 1 || problem.max_pairs.is_empty() && problem.avoid.is_empty());
        Self {
            problem: problem.clone(),
            lengths,
            copies: problem.lengths.iter().map(|&(_, copies)| copies).collect(),
            keep: problem.keep.iter().copied().map(scaled).collect(),
            gap: problem.min_gap.div_ceil(unit) as i64,
            robust: problem.robust,
            floor: scaled(problem.least_length()),
            limit,
            caps: caps_within(problem, limit),
            zones: zones_within(problem, limit),
            unit,
            floats: floats(problem),
            table,
            hashed,
        }
    }

    /// A copy whose spacing rules have only these of the caps. Its audit still has them all.
    pub fn with_caps(&self, caps: &[(i64, u32)]) -> Self {
        Self { caps: caps.to_vec(), ..self.clone() }
    }

    #[inline(always)]
    pub fn spacing_rules(&self) -> SpacingRules<'_> {
        SpacingRules { gap: self.gap, caps: &self.caps, zones: &self.zones }
    }

    /// Where `distance` stands among the lengths.
    #[inline(always)]
    pub fn index_of(&self, distance: i64) -> Option<usize> {
        match self.table.get(lookup_index(distance)) {
            Some(&index) => (index != NO_LENGTH).then_some(index as usize),
            None if self.hashed.is_empty() => None,
            None => self.hashed.get(&distance).map(|&index| index as usize),
        }
    }

    /// The fewest pairs that can satisfy a length. A robust ruler needs a spare one, except between its ends.
    pub fn demand(&self, index: usize) -> u32 {
        self.copies[index] + u32::from(self.robust && self.lengths[index] < self.floor)
    }

    pub fn total_demand(&self) -> u64 {
        (0..self.lengths.len()).map(|index| u64::from(self.demand(index))).sum()
    }

    pub fn longest(&self) -> i64 {
        self.lengths[self.lengths.len() - 1]
    }

    /// Whether one pair is enough for each length.
    pub fn is_single(&self) -> bool {
        !self.robust && self.copies.iter().all(|&copies| copies == 1)
    }

    /// Whether a length limit is the only rule.
    pub fn is_plain(&self) -> bool {
        self.is_single() && self.is_symmetric() && !self.is_crowded()
    }

    /// Whether placed marks can deny a further one its position, beyond taking it.
    #[inline(always)]
    pub fn is_crowded(&self) -> bool {
        self.gap > 1 || !self.caps.is_empty()
    }

    /// Whether the mirror image of a ruler is a ruler too. If not, the first mark stays at 0.
    #[inline(always)]
    pub fn is_symmetric(&self) -> bool {
        self.keep.is_empty() && self.zones.is_empty()
    }

    /// No optimal ruler of this many marks is longer.
    pub fn limit_for(&self, marks: usize) -> i64 {
        if self.caps.is_empty() && self.zones.is_empty() {
            return self.limit;
        }
        // Past the last zone and kept mark, a gap that no length and no capped distance spans can shrink.
        let rules = self.spacing_rules();
        let fixed = rules.end_of_zones().max(self.keep.last().copied().unwrap_or(0));
        let widest_gap = rules.farthest_cap().max(self.longest()) + 1;
        self.limit.min(fixed + (marks as i64 - 1) * widest_gap)
    }

    /// Where a mark can slide no further, to the left or the right, because of `marks` or a zone.
    pub fn resting_positions<'a>(&'a self, marks: &'a [i64]) -> impl Iterator<Item = i64> + 'a {
        self.spacing_rules().resting_positions(marks)
    }

    /// The marks that every ruler within `limit` has. In a symmetric instance these are a pair
    /// that measures the longest length, and other marks may lie left of 0.
    pub fn root(&self, limit: i64) -> Vec<i64> {
        let mut marks = vec![0];
        marks.extend(&self.keep);
        if (self.is_symmetric() || limit == self.floor) && !marks.contains(&self.floor) {
            marks.push(self.floor);
        }
        marks
    }

    /// Where further marks may lie, both ends included, beside marks that run from `first` to `last`.
    #[inline(always)]
    pub fn window(&self, (first, last): (i64, i64), limit: i64) -> (i64, i64) {
        (if self.is_symmetric() { last - limit } else { 0 }, first + limit)
    }

    /// Whether these ascending marks fit within `limit` and obey the spacing rules.
    pub fn admits(&self, marks: &[i64], limit: i64) -> bool {
        marks[marks.len() - 1] - marks[0] <= limit && self.spacing_rules().admit_all(marks)
    }

    /// A ruler that ascends from 0, or its mirror image if that is a ruler too and comes first.
    pub fn oriented(&self, ruler: &[i64]) -> Vec<i64> {
        let is_mirror_first = self.is_symmetric() && mirror_image(ruler).lt(ruler.iter().copied());
        if is_mirror_first { mirror_image(ruler).collect() } else { ruler.to_vec() }
    }

    /// Whether these ascending marks pass the audit, whatever the cap on marks.
    pub fn is_solved_by(&self, ruler: &[i64]) -> bool {
        self.is_solved_with(ruler, &[])
    }

    /// The same, but quickly where `witnesses` names a pair of marks on the grid for each needed pair.
    pub fn is_solved_with(&self, ruler: &[i64], witnesses: &[(u64, u64)]) -> bool {
        let problem = Problem { max_marks: None, ..self.problem.clone() };
        audit(&problem, self.to_grid(ruler), witnesses).is_ok()
    }

    /// Ascending marks, shifted to start at 0, in steps of the problem's grid.
    pub fn to_grid(&self, marks: &[i64]) -> Vec<u64> {
        marks.iter().map(|&mark| (mark - marks[0]) as u64 * self.unit).collect()
    }
}

/// The problem's limit on the length in positions of `unit` steps of the grid, or [`UNLIMITED`].
pub fn scaled_limit(problem: &Problem, unit: u64) -> i64 {
    match problem.max_length {
        Some(limit) => (limit.min(UNLIMITED as u64) / unit) as i64,
        None => UNLIMITED,
    }
}

fn floats(problem: &Problem) -> bool {
    let Problem {
        grid: _,
        lengths,
        keep,
        max_length,
        max_marks: _,
        min_gap,
        robust,
        max_pairs,
        avoid,
        tolerances: _,
        modulus: _,
    } = problem;
    let total: u64 = lengths.iter().map(|&(length, copies)| length * u64::from(copies)).sum();
    // A ruler held together by its needed pairs is no longer than this, so a larger limit never binds.
    let is_confined = max_length.is_some_and(|limit| limit < total + keep.last().unwrap_or(&0));
    // A loose group can slide until it shares a mark, which saves one. Repeats and gaps forbid
    // most such places, and the one that is always safe, past the end, needs room.
    // A cap or a zone can stop it even there.
    *robust
        || !max_pairs.is_empty()
        || !avoid.is_empty()
        || (is_confined && (problem.has_repeats() || *min_gap > 1))
}

/// Of the lengths and the kept marks.
pub fn common_divisor(problem: &Problem) -> u64 {
    problem.lengths.iter().map(|&(length, _)| length).chain(problem.keep.iter().copied()).fold(0, gcd)
}

/// The first and the last of some marks in any order.
#[inline(always)]
pub fn extent_of(marks: &[i64]) -> (i64, i64) {
    let mut first = i64::MAX;
    let mut last = i64::MIN;
    for &mark in marks {
        first = first.min(mark);
        last = last.max(mark);
    }
    (first, last)
}

/// Orders rulers that ascend from 0: by marks, then by length.
pub fn size(ruler: &[i64]) -> (usize, i64) {
    (ruler.len(), ruler[ruler.len() - 1])
}

/// The pairs that `marks` marks make.
#[inline(always)]
pub fn pairs_among(marks: usize) -> i64 {
    (marks as u64 * marks.saturating_sub(1) as u64 / 2) as i64
}
