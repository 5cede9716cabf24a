//! The exact engines, one to a folder, and the one place where they are registered.
//!
//! Each has an `applies`, which names every rule of a [`Problem`](crate::Problem), so that a new rule does
//! not compile until each engine has answered for it.

mod complete;
pub mod cycles;
pub mod degeneracy;
mod engine;
pub mod growth;
mod mirror;
mod pairs;
mod simd;
mod walk;

use std::sync::Arc;

pub use engine::Engine;
pub use mirror::explore;

use super::space::instance::Instance;
use super::space::subproblem::{Placement, Subproblem};
use super::space::target::Target;
use crate::search::control::tuning::Tuning;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Complete,
    Growth,
    Degeneracy,
    Cycles,
    /// It can resume any record of marks, whichever engine wrote it.
    Pairs,
}

impl Method {
    pub const ALL: [Self; 5] = [Self::Complete, Self::Growth, Self::Degeneracy, Self::Cycles, Self::Pairs];

    /// Files and statistics use it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Complete => "complete",
            Self::Growth => "growth",
            Self::Degeneracy => "degeneracy",
            Self::Cycles => "cycles",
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
            Self::Cycles => cycles::applies(instance, target),
            Self::Pairs => pairs::applies(instance),
        }
    }

    pub fn root(self, instance: &Instance, target: Target) -> Subproblem {
        match self {
            Self::Degeneracy => degeneracy::root(),
            Self::Cycles => cycles::root(),
            _ => Subproblem::Marks(Placement {
                ruled_out: instance.zones.clone(),
                ..Placement::new(instance.root(target.limit))
            }),
        }
    }

    pub fn can_resume(self, record: &Subproblem) -> bool {
        matches!(record, Subproblem::Cycles(_)) == (self == Self::Cycles)
    }
}

/// A method, with the tables that all its threads share.
#[derive(Clone, Debug)]
pub struct Prepared {
    pub method: Method,
    /// See [`growth::Capacity`]. Empty where nothing is known.
    pub capacity: Vec<u32>,
    listing: cycles::Listing,
    cycles: Option<Arc<[cycles::Signed]>>,
}

impl Prepared {
    pub fn new(method: Method) -> Self {
        Self { method, capacity: Vec::new(), listing: cycles::Listing::default(), cycles: None }
    }

    pub fn growth(capacity: Vec<u32>) -> Self {
        Self { capacity, ..Self::new(Method::Growth) }
    }

    pub fn cycles(cycles: Arc<[cycles::Signed]>) -> Self {
        Self { cycles: Some(cycles), ..Self::new(Method::Cycles) }
    }

    /// Builds a piece of the tables. True once they are whole.
    pub fn build_tables(&mut self, instance: &Instance) -> bool {
        if self.method == Method::Cycles && self.cycles.is_none() {
            self.listing.advance(&instance.lengths);
            let listing = Some(&self.listing).filter(|listing| listing.is_finished());
            self.cycles = listing.map(|listing| listing.cycles().expect("these cycles were listed before"));
        }
        self.method != Method::Cycles || self.cycles.is_some()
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
            Method::Cycles => {
                let all = self.cycles.as_deref().expect("the cycles are listed before a stage runs");
                Box::new(cycles::Cycles::new(instance, all))
            }
            Method::Pairs => pairs::build(instance),
        }
    }
}
