//! The fewest marks for given lengths, at once or as parts.

use std::path::Path;

use super::drive::drive;
use super::parts::{self, PartStatus};
use super::{circle, cover, resumable, tolerant};
use crate::model::error::Error;
use crate::model::outcome::Outcome;
use crate::model::problem::Problem;
use crate::search::control::options::Options;
use crate::search::control::{Control, Halt};
use crate::search::line::request::Request;
use crate::search::line::solve::SolveProof;
use crate::search::line::space::Line;
use crate::search::proof::Job;
use crate::search::stage::Stage;
use crate::store::task::JsonCodec;

/// What [`split`] spends on a looser problem.
const LOOSER_STEPS: u64 = 500_000_000;

/// Finds the ruler with the fewest marks, then the shortest, and proves that none is better.
///
/// A finished search returns the same ruler on every run and at every thread count. Which of
/// several optimal rulers that is may change between releases, unless
/// [`Options::smallest_up_to`] or [`Options::all`] fixes it. A stopped search whose ruler meets its bound
/// is optimal too, and may have another.
///
/// Under [tolerances](crate::Rules::tolerance) it proves the fewest marks, and places them where the worst
/// error is least for the pairs that it found; see [`Outcome::measurements`].
///
/// # Errors
/// For options that contradict each other, for a starting ruler that fails its audit, and if the
/// checkpoint or the cluster fails; see [`Error::result`]. A stopped or infeasible search is an [`Outcome`].
pub fn solve(problem: &Problem, options: &Options) -> Result<Outcome, Error> {
    if problem.tolerances.is_some() {
        return tolerant::solve(problem, options);
    }
    if cover::lists_all_residues(problem) {
        return cover::solve_residues(problem, options);
    }
    if problem.modulus.is_some() {
        return circle::solve(problem, options);
    }
    let request = Request::new(problem, options)?;
    let mut control = Control::new(options);
    let start = request.audited_start(options)?;
    let fresh = |control: &mut Control| SolveProof::new(&request, start.as_ref(), control);
    let mut saved = resumable::open(&request, &mut control, fresh)?;
    if saved.is_on_disk
        && let Some(ruler) = start
    {
        let is_stage_outdated = saved.proof.adopt(&ruler);
        if is_stage_outdated {
            saved.stage = None;
        }
    }
    resumable::run(&request, saved, &mut control)
}

/// Prepares the search for `problem` in the folder `dir`, as `parts` parts numbered from 0.
///
/// The parts are deterministic and independent: run each with [`work`](crate::work), in any order, then call
/// [`merge_any`](crate::merge_any). Splitting the same search again keeps the work that is done.
///
/// # Errors
/// Unless `parts` is from 1 to 10,000; if `dir` holds another search or cannot be written; for
/// [`Options::all`] under tolerances.
pub fn split(
    problem: &Problem,
    options: &Options,
    dir: impl AsRef<Path>,
    parts: usize,
) -> Result<PartStatus, Error> {
    if problem.tolerances.is_some() {
        return tolerant::split(problem, options, dir.as_ref(), parts);
    }
    if cover::lists_all_residues(problem) {
        return cover::split_residues(problem, options, dir.as_ref(), parts);
    }
    if problem.modulus.is_some() {
        return circle::split(problem, options, dir.as_ref(), parts);
    }
    let request = Request::new(problem, options)?;
    let start = request.audited_start(options)?;
    let fresh = |control: &mut Control| {
        let mut proof = SolveProof::new(&request, start.as_ref(), control);
        search_looser_briefly(&mut proof, &request, control);
        proof
    };
    parts::split(&request, fresh, options, dir.as_ref(), parts)
}

/// A plan ends at the first stage with a ruler, but a ruler of a looser problem ends nothing. So the parts start
/// from the bound that some seconds on that problem give.
fn search_looser_briefly(proof: &mut SolveProof, request: &Request, control: &mut Control) {
    // A limit on the work keeps the plan the same on every run.
    let options = Options { work_limit: Some(LOOSER_STEPS), cluster: None, ..control.options.clone() };
    let mut brief = Control::new(&options);
    // Any other stop meets the caller too.
    let _ = drive(&mut LooserPhase(proof), &mut None, None, &JsonCodec::new(request), &mut brief);
    control.work += brief.work;
    proof.leave_looser();
}

/// A proof up to the end of its looser phase.
struct LooserPhase<'a>(&'a mut SolveProof);

impl Job for LooserPhase<'_> {
    type Space = Line;

    fn is_finished(&self) -> bool {
        !self.0.is_looser() || self.0.is_finished()
    }

    fn prepare(&mut self, control: &mut Control) -> Result<Option<Stage<Line>>, Halt> {
        self.0.prepare(control)
    }

    fn record(&mut self, stage: Stage<Line>) {
        self.0.record(stage);
    }
}
