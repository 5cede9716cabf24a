//! An engine, with the work that it is expected to need.

use crate::search::control::Control;
use crate::search::line::problem::found::Found;
use crate::search::line::problem::subproblem::Subproblem;
use crate::search::line::space::Line;
use crate::search::space::{Searcher, Space};

pub struct Bid {
    pub line: Line,
    pub work: f64,
}

impl Bid {
    /// Probes for about `budget` steps.
    pub fn new(line: Line, budget: u64, control: &mut Control) -> Self {
        let work = estimate(&mut *line.searcher(control.tuning()), &[line.root()], budget, control);
        Self { line, work }
    }

    /// Searches for about `budget` steps, and probes what is left for as long. Returns the answer if nothing is.
    ///
    /// Probes from the root seldom take the first branches, which hold most of some trees. A real slice
    /// leaves those as records of their own.
    pub fn try_out(&mut self, budget: u64, control: &mut Control) -> Option<Found> {
        let mut searcher = self.line.searcher(control.tuning());
        let slice = searcher.search(&self.line.root(), None, budget);
        control.work += slice.work;
        if slice.left.is_empty() {
            return Some(slice.found);
        }
        let tried = slice.work as f64 + estimate(&mut *searcher, &slice.left, budget, control);
        // Probes fall short far more often than they overshoot.
        self.work = self.work.max(tried);
        None
    }
}

/// The work in all these records. If the budget ends first, those that were probed stand for the others.
fn estimate(
    searcher: &mut dyn Searcher<Line>,
    records: &[Subproblem],
    budget: u64,
    control: &mut Control,
) -> f64 {
    let until = control.work + budget;
    let mut sum = 0.0;
    let mut probes = 0;
    // The last records are the shallowest.
    for record in records.iter().rev().cycle() {
        let estimate = searcher.probe(record, None, probes);
        sum += estimate.work;
        probes += 1;
        control.work += estimate.cost;
        if control.work >= until {
            break;
        }
    }
    sum * records.len() as f64 / probes as f64
}
