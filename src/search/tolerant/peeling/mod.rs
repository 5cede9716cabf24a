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
mod workspace;

use family::{MAX_MEMBERS, disjoint, family};
pub use graph::{Edge, Graph};
use marks::MAX_MARKS;
#[cfg(feature = "internals")]
pub use rules::{Rule, Tally};
use tree::Tree;
pub use tree::{Explored, Subproblem};
use workspace::Workspace;

use super::instance::Instance;
use crate::search::meter::Meter;
use crate::search::simd::bytes::Simd;
use crate::search::simd::widest::{BytesTask, run_with_bytes};

// Peeling refutes faster than the window search if at least so many in a hundred intervals are disjoint. The
// window search is far stronger where the limit pins the ends of the ruler to the longest interval.
const DISJOINT_PERCENT_PINNED: usize = 70;
const DISJOINT_PERCENT_PINNED_WITH_REPEATS: usize = 80;
const DISJOINT_PERCENT_LOOSE: usize = 30;
const DISJOINT_PERCENT_LOOSE_WITH_REPEATS: usize = 50;
/// With fewer spare pairs than one for so many marks, the window search can hardly go wrong.
const MARKS_PER_SPARE_PAIR: usize = 2;

pub fn applies(instance: &Instance, marks: usize) -> bool {
    let Instance { tolerances, max_length: _, min_gap: _, keep } = instance;
    keep.is_empty()
        && (2..=MAX_MARKS).contains(&marks)
        && (1..=MAX_MEMBERS).contains(&family(tolerances).len())
}

/// Whether it applies, and is likely to beat the window search.
pub fn is_preferred(instance: &Instance, marks: usize) -> bool {
    if !applies(instance, marks) {
        return false;
    }
    let tolerances = &instance.tolerances;
    let is_pinned = instance.limit(marks) <= tolerances.highest() as i64;
    let least_percent = match (is_pinned, tolerances.repeats) {
        (true, false) => DISJOINT_PERCENT_PINNED,
        (true, true) => DISJOINT_PERCENT_PINNED_WITH_REPEATS,
        (false, false) => DISJOINT_PERCENT_LOOSE,
        (false, true) => DISJOINT_PERCENT_LOOSE_WITH_REPEATS,
    };
    let spare_pairs = (marks * (marks - 1) / 2).saturating_sub(family(tolerances).len());
    spare_pairs >= marks / MARKS_PER_SPARE_PAIR
        && 100 * disjoint(tolerances).len() >= least_percent * tolerances.intervals.len()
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
