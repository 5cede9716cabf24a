//! The exact engines, behind one interface. Each answers a [`Target`] over a [`Subproblem`].

mod complete;
pub mod cycles;
mod growth;
mod mirror;
mod pairs;
mod simd;
mod walk;

use std::sync::Arc;

pub use complete::BatchLimits;
pub use growth::Capacity;
use growth::Sparse;
pub use mirror::explore;
use serde::{Deserialize, Serialize};
use simd::{Portable, Simd};
use walk::{Tree, Walk};

use super::space::found::Target;
use super::space::instance::Instance;
use super::space::slice::Slice;
use super::space::subproblem::{Placement, Subproblem};
use crate::search::Tuning;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    Complete,
    Growth,
    Cycles,
    /// Any record of marks can be resumed this way, whichever engine wrote it.
    #[serde(other)]
    Pairs,
}

impl Method {
    pub fn applies(self, instance: &Instance, target: Target) -> bool {
        match self {
            Self::Complete => complete::applies(instance, target),
            Self::Growth => Sparse::fits(instance, target.marks),
            Self::Cycles => cycles::applies(instance, target),
            Self::Pairs => true,
        }
    }

    pub fn root(self, instance: &Instance, target: Target) -> Subproblem {
        match self {
            Self::Cycles => cycles::root(),
            _ => Subproblem::Marks(Placement::new(instance.root(target.limit))),
        }
    }
}

/// A method, with the tables that all its threads share.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Prepared {
    pub method: Method,
    /// See [`Capacity`]. Empty where nothing is known.
    pub capacity: Vec<u32>,
    #[serde(default, skip_serializing_if = "is_not_worth_storing")]
    pub cycles: Option<Arc<[cycles::Signed]>>,
}

/// Listing can take seconds, but a long list would slow every save and fill every part.
fn is_not_worth_storing(cycles: &Option<Arc<[cycles::Signed]>>) -> bool {
    cycles.as_ref().is_none_or(|cycles| cycles.len() > 20_000)
}

impl Prepared {
    pub fn new(method: Method) -> Self {
        Self { method, capacity: Vec::new(), cycles: None }
    }

    pub fn growth(capacity: Vec<u32>) -> Self {
        Self { capacity, ..Self::new(Method::Growth) }
    }

    pub fn cycles(cycles: Arc<[cycles::Signed]>) -> Self {
        Self { cycles: Some(cycles), ..Self::new(Method::Cycles) }
    }
}

pub trait Engine {
    /// Searches until the subproblem is done or the slice is spent. Call it through [`explore`].
    fn run(&mut self, subproblem: &Subproblem, slice: &mut Slice);

    /// See [`Tree::ask_for_part`].
    fn ask_for_part(&mut self, _lengths: usize, _pairs: u32) {}
}

/// A tree over positions, walked with the processor's best instructions.
struct Walker<S, T> {
    simd: S,
    tree: T,
    walk: Walk,
}

impl<S: Simd, T: Tree> Engine for Walker<S, T> {
    fn run(&mut self, subproblem: &Subproblem, slice: &mut Slice) {
        let Subproblem::Marks(placement) = subproblem else { unreachable!("a stage has one kind of record") };
        self.simd.run(
            #[inline(always)]
            || self.walk.run(&mut self.tree, placement, slice),
        );
    }

    fn ask_for_part(&mut self, lengths: usize, pairs: u32) {
        self.tree.ask_for_part(lengths, pairs);
    }
}

fn walker<'a>(simd: impl Simd, tree: impl Tree + 'a) -> Box<dyn Engine + 'a> {
    Box::new(Walker { simd, tree, walk: Walk::default() })
}

pub fn build<'a>(
    instance: &'a Instance,
    target: Target,
    prepared: &'a Prepared,
    tuning: Tuning,
) -> Box<dyn Engine + 'a> {
    match prepared.method {
        Method::Complete => complete::build(instance, target.marks, tuning),
        Method::Growth => growth::build(instance, target, &prepared.capacity, tuning),
        Method::Cycles => {
            let all = prepared.cycles.as_deref().expect("the cycles are listed before a stage runs");
            Box::new(cycles::Cycles::new(instance, all))
        }
        Method::Pairs => walker(Portable, pairs::Pairs::new(instance)),
    }
}
