//! The greatest L such that so many marks measure 1..L, at once or as parts.

use std::path::Path;

use super::parts::{self, PartStatus};
use super::resumable;
use crate::model::error::Error;
use crate::model::outcome::Longest;
use crate::model::rules::Rules;
use crate::search::control::Control;
use crate::search::control::options::Options;
use crate::search::line::longest::LongestProof;
use crate::search::line::request::ArrayRequest;

/// Finds the greatest L such that at most `marks` marks measure every length 1..=L: a
/// minimum-redundancy array.
///
/// It takes every rule but [`max_marks`](Rules::max_marks) and [`repeats`](Rules::repeats). With a
/// [`min_gap`](Rules::min_gap) G above 1 the lengths are G..=L, and the ruler may be longer than L.
/// [`Options::all`] and [`Options::count`] concern the optimal rulers for those lengths. A stopped
/// search returns a constructed array, or a better one.
///
/// ```
/// use minruler::{Options, Rules};
/// let array = minruler::longest(6, &Rules::new(), &Options::new())?;
/// assert_eq!((array.reach(), array.reach_upper_bound()), (13, 13));
/// # Ok::<(), minruler::Error>(())
/// ```
///
/// # Errors
/// Unless `marks` is from 2 to 500; for those two rules; otherwise as [`solve`](crate::solve).
pub fn longest(marks: usize, rules: &Rules, options: &Options) -> Result<Longest, Error> {
    let request = ArrayRequest::new(marks, rules, options)?;
    let mut control = Control::new(options);
    let start = request.audited_start(options)?;
    let mut saved = resumable::open(&request, &mut control, |_| LongestProof::new(&request, start.clone()))?;
    if saved.is_on_disk
        && let Some(array) = start
    {
        let is_stage_outdated = saved.proof.adopt(array);
        if is_stage_outdated {
            saved.stage = None;
        }
    }
    resumable::run(&request, saved, &mut control)
}

/// As [`split`](crate::split), for [`longest`]. [`merge_any`](crate::merge_any) combines the parts.
///
/// # Errors
/// As [`longest`] and [`split`](crate::split).
pub fn split_longest(
    marks: usize,
    rules: &Rules,
    options: &Options,
    dir: impl AsRef<Path>,
    parts: usize,
) -> Result<PartStatus, Error> {
    let request = ArrayRequest::new(marks, rules, options)?;
    let start = request.audited_start(options)?;
    // Parts can share only the stages that follow refutations, so the bound must come down.
    let fresh = |_: &mut Control| LongestProof::new(&request, start).descending();
    parts::split(&request, fresh, options, dir.as_ref(), parts)
}
