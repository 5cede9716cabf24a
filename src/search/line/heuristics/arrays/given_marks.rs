//! A long array of a given number of marks, from formulas and one repair each, within some 0.1 s.

use super::repair::{Draft, Tolerance, repair};
use super::rules::ArrayRules;
use super::{Effort, given_reach, skeletons};
use crate::search::constructions::pattern::Pattern;
use crate::search::constructions::{Array, combs, mirror_image, product, wichmann};

/// Greedy arrays are given up after so many failures.
const GREEDY_FAILURES: u32 = 8;

/// An array of at most so many marks, if one is found.
pub fn farthest(rules: &ArrayRules, marks: usize) -> Option<Array> {
    if rules.is_plain() && !rules.robust {
        let complete = Array::complete(wichmann::longest(marks));
        let longer = rules.may_be_longer().then(|| product::farthest(marks, complete.reach));
        return longer.flatten().or(Some(complete));
    }
    let best = rules.is_plain().then(|| Array::complete(combs::longest(marks)));
    let mut search = Search { rules, marks, best, effort: Effort::new(0) };
    search.try_products();
    for family in skeletons::families(rules, marks) {
        search.try_family(&family);
    }
    search.try_below_barrier();
    search.try_greedy();
    search.best
}

struct Search<'a> {
    rules: &'a ArrayRules,
    marks: usize,
    best: Option<Array>,
    effort: Effort,
}

impl Search<'_> {
    fn reach(&self) -> i64 {
        self.best.as_ref().map_or(self.rules.shortest - 1, |array| array.reach)
    }

    /// Returns whether the draft is a better array.
    fn offer(&mut self, draft: Option<Draft>) -> bool {
        let array = draft.and_then(|draft| draft.to_array(self.rules, self.marks));
        let Some(better) = array.filter(|array| array.reach > self.reach()) else { return false };
        self.best = Some(better);
        true
    }

    /// A product has about four pairs at every lag, and no mark to spare but for the kept ones.
    fn try_products(&mut self) {
        let free = self.marks.saturating_sub(self.rules.keep.len());
        let has_room = self.rules.may_be_longer() && !self.rules.robust;
        let Some(array) = has_room.then(|| product::farthest(free, 0)).flatten() else { return };
        self.effort.renew(self.marks);
        for skeleton in [mirror_image(&array.marks), array.marks] {
            let draft =
                repair(self.rules, &skeleton, array.reach, Tolerance::whole(self.marks), &mut self.effort);
            self.offer(draft);
        }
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
                let affordable = (lead / skeleton.pattern.stride).min(self.marks as i64) as usize;
                let most = Tolerance::whole(self.marks + affordable);
                let draft = skeletons::fit(self.rules, skeleton, self.marks, most, &mut self.effort);
                self.offer(draft);
            }
        }
    }

    /// The best place for the end may be just before a wide zone, or before a length that no pair may have.
    fn try_below_barrier(&mut self) {
        let rules = self.rules;
        let banned = rules.max_pairs.iter().find(|&&(distance, cap)| cap == 0 && distance >= rules.shortest);
        let ceiling = banned
            .map_or(i64::MAX, |&(distance, _)| distance)
            .min(rules.shortest + (self.marks * (self.marks + 3) / 3) as i64);
        let barriers = rules.avoid.iter().map(|zone| zone.0).chain(banned.map(|cap| cap.0));
        if let Some(barrier) =
            barriers.filter(|&barrier| barrier <= ceiling && barrier > self.reach() + 1).max()
        {
            let draft = given_reach::draft(rules, barrier - 1, &[], self.marks + 1, &mut self.effort);
            self.offer(draft);
        }
    }

    /// With no skeleton at all, for a reach that doubles until that fails, and then grows by less and less.
    fn try_greedy(&mut self) {
        self.effort.renew(self.marks);
        let mut failures = 0;
        // Greedy arrays need nearly half as many marks again as good ones.
        while failures < GREEDY_FAILURES
            && !self.effort.is_spent()
            && 1.4 * self.rules.marks_for(self.reach()) < self.marks as f64 + 3.0
        {
            let reach = self.reach() + 1 + ((self.reach() + 1 - self.rules.shortest) >> failures);
            let draft = repair(self.rules, &[], reach, Tolerance::whole(self.marks), &mut self.effort);
            failures += u32::from(!self.offer(draft));
        }
    }
}
