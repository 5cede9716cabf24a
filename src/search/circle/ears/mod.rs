//! The [ear search](crate::search::ears) on a circle, for arcs with few coincidences. `docs/engines/ears.md` is its manual.

pub mod beam;
pub mod edges;
pub mod engine;
mod tables;

use std::sync::Arc;

use super::found::Goal;
use super::instance::Instance;
use crate::search::control::tuning::Tuning;
use crate::search::ears::can_resume;
use crate::search::ears::record::EarGraph;
use crate::search::ears::shape::LONGEST_EAR;
use crate::search::ears::signed::MAX_LENGTHS;
use crate::search::meter::Meter;
use edges::Edges;
use engine::{Ears, Explored};
use tables::GrowingTables;

pub const NAME: &str = "ears";

/// What all threads and stages of an ear search share.
#[derive(Clone)]
pub struct EarSearch {
    edges: Arc<Edges>,
    tables: GrowingTables,
}

impl EarSearch {
    /// `None` unless the instance is a graph whose edges fit in a word.
    pub fn of(instance: &Instance) -> Option<Self> {
        let edges = Edges::of(instance).filter(|edges| edges.arcs.len() <= MAX_LENGTHS)?;
        Some(Self { edges: Arc::new(edges), tables: GrowingTables::default() })
    }

    /// The steps that pay for its tables.
    pub fn work(&self) -> u64 {
        self.tables.work()
    }

    /// Counts the steps of a stored search.
    pub fn add_work(&self, steps: u64) {
        self.tables.add_work(steps);
    }

    /// Builds a piece of the tables that are due. True once they are whole.
    pub fn build_tables(&self) -> bool {
        self.tables.build(&self.edges.arcs, self.edges.modulus())
    }

    /// A graph may be met more than once, so it cannot count.
    pub fn applies(&self, marks: usize, goal: Goal) -> bool {
        let needs_no_ear = marks > self.edges.arcs.len();
        goal == Goal::First && (marks <= LONGEST_EAR || needs_no_ear)
    }

    /// Whether it is to run in place of growth, where it applies.
    pub fn is_preferred(&self, tuning: Tuning) -> bool {
        tuning.engine.map_or_else(|| self.edges.are_sparse(), |name| name == NAME)
    }

    /// Whether a search for so many marks could have left this record.
    pub fn can_resume(&self, record: &EarGraph, marks: usize) -> bool {
        can_resume(record, &self.edges.arcs, self.edges.modulus(), marks)
    }

    pub fn engine(&self, marks: usize) -> Ears<'_> {
        Ears::new(&self.edges, marks)
    }

    /// Runs one of its engines with the best tables so far.
    pub fn run(&self, engine: &mut Ears, record: &EarGraph, meter: &mut Meter) -> Explored {
        self.build_tables();
        let explored = engine.run(record, &self.tables.current(), meter);
        self.tables.add_work(meter.work);
        explored
    }
}
