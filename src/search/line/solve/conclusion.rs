//! Turns what is proved into an audited outcome.

use super::{Phase, SolveProof};
use crate::model::audit::audit;
use crate::model::error::Error;
use crate::model::outcome::{Outcome, Status};
use crate::model::ruler::Ruler;
use crate::model::stats::Stats;
use crate::search::line::problem::found::Found;
use crate::search::line::problem::{bounds, infeasibility};
use crate::search::line::space::Line;
use crate::search::proof::Ending;
use crate::search::space::{MAX_LISTED_WHEN_STOPPED, TOO_MANY_TO_LIST};
use crate::search::stage::Stage;

impl SolveProof {
    pub(super) fn outcome(
        mut self,
        unfinished: Option<Stage<Line>>,
        ending: Ending,
    ) -> Result<Outcome, Error> {
        let blank = self.blank_outcome(ending);
        let (question, problem) = (self.question, &blank.problem);
        let infeasible = |lower_bound, reason| {
            Ok(Outcome { status: Status::Infeasible, lower_bound, reason: Some(reason), ..blank.clone() })
        };
        let (status, found, reason) = match std::mem::replace(&mut self.phase, Phase::Exists) {
            Phase::Impossible => {
                let reason =
                    infeasibility::find(problem).unwrap_or_else(|| infeasibility::after_search(problem));
                return infeasible(None, reason);
            }
            _ if self.is_past_cap() => {
                let enough =
                    self.best().map_or(String::new(), |ruler| format!(", and {} will do", ruler.len()));
                let reason =
                    format!("at least {} marks are needed{enough}; raise --max-marks", self.lower_bound);
                return infeasible(blank.lower_bound, reason);
            }
            Phase::Solved(found) if question.all && found.has_unlisted() => {
                self.note(found.best.as_deref().unwrap_or_default());
                (Status::Feasible, found, Some(TOO_MANY_TO_LIST.to_owned()))
            }
            Phase::Solved(found) => (Status::Optimal, found, None),
            _ => (Status::Feasible, self.optimal_so_far(unfinished), blank.reason.clone()),
        };
        let best = if status == Status::Optimal { found.best.as_deref() } else { self.best_allowed() };
        let Some(best) = best else { return Ok(blank) };
        let listed = if status == Status::Optimal { usize::MAX } else { MAX_LISTED_WHEN_STOPPED };
        let mut rulers: Vec<&[i64]> = found.rulers().take(listed).collect();
        rulers.sort_unstable();
        let is_shortest = !question.marks_only || found.length() == Some(self.instance.floor);
        Ok(Outcome {
            status,
            ruler: Some(self.audited(best)?),
            length_proved: status == Status::Optimal && is_shortest,
            count: question.count.then_some(found.count),
            rulers: question
                .all
                .then(|| rulers.iter().map(|ruler| self.audited(ruler)).collect())
                .transpose()?,
            reason,
            ..blank
        })
    }

    /// What the stopped stage has counted, unless a shorter ruler may yet replace it all.
    fn optimal_so_far(&mut self, unfinished: Option<Stage<Line>>) -> Found {
        let Some(Stage { space, frontier }) = unfinished else { return Found::default() };
        frontier.found.best.as_ref().inspect(|ruler| self.note(ruler));
        if space.is_optimal(&frontier.found) { frontier.found } else { Found::default() }
    }

    fn audited(&self, ruler: &[i64]) -> Result<Ruler, Error> {
        audit(&self.instance.problem, self.instance.to_grid(ruler), &self.witnesses)
    }

    /// An outcome that claims nothing but the bound.
    fn blank_outcome(&self, Ending { stats, reason, missing_parts }: Ending) -> Outcome {
        let bound_source = match bounds::fewest_marks(&self.instance) {
            _ if infeasibility::find(&self.instance.problem).is_some() => "the rules alone",
            (bound, argument) if bound == self.lower_bound && self.phase != Phase::Impossible => argument,
            _ => bounds::SEARCH,
        };
        Outcome {
            problem: self.instance.problem.clone(),
            status: Status::Unknown,
            ruler: None,
            lower_bound: Some(self.lower_bound),
            length_proved: false,
            count: self.question.count.then_some(0),
            rulers: self.question.all.then(Vec::new),
            reason,
            missing_parts,
            stats: Stats { bound_source, ..stats },
        }
    }
}
