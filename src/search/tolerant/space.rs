//! The engines, as the machinery sees them.

use std::sync::Arc;

use super::instance::Instance;
use super::peeling::{self, Graph, PeelingSearch, Subproblem};
use super::window::{Region, Start, WindowSearch};
use crate::search::control::tuning::Tuning;
use crate::search::meter::{Estimate, Meter};
use crate::search::space::{Findings, Searcher, SliceResult, Space};

/// One question: is there a ruler with so many marks, other than the maps that are listed?
#[derive(Clone)]
pub struct Target {
    pub instance: Arc<Instance>,
    pub marks: usize,
    pub listed: Arc<[Vec<i64>]>,
    /// The engine that it starts with. Each record names the engine that searches it, so this is for statistics.
    pub engine: Engine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Windows(Start),
    Peeling,
}

impl Engine {
    pub const ALL: [Self; 3] = [Self::Windows(Start::Ordered), Self::Windows(Start::Growing), Self::Peeling];

    pub fn choose(instance: &Instance, marks: usize, tuning: Tuning) -> Self {
        let can_peel = peeling::applies(instance, marks);
        match tuning.engine.and_then(Self::named) {
            Some(Self::Peeling) if !can_peel => Self::Windows(Start::Growing),
            Some(forced) => forced,
            None if can_peel && peeling::is_preferred(instance, marks) => Self::Peeling,
            None => Self::Windows(Start::best_for(instance, marks)),
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|engine| engine.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Windows(Start::Ordered) => "ordered windows",
            Self::Windows(Start::Growing) => "growing windows",
            Self::Peeling => "peeling",
        }
    }
}

impl Target {
    /// Every ruler with so many marks; nothing if there is plainly none.
    pub fn root(&self) -> Option<Subproblem> {
        match self.engine {
            Engine::Windows(start) => Region::root(&self.instance, self.marks, start).map(Subproblem::Region),
            Engine::Peeling => Some(Subproblem::Graph(Graph::root())),
        }
    }
}

/// The first ruler, ascending from 0.
#[derive(Clone, Debug, Default)]
pub struct Found(pub Option<Vec<i64>>);

impl Findings for Found {
    fn best(&self) -> Option<&[i64]> {
        self.0.as_deref()
    }

    fn merge(&mut self, other: Self) {
        self.0 = self.0.take().into_iter().chain(other.0).min();
    }
}

impl Space for Target {
    type Record = Subproblem;
    type Found = Found;

    fn engine(&self) -> &'static str {
        self.engine.name()
    }

    fn wants_first(&self) -> bool {
        true
    }

    fn for_first(&self) -> Self {
        self.clone()
    }

    fn depth(record: &Subproblem) -> usize {
        match record {
            Subproblem::Graph(graph) => graph.depth(),
            Subproblem::Region(region) => region.depth(),
        }
    }

    fn searcher(&self, tuning: Tuning) -> Box<dyn Searcher<Self> + '_> {
        Box::new(Engines { target: self, vector_bits: tuning.vector_bits, windows: None, peeling: None })
    }

    fn overflows(&self, _: &Found) -> bool {
        false
    }
}

/// Each is built when the first record for it comes.
struct Engines<'a> {
    target: &'a Target,
    vector_bits: u32,
    windows: Option<WindowSearch<'a>>,
    peeling: Option<PeelingSearch<'a>>,
}

impl Engines<'_> {
    fn explore(&mut self, record: &Subproblem, meter: &mut Meter) -> SliceResult<Target> {
        let Target { instance, marks, listed, .. } = self.target;
        let (ruler, left) = match record {
            Subproblem::Region(region) => {
                let search =
                    self.windows.get_or_insert_with(|| WindowSearch::new(instance, *marks, self.vector_bits));
                let explored = search.explore(region, listed, meter);
                (explored.ruler, explored.left.into_iter().map(Subproblem::Region).collect())
            }
            Subproblem::Graph(graph) => {
                let search = self
                    .peeling
                    .get_or_insert_with(|| PeelingSearch::new(instance, *marks, self.vector_bits));
                let explored = search.explore(graph, meter);
                (explored.ruler, explored.left)
            }
        };
        SliceResult { found: Found(ruler), left, work: meter.work }
    }
}

impl Searcher<Target> for Engines<'_> {
    fn search(&mut self, record: &Subproblem, _: Option<i64>, budget: u64) -> SliceResult<Target> {
        self.explore(record, &mut Meter::new(budget))
    }

    fn probe(&mut self, record: &Subproblem, _: Option<i64>, seed: u64) -> Estimate {
        let mut meter = Meter::probe(seed);
        self.explore(record, &mut meter);
        meter.estimate()
    }
}
