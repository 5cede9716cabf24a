//! The depth-first search: it chooses the neighbours of the next mark, and then an offset for each of them.

use super::graph::Graph;
use super::mates::Mates;
use super::offsets::{OffsetSet, each_offset};
use super::region::region;
use super::rules::Rule;
use super::workspace::{Newcomer, Workspace};
use crate::search::meter::Meter;
use crate::search::simd::bytes::Simd;
use crate::search::tolerant::window::Region;

const STEPS_PER_EDGE: usize = 4;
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
    /// Without a ruler, all that remains, in order.
    pub left: Vec<Subproblem>,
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
        let Some(last) = self.space.load(graph, self.meter) else { return };
        if last.waiting != 0 {
            self.attach(&last, last.open);
        } else if self.space.settle(&last, self.meter) {
            self.grow(&last);
        }
    }

    /// Tries each set of neighbours for the next mark.
    fn grow(&mut self, last: &Newcomer) {
        if last.open == 0 {
            return self.finish();
        }
        self.simd.run(
            #[inline(always)]
            || {
                let place = *self.space.next_place();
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
        } else if self.space.settle(last, self.meter) {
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
                    let Some(next) = self.space.with_edge(last, neighbour, offset) else {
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
