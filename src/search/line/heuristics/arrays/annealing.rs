//! Simulated annealing for a longer array: each move changes a draft a little and repairs it.

use super::mutation::mutate;
use super::repair::{Draft, Tolerance, repair};
use super::rules::ArrayRules;
use super::{Effort, skeletons};
use crate::search::constructions::Array;

/// One turn ends after the move that passes so many steps. A move takes at most some 3 million.
const TURN_STEPS: u64 = 500_000;
/// A draft is left after so many moves in a row that did not better it.
const PATIENCE: u32 = 600;

/// The holes that a draft may have. Tight caps leave some in every skeleton, until moves clear the ends.
const MAX_HOLES: usize = 12;
/// A fresh start is the most promising of up to so many patterns.
const MAX_DRAWN: usize = 16;
const MAX_PLAIN_MARKS: usize = 32;

// Costs are in marks. A spare mark is worth less than one and an extra mark more, which keeps drafts near
// the number wanted.
const SPARE_MARK: f64 = 0.6;
const EXTRA_MARK: f64 = 1.2;
const HOLE: f64 = 1.7;
const TEMPERATURE: f64 = 0.25;

/// Its moves depend on the seed and on the arrays to beat alone.
#[derive(Clone, Debug)]
pub struct Annealing {
    effort: Effort,
    draft: Option<Draft>,
    /// The greatest worth of a draft since the last fresh start, and the moves since.
    peak: (f64, u32),
}

impl Annealing {
    pub fn new(seed: u64) -> Self {
        Self { effort: Effort::new(seed), draft: None, peak: (0.0, 0) }
    }

    /// Without a rule, no annealing has beaten the formulas but for a few marks on a longer ruler.
    pub fn can_help(rules: &ArrayRules, marks: usize) -> bool {
        !rules.is_plain() || rules.robust || rules.may_be_longer() && marks <= MAX_PLAIN_MARKS
    }

    /// Walks on for some milliseconds. Returns an array of at most so many marks that reaches farther than
    /// `best`, if it met one, and the steps taken.
    pub fn turn(&mut self, rules: &ArrayRules, marks: usize, best: Option<&Array>) -> (Option<Array>, u64) {
        let mut found: Option<Array> = None;
        self.effort.steps = 0;
        while self.effort.steps < TURN_STEPS {
            self.effort.renew(marks);
            let best = found.as_ref().or(best);
            match self.draft.take().filter(|_| self.peak.1 < PATIENCE) {
                Some(draft) => self.draft = Some(self.step(rules, marks, draft)),
                None => (self.draft, self.peak) = (self.fresh_draft(rules, marks, best), (f64::MIN, 0)),
            }
            if let Some(draft) = &self.draft
                && best.is_none_or(|best| draft.reach > best.reach)
            {
                found = draft.to_array(rules, marks).or(found);
            }
        }
        (found, self.effort.steps)
    }

    /// The best array, a repaired pattern, or where none fits, a greedy draft.
    fn fresh_draft(&mut self, rules: &ArrayRules, marks: usize, best: Option<&Array>) -> Option<Draft> {
        let effort = &mut self.effort;
        if let Some(best) = best.filter(|_| effort.below(2) == 0) {
            return Some(Draft { marks: best.marks.clone(), reach: best.reach, holes: 0 });
        }
        let to_beat = best.map_or(rules.shortest - 1, |best| best.reach);
        let most = Tolerance { marks: marks + marks / 4 + rules.keep.len() + 4, holes: MAX_HOLES };
        // Tight rules may bear none but the shorter runs of a smaller array.
        let size = if effort.below(4) == 0 { 1 + effort.below(marks) } else { marks };
        let patterns = skeletons::families(rules, size).concat();
        effort.steps += (patterns.len() * if rules.robust { 30 + size } else { 30 }) as u64;
        let all = skeletons::longer_than(rules, &patterns, marks, to_beat);
        if all.is_empty() || effort.below(8) == 0 {
            let reach = to_beat + 1 + effort.below(marks) as i64;
            return repair(rules, &[], reach, most, effort);
        }
        let mut drawn = (0..=effort.below(MAX_DRAWN)).map(|_| all[effort.below(all.len())]).collect();
        skeletons::rank(rules, &mut drawn, effort);
        skeletons::fit(rules, *drawn.first()?, marks, most, effort)
    }

    fn step(&mut self, rules: &ArrayRules, marks: usize, draft: Draft) -> Draft {
        let now = worth(rules, marks, &draft);
        self.peak = if now > self.peak.0 { (now, 0) } else { (self.peak.0, self.peak.1 + 1) };
        let (skeleton, reach) = mutate(&draft, rules.limit > draft.reach, &mut self.effort);
        let least = now + TEMPERATURE * self.effort.random.f64().ln();
        let most = Tolerance { marks: draft.marks.len().max(marks) + 3, holes: draft.holes + 2 };
        let next = repair(rules, &skeleton, reach, most, &mut self.effort);
        next.filter(|next| worth(rules, marks, next) >= least).unwrap_or(draft)
    }
}

fn worth(rules: &ArrayRules, marks: usize, draft: &Draft) -> f64 {
    let spare = marks as f64 - draft.marks.len() as f64;
    rules.marks_for(draft.reach) + spare * if spare > 0.0 { SPARE_MARK } else { EXTRA_MARK }
        - HOLE * draft.holes as f64
}
