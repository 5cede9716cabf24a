//! The exact search for the covers with a given number of marks.
//!
//! A record's tree depends on the record alone, and a node that is handed back keeps its tree. So covers
//! are met in one order, however the search is cut.

mod layer;
mod partial;
mod patterns;
mod vector;
mod waste;

use layer::Layer;
use partial::Tables;
use patterns::Patterns;
#[cfg(target_arch = "x86_64")]
use vector::{Avx2, Avx512};
use vector::{Block, Portable, Vector};

use super::found::{Found, Goal, Target};
use super::residues::Residues;
use super::subproblem::{SEED_MARKS, Subproblem};

/// More than any modulus of the exact search needs.
pub const MAX_MARKS: usize = 32;
pub const STEPS_PER_NODE: u64 = 6;
pub const STEPS_PER_RECORD: u64 = 200;
const STEPS_PER_COVER: u64 = 1_000;
/// A node with at most this many marks to come is seldom worth a record. A slice runs on for up to a
/// quarter of its budget to finish such nodes.
const FEW_MARKS: usize = 7;

/// What came of a run on one record.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Explored {
    pub found: Found,
    /// What is still to be searched, in order.
    pub left: Vec<Subproblem>,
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

/// A call of [`Engine::run`]. A closure in its place is not always inlined, and then gets no vectors.
#[cfg(target_arch = "x86_64")]
struct Task<'a> {
    engine: &'a mut Engine,
    empty: Avx2,
    record: &'a Subproblem,
    budget: u64,
}

#[cfg(target_arch = "x86_64")]
impl pulp::NullaryFnOnce for Task<'_> {
    type Output = Explored;

    #[inline(always)]
    fn call(self) -> Explored {
        self.engine.run(self.empty, self.record, self.budget)
    }
}

impl Engine {
    /// Uses the widest vectors that the processor has, up to `vector_bits`.
    pub fn new(target: Target, vector_bits: u32) -> Self {
        let tables = Tables::new(target.modulus);
        let layers =
            (0..=target.marks).map(|placed| Layer::new(target.modulus, placed, target.marks)).collect();
        Self {
            target,
            vector_bits,
            everything: (0..target.modulus).collect(),
            patterns: Patterns::new(&tables.modular),
            tables,
            layers,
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
        #[cfg(target_arch = "x86_64")]
        if let Some(empty) = Avx2::detect().filter(|_| self.vector_bits >= 256) {
            let wider = Avx512::try_new().filter(|_| self.vector_bits >= 512);
            let task = Task { engine: self, empty, record, budget };
            return match wider {
                Some(wider) => wider.vectorize(task),
                None => empty.0.vectorize(task),
            };
        }
        self.run(Portable::default(), record, budget)
    }

    #[inline(always)]
    fn run<V: Vector>(&mut self, empty: V, record: &Subproblem, budget: u64) -> Explored {
        let mut explored = Explored::default();
        let mut stack = vec![record.clone()];
        while let Some(record) = stack.pop() {
            explored.work += STEPS_PER_RECORD + self.patterns.set(&self.tables.modular, &record);
            let placed = record.marks.len();
            let free = self.free_residues(&record);
            self.layers[placed].start(empty, &self.tables, &record.marks, free);
            if record.lacks_seed() && placed < self.target.marks {
                stack.extend(self.choose_seed(&record).into_iter().flatten().rev());
            } else {
                self.descend(empty, &record, budget, &mut explored);
            }
            if self.target.goal == Goal::First && explored.found.best.is_some() {
                return Explored { left: Vec::new(), ..explored };
            }
            if explored.work >= budget {
                break;
            }
        }
        explored.left.extend(stack.into_iter().rev());
        explored
    }

    /// A seed rules out what its patterns forbid. Deeper records have that in `ruled_out`.
    fn free_residues(&self, record: &Subproblem) -> Block {
        let (marks, words) = (&record.marks, Portable::default());
        let free = self.residues_but(marks).without(&record.ruled_out);
        let mut free = words.load(&Block::of(free));
        if marks.len() <= SEED_MARKS {
            let starts: Vec<u8> = marks.iter().map(|&mark| self.tables.start(mark)).collect();
            for (index, &mark) in marks.iter().enumerate() {
                free = free.without(self.patterns.completions(words, &self.tables, &starts[..index], mark));
            }
        }
        free.store()
    }

    fn residues_but(&self, marks: &[u8]) -> Residues {
        self.everything.without(&marks.iter().copied().collect())
    }

    /// Splits a record, whose layer has been started, on its free residue of least waste.
    fn choose_seed(&mut self, record: &Subproblem) -> Option<[Subproblem; 2]> {
        let [layer, next, ..] = &mut self.layers[record.marks.len()..] else { return None };
        layer.branch(Portable::default(), &self.tables, &self.patterns, next);
        next.first_choice().map(|mark| record.split_seed(mark))
    }

    /// Searches a record whose layer has been started, depth first.
    #[inline(always)]
    fn descend<V: Vector>(&mut self, empty: V, record: &Subproblem, budget: u64, explored: &mut Explored) {
        let (top, all) = (record.marks.len(), self.target.marks);
        let (mut placed, mut has_branched) = (top, false);
        while placed >= top {
            if self.layers[placed].is_done() {
                placed -= 1;
            } else if placed == all {
                self.report_covers(record, explored);
                if self.target.goal == Goal::First && explored.found.best.is_some() {
                    break;
                }
            } else {
                let grace = if all - placed <= FEW_MARKS { budget / 4 } else { 0 };
                if has_branched && explored.work >= budget.saturating_add(grace) {
                    break;
                }
                let [layer, next, ..] = &mut self.layers[placed..] else { unreachable!("marks are to come") };
                let nodes = layer.branch(empty, &self.tables, &self.patterns, next) as u64;
                explored.nodes += nodes;
                explored.work += STEPS_PER_NODE * (nodes + 1);
                next.weigh(empty, &self.tables);
                (placed, has_branched) = (placed + 1, true);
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

    /// A node with all its marks passes the bound on an underestimate of the last mark's waste.
    #[cold]
    fn report_covers(&mut self, record: &Subproblem, explored: &mut Explored) {
        let modular = &self.tables.modular;
        while let Some((marks, _)) = self.layers[self.target.marks].take(&self.tables) {
            explored.work += STEPS_PER_RECORD;
            if modular.is_cover(&marks) && (self.target.goal != Goal::First || explored.found.best.is_none())
            {
                explored.found.report(modular, self.target.goal, record, &marks);
                explored.work += STEPS_PER_COVER;
            }
        }
    }
}
