//! Turns what is proved of the reach into an audited result.

use super::first::{audited, first_bound, obstacle};
use super::{LongestProof, advice};
use crate::model::conclusion::{Conclusion, Status};
use crate::model::error::Error;
use crate::model::message::Message;
use crate::model::outcome::Longest;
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
        if let Some(Stage { space, frontier }) = &unfinished
            && let Some(ruler) = &frontier.found.best
        {
            self.offer(space, ruler);
        }
        let mut conclusion = ending.into_conclusion(self.bound_source());
        conclusion.distinct = self.request.question.distinct;
        if self.request.question.count {
            conclusion.count = Some(0);
        }
        if self.request.question.all {
            conclusion.rulers = Some(Vec::new());
        }

        let mut reach = 0;
        let mut advice = None;
        let mut reach_upper_bound = self.upper_bound;
        if let Some(array) = self.best() {
            reach = array.reach as u64;
            conclusion.ruler = Some(audited(&self.request, array)?);
            advice = advice::for_unused_marks(&self.request, array, self.upper_bound);
            conclusion.status = Status::Feasible;
            if reach == self.upper_bound {
                self.conclude_at_bound(unfinished, &mut conclusion)?;
            }
        } else if self.is_finished() {
            reach_upper_bound = 0;
            conclusion.status = Status::Infeasible;
            conclusion.reason = Some(self.why_none());
        }
        Ok(Longest {
            problem: self.request.problem(reach.max(self.request.shortest())),
            stated_limit: self.request.rules.max_length,
            reach,
            reach_upper_bound,
            advice,
            conclusion,
        })
    }

    /// The reach is proved. Where the best arrays are counted, that count must be whole too.
    fn conclude_at_bound(
        &mut self,
        unfinished: Option<Stage<Line>>,
        conclusion: &mut Conclusion,
    ) -> Result<(), Error> {
        if self.counts() {
            let Some(attempt) = self.attempt.take() else { return Ok(()) };
            if !attempt.question.needs_every_ruler() {
                return Ok(());
            }
            let counted = attempt.conclude(unfinished, Ending::default())?.conclusion;
            conclusion.count = counted.count;
            conclusion.rulers = counted.rulers;
            if counted.status != Status::Optimal {
                conclusion.reason = counted.reason.or(conclusion.reason.take());
                return Ok(());
            }
        }
        conclusion.status = Status::Optimal;
        conclusion.reason = None;
        Ok(())
    }

    fn bound_source(&self) -> &'static str {
        let (first_bound, argument) = first_bound(&self.request);
        if self.upper_bound == first_bound { argument } else { bounds::SEARCH }
    }

    fn why_none(&self) -> Message {
        if let Some(obstacle) = obstacle(&self.request) {
            let Some(gap) = advice::gap_in_place_of_caps(&self.request) else { return obstacle };
            return Message::naming(|names| {
                let obstacle = obstacle.text(names.wording);
                format!("{obstacle}, or ask for the lengths from {gap} on with {} {gap}", names.min_gap)
            });
        }
        let marks = self.request.marks;
        let shortest = self.request.shortest();
        let problem = self.request.problem(shortest);
        Message::naming(|names| {
            format!(
                "no {marks} marks obey all the rules and measure a run from {shortest}; allow more marks, or {}",
                infeasibility::remedies(&problem, names)
            )
        })
    }
}
