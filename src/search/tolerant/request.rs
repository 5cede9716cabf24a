//! What the user asked for: all that decides the answer, and so what a stored search must match.

use super::instance::{Instance, Witnessed};
use crate::model::audit;
use crate::model::error::Error;
use crate::model::message::Names;
use crate::model::problem::Problem;
use crate::model::tolerance::interval::Tolerances;
use crate::model::tolerance::matching::any_pairs;
use crate::search::control::options::{Options, about_start, refuse_start};
use crate::search::control::start::start_on_grid;

/// No useful ruler comes near this, so a limit beyond it acts as this one does.
const FAR: u64 = 1 << 60;

/// The fewest marks for a problem that has tolerances.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TolerantRequest {
    pub problem: Problem,
    /// Whether to list the maps.
    pub all: bool,
}

impl TolerantRequest {
    pub fn new(problem: &Problem, options: &Options) -> Result<Self, Error> {
        if options.count {
            return Err(Error::naming(|Names { count, all, .. }| {
                format!("{count} cannot be combined with tolerances, within which marks can move; use {all}")
            }));
        }
        if options.smallest_up_to > 0 {
            return Err(Error::input(
                "`smallest_up_to` cannot be combined with tolerances, which ask for the best fit",
            ));
        }
        Ok(Self { problem: problem.clone(), all: options.all })
    }

    pub fn tolerances(&self) -> &Tolerances {
        self.problem.tolerances.as_ref().expect("only a problem with tolerances is searched so")
    }

    pub fn instance(&self) -> Instance {
        let Problem { keep, max_length, min_gap, .. } = &self.problem;
        let tolerances = self.tolerances().clone();
        Instance {
            max_length: max_length.map(|limit| limit.min(FAR) as i64),
            // Any gap beyond the intervals leaves no ruler.
            min_gap: (*min_gap).min(tolerances.highest() + 1) as i64,
            keep: keep.iter().map(|&mark| mark as i64).collect(),
            tolerances,
        }
    }

    pub fn allows(&self, marks: usize) -> bool {
        self.problem.max_marks.is_none_or(|most| marks <= most)
    }

    pub fn audited_start(&self, options: &Options) -> Result<Option<Witnessed>, Error> {
        let Some(ruler) = start_on_grid(options, &self.problem)? else { return Ok(None) };
        let pairs = any_pairs(ruler.marks(), self.tolerances()).map_err(about_start)?;
        if let Some(cause) = audit::fault_within(&self.problem, &ruler, &pairs) {
            return Err(refuse_start(cause));
        }
        Ok(Witnessed::new(ruler.marks(), &pairs))
    }
}
