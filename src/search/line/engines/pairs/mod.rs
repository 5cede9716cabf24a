//! The general engine: take the longest open length, and try every pair that could measure it.
//!
//! It is exact under every rule and needs little memory. It is the fastest engine where few pairs
//! may go to waste, as in the turnpike problem. `docs/engines/pairs.md` has an example.

use rustc_hash::FxHashSet;

use super::engine::Engine;
use super::walk::{Branch, Fork, MAX_LISTED, Tree, Walker};
use crate::model::cast::{squared, to_i32, to_usize};
use crate::model::problem::Problem;
use crate::search::line::problem::instance::{Instance, pairs_among};
use crate::search::line::problem::needs::Needs;
use crate::search::line::problem::slice::Slice;
use crate::search::line::problem::subproblem::{Placement, skip_ranges};
use crate::search::simd::bytes::Portable;

// What the work costs in steps.
const STEPS_PER_LOAD: usize = 20;
const STEPS_PER_FORK: usize = 10;
const STEPS_PER_POSITION: usize = 2;
const DISTANCES_PER_STEP: usize = 2;

/// It reasons from the needed pairs alone, and asks [`Needs`] and the instance about every rule.
pub fn applies(instance: &Instance) -> bool {
    let Problem {
        grid: _,
        lengths: _,
        keep: _,
        max_length: _,
        max_marks: _,
        min_gap: _,
        robust: _,
        max_pairs: _,
        avoid: _,
        tolerances: _,
        modulus: _,
    } = &instance.problem;
    true
}

pub fn build(instance: &Instance) -> Box<dyn Engine + '_> {
    Box::new(Walker::new(Portable, Pairs::new(instance)))
}

/// What taking back a mark must restore.
struct BeforeMark {
    /// The size of `ruled_out_in_order`.
    ruled_out: usize,
    longest_open: usize,
}

struct Pairs<'a> {
    needs: Needs<'a>,
    /// No optimal ruler is longer, even where no limit is set.
    reach: i64,
    /// By the record.
    ruled_out_ranges: Vec<(i64, i64)>,
    /// By the walk.
    ruled_out: FxHashSet<i64>,
    ruled_out_in_order: Vec<i64>,
    /// One for each mark that the walk has placed.
    before_marks: Vec<BeforeMark>,
    /// The index of a length above which none is open.
    longest_open: usize,
}

impl<'a> Pairs<'a> {
    fn new(instance: &'a Instance) -> Self {
        // Unless groups float, needed pairs tie each mark to the first one or to a kept one.
        let mut held_together = instance.keep.last().copied().unwrap_or(0);
        for (&length, &copies) in instance.lengths.iter().zip(&instance.copies) {
            held_together += length * i64::from(copies);
        }
        Self {
            needs: Needs::new(instance),
            reach: if instance.floats { instance.limit } else { held_together },
            ruled_out_ranges: Vec::new(),
            ruled_out: FxHashSet::default(),
            ruled_out_in_order: Vec::new(),
            before_marks: Vec::new(),
            longest_open: 0,
        }
    }

    /// The pairs to come, less the pairs still needed. A ruler exists only if this is not negative.
    fn slack(&self, slice: &Slice) -> i64 {
        pairs_among(slice.target.marks) - pairs_among(self.needs.marks.len()) - self.needs.total
    }

    /// The pairs of a mark at `at` with placed marks that would be wasted; `None` if it may not go
    /// there or they exceed `slack`.
    fn waste(&self, at: i64, slack: i64, slice: &mut Slice) -> Option<i64> {
        slice.spend(STEPS_PER_POSITION);
        if self.ruled_out.contains(&at) || skip_ranges(&self.ruled_out_ranges, at) != at {
            return None;
        }
        let mut waste = 0;
        for (seen, &mark) in self.needs.marks.iter().enumerate() {
            let distance = (at - mark).abs();
            waste += i64::from(!self.needs.is_open(distance));
            if distance < self.needs.instance.gap || waste > slack {
                slice.spend(seen / DISTANCES_PER_STEP);
                return None;
            }
        }
        slice.spend(self.needs.marks.len() / DISTANCES_PER_STEP);
        Some(waste)
    }

    /// Appends the positions that lie `length` from a placed mark.
    fn list_partners(&self, length: i64, window: (i64, i64), branches: &mut Vec<Branch>, slice: &mut Slice) {
        let slack = self.slack(slice);
        let (lowest, highest) = window;
        let start = branches.len();
        for &mark in &self.needs.marks {
            for at in [mark - length, mark + length] {
                if (lowest..=highest).contains(&at)
                    && let Some(waste) = self.waste(at, slack, slice)
                {
                    let gain = self.needs.marks.len() as i64 - waste;
                    branches.push(Branch { at, gain: to_i32(gain) });
                }
            }
        }
        // The least waste goes first: its subtree is the largest, and the others then do without it.
        let mut partners = branches.split_off(start);
        partners.sort_unstable_by_key(Branch::order);
        partners.dedup_by_key(|branch| branch.at);
        branches.append(&mut partners);
    }

    /// Appends the left marks of pairs whose marks are both new. Returns about how many more there are.
    fn list_new_pairs(
        &self,
        length: i64,
        window: (i64, i64),
        branches: &mut Vec<Branch>,
        slice: &mut Slice,
    ) -> u64 {
        let slack = self.slack(slice);
        if slack < self.least_waste_of_new_pair(length, window) {
            return 0;
        }
        let start = branches.len();
        let (lowest, highest) = window;
        let last_start = highest - length;
        let fits_one_list = last_start - lowest < MAX_LISTED as i64;
        let mut at = skip_ranges(&self.ruled_out_ranges, lowest);
        while at <= last_start {
            if branches.len() - start == MAX_LISTED {
                return (last_start - at + 1) as u64;
            }
            let is_candidate = if fits_one_list {
                self.may_start_pair(at, length, slack, slice)
            } else {
                // Hopeless positions are listed too, so that ruling them out makes progress.
                self.waste(at, i64::MAX, slice).is_some()
                    || !self.ruled_out.contains(&at) && !self.needs.marks.contains(&at)
            };
            if is_candidate && !self.pairs_with_placed_mark(at, length) {
                branches.push(Branch { at, gain: 0 });
            }
            at = skip_ranges(&self.ruled_out_ranges, at + 1);
        }
        0
    }

    /// From the two new marks to the far ends of the placed ones are two distances that sum to their span plus
    /// `length`. Any that is longer than `length` is wasted, and between the ends both are.
    fn least_waste_of_new_pair(&self, length: i64, window: (i64, i64)) -> i64 {
        let (first, last) = self.needs.extent();
        if window == (first, last) { 2 } else { i64::from(last - first > length) }
    }

    /// Whether marks may go to `at` and `length` beyond it, and together waste no more than `slack`.
    fn may_start_pair(&self, at: i64, length: i64, slack: i64, slice: &mut Slice) -> bool {
        let Some(waste) = self.waste(at, slack, slice) else { return false };
        self.waste(at + length, slack - waste, slice).is_some()
    }

    /// Whether either end of the pair from `at` lies `length` from a placed mark. Then it is an earlier branch.
    fn pairs_with_placed_mark(&self, at: i64, length: i64) -> bool {
        [at - length, at + length, at + 2 * length].iter().any(|mark| self.needs.marks.contains(mark))
    }
}

impl Tree for Pairs<'_> {
    fn load(&mut self, placement: &Placement, slice: &mut Slice) {
        self.needs.clear();
        for &mark in &placement.marks {
            self.needs.add(mark, |_, _, _| {});
        }
        self.ruled_out_ranges.clone_from(&placement.ruled_out);
        self.ruled_out.clear();
        self.ruled_out_in_order.clear();
        self.before_marks.clear();
        self.longest_open = self.needs.remaining.len() - 1;
        let distances = to_usize(squared(placement.marks.len()) / 2);
        slice.spend(STEPS_PER_LOAD + distances / DISTANCES_PER_STEP);
    }

    fn fork(&mut self, branches: &mut Vec<Branch>, slice: &mut Slice) -> Fork {
        if self.needs.total == 0 {
            slice.report(&self.needs.marks);
            return Fork::DEAD_END;
        }
        if self.slack(slice) < 0 {
            return Fork::DEAD_END;
        }
        while self.needs.remaining[self.longest_open] == 0 {
            self.longest_open -= 1;
        }
        let instance = self.needs.instance;
        let length = instance.lengths[self.longest_open];
        let window = instance.window(self.needs.extent(), slice.target.limit.min(self.reach));
        let start = branches.len();
        self.list_partners(length, window, branches, slice);
        let has_two_left = self.needs.marks.len() + 2 <= slice.target.marks;
        let unlisted = if has_two_left { self.list_new_pairs(length, window, branches, slice) } else { 0 };
        slice.spend(STEPS_PER_FORK + self.needs.marks.len() / DISTANCES_PER_STEP);
        Fork { listed: branches.len() - start, unlisted }
    }

    fn place(&mut self, branches: &[Branch], slice: &mut Slice) -> bool {
        slice.spend(STEPS_PER_POSITION + self.needs.marks.len());
        if !self.needs.has_room(branches[0].at) {
            return false;
        }
        let before = BeforeMark { ruled_out: self.ruled_out_in_order.len(), longest_open: self.longest_open };
        self.before_marks.push(before);
        self.needs.add(branches[0].at, |_, _, _| {});
        true
    }

    fn unplace(&mut self) {
        let Some(before) = self.before_marks.pop() else { return };
        for at in self.ruled_out_in_order.drain(before.ruled_out..) {
            self.ruled_out.remove(&at);
        }
        self.longest_open = before.longest_open;
        self.needs.undo(|_| {});
    }

    fn rule_out(&mut self, at: i64) {
        self.ruled_out.insert(at);
        self.ruled_out_in_order.push(at);
    }
}
