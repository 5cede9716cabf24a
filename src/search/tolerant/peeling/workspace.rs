//! The graph that one thread has reached, with its bounds and the tables that serve all its slices.

use super::bounds::{Bounds, Place};
use super::catalogue::{Catalogue, ROOT};
use super::family::family;
use super::graph::Graph;
use super::marks::{Marks, each};
use super::offsets::{OffsetSet, Offsets, both_ways, offset};
use super::path::Path;
use super::rules::Tally;
use super::shape::Goal;
use crate::search::meter::Meter;
use crate::search::tolerant::instance::Instance;
use crate::search::tolerant::window::WindowSearch;

const STEPS_PER_GRAPH: usize = 12;

/// The last mark of the path, while its edges get their offsets.
#[derive(Clone, Copy)]
pub struct Newcomer {
    pub place: Place,
    /// The offsets of the intervals that have no edge yet.
    pub open: OffsetSet,
    /// Its index in the catalogue.
    pub shape: usize,
    /// The neighbours whose edges have no offset yet.
    pub waiting: Marks,
}

pub struct Workspace<'a> {
    pub instance: &'a Instance,
    pub marks: usize,
    pub members: Vec<usize>,
    pub offsets: Offsets,
    pub catalogue: Catalogue,
    pub window: WindowSearch<'a>,
    pub path: Path,
    /// For each mark on the path, the bounds once it has all its edges.
    pub bounds: Vec<Bounds>,
    pub tally: Tally,
}

impl<'a> Workspace<'a> {
    pub fn new(instance: &'a Instance, marks: usize, vector_bits: u32) -> Self {
        let members = family(&instance.tolerances);
        let offsets = Offsets::new(instance, marks, &members);
        Self {
            instance,
            marks,
            catalogue: Catalogue::new(Goal { marks, edges: members.len() }),
            window: WindowSearch::new(instance, marks, vector_bits),
            path: Path::default(),
            bounds: vec![Bounds::new(offsets.limit); marks],
            tally: Tally::default(),
            members,
            offsets,
        }
    }

    /// Retraces the decisions of a graph. `None` if a rule refutes one of them.
    pub fn load(&mut self, graph: &Graph, meter: &mut Meter) -> Option<Newcomer> {
        self.path = Path { neighbours: vec![0], offsets: Vec::new() };
        let place = Bounds::new(self.offsets.limit).0[0];
        let mut last = Newcomer { place, open: self.offsets.all, shape: ROOT, waiting: 0 };
        let mut edges = graph.edges.iter();
        for &neighbours in &graph.neighbours[1..] {
            if !self.settle(&last, meter) || last.open == 0 {
                return None;
            }
            let Self { catalogue, path, tally, .. } = self;
            let mut children = catalogue.children(last.shape, &path.neighbours, meter, tally);
            let shape = children.find(|&child| catalogue.attachment(child).neighbours == neighbours)?;
            last = Newcomer { place: *self.next_place(), open: last.open, shape, waiting: neighbours };
            self.path.neighbours.push(neighbours);
            for (neighbour, edge) in each(neighbours).zip(&mut edges) {
                let member = self.members.binary_search(&edge.interval).ok()?;
                let offset = offset(member, edge.is_rightward);
                last = self.with_edge(&last, neighbour, offset)?;
                self.path.offsets.push(offset);
            }
        }
        Some(last)
    }

    /// Where the mark after the path may lie.
    #[inline(always)]
    pub fn next_place(&self) -> &Place {
        let placed = self.path.neighbours.len();
        &self.bounds[placed - 1].0[placed]
    }

    #[inline(always)]
    pub fn with_edge(&self, last: &Newcomer, neighbour: usize, offset: usize) -> Option<Newcomer> {
        let span = self.offsets.span(offset);
        if !span.meets(last.place.seen_from(neighbour)) {
            return None;
        }
        let before = &self.bounds[self.path.neighbours.len() - 2];
        Some(Newcomer {
            place: last.place.tied_to(&before.0[neighbour], span),
            open: last.open & !both_ways(offset),
            shape: last.shape,
            waiting: last.waiting ^ 1 << neighbour,
        })
    }

    /// Closes the bounds over a mark that has all its edges. False if the graph is searched elsewhere.
    #[inline(always)]
    pub fn settle(&mut self, last: &Newcomer, meter: &mut Meter) -> bool {
        let Self { catalogue, path, bounds, marks, tally, .. } = self;
        if let Some(rule) = path.broken_rule(catalogue.attachment(last.shape)) {
            tally.count(rule);
            return false;
        }
        let placed = path.neighbours.len();
        if let [.., before, after] = &mut bounds[..placed] {
            after.close(before, &last.place, *marks);
        }
        meter.spend(STEPS_PER_GRAPH);
        true
    }
}
