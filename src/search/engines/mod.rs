//! The exact engines, behind one interface. Each answers a [`Target`] over a [`Subproblem`].

mod complete;
pub mod cycles;
mod growth;
mod mirror;
mod pairs;
mod simd;
mod walk;

use std::sync::Arc;

use complete::Complete;
pub use growth::Capacity;
use growth::{Dense, Growth, Sparse};
pub use mirror::explore;
use serde::{Deserialize, Serialize};
use simd::{Portable, Simd};
use walk::{Tree, Walk};

use super::Tuning;
use super::instance::Instance;
use super::slice::Slice;
use super::subproblem::{Placement, Subproblem};
use super::tally::Target;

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
    #[serde(skip)]
    pub cycles: Option<Arc<[cycles::Signed]>>,
}

impl Prepared {
    pub fn new(method: Method) -> Self {
        Self { method, capacity: Vec::new(), cycles: None }
    }

    pub fn growth(capacity: Vec<u32>) -> Self {
        Self { capacity, ..Self::new(Method::Growth) }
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

pub fn build<'a>(
    instance: &'a Instance,
    target: Target,
    prepared: &'a Prepared,
    tuning: Tuning,
) -> Box<dyn Engine + 'a> {
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = simd::Avx2::try_new().filter(|_| !tuning.portable) {
        return build_with(simd, instance, target, prepared, tuning);
    }
    build_with(Portable, instance, target, prepared, tuning)
}

fn build_with<'a, S: Simd>(
    simd: S,
    instance: &'a Instance,
    Target { marks, limit, .. }: Target,
    prepared: &'a Prepared,
    tuning: Tuning,
) -> Box<dyn Engine + 'a> {
    fn walker<'a>(simd: impl Simd, tree: impl Tree + 'a) -> Box<dyn Engine + 'a> {
        Box::new(Walker { simd, tree, walk: Walk::default() })
    }
    let (capacity, batch) = (&prepared.capacity, tuning.batch_marks);
    match prepared.method {
        Method::Complete => match (instance.floor / 64).max(tuning.least_words - 1) {
            0 => walker(simd, Complete::<S, 1>::new(simd, instance, marks, batch)),
            1 => walker(simd, Complete::<S, 2>::new(simd, instance, marks, batch)),
            2 => walker(simd, Complete::<S, 3>::new(simd, instance, marks, batch)),
            _ => walker(simd, Complete::<S, 4>::new(simd, instance, marks, batch)),
        },
        Method::Growth if !tuning.sparse && Dense::<S>::suits(instance, marks, limit) => {
            walker(simd, Growth::new(instance, Dense::new(simd, instance, marks, limit), marks, capacity))
        }
        Method::Growth => walker(simd, Growth::new(instance, Sparse::new(instance, marks), marks, capacity)),
        Method::Cycles => {
            let all = prepared.cycles.as_deref().expect("the cycles are listed before a stage runs");
            Box::new(cycles::Cycles::new(instance, all))
        }
        Method::Pairs => walker(Portable, pairs::Pairs::new(instance)),
    }
}
