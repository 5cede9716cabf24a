//! What [`solve`](crate::solve) and [`split`](crate::split) do with lengths that have tolerances.

use std::path::Path;

use super::parts::{self, PartStatus};
use super::resumable;
use crate::model::error::Error;
use crate::model::message::Names;
use crate::model::outcome::Outcome;
use crate::model::problem::Problem;
use crate::search::control::Control;
use crate::search::control::options::Options;
use crate::search::tolerant::proof::TolerantProof;
use crate::search::tolerant::request::TolerantRequest;

pub fn solve(problem: &Problem, options: &Options) -> Result<Outcome, Error> {
    let request = TolerantRequest::new(problem, options)?;
    let mut control = Control::new(options);
    let start = request.audited_start(options)?;
    let mut saved =
        resumable::open(&request, &mut control, |_| TolerantProof::new(&request, options.tuning))?;
    saved.proof.incumbent.offer(start);
    resumable::run(&request, saved, &mut control)
}

pub fn split(problem: &Problem, options: &Options, dir: &Path, parts: usize) -> Result<PartStatus, Error> {
    let request = TolerantRequest::new(problem, options)?;
    if request.all {
        return Err(Error::naming(|Names { all, .. }| {
            format!(
                "under tolerances {all} cannot be split, since each map decides what is searched next; use a \
                 checkpoint or a cluster"
            )
        }));
    }
    let mut proof = TolerantProof::new(&request, options.tuning);
    proof.incumbent.offer(request.audited_start(options)?);
    parts::split(&request, |_| proof, options, dir, parts)
}
