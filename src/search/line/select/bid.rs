//! An engine, with the work that it is expected to need.

use crate::search::control::Control;
use crate::search::line::stage::Line;
use crate::search::space::Space;

pub struct Bid {
    pub line: Line,
    pub work: f64,
}

impl Bid {
    /// Probes for about `budget` steps.
    pub fn new(line: Line, budget: u64, control: &mut Control) -> Self {
        let (root, until) = (line.root(), control.work + budget);
        let mut searcher = line.searcher(control.tuning());
        let (mut sum, mut probes) = (0.0, 0);
        while probes == 0 || control.work < until {
            let estimate = searcher.probe(&root, None, probes);
            (sum, probes) = (sum + estimate.work, probes + 1);
            control.work += estimate.cost;
        }
        drop(searcher);
        Self { line, work: sum / probes as f64 }
    }
}
