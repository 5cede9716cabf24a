//! The exact engines, one to a folder, and the one place where they are registered.
//!
//! Each has an `applies`, which names every rule of a [`Problem`](crate::Problem), so that a new rule does
//! not compile until each engine has answered for it.

mod complete;
pub mod degeneracy;
pub mod ears;
mod engine;
pub mod growth;
mod mirror;
mod pairs;
mod walk;

use std::sync::Arc;

pub use engine::Engine;
pub use mirror::explore;

use super::problem::instance::Instance;
use super::problem::subproblem::{Placement, Subproblem};
use super::problem::target::Target;
use crate::search::control::tuning::{SLICE_STEPS, Tuning};
use crate::search::ears::record::EarGraph;
use crate::search::ears::sums::cache::{Source, TableCache};
use crate::search::modulus::Modulus;

/// The work on tables between two chances to stop.
const TABLE_PIECE_STEPS: u64 = 4 * SLICE_STEPS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Complete,
    Growth,
    Degeneracy,
    Ears,
    /// It can resume any record of marks, whichever engine wrote it.
    Pairs,
}

impl Method {
    pub const ALL: [Self; 5] = [Self::Complete, Self::Growth, Self::Degeneracy, Self::Ears, Self::Pairs];

    /// Files and statistics use it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Complete => "complete",
            Self::Growth => "growth",
            Self::Degeneracy => "degeneracy",
            Self::Ears => "ears",
            Self::Pairs => "pairs",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|method| method.name() == name)
    }

    pub fn applies(self, instance: &Instance, target: Target) -> bool {
        match self {
            Self::Complete => complete::applies(instance, target),
            Self::Growth => growth::applies(instance, target),
            Self::Degeneracy => degeneracy::applies(instance, target),
            Self::Ears => ears::applies(instance, target),
            Self::Pairs => pairs::applies(instance),
        }
    }

    pub fn root(self, instance: &Instance, target: Target) -> Subproblem {
        match self {
            Self::Degeneracy => degeneracy::root(),
            Self::Ears => Subproblem::Ears(EarGraph::default()),
            _ => Subproblem::Marks(Placement {
                ruled_out: instance.zones.clone(),
                ..Placement::new(instance.root(target.limit))
            }),
        }
    }

    pub fn can_resume(self, record: &Subproblem, instance: &Instance, target: Target) -> bool {
        match record {
            Subproblem::Marks(_) => self != Self::Ears,
            Subproblem::Ears(graph) => self == Self::Ears && ears::can_resume(graph, instance, target.marks),
        }
    }
}

/// A method, with the tables that all its threads share.
#[derive(Clone, Debug)]
pub struct Prepared {
    pub method: Method,
    /// See [`growth::Capacity`]. Empty where nothing is known.
    pub capacity: Vec<u32>,
    /// For the ear search: which tables it uses.
    pub source: Option<Source>,
    table_cache: TableCache,
    tables: Option<Arc<ears::Tables>>,
}

impl Prepared {
    pub fn new(method: Method) -> Self {
        Self { method, capacity: Vec::new(), source: None, table_cache: TableCache::default(), tables: None }
    }

    pub fn growth(capacity: Vec<u32>) -> Self {
        Self { capacity, ..Self::new(Method::Growth) }
    }

    pub fn ears(source: Source, table_cache: TableCache) -> Self {
        Self { source: Some(source), table_cache, ..Self::new(Method::Ears) }
    }

    /// Builds a piece of the tables. True once they are whole.
    pub fn build_tables(&mut self, instance: &Instance) -> bool {
        let Some(source) = self.source else { return true };
        if self.tables.is_none() {
            self.tables = self
                .table_cache
                .build(&ears::edge_lengths(instance), Modulus::NONE, source, TABLE_PIECE_STEPS)
                .map(|sums| Arc::new(ears::Tables::new(sums)));
        }
        self.tables.is_some()
    }

    pub fn build<'a>(
        &'a self,
        instance: &'a Instance,
        target: Target,
        tuning: Tuning,
    ) -> Box<dyn Engine + 'a> {
        debug_assert!(self.method.applies(instance, target));
        match self.method {
            Method::Complete => complete::build(instance, target.marks, tuning),
            Method::Growth => growth::build(instance, target, &self.capacity, tuning),
            Method::Degeneracy => degeneracy::build(instance, target, tuning),
            Method::Ears => {
                let tables = self.tables.as_deref().expect("the tables are built before a stage runs");
                Box::new(ears::Ears::new(instance, target, tables))
            }
            Method::Pairs => pairs::build(instance),
        }
    }
}
