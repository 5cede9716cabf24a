//! The exact search for intervals that seldom overlap. `docs/engines/peeling.md` explains it.

mod bounds;
mod catalogue;
mod family;
mod graph;
mod lookahead;
mod marks;
mod mates;
mod offsets;
mod path;
mod region;
mod rules;
mod shape;
mod tree;

use family::{MAX_MEMBERS, family};
pub use graph::{Edge, Graph};
use marks::MAX_MARKS;
#[cfg(feature = "internals")]
pub use rules::{Rule, Tally};
pub use tree::{Explored, Subproblem};
use tree::{Tree, Workspace};

use super::instance::Instance;
use crate::search::meter::Meter;
use crate::search::simd::bytes::Simd;
use crate::search::simd::widest::{BytesTask, run_with_bytes};

pub fn applies(instance: &Instance, marks: usize) -> bool {
    let Instance { tolerances, max_length: _, min_gap: _, keep } = instance;
    keep.is_empty()
        && (2..=MAX_MARKS).contains(&marks)
        && (1..=MAX_MEMBERS).contains(&family(tolerances).len())
}

/// Whether it applies, and is likely to beat the window search.
pub fn is_preferred(instance: &Instance, marks: usize) -> bool {
    let intervals = instance.tolerances.intervals.len();
    applies(instance, marks) && 8 * family(&instance.tolerances).len() >= 7 * intervals
}

/// One thread's search for a ruler with at most so many marks.
pub struct PeelingSearch<'a> {
    space: Workspace<'a>,
    vector_bits: u32,
}

impl<'a> PeelingSearch<'a> {
    /// It must [apply](applies).
    pub fn new(instance: &'a Instance, marks: usize, vector_bits: u32) -> Self {
        Self { space: Workspace::new(instance, marks, vector_bits), vector_bits }
    }

    /// Searches a graph that [fits](Graph::fits), until the first ruler or until the meter is spent.
    pub fn explore(&mut self, graph: &Graph, meter: &mut Meter) -> Explored {
        if meter.is_probe() { self.probe(graph, meter) } else { self.slice(graph, usize::MAX, meter) }
    }

    #[cfg(feature = "internals")]
    pub fn tally(&self) -> Tally {
        self.space.tally
    }

    /// Most ways to attach a mark fail, so a probe lists those that succeed before it picks one.
    fn probe(&mut self, graph: &Graph, meter: &mut Meter) -> Explored {
        let mut graph = graph.clone();
        loop {
            let mut explored = self.slice(&graph, graph.neighbours.len() + 1, meter);
            let children = explored.left.len();
            if meter.is_spent() {
                return explored;
            }
            match meter.pick(children, children as u64).map(|picked| explored.left.swap_remove(picked)) {
                Some(Subproblem::Graph(child)) => graph = child,
                _ => return explored,
            }
        }
    }

    fn slice(&mut self, graph: &Graph, horizon: usize, meter: &mut Meter) -> Explored {
        run_with_bytes(self.vector_bits, Slice { space: &mut self.space, graph, horizon, meter })
    }
}

struct Slice<'a, 'i> {
    space: &'a mut Workspace<'i>,
    graph: &'a Graph,
    horizon: usize,
    meter: &'a mut Meter,
}

impl BytesTask for Slice<'_, '_> {
    type Output = Explored;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Explored {
        let Self { space, graph, horizon, meter } = self;
        let mut tree = Tree { simd, space, meter, horizon, explored: Explored::default() };
        tree.explore(graph);
        tree.explored
    }
}
