//! The fewest marks on a circle, at once or as parts.

use std::path::Path;

use super::parts::{self, PartStatus};
use super::resumable;
use crate::model::cover::Cover;
use crate::model::decimal::Grid;
use crate::model::error::Error;
use crate::model::outcome::Outcome;
use crate::model::problem::Problem;
use crate::model::rules::Rules;
use crate::search::control::Control;
use crate::search::control::options::Options;
use crate::search::ring::all_residues::ResiduesRequest;
pub use crate::search::ring::all_residues::lists_all_residues;
use crate::search::ring::proof::CoverProof;
use crate::search::ring::request::CoverRequest;

/// Finds the fewest marks modulo `modulus` such that every residue is a difference of two, and proves it.
///
/// The exact search handles moduli up to 255, and takes seconds up to about 130. Beyond 255 the result is
/// the best cover that formulas and heuristics give, with a bound from counting. The heuristics go on until
/// the limit in `options`, or without one for a few seconds.
///
/// With [`Rules::keep`] it completes those marks, which stay where they are given. 0 need then not be a mark.
///
/// ```
/// use minruler::{Options, Rules, Status, cover};
///
/// let result = cover(39, &Rules::new(), &Options::new().count(true))?;
/// assert_eq!((result.status(), result.lower_bound(), result.count()), (Status::Optimal, 7, Some(168)));
/// # Ok::<(), minruler::Error>(())
/// ```
///
/// # Errors
/// Unless `modulus` is from 1 to 10^6; for any rule but [`max_marks`](Rules::max_marks) and
/// [`keep`](Rules::keep); for a kept mark that is no whole number below `modulus`; for a count or a list beyond
/// the exact search; otherwise as [`solve`](crate::solve).
pub fn cover(modulus: u64, rules: &Rules, options: &Options) -> Result<Cover, Error> {
    let request = CoverRequest::new(modulus, rules, options)?;
    let mut control = Control::new(options);
    let start = request.audited_start(options, Grid::default())?;
    let mut saved = resumable::open(&request, &mut control, |_| CoverProof::new(request.clone()))?;
    saved.proof.adopt(start);
    resumable::run(&request, saved, &mut control)
}

/// As [`split`](crate::split), for [`cover`]. [`merge_any`](crate::merge_any) combines the parts.
///
/// # Errors
/// For a modulus beyond the exact search; otherwise as [`cover`] and [`split`](crate::split).
pub fn split_cover(
    modulus: u64,
    rules: &Rules,
    options: &Options,
    dir: impl AsRef<Path>,
    parts: usize,
) -> Result<PartStatus, Error> {
    let request = CoverRequest::new(modulus, rules, options)?;
    request.need_exact_search(|_| "split")?;
    let mut proof = CoverProof::new(request.clone());
    proof.adopt(request.audited_start(options, Grid::default())?);
    parts::split(&request, |_| proof, options, dir.as_ref(), parts)
}

/// As [`solve`](crate::solve), for a problem that [`lists_all_residues`].
pub fn solve_residues(problem: &Problem, options: &Options) -> Result<Outcome, Error> {
    let request = ResiduesRequest::new(problem, options)?;
    let mut control = Control::new(options);
    let start = request.cover.audited_start(options, problem.grid)?;
    let fresh = |_: &mut Control| request.with_proof(CoverProof::new(request.cover.clone()));
    let mut saved = resumable::open(&request, &mut control, fresh)?;
    saved.proof.cover.adopt(start);
    resumable::run(&request, saved, &mut control)
}

/// As [`split`](crate::split), for a problem that [`lists_all_residues`].
pub fn split_residues(
    problem: &Problem,
    options: &Options,
    dir: &Path,
    parts: usize,
) -> Result<PartStatus, Error> {
    let request = ResiduesRequest::new(problem, options)?;
    request.cover.need_exact_search(|_| "split")?;
    let mut proof = CoverProof::new(request.cover.clone());
    proof.adopt(request.cover.audited_start(options, problem.grid)?);
    parts::split(&request, |_| request.with_proof(proof), options, dir, parts)
}
