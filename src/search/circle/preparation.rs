//! What comes before a stage: the choice of its engine, heuristics that may make it needless, and capacities that
//! shorten it.
//!
//! The effort doubles until it is a fair share of what the stage is estimated to take. All of it is counted in steps
//! and spent on one thread in pieces of a fixed size, so no result depends on timing or on a limit.

use super::growth::{self, Capacity};
use super::incumbent::Incumbent;
use super::instance::{Instance, pairs_among};
use super::space::Target;
use crate::search::control::Control;
use crate::search::control::tuning::SLICE_STEPS;
use crate::search::space::{Findings, Searcher, Space};
use crate::search::stage::Stage;

/// A stage that ends within so many steps needs no preparation.
const QUICK_STEPS: u64 = 20_000;
const MOST_EFFORT: u64 = 2_000_000_000;
/// The effort is at least one step for so many that the stage is estimated to take.
const ESTIMATED_STEPS_PER_STEP: f64 = 16.0;
/// An estimate takes one step for so many of the effort so far, and at most a few slices.
const EFFORT_PER_PROBING_STEP: u64 = 4;
const MOST_PROBING_STEPS: u64 = 6 * SLICE_STEPS;

/// Whether some engine can search for so many marks.
pub fn has_engine(instance: &Instance, marks: usize) -> bool {
    growth::applies(instance, marks)
}

/// It serves all stages of a proof.
#[derive(Clone, Debug, Default)]
pub struct Preparation {
    /// The steps that the heuristics get in all, and the capacities too.
    pub effort: u64,
    pub capacity: Capacity,
}

impl Preparation {
    /// Does a short piece of the work, and after the last piece returns the stage.
    pub fn advance(
        &mut self,
        target: Target,
        incumbent: &mut Incumbent,
        control: &mut Control,
    ) -> Option<Stage<Target>> {
        let tuning = control.tuning();
        if tuning.engine.is_some() {
            control.work +=
                self.capacity.refine(&target.instance, worthwhile_marks(&target), QUICK_STEPS, tuning);
            return Some(whole_stage(Target { capacity: self.capacity.bounds(target.marks), ..target }));
        }
        if incumbent.steps < self.effort
            && let Some(round) = incumbent.improve(&target.instance, target.marks)
        {
            control.work += round.steps;
            return None;
        }
        let most = worthwhile_marks(&target);
        if self.capacity.steps < self.effort && self.capacity.tested_marks() <= most {
            let budget = (self.effort - self.capacity.steps).min(SLICE_STEPS);
            control.work += self.capacity.refine(&target.instance, most, budget, tuning);
            return None;
        }
        self.start_or_double(target, control)
    }

    fn start_or_double(&mut self, target: Target, control: &mut Control) -> Option<Stage<Target>> {
        control.credit(target.engine());
        let mut searcher = target.searcher(control.tuning());
        let quick = searcher.search(&target.whole(), None, QUICK_STEPS);
        control.work += quick.work;
        if quick.left.is_empty() || (target.wants_first() && quick.found.best().is_some()) {
            return Some(Stage::finished(target.clone(), quick.found));
        }
        let estimate = self.estimate(&target, searcher.as_mut(), control);
        if self.effort >= MOST_EFFORT || self.effort as f64 * ESTIMATED_STEPS_PER_STEP >= estimate {
            return Some(whole_stage(target.clone()));
        }
        self.effort = (2 * self.effort).clamp(QUICK_STEPS, MOST_EFFORT);
        None
    }

    /// The steps that the stage would take if it had no ruler.
    fn estimate(&self, target: &Target, searcher: &mut dyn Searcher<Target>, control: &mut Control) -> f64 {
        let budget = (self.effort / EFFORT_PER_PROBING_STEP).clamp(1, MOST_PROBING_STEPS);
        let whole = target.whole();
        let mut sum = 0.0;
        let mut probes = 0;
        let mut cost = 0;
        while cost < budget {
            probes += 1;
            let estimate = searcher.probe(&whole, None, probes);
            sum += estimate.work;
            cost += estimate.cost;
        }
        control.work += cost;
        sum / probes as f64
    }
}

fn whole_stage(target: Target) -> Stage<Target> {
    let whole = target.whole();
    Stage::new(target, whole)
}

/// The most marks whose capacity is worth a proof.
fn worthwhile_marks(target: &Target) -> usize {
    // Where nearly every pair is needed, a ruler shows that its own marks come close to counting.
    let spare_pairs = pairs_among(target.marks).saturating_sub(target.instance.total_pairs().into());
    if 4 * spare_pairs < pairs_among(target.marks) { 0 } else { target.marks - target.root.len() }
}
