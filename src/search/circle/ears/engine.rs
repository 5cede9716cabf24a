//! Runs the ear search on a circle, where every graph with enough cycles is a ruler.

use std::ops::ControlFlow::{self, Break, Continue};

use super::edges::Edges;
use crate::search::ears::graph::{Graph, UNLIMITED};
use crate::search::ears::needed_cycles;
use crate::search::ears::record::EarGraph;
use crate::search::ears::search::{NODE_STEPS, Search, Workspace};
use crate::search::ears::signed::ascending;
use crate::search::ears::slice::EarSlice;
use crate::search::ears::sums::Tables;
use crate::search::meter::Meter;
use crate::search::modulus::Modulus;

/// One thread's search for the first ruler with at most some number of marks.
pub struct Ears<'a> {
    edges: &'a Edges,
    needed_cycles: usize,
    workspace: Workspace,
}

struct CircleSlice<'a> {
    edges: &'a Edges,
    meter: &'a mut Meter,
    explored: Explored,
}

/// What came of a slice.
#[derive(Default)]
pub struct Explored {
    /// Ascending. It has yet to turn onto the kept marks.
    pub ruler: Option<Vec<i64>>,
    /// What remains to be searched.
    pub left: Vec<EarGraph>,
}

impl<'a> Ears<'a> {
    pub fn new(edges: &'a Edges, marks: usize) -> Self {
        let needed_cycles = needed_cycles(&edges.arcs, marks);
        Self { edges, needed_cycles, workspace: Workspace::new(edges.arcs.len(), needed_cycles) }
    }

    /// Searches until the record is done, a ruler is found or the meter is spent.
    pub fn run(&mut self, record: &EarGraph, tables: &Tables, meter: &mut Meter) -> Explored {
        let graph = Graph::from_record(&record.blocks, &self.edges.arcs, self.edges.modulus())
            .expect("a record is checked when it is read");
        let mut slice = CircleSlice { edges: self.edges, meter, explored: Explored::default() };
        let mut search = Search {
            lengths: &self.edges.arcs,
            tables,
            needed_cycles: self.needed_cycles,
            workspace: &mut self.workspace,
            slice: &mut slice,
        };
        search.run(&graph, &record.from);
        slice.explored
    }
}

impl EarSlice for CircleSlice<'_> {
    #[inline(always)]
    fn meter(&mut self) -> &mut Meter {
        self.meter
    }

    #[inline(always)]
    fn modulus(&self) -> Modulus {
        self.edges.modulus()
    }

    #[inline(always)]
    fn limit(&self) -> i64 {
        UNLIMITED
    }

    fn finish<'k>(&mut self, graph: &Graph, _from: &'k [i64]) -> ControlFlow<(), Option<&'k [i64]>> {
        self.spend(NODE_STEPS);
        if self.meter.is_probe() {
            return Continue(None);
        }
        self.explored.ruler = Some(self.edges.positions(&marks_of(graph, &self.edges.arcs)));
        Break(())
    }

    fn is_settled(&self) -> bool {
        self.explored.ruler.is_some()
    }

    fn leave(&mut self, record: EarGraph) {
        self.explored.left.push(record);
    }
}

/// Each block turns to have a point at 0, and each other arc is measured from there. Any order of a path will do,
/// since marks that coincide only save one.
fn marks_of(graph: &Graph, arcs: &[i64]) -> Vec<i64> {
    let mut marks = vec![0];
    marks.extend(ascending(graph.free).map(|index| arcs[index]));
    for block in &graph.blocks {
        for path in &block.paths {
            let mut at = path.from - block.lowest_point();
            marks.push(at);
            for step in path.edges.values(arcs) {
                at += step;
                marks.push(at);
            }
        }
    }
    marks
}
