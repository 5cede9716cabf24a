//! The general engine: take the longest open length, and try every pair that could measure it.
//!
//! It is exact under every rule and needs little memory. It is the fastest engine where few pairs
//! may go to waste, as in the turnpike problem.

use rustc_hash::FxHashSet;

use super::engine::Engine;
use super::walk::{Branch, Fork, MAX_LISTED, Tree, Walker};
use crate::model::problem::Problem;
use crate::search::line::problem::instance::{Instance, pairs_among};
use crate::search::line::problem::needs::Needs;
use crate::search::line::problem::slice::Slice;
use crate::search::line::problem::subproblem::{Placement, skip_ranges};
use crate::search::simd::bytes::Portable;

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
    } = &instance.problem;
    true
}

pub fn build(instance: &Instance) -> Box<dyn Engine + '_> {
    Box::new(Walker::new(Portable, Pairs::new(instance)))
}

struct Pairs<'a> {
    needs: Needs<'a>,
    /// No optimal ruler is longer, even where no limit is set.
    reach: i64,
    ruled_out_ranges: Vec<(i64, i64)>,
    ruled_out: FxHashSet<i64>,
    history: Vec<i64>,
    /// For each mark placed by the walk: the size of `history`, and the longest open length before it.
    steps: Vec<(usize, usize)>,
    longest_open: usize,
}

impl<'a> Pairs<'a> {
    fn new(instance: &'a Instance) -> Self {
        let total: i64 =
            instance.lengths.iter().zip(&instance.copies).map(|(&at, &n)| at * i64::from(n)).sum();
        Self {
            needs: Needs::new(instance),
            reach: if instance.floats { instance.limit } else { total + instance.keep.last().unwrap_or(&0) },
            ruled_out_ranges: Vec::new(),
            ruled_out: FxHashSet::default(),
            history: Vec::new(),
            steps: Vec::new(),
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
        slice.spend(2);
        if self.ruled_out.contains(&at) || skip_ranges(&self.ruled_out_ranges, at) != at {
            return None;
        }
        let mut waste = 0;
        for (seen, &mark) in self.needs.marks.iter().enumerate() {
            let distance = (at - mark).abs();
            waste += i64::from(!self.needs.is_open(distance));
            if distance < self.needs.instance.gap || waste > slack {
                slice.spend(seen / 2);
                return None;
            }
        }
        slice.spend(self.needs.marks.len() / 2);
        Some(waste)
    }

    /// Appends the left marks of pairs whose marks are both new. Returns about how many more there are.
    fn list_new_pairs(
        &self,
        length: i64,
        window: (i64, i64),
        branches: &mut Vec<Branch>,
        slice: &mut Slice,
    ) -> u64 {
        let (slack, start) = (self.slack(slice), branches.len());
        let (first, last) = self.needs.extent();
        // From the new marks to the far ends of the ruler are two distances that sum to its span plus
        // `length`. Any that is longer than `length` is wasted, and between the ends both are.
        let unavoidable = if window == (first, last) { 2 } else { i64::from(last - first > length) };
        if slack < unavoidable {
            return 0;
        }
        let mut at = skip_ranges(&self.ruled_out_ranges, window.0);
        let long_way = window.1 - length - window.0 >= MAX_LISTED as i64;
        while at + length <= window.1 {
            if branches.len() - start == MAX_LISTED {
                return (window.1 - length - at + 1) as u64;
            }
            // On a long way, hopeless positions are listed too, so that ruling them out makes progress.
            let fits = match self.waste(at, if long_way { i64::MAX } else { slack }, slice) {
                Some(waste) => long_way || self.waste(at + length, slack - waste, slice).is_some(),
                None => long_way && !self.ruled_out.contains(&at) && !self.needs.marks.contains(&at),
            };
            // A mark that pairs with a placed one is an earlier branch.
            if fits
                && [at - length, at + length, at + 2 * length]
                    .iter()
                    .all(|mark| !self.needs.marks.contains(mark))
            {
                branches.push(Branch { at, gain: 0 });
            }
            at = skip_ranges(&self.ruled_out_ranges, at + 1);
        }
        0
    }
}

impl Tree for Pairs<'_> {
    fn load(&mut self, placement: &Placement, slice: &mut Slice) {
        self.needs.clear();
        placement.marks.iter().for_each(|&mark| self.needs.add(mark, |_, _, _| {}));
        self.ruled_out_ranges.clone_from(&placement.ruled_out);
        self.ruled_out.clear();
        self.history.clear();
        self.steps.clear();
        self.longest_open = self.needs.remaining.len() - 1;
        slice.spend(20 + placement.marks.len().pow(2) / 4);
    }

    fn fork(&mut self, branches: &mut Vec<Branch>, slice: &mut Slice) -> Fork {
        if self.needs.total == 0 {
            slice.report(&self.needs.marks);
            return Fork::DEAD_END;
        }
        let slack = self.slack(slice);
        if slack < 0 {
            return Fork::DEAD_END;
        }
        while self.needs.remaining[self.longest_open] == 0 {
            self.longest_open -= 1;
        }
        let (instance, start) = (self.needs.instance, branches.len());
        let length = instance.lengths[self.longest_open];
        let window = instance.window(self.needs.extent(), slice.target.limit.min(self.reach));
        for at in self.needs.marks.iter().flat_map(|mark| [mark - length, mark + length]) {
            if (window.0..=window.1).contains(&at)
                && let Some(waste) = self.waste(at, slack, slice)
            {
                branches.push(Branch { at, gain: (self.needs.marks.len() as i64 - waste) as i32 });
            }
        }
        // The least waste goes first: its subtree is the largest, and the others then do without it.
        let mut beside_marks = branches.split_off(start);
        beside_marks.sort_unstable_by_key(Branch::order);
        beside_marks.dedup_by_key(|branch| branch.at);
        branches.append(&mut beside_marks);

        let has_two_left = self.needs.marks.len() + 2 <= slice.target.marks;
        let unlisted = if has_two_left { self.list_new_pairs(length, window, branches, slice) } else { 0 };
        slice.spend(10 + self.needs.marks.len() / 2);
        Fork { listed: branches.len() - start, unlisted }
    }

    fn place(&mut self, branches: &[Branch], slice: &mut Slice) -> bool {
        slice.spend(2 + self.needs.marks.len());
        if !self.needs.has_room(branches[0].at) {
            return false;
        }
        self.steps.push((self.history.len(), self.longest_open));
        self.needs.add(branches[0].at, |_, _, _| {});
        true
    }

    fn unplace(&mut self) {
        let Some((kept, longest_open)) = self.steps.pop() else { return };
        for at in self.history.drain(kept..) {
            self.ruled_out.remove(&at);
        }
        self.longest_open = longest_open;
        self.needs.undo(|_| {});
    }

    fn rule_out(&mut self, at: i64) {
        self.ruled_out.insert(at);
        self.history.push(at);
    }
}
