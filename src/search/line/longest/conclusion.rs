//! Turns what is proved of the reach into an audited result.

use super::{LongestProof, first_bound, obstacle};
use crate::model::error::Error;
use crate::model::outcome::{Longest, Status};
use crate::model::stats::Stats;
use crate::search::line::problem::{bounds, infeasibility};
use crate::search::line::space::Line;
use crate::search::proof::{Ending, Job, Proof};
use crate::search::stage::Stage;

impl LongestProof {
    pub(super) fn outcome(
        mut self,
        unfinished: Option<Stage<Line>>,
        ending: Ending,
    ) -> Result<Longest, Error> {
        if let Some(Stage { space, frontier }) = &unfinished {
            frontier.found.best.as_ref().inspect(|ruler| self.offer(space, ruler));
        }
        let (is_finished, Ending { stats, reason, missing_parts }) = (self.is_finished(), ending);
        let reach = self.best().map_or(0, |array| array.reach);
        let is_farthest = reach > 0 && reach == self.upper_bound;
        let counting =
            self.attempt.take().filter(|attempt| is_farthest && attempt.question.needs_every_ruler());
        let counted = counting.map(|attempt| attempt.conclude(unfinished, Ending::default())).transpose()?;
        let is_counted = counted.as_ref().is_some_and(|outcome| outcome.status == Status::Optimal);
        let (status, reason) = match () {
            () if is_farthest && (is_counted || !self.counts()) => (Status::Optimal, None),
            () if reach > 0 => {
                (Status::Feasible, counted.as_ref().and_then(|outcome| outcome.reason.clone()).or(reason))
            }
            () if is_finished => (Status::Infeasible, Some(self.why_none())),
            () => (Status::Unknown, reason),
        };
        let (first_bound, argument) = first_bound(&self.request);
        let bound_source = if self.upper_bound == first_bound { argument } else { bounds::SEARCH };
        let (count, rulers) = counted.map_or((None, None), |outcome| (outcome.count, outcome.rulers));
        Ok(Longest {
            problem: self.request.problem(reach.max(self.request.shortest())),
            status,
            stated_limit: self.request.rules.max_length,
            array: self.best().map(|array| self.audited(array)).transpose()?,
            reach,
            reach_upper_bound: if status == Status::Infeasible { 0 } else { self.upper_bound },
            count: self.request.question.count.then(|| count.unwrap_or(0)),
            rulers: self.request.question.all.then(|| rulers.unwrap_or_default()),
            reason,
            missing_parts,
            stats: Stats { bound_source, ..stats },
        })
    }

    fn why_none(&self) -> String {
        obstacle(&self.request).unwrap_or_else(|| {
            let (marks, shortest) = (self.request.marks, self.request.shortest());
            let remedies = infeasibility::remedies(&self.request.problem(shortest));
            format!("no {marks} marks obey all the rules and measure a run from {shortest}; allow more marks, or {remedies}")
        })
    }
}
