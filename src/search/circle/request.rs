//! What the user asked for: all that decides the answer, and so what a stored search must match.

use super::found::Goal;
use crate::model::check::counting::fault_on_circle;
use crate::model::error::Error;
use crate::model::problem::Problem;
use crate::model::ruler::Ruler;
use crate::search::control::options::{Options, refuse_start};
use crate::search::control::start::{distinct_marks, start_in_steps};

/// A start takes a step for each pair of its marks.
const MAX_START_MARKS: usize = 5_000;

/// The fewest marks for a problem on a circle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CircleRequest {
    pub problem: Problem,
    pub all: bool,
    pub count: bool,
    pub distinct: bool,
}

impl CircleRequest {
    pub fn new(problem: &Problem, options: &Options) -> Result<Self, Error> {
        if options.smallest_up_to > 0 {
            return Err(Error::input(
                "`smallest_up_to` cannot be combined with `modulo`; with `count`, the smallest ruler is returned",
            ));
        }
        let &Options { all, count, distinct, .. } = options;
        Ok(Self { problem: problem.clone(), all, count, distinct: distinct && (all || count) })
    }

    pub fn goal(&self) -> Goal {
        match (self.all, self.count) {
            (true, _) => Goal::All,
            (false, true) => Goal::Count,
            (false, false) => Goal::First,
        }
    }

    pub fn allows(&self, marks: usize) -> bool {
        self.problem.max_marks.is_none_or(|most| marks <= most)
    }

    /// Reduced and ascending.
    pub fn audited_start(&self, options: &Options) -> Result<Option<Vec<i64>>, Error> {
        let Some(mut marks) = start_in_steps(options, &self.problem)? else { return Ok(None) };
        if marks.len() > MAX_START_MARKS {
            return Err(refuse_start("on a circle it may have at most 5,000 marks"));
        }
        let size = self.problem.modulus.expect("the problem is on a circle");
        for mark in &mut marks {
            *mark %= size;
        }
        let ruler = Ruler::new(distinct_marks(marks, self.problem.grid)?);
        match fault_on_circle(&self.problem, &ruler) {
            Some(cause) => Err(refuse_start(cause)),
            None => Ok(Some(ruler.marks().iter().map(|&mark| mark as i64).collect())),
        }
    }
}
