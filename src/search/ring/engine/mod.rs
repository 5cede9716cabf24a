//! The exact search for the covers with a given number of marks.
//!
//! A record's tree depends on the record alone, and a node that is handed back keeps its tree. So covers
//! are met in one order, however the search is cut.

mod layer;
mod partial;
mod patterns;
mod sets;
mod waste;

use layer::Layer;
use partial::Tables;
use patterns::Patterns;
use sets::Set;

use super::found::{Found, Goal, Target};
use super::residues::Residues;
use super::subproblem::{SEED_MARKS, Subproblem};
use crate::search::simd::bytes::{Portable, Simd};
use crate::search::simd::widest::{BytesTask, run_with_bytes};

/// More than any modulus of the exact search needs, beside the kept marks.
pub const MAX_MARKS: usize = 32;
pub const STEPS_PER_NODE: u64 = 6;
pub const STEPS_PER_RECORD: u64 = 200;
const STEPS_PER_COVER: u64 = 1_000;
/// A node with at most this many marks to come is seldom worth a record.
const FEW_MARKS: usize = 7;
/// To finish such nodes, a slice runs on for up to its budget divided by this.
const OVERRUN_DIVISOR: u64 = 4;

/// What came of a run on one record.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Explored {
    pub found: Found,
    /// What is still to be searched, in order.
    pub left: Vec<Subproblem>,
    /// In steps.
    pub work: u64,
    pub nodes: u64,
}

pub struct Engine {
    target: Target,
    vector_bits: u32,
    everything: Residues,
    tables: Tables,
    patterns: Patterns,
    /// By their number of marks.
    layers: Vec<Layer>,
}

/// The arguments of [`Engine::explore`], on their way to the code for this processor.
struct Exploration<'a> {
    engine: &'a mut Engine,
    record: &'a Subproblem,
    budget: u64,
}

impl BytesTask for Exploration<'_> {
    type Output = Explored;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Explored {
        self.engine.explore_with(simd, self.record, self.budget)
    }
}

impl Engine {
    /// Uses the widest vectors that the processor has, up to `vector_bits`.
    pub fn new(target: Target, vector_bits: u32) -> Self {
        let Target { modulus, marks, .. } = target;
        Self {
            target,
            vector_bits,
            everything: (0..modulus).collect(),
            tables: Tables::new(modulus),
            patterns: Patterns::new(modulus),
            layers: (0..=marks).map(|placed| Layer::new(modulus, placed, marks)).collect(),
        }
    }

    /// The same engine as a heuristic, which misses covers: with r marks to come it sets `reserve(r)` of the
    /// slack aside for the pairs among them.
    pub fn with_reserve(mut self, reserve: impl Fn(usize) -> i16) -> Self {
        for (to_come, layer) in self.layers.iter_mut().rev().enumerate() {
            layer.reserve = reserve(to_come);
        }
        self
    }

    /// Searches `record` for about `budget` steps. With none, it takes one decision.
    pub fn explore(&mut self, record: &Subproblem, budget: u64) -> Explored {
        run_with_bytes(self.vector_bits, Exploration { engine: self, record, budget })
    }

    #[inline(always)]
    fn explore_with<S: Simd>(&mut self, simd: S, record: &Subproblem, budget: u64) -> Explored {
        let mut explored = Explored::default();
        let mut stack = vec![record.clone()];
        while let Some(record) = stack.pop() {
            explored.work += STEPS_PER_RECORD + self.patterns.set(&self.tables.arithmetic, &record);
            let placed = record.marks.len();
            let free = self.free_residues(&record);
            self.layers[placed].start(simd, &self.tables, &record.marks, free);
            if !record.lacks_seed() || placed >= self.target.marks {
                self.descend(simd, &record, budget, &mut explored);
            } else if let Some(mark) = self.next_seed_mark(placed) {
                let [with, without] = record.split_seed(mark);
                stack.push(without);
                stack.push(with);
            }
            if self.is_settled(&explored) {
                return Explored { left: Vec::new(), ..explored };
            }
            if explored.work >= budget {
                break;
            }
        }
        explored.left.extend(stack.into_iter().rev());
        explored
    }

    /// Whether one cover was wanted and has been found.
    #[inline(always)]
    fn is_settled(&self, explored: &Explored) -> bool {
        self.target.goal == Goal::First && explored.found.best.is_some()
    }

    /// A seed rules out what its patterns forbid. Deeper records have that in `ruled_out`.
    fn free_residues(&self, record: &Subproblem) -> Set {
        let marks = &record.marks;
        let mut free = Set::of(self.residues_but(marks).without(&record.ruled_out)).load(Portable);
        if marks.len() <= SEED_MARKS {
            let starts: Vec<u8> = marks.iter().map(|&mark| self.tables.start_of(mark)).collect();
            for (index, &mark) in marks.iter().enumerate() {
                free = free & !self.patterns.completions(Portable, &self.tables, &starts[..index], mark);
            }
        }
        Set::store(Portable, free)
    }

    fn residues_but(&self, marks: &[u8]) -> Residues {
        self.everything.without(&marks.iter().copied().collect())
    }

    /// The free residue of least waste for the node that a layer was started with. `None` if the node fails
    /// the bound. This is rare, so one portable copy serves all processors.
    fn next_seed_mark(&mut self, placed: usize) -> Option<u8> {
        let [layer, next, ..] = &mut self.layers[placed..] else { unreachable!("marks are to come") };
        layer.branch(Portable, &self.tables, &self.patterns, next);
        next.first_choice()
    }

    /// Searches a record whose layer has been started, depth first.
    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S, record: &Subproblem, budget: u64, explored: &mut Explored) {
        let top = record.marks.len();
        let all = self.target.marks;
        let mut placed = top;
        // Even without a budget there is one branching, so that every call makes progress.
        let mut has_branched = false;
        while placed >= top {
            if self.layers[placed].is_done() {
                placed -= 1;
            } else if placed == all {
                self.report_covers(record, explored);
                if self.is_settled(explored) {
                    break;
                }
            } else {
                let overrun = if all - placed <= FEW_MARKS { budget / OVERRUN_DIVISOR } else { 0 };
                if has_branched && explored.work >= budget.saturating_add(overrun) {
                    break;
                }
                let [layer, next, ..] = &mut self.layers[placed..] else { unreachable!("marks are to come") };
                let nodes = layer.branch(simd, &self.tables, &self.patterns, next) as u64;
                explored.nodes += nodes;
                explored.work += STEPS_PER_NODE * (nodes + 1);
                next.weigh(simd, &self.tables);
                placed += 1;
                has_branched = true;
            }
        }
        self.hand_back(record, &mut explored.left);
    }

    /// Empties the layers into records, in the order in which they would have been searched.
    fn hand_back(&mut self, record: &Subproblem, left: &mut Vec<Subproblem>) {
        for placed in (0..self.layers.len()).rev() {
            while let Some((marks, free)) = self.layers[placed].take(&self.tables) {
                let ruled_out = self.residues_but(&marks).without(&free);
                left.push(Subproblem { marks, ruled_out, forbidden: record.forbidden });
            }
        }
    }

    /// Reports the covers among the nodes that have all their marks. Those passed the bound on an
    /// underestimate of the last mark's waste, so each is checked.
    #[cold]
    fn report_covers(&mut self, record: &Subproblem, explored: &mut Explored) {
        let arithmetic = &self.tables.arithmetic;
        while let Some((marks, _)) = self.layers[self.target.marks].take(&self.tables) {
            explored.work += STEPS_PER_RECORD;
            if arithmetic.is_cover(&marks) && !self.is_settled(explored) {
                explored.found.report(arithmetic, &self.target, record, &marks);
                explored.work += STEPS_PER_COVER;
            }
        }
    }
}
