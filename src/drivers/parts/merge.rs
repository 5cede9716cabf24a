//! Combines the parts into one result.

use std::path::Path;

use crate::model::cover::Cover;
use crate::model::error::Error;
use crate::model::outcome::{Longest, Outcome};
use crate::search::line::request::{ArrayRequest, Request};
use crate::search::proof::{Ending, Job, Proof};
use crate::search::ring::request::CoverRequest;
use crate::search::space::Findings;
use crate::store::parts::{Plan, PlanFile};
use crate::store::subject::Subject;

/// The result of [`merge_any`], by the kind of search that was split.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Merged {
    /// From [`split`](crate::split).
    Solve(Outcome),
    /// From [`split_longest`](crate::split_longest).
    Longest(Longest),
    /// From [`split_cover`](crate::split_cover).
    Cover(Cover),
}

/// Combines the parts in `dir`. It claims a proof only if every part has finished for this very
/// search; otherwise [`Outcome::missing_parts`] lists the others.
///
/// # Errors
/// If `dir` holds no search from [`split`](crate::split).
pub fn merge(dir: impl AsRef<Path>) -> Result<Outcome, Error> {
    match merge_any(&dir)? {
        Merged::Solve(outcome) => Ok(outcome),
        _ => Err(Error::input(format!(
            "{} holds another kind of search; use merge_any",
            dir.as_ref().display()
        ))),
    }
}

/// As [`merge`], for any kind of search.
///
/// # Errors
/// If `dir` holds no split search.
pub fn merge_any(dir: impl AsRef<Path>) -> Result<Merged, Error> {
    let file = PlanFile::expect(dir.as_ref())?;
    match file.command() {
        ArrayRequest::COMMAND => combine(file.plan::<ArrayRequest>()?).map(Merged::Longest),
        CoverRequest::COMMAND => combine(file.plan::<CoverRequest>()?).map(Merged::Cover),
        _ => combine(file.plan::<Request>()?).map(Merged::Solve),
    }
}

fn combine<S: Subject>(mut plan: Plan<S>) -> Result<<S::Proof as Proof>::Outcome, Error> {
    let (mut missing, mut faults, mut is_all_known) = (Vec::new(), Vec::new(), true);
    let mut stages = plan.stages.clone();
    // Without a stage the plan itself is the proof, and no part has anything to add.
    for number in 0..if stages.is_empty() { 0 } else { plan.parts } {
        let mut read =
            |is_finished| plan.read_part(number, is_finished).map_err(|fault| faults.push(fault)).ok()?;
        let part = read(true).or_else(|| {
            missing.push(number);
            read(false)
        });
        let Some(part) = part else {
            is_all_known = false;
            continue;
        };
        plan.stats.add(part.stats.steps, part.stats.elapsed, part.stats.engines.iter().map(String::as_str));
        stages.iter_mut().zip(part.frontiers).for_each(|(stage, share)| stage.frontier.join(share));
    }

    let (mut proof, count, mut unfinished) = (plan.proof, stages.len(), None);
    for stage in &stages {
        stage.frontier.found.best().inspect(|ruler| proof.offer(&stage.space, ruler));
    }
    for (index, stage) in stages.into_iter().enumerate() {
        let is_last = stage.frontier.found.best().is_some() || index + 1 == count;
        if !missing.is_empty() && (is_last || !is_all_known || !stage.frontier.is_finished()) {
            unfinished = Some(stage);
            break;
        }
        proof.record(stage);
        if is_last {
            break;
        }
    }
    let reason = (!missing.is_empty()).then(|| {
        let fault = faults.first().map_or(String::new(), |fault| format!(" ({fault})"));
        format!("{} of {} parts have not finished{fault}", missing.len(), plan.parts).into()
    });
    proof.conclude(unfinished, Ending { stats: plan.stats, reason, missing_parts: Some(missing) })
}
