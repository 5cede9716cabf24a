//! What [`solve`](crate::solve) and [`split`](crate::split) do with arcs on a circle.

use std::path::Path;

use super::parts::{self, PartStatus};
use super::resumable;
use crate::model::error::Error;
use crate::model::outcome::Outcome;
use crate::model::problem::Problem;
use crate::search::circle::proof::CircleProof;
use crate::search::circle::request::CircleRequest;
use crate::search::control::Control;
use crate::search::control::options::Options;

pub fn solve(problem: &Problem, options: &Options) -> Result<Outcome, Error> {
    let request = CircleRequest::new(problem, options)?;
    let mut control = Control::new(options);
    let start = request.audited_start(options)?;
    let mut saved = resumable::open(&request, &mut control, |_| CircleProof::new(&request, options.tuning))?;
    saved.proof.adopt(start);
    resumable::run(&request, saved, &mut control)
}

pub fn split(problem: &Problem, options: &Options, dir: &Path, parts: usize) -> Result<PartStatus, Error> {
    let request = CircleRequest::new(problem, options)?;
    let mut proof = CircleProof::new(&request, options.tuning);
    proof.adopt(request.audited_start(options)?);
    parts::split(&request, |_| proof, options, dir, parts)
}
