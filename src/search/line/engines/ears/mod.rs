//! The [ear search](crate::search::ears) on a line. Each block can slide to start at 0, so each need only fit within
//! the limit by itself. The [`layout`] orders the lengths along its paths so that it does.
//!
//! Under a least gap, caps, zones or kept marks the graphs are the same, with an edge from 0 to each kept mark. Only
//! the last step differs: the [`assembly`] tries every ruler that has the graph.

mod assembly;
mod decomposition;
mod finished;
pub mod layout;

use std::ops::ControlFlow::Break;

use assembly::{AssemblyRules, End};
use finished::LineSlice;
use layout::PausedLayouts;

use super::Engine;
use crate::model::problem::Problem;
use crate::search::ears::graph::Graph;
use crate::search::ears::record::EarGraph;
use crate::search::ears::search::{Search, Workspace};
use crate::search::ears::shape::LONGEST_EAR;
use crate::search::ears::signed::MAX_LENGTHS;
use crate::search::ears::{self, needed_cycles, sums};
use crate::search::line::problem::instance::Instance;
use crate::search::line::problem::slice::Slice;
use crate::search::line::problem::subproblem::Subproblem;
use crate::search::line::problem::target::Target;
use crate::search::meter::Meter;
use crate::search::modulus::Modulus;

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
    ears::can_resume(record, &edge_lengths(instance), Modulus::NONE, marks)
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

/// What the threads of a search share.
#[derive(Debug)]
pub struct Tables {
    pub sums: sums::Tables,
    paused: PausedLayouts,
}

impl Tables {
    pub fn new(sums: sums::Tables) -> Self {
        Self { sums, paused: PausedLayouts::default() }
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
        let graph = Graph::from_record(&record.blocks, &self.lengths, Modulus::NONE)
            .expect("a record is checked when it is read");
        // They go by the limit of the stage. That of a slice may fall, and the keys must not change with it.
        let mut rules = None;
        if !self.instance.is_plain() {
            rules =
                Some(AssemblyRules::new(self.instance, &self.lengths, self.target.marks, self.target.limit));
        }
        let mut slice = LineSlice {
            lengths: &self.lengths,
            floor: self.instance.floor,
            rules,
            paused: &self.tables.paused,
            slice,
        };
        let mut search = Search {
            lengths: &self.lengths,
            tables: &self.tables.sums,
            needed_cycles: needed_cycles(&self.lengths, self.target.marks),
            workspace: &mut self.workspace,
            slice: &mut slice,
        };
        search.run(&graph, &record.from);
    }
}
