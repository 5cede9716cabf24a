//! Beam search over ears, for lists where few pairs of marks measure a length.
//!
//! A partial ruler with v marks that measures e lengths has e + 1 − v cycles, and each cycle saves a
//! mark. For each number of marks the beam keeps the partial rulers with the most cycles. A move is an
//! *ear*: a path of open lengths, its *legs*, from one mark to another. Each pass is wider than the one before.
//!
//! The work is a fixed sequence of tables and passes, which [`schedule`] lays down. So a [`BeamProgress`] is
//! all that needs saving, and [`replay`] brings a beam back to it.

mod ears;
mod level;
mod moves;
mod partial;
mod pass;
mod rank;
mod replay;
mod schedule;
mod slots;
mod sums;

use std::sync::Arc;

use crate::search::line::problem::instance::Instance;
use crate::search::modulus::Modulus;
use partial::PassContext;
use pass::Pass;
use schedule::{TableOrPass, UnderWay};
use slots::Slots;
use sums::Table;

/// With fewer pairs to measure there is no cycle.
const MIN_SLOTS: u64 = 3;
/// The table of all sums of two lengths then takes 24 MB.
pub const MAX_SLOTS: u64 = 1_400;
/// The root is built in one turn.
const MAX_KEPT_MARKS: usize = 40;
/// Beyond this [`density`] the local search is better.
const MAX_DENSITY: f64 = 32.0;
/// A beam that may be saved stops widening at passes this long, so that it catches up within moments.
const MAX_REPLAYED_STEPS: u64 = 12_000_000;

/// How far a beam has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BeamProgress {
    /// Those that are finished.
    pub tables: usize,
    pub passes: u64,
    /// Of the last pass.
    pub width: usize,
    /// The steps of the finished tables and passes.
    pub work: u64,
    /// The steps of the table or pass that is under way.
    pub steps: u64,
}

#[derive(Default)]
pub struct Beam {
    pub progress: BeamProgress,
    /// Set where the beam is never saved.
    pub widens_freely: bool,
    /// On a circle, the lengths of the instance are its shorter arcs, and the marks are reduced.
    pub modulus: Modulus,
    tables: Vec<Arc<Table>>,
    under_way: Option<UnderWay>,
}

impl std::fmt::Debug for Beam {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.progress.fmt(formatter)
    }
}

impl Beam {
    pub fn applies(instance: &Instance) -> bool {
        (MIN_SLOTS..=MAX_SLOTS).contains(&instance.total_demand())
            && instance.keep.len() <= MAX_KEPT_MARKS
            && density(instance) <= MAX_DENSITY
    }

    pub fn work(&self) -> u64 {
        self.progress.work + self.progress.steps
    }

    /// Goes on for about `budget` steps. At the end of a pass, returns its partial ruler with the most
    /// cycles, if a mark for each open length would make no more than `at_most`.
    ///
    /// A beam that is behind its progress only catches up, which leaves the progress as it is.
    pub fn advance(
        &mut self,
        instance: &Instance,
        limit: i64,
        at_most: usize,
        budget: u64,
    ) -> Option<Vec<i64>> {
        let slots = Slots::new(instance, self.modulus);
        // The context holds its own handles on the tables, so that the beam is free to add one.
        let tables = self.tables.clone();
        let context = schedule::context_of_pass(instance, &slots, &tables, limit, self.progress.passes);
        if self.catch_up(&context, budget) {
            return None;
        }
        self.search(&context, at_most, budget)
    }

    fn search(&mut self, context: &PassContext, at_most: usize, budget: u64) -> Option<Vec<i64>> {
        let mut under_way = self.under_way.take().unwrap_or_else(|| UnderWay::next(context, self.progress));
        if !under_way.run_until(self.progress.steps + budget, context) {
            self.progress.steps = under_way.steps;
            self.under_way = Some(under_way);
            return None;
        }
        self.progress.work += under_way.steps;
        self.progress.steps = 0;
        match under_way.what {
            TableOrPass::Table(builder) => {
                self.tables.push(Arc::new(builder.table));
                self.progress.tables = self.tables.len();
                None
            }
            TableOrPass::Pass(pass) => self.end_pass(*pass, under_way.steps, at_most),
        }
    }

    fn end_pass(&mut self, pass: Pass, steps: u64, at_most: usize) -> Option<Vec<i64>> {
        self.progress.passes += 1;
        if self.widens_freely || steps < MAX_REPLAYED_STEPS {
            self.progress.width = schedule::next_width(self.progress.width);
        }
        (pass.best.finished_marks <= at_most).then_some(pass.best.marks)
    }
}

/// About how many sums of two lengths there are for each distance.
pub fn density(instance: &Instance) -> f64 {
    (instance.total_demand() as f64).powi(2) / schedule::spread(instance) as f64
}
