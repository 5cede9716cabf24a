//! Simulated annealing for a longer array: each move changes a draft a little and repairs it.

use super::mutation::mutate;
use super::repair::{Draft, DraftLimits, repair};
use super::rules::ArrayRules;
use super::{Effort, skeletons};
use crate::search::constructions::Array;

/// One turn ends after the move that passes so many steps. A move takes at most some 3 million.
const TURN_STEPS: u64 = 500_000;
/// A draft is left after so many moves in a row that did not better it.
const PATIENCE: u32 = 600;

/// The holes that a draft may have. Tight caps leave some in every skeleton, until moves clear the ends.
const MAX_HOLES: usize = 12;
/// A move may add so many marks and holes.
const MAX_NEW_MARKS: usize = 3;
const MAX_NEW_HOLES: usize = 2;
/// Without rules, annealing is of use only up to so many marks.
const MAX_PLAIN_MARKS: usize = 32;

/// A fresh start is the most promising of up to so many patterns.
const MAX_DRAWN: usize = 16;
/// It may have a mark too many for each so many that are wanted, and a few more.
const MARKS_PER_EXCESS_MARK: usize = 4;
const FEW_EXCESS_MARKS: usize = 4;
// One fresh start in so many is the best array, one of the rest takes the patterns of a smaller array, and
// one takes no pattern.
const STARTS_PER_BEST_ARRAY: usize = 2;
const STARTS_PER_SMALLER_ARRAY: usize = 4;
const STARTS_PER_GREEDY_DRAFT: usize = 8;
/// What it takes to make a pattern. A robust one takes a step more for each mark.
const STEPS_PER_PATTERN: usize = 30;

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
    /// The greatest worth of a draft since the last fresh start.
    peak_worth: f64,
    moves_since_peak: u32,
}

impl Annealing {
    pub fn new(seed: u64) -> Self {
        Self { effort: Effort::new(seed), draft: None, peak_worth: f64::MIN, moves_since_peak: 0 }
    }

    /// Without a rule, no annealing has beaten the formulas but for a few marks on a longer ruler.
    pub fn can_help(rules: &ArrayRules, marks: usize) -> bool {
        !rules.is_plain() || rules.robust || (rules.may_be_longer() && marks <= MAX_PLAIN_MARKS)
    }

    /// Goes on for some milliseconds. Returns an array of at most so many marks that reaches farther than
    /// `best`, if it met one, and the steps taken.
    pub fn turn(&mut self, rules: &ArrayRules, marks: usize, best: Option<&Array>) -> (Option<Array>, u64) {
        let mut found: Option<Array> = None;
        self.effort.steps = 0;
        while self.effort.steps < TURN_STEPS {
            self.effort.renew(marks);
            let best = found.as_ref().or(best);
            self.draft = match self.draft.take() {
                Some(draft) if self.moves_since_peak < PATIENCE => Some(self.make_move(rules, marks, draft)),
                _ => self.start_afresh(rules, marks, best),
            };
            if let Some(draft) = &self.draft
                && best.is_none_or(|best| draft.reach > best.reach)
                && let Some(array) = draft.to_array(rules, marks)
            {
                found = Some(array);
            }
        }
        (found, self.effort.steps)
    }

    /// The best array, a repaired pattern, or where none fits, a greedy draft.
    fn start_afresh(&mut self, rules: &ArrayRules, marks: usize, best: Option<&Array>) -> Option<Draft> {
        self.peak_worth = f64::MIN;
        self.moves_since_peak = 0;
        let effort = &mut self.effort;
        if let Some(best) = best
            && effort.once_in(STARTS_PER_BEST_ARRAY)
        {
            return Some(Draft { marks: best.marks.clone(), reach: best.reach, holes: 0 });
        }
        let to_beat = best.map_or(rules.shortest - 1, |best| best.reach);
        let excess = marks / MARKS_PER_EXCESS_MARK + FEW_EXCESS_MARKS + rules.keep.len();
        let limits = DraftLimits { marks: marks + excess, holes: MAX_HOLES };
        // Tight rules may bear none but the shorter runs of a smaller array.
        let size = if effort.once_in(STARTS_PER_SMALLER_ARRAY) { 1 + effort.below(marks) } else { marks };
        let patterns = skeletons::families(rules, size).concat();
        let steps_per_pattern = if rules.robust { STEPS_PER_PATTERN + size } else { STEPS_PER_PATTERN };
        effort.steps += (patterns.len() * steps_per_pattern) as u64;
        let all = skeletons::longer_than(rules, &patterns, marks, to_beat);
        if all.is_empty() || effort.once_in(STARTS_PER_GREEDY_DRAFT) {
            let reach = to_beat + 1 + effort.below(marks) as i64;
            return repair(rules, &[], reach, limits, effort);
        }
        let draws = 1 + effort.below(MAX_DRAWN);
        let mut drawn = (0..draws).map(|_| all[effort.below(all.len())]).collect();
        skeletons::rank(rules, &mut drawn, effort);
        skeletons::fit(rules, *drawn.first()?, marks, limits, effort)
    }

    /// The changed draft, or the same one if the change loses too much.
    fn make_move(&mut self, rules: &ArrayRules, marks: usize, draft: Draft) -> Draft {
        let present_worth = worth(rules, marks, &draft);
        if present_worth > self.peak_worth {
            self.peak_worth = present_worth;
            self.moves_since_peak = 0;
        } else {
            self.moves_since_peak += 1;
        }
        let (skeleton, reach) = mutate(&draft, rules.limit > draft.reach, &mut self.effort);
        // A loss of worth is accepted with the probability exp(−loss / temperature).
        let least_worth = present_worth + TEMPERATURE * self.effort.random.f64().ln();
        let limits = DraftLimits {
            marks: draft.marks.len().max(marks) + MAX_NEW_MARKS,
            holes: draft.holes + MAX_NEW_HOLES,
        };
        match repair(rules, &skeleton, reach, limits, &mut self.effort) {
            Some(next) if worth(rules, marks, &next) >= least_worth => next,
            _ => draft,
        }
    }
}

/// In marks: those that a good array needs for the draft's reach, with the draft's own marks and holes set
/// against them.
fn worth(rules: &ArrayRules, marks: usize, draft: &Draft) -> f64 {
    let spare = marks as f64 - draft.marks.len() as f64;
    let worth_of_a_mark = if spare > 0.0 { SPARE_MARK } else { EXTRA_MARK };
    rules.marks_for(draft.reach) + spare * worth_of_a_mark - HOLE * draft.holes as f64
}
