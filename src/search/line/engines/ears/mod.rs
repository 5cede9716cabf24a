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
//! Under a least gap, caps, zones or kept marks the graphs are the same, with an edge from 0 to each kept mark. Only
//! the last step differs: the [`assembly`] tries every ruler that has the graph.
//!
//! The files beside this one say which graphs may be left out, and so decide exactness. [`search`] goes through
//! the others, in an order that it can resume. [`sums`] finds the ears of a given sum quickly, and changes no result.

mod assembly;
mod chords;
mod decomposition;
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

use std::ops::ControlFlow::Break;

use assembly::{AssemblyRules, End};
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
use crate::search::meter::Meter;

/// Each length is one edge, so none can need two pairs. A graph may be met more than once, so it cannot count.
pub fn applies(instance: &Instance, target: Target) -> bool {
    let Problem {
        grid: _,
        lengths: _,
        keep: _,
        max_length: _,
        max_marks: _,
        min_gap: _,
        robust,
        max_pairs: _,
        avoid: _,
        tolerances: _,
        modulus: _,
    } = &instance.problem;
    if *robust || instance.problem.has_repeats() || target.goal.needs_every_ruler() {
        return false;
    }
    let needs_no_ear = instance.is_plain() && target.marks > instance.lengths.len();
    has_few_edges(instance) && (target.marks <= LONGEST_EAR || needs_no_ear)
}

/// Whether a set of the edges fits in a word.
pub fn has_few_edges(instance: &Instance) -> bool {
    instance.lengths.len() + instance.keep.len() <= MAX_LENGTHS
}

/// The lengths of the graph's edges, ascending. A ruler measures each kept mark too, from 0.
pub fn edge_lengths(instance: &Instance) -> Vec<i64> {
    let mut lengths = [&instance.lengths[..], &instance.keep].concat();
    lengths.sort_unstable();
    lengths.dedup();
    lengths
}

/// Whether a search for so many marks could have left this record.
pub fn can_resume(record: &EarGraph, instance: &Instance, marks: usize) -> bool {
    let lengths = edge_lengths(instance);
    let Some(graph) = Graph::from_record(&record.blocks, &lengths) else {
        return false;
    };
    let is_finished = graph.cycles >= needed_cycles(&lengths, marks);
    let longest = if is_finished { LONGEST_EAR } else { LONGEST_INNER_EAR };
    graph.paths().all(|path| path.size() <= longest)
}

fn needed_cycles(lengths: &[i64], marks: usize) -> usize {
    (lengths.len() + 1).saturating_sub(marks)
}

/// A ruler within `limit` that has the graph of `ruler`, and no more marks, but obeys the instance's spacing rules.
/// Its marks come in any order. It gives up once the meter is spent.
pub fn rearranged(instance: &Instance, ruler: &[i64], limit: i64, meter: &mut Meter) -> Option<Vec<i64>> {
    let lengths = edge_lengths(instance);
    let graph = decomposition::graph_of(ruler, &lengths)?;
    if graph.paths().any(|path| path.size() > LONGEST_EAR) {
        return None;
    }
    let rules = AssemblyRules::new(instance, &lengths, ruler.len(), limit);
    if !graph.blocks.iter().all(|block| assembly::may_obey_alone(block, rules, limit, meter)) {
        return None;
    }
    match assembly::assemble(&graph, rules, limit, &[], meter) {
        Break(End::Ruler { marks, .. }) => Some(marks),
        _ => None,
    }
}

pub struct Ears<'a> {
    instance: &'a Instance,
    target: Target,
    lengths: Vec<i64>,
    tables: &'a Tables,
    workspace: Workspace,
}

impl<'a> Ears<'a> {
    pub fn new(instance: &'a Instance, target: Target, tables: &'a Tables) -> Self {
        let lengths = edge_lengths(instance);
        let workspace = Workspace::new(lengths.len(), needed_cycles(&lengths, target.marks));
        Self { instance, target, lengths, tables, workspace }
    }
}

impl Engine for Ears<'_> {
    fn run(&mut self, subproblem: &Subproblem, slice: &mut Slice) {
        let Subproblem::Ears(record) = subproblem else { unreachable!("a stage has one kind of record") };
        let graph =
            Graph::from_record(&record.blocks, &self.lengths).expect("a record is checked when it is read");
        // The last ear is what peeling would remove first.
        let last_ear = Classes::of(&graph).largest();
        // They go by the limit of the stage. That of a slice may fall, and the keys must not change with it.
        let mut rules = None;
        if !self.instance.is_plain() {
            rules =
                Some(AssemblyRules::new(self.instance, &self.lengths, self.target.marks, self.target.limit));
        }
        let mut search = Search {
            lengths: &self.lengths,
            floor: self.instance.floor,
            tables: self.tables,
            needed_cycles: needed_cycles(&self.lengths, self.target.marks),
            rules,
            workspace: &mut self.workspace,
            slice,
        };
        // Whether or not the slice ends early, what is left is in it.
        let _ = search.visit(&graph, last_ear, self.tables.cycles.as_deref(), &record.from);
        if search.slice.is_probe() {
            search.finish_probe();
        }
    }
}
