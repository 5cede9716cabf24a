//! Turns what is proved into an audited outcome.

use super::{Phase, SolveProof};
use crate::model::audit::audit;
use crate::model::conclusion::{Conclusion, Status};
use crate::model::error::Error;
use crate::model::message::Message;
use crate::model::outcome::Outcome;
use crate::model::ruler::Ruler;
use crate::search::line::problem::found::Found;
use crate::search::line::problem::instance::size;
use crate::search::line::problem::{bounds, infeasibility};
use crate::search::line::space::Line;
use crate::search::proof::{Ending, cap_too_low};
use crate::search::space::{MAX_LISTED_WHEN_STOPPED, TOO_MANY_TO_LIST};
use crate::search::stage::Stage;

impl SolveProof {
    pub(super) fn outcome(
        mut self,
        unfinished: Option<Stage<Line>>,
        ending: Ending,
    ) -> Result<Outcome, Error> {
        let lacks_parts = ending.lacks_parts();
        let mut outcome = self.bound_alone(ending);
        let conclusion = &mut outcome.conclusion;
        match std::mem::replace(&mut self.phase, Phase::Exists) {
            Phase::Impossible => {
                outcome.lower_bound = None;
                conclusion.status = Status::Infeasible;
                conclusion.reason = Some(self.why_impossible());
            }
            _ if self.is_past_cap() => {
                conclusion.status = Status::Infeasible;
                conclusion.reason = Some(cap_too_low(self.lower_bound, self.best().map(<[i64]>::len)));
            }
            Phase::Solved(found) if self.question.all && found.has_unlisted() => {
                conclusion.reason = Some(TOO_MANY_TO_LIST.into());
                self.note_best_of(&found);
                self.conclude_unproved(&found, conclusion)?;
            }
            Phase::Solved(found) => {
                self.conclude_optimal(&found, &mut outcome)?;
            }
            Phase::Exists | Phase::Fits | Phase::Looser(_) | Phase::Shortest | Phase::Longer => {
                let found = self.optimal_so_far(unfinished);
                match self.best_allowed() {
                    Some(best) if self.meets_bound(best) && !lacks_parts => {
                        self.conclude_optimal(&Found::of(best.to_vec()), &mut outcome)?;
                    }
                    _ => self.conclude_unproved(&found, conclusion)?,
                }
            }
        }
        Ok(outcome)
    }

    /// An outcome that claims nothing but the bound.
    fn bound_alone(&self, ending: Ending) -> Outcome {
        let mut conclusion = ending.into_conclusion(self.bound_source());
        conclusion.distinct = self.question.distinct;
        if self.question.count {
            conclusion.count = Some(0);
        }
        if self.question.all {
            conclusion.rulers = Some(Vec::new());
        }
        Outcome {
            problem: self.instance.problem.clone(),
            lower_bound: Some(self.lower_bound),
            length_proved: false,
            measurements: Vec::new(),
            conclusion,
        }
    }

    fn bound_source(&self) -> &'static str {
        if matches!(self.phase, Phase::Impossible) {
            let is_obvious = infeasibility::find(&self.instance.problem).is_some();
            return if is_obvious { "the rules alone" } else { bounds::SEARCH };
        }
        if let Some(loosening) = self.bound_from {
            return loosening.bound_source();
        }
        let (first_bound, argument) = self.first_bound;
        if self.lower_bound == first_bound { argument } else { bounds::SEARCH }
    }

    fn why_impossible(&self) -> Message {
        let problem = &self.instance.problem;
        infeasibility::find(problem).unwrap_or_else(|| infeasibility::after_search(problem))
    }

    /// Whether a stopped search has all that was asked, though one that went on might return another ruler.
    fn meets_bound(&self, ruler: &[i64]) -> bool {
        let (marks, length) = size(ruler);
        let is_short_enough = length == self.instance.floor || self.question.marks_only;
        let owes_more = self.question.needs_every_ruler() || marks <= self.question.smallest_up_to;
        marks == self.lower_bound && is_short_enough && !owes_more
    }

    fn conclude_optimal(&self, found: &Found, outcome: &mut Outcome) -> Result<(), Error> {
        let Some(best) = &found.best else { return Ok(()) };
        outcome.length_proved = found.length() == Some(self.instance.floor) || !self.question.marks_only;
        let conclusion = &mut outcome.conclusion;
        conclusion.status = Status::Optimal;
        conclusion.ruler = Some(self.audited(best)?);
        conclusion.reason = None;
        self.count_and_list(found, usize::MAX, conclusion)
    }

    /// `found` holds the rulers that are known to be optimal.
    fn conclude_unproved(&self, found: &Found, conclusion: &mut Conclusion) -> Result<(), Error> {
        let Some(best) = self.best_allowed() else { return Ok(()) };
        conclusion.status = Status::Feasible;
        conclusion.ruler = Some(self.audited(best)?);
        self.count_and_list(found, MAX_LISTED_WHEN_STOPPED, conclusion)
    }

    fn count_and_list(&self, found: &Found, most: usize, conclusion: &mut Conclusion) -> Result<(), Error> {
        if self.question.count {
            conclusion.count = Some(found.count);
        }
        if self.question.all {
            let mut rulers: Vec<&[i64]> = found.rulers().take(most).collect();
            rulers.sort_unstable();
            let audited: Result<Vec<Ruler>, Error> = rulers.iter().map(|ruler| self.audited(ruler)).collect();
            conclusion.rulers = Some(audited?);
        }
        Ok(())
    }

    /// What the stopped stage has counted, unless a shorter ruler may yet replace it all.
    fn optimal_so_far(&mut self, unfinished: Option<Stage<Line>>) -> Found {
        let Some(Stage { space, frontier }) = unfinished else { return Found::default() };
        if space.is_looser {
            return Found::default();
        }
        self.note_best_of(&frontier.found);
        if space.is_optimal(&frontier.found) { frontier.found } else { Found::default() }
    }

    fn note_best_of(&mut self, found: &Found) {
        if let Some(ruler) = &found.best {
            self.note(ruler);
        }
    }

    fn audited(&self, ruler: &[i64]) -> Result<Ruler, Error> {
        audit(&self.instance.problem, self.instance.to_grid(ruler), &self.witnesses)
    }
}
