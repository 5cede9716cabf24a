//! Combines the parts into one result.

use std::path::Path;

pub use crate::drivers::kinds::Merged;
use crate::drivers::kinds::{self, Action, Variant};
use crate::model::error::Error;
use crate::model::message::Message;
use crate::model::outcome::Outcome;
use crate::search::proof::{Ending, Job, Proof};
use crate::search::space::Findings;
use crate::search::stage::Stage;
use crate::store::parts::{Part, PartFile, Plan, PlanFile};
use crate::store::subject::{OutcomeOf, SpaceOf, Subject};

/// As [`merge_any`], for a search from [`split`](crate::split) alone.
///
/// # Errors
/// If `dir` holds no search from [`split`](crate::split).
#[deprecated(since = "0.3.0", note = "use `merge_any`")]
pub fn merge(dir: impl AsRef<Path>) -> Result<Outcome, Error> {
    match merge_any(&dir)? {
        Merged::Solve(outcome) => Ok(outcome),
        _ => Err(Error::input(format!(
            "{} holds another kind of search; use merge_any",
            dir.as_ref().display()
        ))),
    }
}

/// Combines the parts in `dir`. It claims a proof that needs the parts only if every one has finished for
/// this very search; otherwise [`Outcome::missing_parts`] lists the others.
///
/// # Errors
/// If `dir` holds no split search.
pub fn merge_any(dir: impl AsRef<Path>) -> Result<Merged, Error> {
    let file = PlanFile::expect(dir.as_ref())?;
    kinds::run_as(file.command(), Merge(&file))
}

struct Merge<'a>(&'a PlanFile);

impl Action for Merge<'_> {
    type Output = Merged;

    fn run<S: Subject>(self, variant: Variant<S>) -> Result<Merged, Error> {
        combine(self.0.plan::<S>()?).map(variant)
    }

    fn refuse(self, cause: &str) -> Error {
        self.0.unusable(cause)
    }
}

/// What the parts still owe.
#[derive(Default)]
struct Missing {
    unfinished: Vec<usize>,
    /// Whether some part has no usable file at all, so that even its open entries are unknown.
    is_any_lost: bool,
    /// The error of the first file that could not be used.
    first_error: Option<Error>,
}

impl Missing {
    /// The part as far as it has got, noting what it lacks.
    fn read_part<S: Subject>(&mut self, plan: &Plan<S>, number: usize) -> Option<Part<SpaceOf<S>>> {
        for file in [PartFile::Finished, PartFile::Unfinished] {
            if file == PartFile::Unfinished {
                self.unfinished.push(number);
            }
            match plan.read_part(number, file) {
                Ok(Some(part)) => return Some(part),
                Ok(None) => {}
                Err(error) => {
                    self.first_error.get_or_insert(error);
                }
            }
        }
        self.is_any_lost = true;
        None
    }

    fn reason(&self, parts: usize) -> Option<Message> {
        if self.unfinished.is_empty() {
            return None;
        }
        let mut reason = format!("{} of {parts} parts have not finished", self.unfinished.len());
        if let Some(error) = &self.first_error {
            reason += &format!(" ({error})");
        }
        Some(reason.into())
    }
}

fn combine<S: Subject>(mut plan: Plan<S>) -> Result<OutcomeOf<S>, Error> {
    let mut missing = Missing::default();
    // Parts are read against the stages as the plan has them, so they are joined into a copy.
    let mut stages = plan.stages.clone();
    // Without a stage the plan itself is the proof, and no part has anything to add.
    if !stages.is_empty() {
        for number in 0..plan.parts {
            let Some(part) = missing.read_part(&plan, number) else { continue };
            let engines = part.stats.engines.iter().map(String::as_str);
            plan.stats.add(part.stats.steps, part.stats.elapsed, engines);
            for (stage, share) in stages.iter_mut().zip(part.frontiers) {
                stage.frontier.join(share);
            }
        }
    }

    let mut proof = plan.proof;
    for stage in &stages {
        if let Some(ruler) = stage.frontier.found.best() {
            proof.offer(&stage.space, ruler);
        }
    }
    let unfinished_stage = record_stages(&mut proof, stages, &missing);
    let reason = missing.reason(plan.parts);
    let ending = Ending { stats: plan.stats, reason, missing_parts: Some(missing.unfinished) };
    proof.conclude(unfinished_stage, ending)
}

/// Gives the proof the stages whose answers are certain, and returns the first one whose answer is not.
fn record_stages<P: Proof>(
    proof: &mut P,
    stages: Vec<Stage<P::Space>>,
    missing: &Missing,
) -> Option<Stage<P::Space>> {
    let count = stages.len();
    for (index, stage) in stages.into_iter().enumerate() {
        // Each stage assumes that those before it have no ruler.
        let is_last = stage.frontier.has_ruler() || index + 1 == count;
        // The open entries of a lost part are not in the frontier, which may only seem finished.
        let is_searched = stage.frontier.is_finished() && !missing.is_any_lost;
        // The last stage ends the proof, which is claimed only once every part has finished.
        let is_certain = missing.unfinished.is_empty() || (is_searched && !is_last);
        if !is_certain {
            return Some(stage);
        }
        proof.record(stage);
        if is_last {
            break;
        }
    }
    None
}
