//! The engine for lists with few coincidences: choose cycles, not marks. `docs/engines/ears.md` is its manual.
//!
//! Take the marks as vertices and each of the n lengths as one edge. With c independent cycles the
//! ruler has n + 1 - c marks. Each 2-connected block can slide to start at 0, and a length on no
//! cycle can be measured from 0, so only the blocks matter, and each need only fit by itself.
//!
//! The graph gains one cycle at a time. A *chord* is a pair of marks of one block. An *ear* is a set of unused
//! lengths, each with a sign, that sums to zero together with at most one chord of each block. The ear and its
//! chords are a *circuit*. The search keeps an ear only if [`peeling`] would remove it first, and only if the
//! [`lookahead`] sees a way to enough cycles. The order of the lengths along a path stays open until an ear
//! lands on it, or until the [`layout`].
//!
//! For example, 5 marks for the lengths 4, 7, 11, 20, 46 and 70 need two cycles. The first ear is the triangle
//! 11 - 7 - 4 = 0. The second is 70 - 46 - 20 = 4, which closes a circuit with the chord that measures 4. It is
//! the largest class of that graph, so it is kept. The layout then finds the marks 0, 4, 11, 24 and 70.
//!
//! The files beside this one say which graphs may be left out, and so decide exactness. [`search`] goes through
//! the others, in an order that it can resume. [`sums`] finds the ears of a given sum quickly, and changes no result.

mod graph;
mod landings;
pub mod layout;
mod lookahead;
mod peeling;
mod search;
mod shape;
pub mod signed;
mod spots;
mod sums;

use graph::Graph;
use peeling::Classes;
use search::{Search, Workspace};
use shape::{LONGEST_EAR, LONGEST_INNER_EAR};
use signed::MAX_LENGTHS;
pub use sums::Tables;
pub use sums::cache::{Source, TableCache};
pub use sums::listing::{expected_cycles, listing_cost};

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
    let needs_no_cycle = target.marks > lengths.len();
    let is_small = lengths.len() <= MAX_LENGTHS && (target.marks <= LONGEST_EAR || needs_no_cycle);
    is_small && !has_other_rule && !target.goal.needs_every_ruler()
}

/// Whether a search for so many marks could have left this record.
pub fn can_resume(record: &EarGraph, instance: &Instance, marks: usize) -> bool {
    let Some(graph) = Graph::from_record(&record.blocks, instance) else {
        return false;
    };
    let is_finished = graph.cycles >= needed_cycles(instance, marks);
    let longest = if is_finished { LONGEST_EAR } else { LONGEST_INNER_EAR };
    graph.paths().all(|path| path.size() <= longest)
}

fn needed_cycles(instance: &Instance, marks: usize) -> usize {
    (instance.lengths.len() + 1).saturating_sub(marks)
}

pub struct Ears<'a> {
    instance: &'a Instance,
    tables: &'a Tables,
    needed_cycles: usize,
    workspace: Workspace,
}

impl<'a> Ears<'a> {
    pub fn new(instance: &'a Instance, marks: usize, tables: &'a Tables) -> Self {
        let needed_cycles = needed_cycles(instance, marks);
        let workspace = Workspace::new(instance.lengths.len(), needed_cycles);
        Self { instance, tables, needed_cycles, workspace }
    }
}

impl Engine for Ears<'_> {
    fn run(&mut self, subproblem: &Subproblem, slice: &mut Slice) {
        let Subproblem::Ears(record) = subproblem else { unreachable!("a stage has one kind of record") };
        let graph =
            Graph::from_record(&record.blocks, self.instance).expect("a record is checked when it is read");
        // The last ear is what peeling would remove first.
        let last_ear = Classes::of(&graph).largest();
        let mut search = Search {
            lengths: &self.instance.lengths,
            floor: self.instance.floor,
            tables: self.tables,
            needed_cycles: self.needed_cycles,
            workspace: &mut self.workspace,
            slice,
        };
        // Whether or not the slice ends early, what is left is in it.
        let _ = search.visit(&graph, last_ear, self.tables.cycles.as_deref(), &record.from);
    }
}
