//! The depth-first search: it chooses the neighbours of the next mark, and then an offset for each of them.

use super::bounds::{Bounds, Place};
use super::catalogue::{Catalogue, ROOT};
use super::family::family;
use super::graph::Graph;
use super::marks::{Marks, each};
use super::mates::Mates;
use super::offsets::{OffsetSet, Offsets, both_ways, each_offset, offset};
use super::path::Path;
use super::region::region;
use super::rules::{Rule, Tally};
use super::shape::Goal;
use crate::search::meter::Meter;
use crate::search::simd::bytes::Simd;
use crate::search::tolerant::instance::Instance;
use crate::search::tolerant::window::{Region, WindowSearch};

const STEPS_PER_GRAPH: usize = 8;
const STEPS_PER_EDGE: usize = 3;
const STEPS_PER_REGION: usize = 200;

/// A part of the search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subproblem {
    Graph(Graph),
    /// A part of the window search of a finished graph.
    Region(Region),
}

/// What came of a slice.
#[derive(Default)]
pub struct Explored {
    /// The first ruler, ascending from 0.
    pub ruler: Option<Vec<i64>>,
    /// All that remains, in order. It is empty after a ruler.
    pub left: Vec<Subproblem>,
}

/// What one thread keeps from slice to slice.
pub struct Workspace<'a> {
    instance: &'a Instance,
    marks: usize,
    members: Vec<usize>,
    offsets: Offsets,
    catalogue: Catalogue,
    window: WindowSearch<'a>,
    path: Path,
    /// For each mark on the path, the bounds once it has all its edges.
    bounds: Vec<Bounds>,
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
}

/// The last mark of the path, while its edges get their offsets.
#[derive(Clone, Copy)]
struct Newcomer {
    place: Place,
    /// The offsets of the intervals that have no edge yet.
    open: OffsetSet,
    /// Its index in the catalogue.
    shape: usize,
    /// The neighbours whose edges have no offset yet.
    waiting: Marks,
}

/// One slice of the search.
pub struct Tree<'a, 'i, S> {
    pub simd: S,
    pub space: &'a mut Workspace<'i>,
    pub meter: &'a mut Meter,
    /// Graphs with so many marks are handed back, as if the budget were spent.
    pub horizon: usize,
    pub explored: Explored,
}

impl<S: Simd> Tree<'_, '_, S> {
    pub fn explore(&mut self, graph: &Graph) {
        self.space.catalogue.trim();
        let Some(last) = self.load(graph) else { return };
        if last.waiting != 0 {
            self.attach(&last, last.open);
        } else if self.settle(&last) {
            self.grow(&last);
        }
    }

    /// Retraces the decisions of a graph. `None` if a rule refutes one of them.
    fn load(&mut self, graph: &Graph) -> Option<Newcomer> {
        self.space.path = Path { neighbours: vec![0], offsets: Vec::new() };
        let place = Bounds::new(self.space.offsets.limit).0[0];
        let mut last = Newcomer { place, open: self.space.offsets.all, shape: ROOT, waiting: 0 };
        let mut edges = graph.edges.iter();
        for &neighbours in &graph.neighbours[1..] {
            if !self.settle(&last) || last.open == 0 {
                return None;
            }
            let Workspace { catalogue, path, tally, .. } = self.space;
            let mut children = catalogue.children(last.shape, &path.neighbours, self.meter, tally);
            let shape = children.find(|&child| catalogue.attachment(child).neighbours == neighbours)?;
            last = Newcomer { place: *self.next_place(), open: last.open, shape, waiting: neighbours };
            self.space.path.neighbours.push(neighbours);
            for (neighbour, edge) in each(neighbours).zip(&mut edges) {
                let member = self.space.members.binary_search(&edge.interval).ok()?;
                let offset = offset(member, edge.is_rightward);
                last = self.with_edge(&last, neighbour, offset)?;
                self.space.path.offsets.push(offset);
            }
        }
        Some(last)
    }

    /// Where the mark after the path may lie.
    #[inline(always)]
    fn next_place(&self) -> &Place {
        let placed = self.space.path.neighbours.len();
        &self.space.bounds[placed - 1].0[placed]
    }

    #[inline(always)]
    fn with_edge(&self, last: &Newcomer, neighbour: usize, offset: usize) -> Option<Newcomer> {
        let span = self.space.offsets.span(offset);
        if !span.meets(last.place.seen_from(neighbour)) {
            return None;
        }
        let before = &self.space.bounds[self.space.path.neighbours.len() - 2];
        Some(Newcomer {
            place: last.place.tied_to(&before.0[neighbour], span),
            open: last.open & !both_ways(offset),
            shape: last.shape,
            waiting: last.waiting ^ 1 << neighbour,
        })
    }

    /// Closes the bounds over a mark that has all its edges. False if the graph is searched elsewhere.
    #[inline(always)]
    fn settle(&mut self, last: &Newcomer) -> bool {
        let Workspace { catalogue, path, bounds, marks, tally, .. } = self.space;
        if let Some(rule) = path.broken_rule(catalogue.attachment(last.shape)) {
            tally.count(rule);
            return false;
        }
        let placed = path.neighbours.len();
        if let [.., before, after] = &mut bounds[..placed] {
            after.close(before, &last.place, *marks);
        }
        self.meter.spend(STEPS_PER_GRAPH);
        true
    }

    /// Tries each set of neighbours for the next mark.
    fn grow(&mut self, last: &Newcomer) {
        if last.open == 0 {
            return self.finish();
        }
        self.simd.run(
            #[inline(always)]
            || {
                let place = *self.next_place();
                let mut mates = Mates::new(last.open);
                let Workspace { catalogue, path, tally, .. } = self.space;
                for shape in catalogue.children(last.shape, &path.neighbours, self.meter, tally) {
                    let neighbours = self.space.catalogue.attachment(shape).neighbours;
                    let bounds = &self.space.bounds[self.space.path.neighbours.len() - 1];
                    let candidates = mates.candidates(neighbours, &self.space.offsets, bounds, self.meter);
                    if candidates == 0 {
                        self.space.tally.count(Rule::Mates);
                        continue;
                    }
                    self.space.path.neighbours.push(neighbours);
                    self.descend(
                        &Newcomer { place, open: last.open, shape, waiting: neighbours },
                        candidates,
                    );
                    self.space.path.neighbours.pop();
                    if self.explored.ruler.is_some() {
                        return;
                    }
                }
            },
        );
    }

    /// Goes on below the decision that was just made, or hands it back.
    #[inline(always)]
    fn descend(&mut self, last: &Newcomer, candidates: OffsetSet) {
        if last.waiting != 0 {
            if self.meter.is_spent() { self.hand_back() } else { self.attach(last, candidates) }
        } else if self.settle(last) {
            let is_at_horizon = self.space.path.neighbours.len() == self.horizon;
            if is_at_horizon || self.meter.is_spent() { self.hand_back() } else { self.grow(last) }
        }
    }

    /// Tries each of the candidates for the next edge of the last mark.
    fn attach(&mut self, last: &Newcomer, candidates: OffsetSet) {
        self.simd.run(
            #[inline(always)]
            || {
                let neighbour = last.waiting.ilog2() as usize;
                for offset in
                    each_offset(candidates & self.space.offsets.near(last.place.seen_from(neighbour)))
                {
                    self.meter.spend(STEPS_PER_EDGE);
                    let Some(next) = self.with_edge(last, neighbour, offset) else {
                        self.space.tally.count(Rule::Place);
                        continue;
                    };
                    self.space.path.offsets.push(offset);
                    self.descend(&next, next.open);
                    self.space.path.offsets.pop();
                    if self.explored.ruler.is_some() {
                        return;
                    }
                }
            },
        );
    }

    #[cold]
    fn hand_back(&mut self) {
        self.explored.left.push(Subproblem::Graph(self.space.path.graph(&self.space.members)));
    }

    /// The window search sees to the other intervals, to further marks and to the least gap.
    fn finish(&mut self) {
        let Workspace { instance, marks, members, offsets, window, path, bounds, tally, .. } = self.space;
        if path.neighbours.len() == *marks {
            // No mark is to come, so each of the other intervals needs one of these pairs.
            let places = &bounds[*marks - 1].0[..*marks];
            for &other in &offsets.others {
                self.meter.spend(*marks);
                if !places.iter().any(|place| place.may_measure(other, *marks)) {
                    return tally.count(Rule::Others);
                }
            }
        }
        self.meter.spend(STEPS_PER_REGION);
        let Some(region) = region(&path.graph(members), instance, *marks) else {
            return tally.count(Rule::FineGrid);
        };
        let explored = window.explore(&region, &[], self.meter);
        self.explored.ruler = explored.ruler;
        self.explored.left.extend(explored.left.into_iter().map(Subproblem::Region));
    }
}
