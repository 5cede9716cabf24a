//! What the drivers ask of a search: one stage after another, and at the end a result.

use super::control::progress::Progress;
use super::control::tuning::Tuning;
use super::control::{Control, Halt};
use super::space::Space;
use super::stage::Stage;
use crate::model::conclusion::{Conclusion, Status};
use crate::model::error::{Error, ErrorKind};
use crate::model::message::{Message, Names};
use crate::model::stats::Stats;

/// A sequence of stages, in which each may depend on the answers before it.
pub trait Job {
    type Space: Space;

    fn is_finished(&self) -> bool;

    /// Does a short piece of the work before the next stage, and after the last piece returns that stage.
    /// It comes back finished if its search was short.
    fn prepare(&mut self, control: &mut Control) -> Result<Option<Stage<Self::Space>>, Halt>;

    /// Takes a finished stage. `merge` calls it without `prepare`, with stages that another release may
    /// have chosen, so a stage that does not answer the current question must be ignored.
    fn record(&mut self, stage: Stage<Self::Space>);

    /// Hears of a ruler from a stage. Which ones come depends on timing, so they serve a stopped search only.
    fn offer(&mut self, _space: &Self::Space, _ruler: &[i64]) {}

    /// Spends some milliseconds on a better ruler for a stopped search; `None` if that cannot help.
    fn polish(&mut self, _tuning: Tuning) -> Option<Polished> {
        None
    }

    /// Roughly how many times the work of the current stage the rest of the proof may take.
    fn stages_ahead(&self) -> f64 {
        1.0
    }

    /// Puts the best ruler and the bound into the next report.
    fn show(&self, _progress: &mut Progress) {}
}

pub struct Polished {
    pub steps: u64,
    pub is_better: bool,
}

/// A job that is a whole search: what is proved, and which question comes next.
pub trait Proof: Job + Clone {
    type Outcome: Send + Sync + std::panic::RefUnwindSafe + 'static;

    /// Whether a known ruler shows that this stage will find one, so that no later stage is needed.
    fn has_ruler_for(&self, space: &Self::Space) -> bool;

    /// Takes the rulers of a copy of this proof that has gone ahead, as [`Job::offer`] would.
    fn learn_from(&mut self, ahead: &Self);

    /// The audited result. `unfinished` is the stage under way, if the search was stopped.
    fn conclude(self, unfinished: Option<Stage<Self::Space>>, ending: Ending)
    -> Result<Self::Outcome, Error>;
}

/// How the runs of a search went.
#[derive(Default)]
pub struct Ending {
    pub stats: Stats,
    /// Why it stopped, if it did.
    pub reason: Option<Message>,
    /// After a merge: the parts that have not finished.
    pub missing_parts: Option<Vec<usize>>,
}

impl Ending {
    /// A merge then claims no proof from a ruler that a part found, so that its answer does not depend on which
    /// parts have finished.
    pub fn lacks_parts(&self) -> bool {
        self.missing_parts.as_ref().is_some_and(|parts| !parts.is_empty())
    }

    /// A conclusion that claims nothing yet, for a proof to fill in.
    pub fn into_conclusion(self, bound_source: &'static str) -> Conclusion {
        Conclusion {
            status: Status::Unknown,
            ruler: None,
            count: None,
            rulers: None,
            distinct: false,
            reason: self.reason,
            missing_parts: self.missing_parts,
            stats: Stats { bound_source, ..self.stats },
        }
    }
}

/// Why there is no ruler within the cap on marks. `enough` are the marks of a known ruler, if it is to be named.
pub fn cap_too_low(needed: usize, enough: Option<usize>) -> Message {
    let known = match enough {
        Some(marks) => format!(", and {marks} will do"),
        None => String::new(),
    };
    Message::naming(|Names { max_marks, .. }| {
        format!("at least {needed} marks are needed{known}; raise {max_marks}")
    })
}

/// For a ruler that contradicts what was proved, which is a bug.
pub fn below_bound(marks: usize) -> Error {
    Error::new(ErrorKind::Internal, format!("a ruler has {marks} marks, which were proved to be too few"))
}
