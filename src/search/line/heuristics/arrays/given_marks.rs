//! A long array of a given number of marks, from formulas and one repair each, within some 0.1 s.

use super::repair::{Draft, DraftLimits, repair};
use super::rules::ArrayRules;
use super::{Effort, given_reach, skeletons};
use crate::model::cast::to_usize;
use crate::search::constructions::pattern::Pattern;
use crate::search::constructions::{Array, combs, mirror_image, product, wichmann};

/// Greedy arrays are given up after so many failures.
const GREEDY_FAILURES: u32 = 8;
/// A greedy array needs about this many marks for each of a good one, less a few.
const GREEDY_MARKS_PER_MARK: f64 = 1.4;
const GREEDY_MARKS_SAVED: f64 = 3.0;

/// An array of at most so many marks, if one is found.
pub fn farthest(rules: &ArrayRules, marks: usize) -> Option<Array> {
    if rules.is_plain() && !rules.robust {
        let complete = Array::complete(wichmann::longest(marks));
        if rules.may_be_longer()
            && let Some(longer) = product::farthest(marks, complete.reach)
        {
            return Some(longer);
        }
        return Some(complete);
    }
    let mut search = FarthestReach { rules, marks, best: None, effort: Effort::new(0) };
    if rules.is_plain() {
        search.best = Some(Array::complete(combs::longest(marks)));
    }
    search.try_products();
    for family in skeletons::families(rules, marks) {
        search.try_family(&family);
    }
    search.try_below_barrier();
    search.try_greedy();
    search.best
}

/// The array with the farthest reach so far.
struct FarthestReach<'a> {
    rules: &'a ArrayRules,
    marks: usize,
    best: Option<Array>,
    effort: Effort,
}

impl FarthestReach<'_> {
    fn reach(&self) -> i64 {
        self.best.as_ref().map_or(self.rules.shortest - 1, |array| array.reach)
    }

    /// Returns whether the draft is a better array.
    fn offer(&mut self, draft: Option<Draft>) -> bool {
        let Some(draft) = draft else { return false };
        let Some(array) = draft.to_array(self.rules, self.marks) else { return false };
        let is_better = array.reach > self.reach();
        if is_better {
            self.best = Some(array);
        }
        is_better
    }

    /// Repairs a skeleton for `reach`, and returns whether that gives a better array.
    fn try_skeleton(&mut self, skeleton: &[i64], reach: i64) -> bool {
        let limits = DraftLimits::without_holes(self.marks);
        let draft = repair(self.rules, skeleton, reach, limits, &mut self.effort);
        self.offer(draft)
    }

    /// A product has about four pairs at every distance, and no mark to spare but for the kept ones.
    fn try_products(&mut self) {
        if !self.rules.may_be_longer() || self.rules.robust {
            return;
        }
        let free_marks = self.marks.saturating_sub(self.rules.keep.len());
        let Some(array) = product::farthest(free_marks, 0) else { return };
        self.effort.renew(self.marks);
        let image: Vec<i64> = mirror_image(&array.marks).collect();
        self.try_skeleton(&image, array.reach);
        self.try_skeleton(&array.marks, array.reach);
    }

    fn try_family(&mut self, family: &[Pattern]) {
        let mut all = skeletons::longer_than(self.rules, family, self.marks, self.reach());
        self.effort.renew(self.marks);
        skeletons::rank(self.rules, &mut all, &mut self.effort);
        self.effort.renew(self.marks);
        for skeleton in all {
            let lead = skeleton.length() - self.reach();
            if lead > 0 && !self.effort.is_spent() {
                // Each mark of the repair costs a stride.
                let affordable = to_usize((lead / skeleton.pattern.stride).min(self.marks as i64));
                let limits = DraftLimits::without_holes(self.marks + affordable);
                let draft = skeletons::fit(self.rules, skeleton, self.marks, limits, &mut self.effort);
                self.offer(draft);
            }
        }
    }

    /// The best place for the end may be just before a wide zone, or before a length that no pair may have.
    fn try_below_barrier(&mut self) {
        let rules = self.rules;
        let banned = rules.spacing_rules().first_banned_distance(rules.shortest);
        // About the most lengths that a pattern of this many marks measures.
        let most_lengths = self.marks * (self.marks + 3) / 3;
        let ceiling = banned.unwrap_or(i64::MAX).min(rules.shortest + most_lengths as i64);
        let barriers = rules.zones.iter().map(|&(first, _)| first).chain(banned);
        if let Some(barrier) = barriers.filter(|&barrier| barrier <= ceiling).max()
            && barrier - 1 > self.reach()
        {
            let draft = given_reach::draft(rules, barrier - 1, &[], self.marks + 1, &mut self.effort);
            self.offer(draft);
        }
    }

    /// With no skeleton at all, for a reach that doubles until that fails, and then grows by less and less.
    fn try_greedy(&mut self) {
        self.effort.renew(self.marks);
        let mut failures = 0;
        while failures < GREEDY_FAILURES && !self.effort.is_spent() && self.greedy_has_hope() {
            let measured = self.reach() + 1 - self.rules.shortest;
            let reach = self.reach() + 1 + (measured >> failures);
            if !self.try_skeleton(&[], reach) {
                failures += 1;
            }
        }
    }

    fn greedy_has_hope(&self) -> bool {
        GREEDY_MARKS_PER_MARK * self.rules.marks_for(self.reach()) < self.marks as f64 + GREEDY_MARKS_SAVED
    }
}
