//! The engine for lists with few coincidences: choose cycles, not marks.
//!
//! Take the marks as vertices and each of the n lengths as one edge. With c independent cycles the
//! ruler has n + 1 - c marks. Each 2-connected block can slide to start at 0, and a length on no
//! cycle can be measured from 0, so only the blocks matter, and each need only fit by itself.
//!
//! The graph gains one cycle at a time. An *ear* is a set of unused lengths that sums to zero together
//! with at most one *chord* of each block, a pair of its marks. The search keeps an ear only if
//! [`peeling`] would remove it first, and only if the [`lookahead`] sees a way to enough cycles.
//! The order of the lengths along a path stays open until an ear lands on it, or until the [`layout`].

pub mod flaw;
mod graph;
mod landings;
mod layout;
mod lookahead;
mod peeling;
pub mod search;
pub mod signed;
mod spots;
mod sums;

use graph::Graph;
use landings::Landings;
use lookahead::{LONGEST_EAR, LONGEST_INNER_EAR, Lookahead};
use peeling::Classes;
use search::Search;
use spots::Spots;
pub use sums::cycles::{expected_cycles, listing_cost};
use sums::sieves::Sieves;
pub use sums::{Source, TableCache, Tables};

use super::Engine;
use crate::model::problem::Problem;
use crate::search::line::problem::instance::Instance;
use crate::search::line::problem::slice::Slice;
use crate::search::line::problem::subproblem::{EarGraph, Subproblem};
use crate::search::line::problem::target::Target;

/// Sliding blocks together needs a ruler without other rules, and finds one optimum, not all.
pub fn applies(instance: &Instance, target: Target) -> bool {
    let Problem { grid: _, lengths, keep, max_length: _, max_marks: _, min_gap: _, robust, max_pairs, avoid } =
        &instance.problem;
    let has_other_rule = *robust
        || instance.problem.has_repeats()
        || instance.gap > 1
        || !(keep.is_empty() && max_pairs.is_empty() && avoid.is_empty());
    let is_small =
        lengths.len() <= u64::BITS as usize && (target.marks <= LONGEST_EAR || target.marks > lengths.len());
    is_small && !has_other_rule && !target.goal.needs_every_ruler()
}

/// Whether a search for so many marks could have left this record.
pub fn can_resume(record: &EarGraph, instance: &Instance, marks: usize) -> bool {
    Graph::read(&record.blocks, instance).is_some_and(|graph| {
        let is_finished = graph.cycles + marks > instance.lengths.len();
        let longest = if is_finished { LONGEST_EAR } else { LONGEST_INNER_EAR };
        let mut paths = graph.blocks.iter().flat_map(|block| &block.paths);
        paths.all(|path| path.steps.size() <= longest)
    })
}

pub struct Ears<'a> {
    instance: &'a Instance,
    tables: &'a Tables,
    cycles: usize,
    landings: Landings,
    sieves: Sieves,
    spare: Vec<Vec<Spots>>,
}

impl<'a> Ears<'a> {
    pub fn new(instance: &'a Instance, marks: usize, tables: &'a Tables) -> Self {
        let cycles = (instance.lengths.len() + 1).saturating_sub(marks);
        let landings = Landings::new(Lookahead::new(instance.lengths.len(), cycles));
        Self { instance, tables, cycles, landings, sieves: Sieves::default(), spare: Vec::new() }
    }
}

impl Engine for Ears<'_> {
    fn run(&mut self, subproblem: &Subproblem, slice: &mut Slice) {
        let Subproblem::Ears(record) = subproblem else { unreachable!("a stage has one kind of record") };
        let graph = Graph::read(&record.blocks, self.instance).expect("a record is checked when it is read");
        let Self { instance, tables, cycles, ref mut landings, ref mut sieves, ref mut spare } = *self;
        let last_ear = Classes::of(&graph).largest();
        let mut search = Search { instance, tables, cycles, landings, sieves, spare, slice };
        let _ = search.visit(&graph, last_ear, tables.cycles.as_deref(), &record.from);
    }
}
