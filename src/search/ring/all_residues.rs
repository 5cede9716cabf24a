//! A problem on a circle that lists every residue, searched as a cover and answered as it was asked.

use std::sync::Arc;

use super::found::Target;
use super::proof::CoverProof;
use super::request::CoverRequest;
use crate::model::audit::audit_on_circle;
use crate::model::cover::{Cover, MAX_MODULUS};
use crate::model::error::Error;
use crate::model::outcome::Outcome;
use crate::model::problem::Problem;
use crate::search::control::options::Options;
use crate::search::control::progress::Progress;
use crate::search::control::tuning::Tuning;
use crate::search::control::{Control, Halt};
use crate::search::proof::{Ending, Job, Polished, Proof};
use crate::search::stage::Stage;

/// Whether the problem asks for one pair at each step of its grid around a circle, and so for a cover.
pub fn lists_all_residues(problem: &Problem) -> bool {
    let Some(modulus) = problem.modulus else { return false };
    let arcs = problem.arcs();
    modulus <= MAX_MODULUS && arcs.len() as u64 == modulus / 2 && arcs.iter().all(|&(_, pairs)| pairs == 1)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ResiduesRequest {
    pub problem: Arc<Problem>,
    /// The same question, in steps of the problem's grid.
    pub cover: CoverRequest,
}

impl ResiduesRequest {
    pub fn new(problem: &Problem, options: &Options) -> Result<Self, Error> {
        let Some(modulus) = problem.modulus.filter(|_| lists_all_residues(problem)) else {
            return Err(Error::input("the problem does not list every residue of a circle"));
        };
        let cover = CoverRequest::in_steps(modulus, &problem.keep, problem.max_marks, options)?;
        Ok(Self { problem: Arc::new(problem.clone()), cover })
    }

    pub fn with_proof(&self, cover: CoverProof) -> ResiduesProof {
        ResiduesProof { problem: Arc::clone(&self.problem), cover }
    }
}

#[derive(Clone)]
pub struct ResiduesProof {
    problem: Arc<Problem>,
    pub cover: CoverProof,
}

impl Job for ResiduesProof {
    type Space = Target;

    fn is_finished(&self) -> bool {
        self.cover.is_finished()
    }

    fn prepare(&mut self, control: &mut Control) -> Result<Option<Stage<Target>>, Halt> {
        self.cover.prepare(control)
    }

    fn record(&mut self, stage: Stage<Target>) {
        self.cover.record(stage);
    }

    fn offer(&mut self, target: &Target, cover: &[i64]) {
        self.cover.offer(target, cover);
    }

    fn polish(&mut self, tuning: Tuning) -> Option<Polished> {
        self.cover.polish(tuning)
    }

    fn stages_ahead(&self) -> f64 {
        self.cover.stages_ahead()
    }

    fn show(&self, progress: &mut Progress) {
        self.cover.show(progress);
        progress.grid = self.problem.grid;
    }
}

impl Proof for ResiduesProof {
    type Outcome = Outcome;

    fn has_ruler_for(&self, target: &Target) -> bool {
        self.cover.has_ruler_for(target)
    }

    fn learn_from(&mut self, ahead: &Self) {
        self.cover.learn_from(&ahead.cover);
    }

    fn conclude(self, unfinished: Option<Stage<Target>>, ending: Ending) -> Result<Outcome, Error> {
        let Cover { lower_bound, conclusion, .. } = self.cover.conclude(unfinished, ending)?;
        // The listed covers have passed the audit of a cover, which is quicker and asks the same.
        if let Some(ruler) = &conclusion.ruler {
            audit_on_circle(&self.problem, ruler.marks().to_vec(), &[])?;
        }
        Ok(Outcome {
            problem: Arc::unwrap_or_clone(self.problem),
            lower_bound: Some(lower_bound),
            length_proved: false,
            measurements: Vec::new(),
            conclusion,
        })
    }
}
