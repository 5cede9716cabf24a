//! Turns what is proved into an audited result.

use super::bounds::{counting_bound, obstacle};
use super::found::Found;
use super::incumbent::Witnessed;
use super::preparation::has_engine;
use super::proof::{CircleProof, Phase};
use super::space::Target;
use crate::model::audit::audit_on_circle;
use crate::model::conclusion::{Conclusion, Status};
use crate::model::error::Error;
use crate::model::outcome::Outcome;
use crate::model::ruler::Ruler;
use crate::search::proof::{Ending, Job, Proof, below_bound, cap_too_low};
use crate::search::space::{MAX_LISTED_WHEN_STOPPED, Space, TOO_MANY_TO_LIST};
use crate::search::stage::Stage;

impl Proof for CircleProof {
    type Outcome = Outcome;

    fn has_ruler_for(&self, target: &Target) -> bool {
        self.best().marks() <= target.marks
    }

    /// The stages of a plan end where the incumbent meets the bound, so the incumbent itself is needed.
    fn learn_from(&mut self, ahead: &Self) {
        self.incumbent = ahead.incumbent.clone();
        self.interim = ahead.interim.clone();
    }

    fn conclude(mut self, unfinished: Option<Stage<Target>>, ending: Ending) -> Result<Outcome, Error> {
        let (target, found) = self.take_optimal_rulers(unfinished);
        if let Some(ruler) = &found.best {
            self.offer(&target, ruler);
        }
        self.verify_bound()?;

        let is_solved = matches!(self.phase, Phase::Solved { .. });
        let trusted = if ending.lacks_parts() { &self.incumbent } else { self.best() };
        let is_proved = is_solved || self.is_answered_by(trusted);
        let mut conclusion = ending.into_conclusion(self.bound_source());
        let ruler = match &found.best {
            Some(marks) if is_solved => Some(Witnessed { marks: marks.clone(), witnesses: Vec::new() }),
            _ => self.best().ruler.clone(),
        };
        if let Some(ruler) = ruler.filter(|ruler| self.request.allows(ruler.marks.len())) {
            conclusion.ruler = Some(self.audited(&ruler)?);
            conclusion.status = Status::Feasible;
        }
        self.state(is_proved, target.overflows(&found), &mut conclusion);
        conclusion.distinct = self.request.distinct;
        if self.request.count {
            conclusion.count = Some(found.count);
        }
        if self.request.all {
            let most =
                if conclusion.status == Status::Optimal { usize::MAX } else { MAX_LISTED_WHEN_STOPPED };
            conclusion.rulers = Some(self.list(&target, &found, most)?);
        }
        Ok(Outcome {
            problem: self.request.problem.clone(),
            lower_bound: (!matches!(self.phase, Phase::Impossible)).then_some(self.lower_bound),
            length_proved: false,
            measurements: Vec::new(),
            conclusion,
        })
    }
}

impl CircleProof {
    /// The stage at the bound and its findings. Nothing has fewer marks, so all that it has found is optimal.
    fn take_optimal_rulers(&mut self, unfinished: Option<Stage<Target>>) -> (Target, Found) {
        let target = self.target();
        if let Phase::Solved { found, root } = &mut self.phase {
            return (Target { root: root.clone(), ..target }, std::mem::take(found));
        }
        match unfinished {
            Some(stage) if self.is_current(&stage.space) => (stage.space, stage.frontier.found),
            _ => (target, Found::default()),
        }
    }

    fn verify_bound(&self) -> Result<(), Error> {
        let marks = self.best().marks();
        if marks < self.lower_bound {
            return Err(below_bound(marks));
        }
        Ok(())
    }

    fn bound_source(&self) -> &'static str {
        if self.lower_bound == counting_bound(&self.instance) {
            "counting pairs"
        } else {
            "exhaustive search"
        }
    }

    /// Sets the status and the reason, where more is known than that the search has stopped.
    fn state(&self, is_proved: bool, overflows: bool, conclusion: &mut Conclusion) {
        let needed = self.lower_bound;
        if matches!(self.phase, Phase::Impossible) {
            conclusion.status = Status::Infeasible;
            conclusion.reason = obstacle(&self.request.problem);
        } else if !self.request.allows(needed) {
            conclusion.status = Status::Infeasible;
            conclusion.reason = Some(cap_too_low(needed, None));
        } else if overflows {
            conclusion.reason = Some(TOO_MANY_TO_LIST.into());
        } else if is_proved {
            conclusion.status = Status::Optimal;
            conclusion.reason = None;
        } else if !has_engine(&self.instance, needed) {
            let arcs = self.instance.numbers().len();
            let beyond = format!("{needed} marks for {arcs} distinct arcs are beyond the exact search");
            conclusion.reason = Some(beyond.into());
        }
    }

    fn audited(&self, ruler: &Witnessed) -> Result<Ruler, Error> {
        audit_on_circle(&self.request.problem, ruler.positions(), &ruler.pairs())
    }

    /// Up to `most` of the rulers that were found, in lexicographic order.
    fn list(&self, target: &Target, found: &Found, most: usize) -> Result<Vec<Ruler>, Error> {
        let sets = found.listed.chunks_exact(target.marks);
        let mut rulers = Vec::new();
        for marks in sets.flat_map(|marks| target.rulers_for(marks)).take(most) {
            rulers.push(self.audited(&Witnessed { marks, witnesses: Vec::new() })?);
        }
        rulers.sort_unstable();
        Ok(rulers)
    }
}
