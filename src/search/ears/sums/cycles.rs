//! Where cycles are few and long, a list of them all finds ears faster than tables of sums.
//!
//! Grow a spanning forest along with the graph. Each ear then closes a cycle whose other edges lie in the
//! forest, and that cycle meets every earlier block in a single route, if at all. So a node need only keep
//! the listed cycles that do, and its ears are among their free parts.

use std::sync::Arc;

use super::table::Table;
use crate::search::ears::graph::{Block, Graph, Path};
use crate::search::ears::signed::Signed;
use crate::search::meter::Meter;
use crate::search::modulus::Modulus;

/// To pick out the free parts of one size, and to file each: so much, and more for its lengths.
const CYCLES_PER_STEP: usize = 3;
const PART_STEPS: usize = 4;
const LENGTHS_PER_STEP: usize = 2;

/// The cycles that can still close an ear of `graph` or of a graph that grows from it.
pub fn sift(cycles: &[Signed], graph: &Graph) -> Vec<Signed> {
    let mut kept = cycles.to_vec();
    for path in graph.paths() {
        if path.size() > 1 {
            keep_one_way(&mut kept, path);
        }
    }
    kept.retain(|cycle| {
        cycle.members & graph.free != 0 && graph.blocks.iter().all(|block| may_be_route(cycle, block))
    });
    kept
}

/// A route runs along a path in one direction.
fn keep_one_way(cycles: &mut Vec<Signed>, path: &Path) {
    let mut count = 0;
    for index in 0..cycles.len() {
        let cycle = cycles[index];
        let shared = cycle.members & path.edges.members;
        let opposed = (cycle.negative ^ path.edges.negative) & shared;
        // Hardly any processor could predict this test, so the next cycle overwrites one that fails it.
        cycles[count] = cycle;
        count += usize::from((opposed == 0) | (opposed == shared));
    }
    cycles.truncate(count);
}

/// Only the two ends of a route can lie within paths. It takes any other path whole, or not at all.
fn may_be_route(cycle: &Signed, block: &Block) -> bool {
    let mut partial_paths = 0;
    for path in &block.paths {
        let shared = cycle.members & path.edges.members;
        partial_paths += usize::from((shared != 0) & (shared != path.edges.members));
    }
    partial_paths <= 2
}

/// The cycles that one node has kept, and the ears that they offer it.
pub struct Listed<'a> {
    pub cycles: &'a [Signed],
    free: u64,
    /// The sizes that have been asked for, each with its answer.
    known: Vec<(usize, Option<Arc<Table>>)>,
}

impl<'a> Listed<'a> {
    pub fn new(cycles: &'a [Signed], free: u64) -> Self {
        Self { cycles, free, known: Vec::new() }
    }

    /// A table of the free parts of this size, unless there are none.
    pub fn ears_of_size(
        &mut self,
        size: usize,
        lengths: &[i64],
        modulus: Modulus,
        meter: &mut Meter,
    ) -> Option<Arc<Table>> {
        if let Some((_, table)) = self.known.iter().find(|(known, _)| *known == size) {
            return table.clone();
        }
        let mut parts = Vec::new();
        for cycle in self.cycles {
            let part = cycle.only(self.free);
            if part.size() == size {
                parts.push((part, modulus.reduce(part.sum(lengths))));
            }
        }
        meter.spend(
            self.cycles.len() / CYCLES_PER_STEP + parts.len() * (PART_STEPS + size / LENGTHS_PER_STEP),
        );
        let table = if parts.is_empty() { None } else { Some(Arc::new(Table::of(size, &parts, modulus))) };
        self.known.push((size, table.clone()));
        table
    }
}
