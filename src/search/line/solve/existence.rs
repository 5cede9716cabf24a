//! Looks for any ruler at all, where the rules leave the heuristics no room.
//!
//! With so many marks to spare the search can wander for long, so the proof does not wait for it.

use std::sync::Arc;

use crate::search::control::tuning::Tuning;
use crate::search::line::engines::Prepared;
use crate::search::line::problem::bounds;
use crate::search::line::problem::instance::Instance;
use crate::search::line::problem::subproblem::Subproblem;
use crate::search::line::problem::target::Target;
use crate::search::line::select::{self, thresholds};
use crate::search::line::space::Line;
use crate::search::space::Space;

#[derive(Clone, Debug)]
pub struct Existence {
    line: Line,
    /// The next is last.
    pending: Vec<Subproblem>,
}

pub enum Verdict {
    Open,
    Exists(Vec<i64>),
    Impossible,
}

impl Existence {
    /// `None` under a cap on marks, where the answer should say that the cap is too low, and for too many marks.
    pub fn new(instance: &Arc<Instance>) -> Option<Self> {
        let target = Target::any(instance, bounds::most_marks(instance));
        if target.marks > instance.problem.max_marks.unwrap_or(usize::MAX).min(thresholds::MAX_MARKS) {
            return None;
        }
        let line = Line::new(instance, target, Prepared::new(select::candidates(instance, target)[0]));
        Some(Self { pending: vec![line.root()], line })
    }

    /// Searches for about `budget` steps, and returns the steps taken too.
    pub fn advance(&mut self, budget: u64, tuning: Tuning) -> (Verdict, u64) {
        let mut searcher = self.line.searcher(tuning);
        let mut work = 0;
        while work < budget
            && let Some(record) = self.pending.last()
        {
            let result = searcher.search(record, None, budget - work);
            work += result.work;
            if let Some(ruler) = result.found.best {
                return (Verdict::Exists(ruler), work);
            }
            self.pending.pop();
            self.pending.extend(result.left.into_iter().rev());
        }
        let verdict = if self.pending.is_empty() { Verdict::Impossible } else { Verdict::Open };
        (verdict, work)
    }
}
