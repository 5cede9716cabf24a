//! The phase in which the bound climbs through a [looser](super::looser) problem.

use super::looser::{Loosening, Looser};
use super::{Phase, SolveProof};
use crate::search::control::{Control, Halt};
use crate::search::line::engines::Method;
use crate::search::line::problem::target::Target;
use crate::search::line::select::{self, thresholds};
use crate::search::line::space::Line;
use crate::search::proof::Job;
use crate::search::stage::Stage;

impl SolveProof {
    pub fn is_looser(&self) -> bool {
        matches!(self.phase, Phase::Looser(_))
    }

    /// Goes to a looser problem if one is worth it, and else to the real one.
    pub fn start_looser(&mut self) {
        self.start_level();
        if !self.is_finished()
            && let Some(looser) = Looser::of(&self.instance, self.question, self.lower_bound)
        {
            self.phase = Phase::Looser(Box::new(looser));
        }
    }

    /// Goes on with the real problem, from the bound that the looser one has given so far.
    pub fn leave_looser(&mut self) {
        if self.is_looser() {
            self.preparation = None;
            self.start_level();
        }
    }

    /// As [`Job::prepare`], in this phase.
    pub(super) fn prepare_looser(
        &mut self,
        target: Target,
        control: &mut Control,
    ) -> Result<Option<Stage<Line>>, Halt> {
        let Phase::Looser(looser) = &mut self.phase else { return Ok(None) };
        let Looser { loosening, instance, incumbent, table_cache } = looser.as_mut();

        let margin = if *loosening == Loosening::Part { thresholds::MARKS_IN_REACH } else { 0 };
        let is_in_reach =
            self.incumbent.ruler.as_ref().is_some_and(|ruler| ruler.len() <= target.marks + margin);
        if is_in_reach || !Method::Ears.applies(instance, target) {
            self.leave_looser();
            return Ok(None);
        }
        // A stopped search needs a ruler of the real problem, so the heuristics go on with that.
        let invested = self.preparation.as_ref().map_or(0, |preparation| preparation.invested);
        let is_behind = incumbent.is_some() && self.incumbent.work < thresholds::RULER_INVESTMENTS * invested;
        if is_behind && self.incumbent.can_beat(&self.instance, target.marks) {
            control.work += self.incumbent.improve(&self.instance);
            return Ok(None);
        }

        let incumbent = incumbent.as_mut().unwrap_or(&mut self.incumbent);
        let mut stage =
            select::advance(instance, target, &mut self.preparation, incumbent, table_cache, control)?;
        if let Some(stage) = &mut stage {
            stage.space.is_looser = true;
        }
        Ok(stage)
    }
}
