//! A problem as the engines see it: signed positions, divided by the common divisor where that is exact.

use rustc_hash::FxHashMap;

use super::subproblem::skip_ranges;
use crate::model::audit::audit;
use crate::model::problem::{Problem, gcd};

/// Stands for "no limit". No ruler that the search builds comes near it, and sums of it cannot overflow.
pub const UNLIMITED: i64 = 1 << 60;
/// Up to this length, a plain table finds a length faster than a hash.
const TABLE_LENGTHS: i64 = 1 << 17;

#[derive(Clone, Debug)]
pub struct Instance {
    pub problem: Problem,
    /// Distinct and ascending.
    pub lengths: Vec<i64>,
    /// The pairs that each length needs, before `robust` adds any.
    pub copies: Vec<u32>,
    /// Ascending, without 0.
    pub keep: Vec<i64>,
    pub gap: i64,
    pub robust: bool,
    /// Distances that fit on the ruler, ascending, each with the most pairs that it may have.
    pub caps: Vec<(i64, u32)>,
    /// Where no mark may lie, within the limit: ascending and not adjacent, both ends included.
    pub zones: Vec<(i64, i64)>,
    /// No ruler is shorter.
    pub floor: i64,
    pub limit: i64,
    /// Grid steps in one position.
    pub unit: u64,
    /// Whether an optimal ruler may have a group of marks that no needed pair ties to the rest.
    pub floats: bool,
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
        let (mut table, mut hashed) = (Vec::new(), FxHashMap::default());
        if longest <= TABLE_LENGTHS.min(512 * lengths.len() as i64) {
            table = vec![u32::MAX; longest as usize + 1];
            lengths.iter().zip(0..).for_each(|(&length, index)| table[length as usize] = index);
        } else {
            hashed.extend(lengths.iter().copied().zip(0..));
        }
        let limit = problem.max_length.map_or(UNLIMITED, |limit| scaled(limit.min(UNLIMITED as u64)));
        debug_assert!(unit == 1 || problem.max_pairs.is_empty() && problem.avoid.is_empty());
        let caps = problem.max_pairs.iter().map(|&(distance, pairs)| (distance as i64, pairs));
        let zones = problem.avoid.iter().filter(|&&(first, _)| first <= limit as u64);
        Self {
            problem: problem.clone(),
            lengths,
            copies: problem.lengths.iter().map(|&(_, copies)| copies).collect(),
            keep: problem.keep.iter().copied().map(scaled).collect(),
            gap: problem.min_gap.div_ceil(unit) as i64,
            robust: problem.robust,
            floor: scaled(problem.least_length()),
            limit,
            caps: caps.filter(|&(distance, _)| distance <= limit).collect(),
            zones: zones.map(|&(first, last)| (first as i64, last.min(limit as u64) as i64)).collect(),
            unit,
            floats: floats(problem),
            table,
            hashed,
        }
    }

    /// Where `distance` stands among the lengths.
    #[inline(always)]
    pub fn index_of(&self, distance: i64) -> Option<usize> {
        match self.table.get(distance as usize) {
            Some(&index) => (index != u32::MAX).then_some(index as usize),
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
        let fixed = self.zones.last().map_or(0, |zone| zone.1).max(self.keep.last().copied().unwrap_or(0));
        let widest_gap = self.caps.last().map_or(0, |cap| cap.0).max(self.longest()) + 1;
        self.limit.min(fixed + (marks as i64 - 1) * widest_gap)
    }

    /// Where a mark can slide no further, to the left or the right, because of `marks` or a zone.
    pub fn resting_positions<'a>(&'a self, marks: &'a [i64]) -> impl Iterator<Item = i64> + 'a {
        let beside_caps = self.caps.iter().flat_map(|&(distance, _)| [distance - 1, distance + 1]);
        let distances = std::iter::once(self.gap).chain(beside_caps);
        let beside_marks = distances
            .flat_map(|distance| marks.iter().flat_map(move |mark| [mark - distance, mark + distance]));
        // With zones the first mark is fixed, so groups need only slide to the left.
        beside_marks.chain(self.zones.iter().map(|&(_, last)| last + 1))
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

    /// Whether these ascending marks keep their distance, their caps and out of the zones, and fit within `limit`.
    pub fn admits(&self, marks: &[i64], limit: i64) -> bool {
        let pairs_at =
            |distance| marks.iter().filter(|&&mark| marks.binary_search(&(mark + distance)).is_ok()).count();
        marks[marks.len() - 1] - marks[0] <= limit
            && self.caps.iter().all(|&(distance, most)| pairs_at(distance) <= most as usize)
            && marks.iter().all(|&mark| skip_ranges(&self.zones, mark) == mark)
            && marks.windows(2).all(|pair| pair[1] - pair[0] >= self.gap)
    }

    /// A ruler that ascends from 0, or its mirror image if that is a ruler too and comes first.
    pub fn oriented(&self, ruler: &[i64]) -> Vec<i64> {
        let is_mirror_first = self.is_symmetric() && mirror_image(ruler).lt(ruler.iter().copied());
        if is_mirror_first { mirror_image(ruler).collect() } else { ruler.to_vec() }
    }

    /// Whether these ascending marks pass the audit, whatever the cap on marks.
    pub fn is_solved_by(&self, ruler: &[i64]) -> bool {
        audit(&Problem { max_marks: None, ..self.problem.clone() }, self.to_grid(ruler), &[]).is_ok()
    }

    /// Ascending marks, shifted to start at 0, in steps of the problem's grid.
    pub fn to_grid(&self, marks: &[i64]) -> Vec<u64> {
        marks.iter().map(|&mark| (mark - marks[0]) as u64 * self.unit).collect()
    }
}

fn floats(problem: &Problem) -> bool {
    let Problem { grid: _, lengths, keep, max_length, max_marks: _, min_gap, robust, max_pairs, avoid } =
        problem;
    let total: u64 = lengths.iter().map(|&(length, copies)| length * u64::from(copies)).sum();
    // A ruler held together by its needed pairs is no longer than this, so a larger limit never binds.
    let is_confined = max_length.is_some_and(|limit| limit < total + keep.last().unwrap_or(&0));
    // A loose group can slide until it shares a mark, which saves one. Repeats and gaps forbid
    // most such places, and the one that is always safe, past the end, needs room.
    // A cap or a zone can stop it even there.
    *robust
        || !max_pairs.is_empty()
        || !avoid.is_empty()
        || is_confined && (problem.has_repeats() || *min_gap > 1)
}

/// Of the lengths and the kept marks.
pub fn common_divisor(problem: &Problem) -> u64 {
    problem.lengths.iter().map(|&(length, _)| length).chain(problem.keep.iter().copied()).fold(0, gcd)
}

/// Of a ruler that ascends from 0.
pub fn mirror_image(ruler: &[i64]) -> impl Iterator<Item = i64> {
    ruler.iter().rev().map(|mark| ruler[ruler.len() - 1] - mark)
}

/// Orders rulers that ascend from 0: by marks, then by length.
pub fn size(ruler: &[i64]) -> (usize, i64) {
    (ruler.len(), ruler[ruler.len() - 1])
}

/// The pairs that `marks` marks make.
#[inline(always)]
pub fn pairs_among(marks: usize) -> i64 {
    (marks * marks.saturating_sub(1) / 2) as i64
}
