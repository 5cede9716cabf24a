//! One slice of the search, from graph to graph.
//!
//! [`Search::visit`] makes a [`node`] of a graph, which chooses the chords of all blocks but the last, and the size
//! of the ear. [`closing`] chooses the last chord and the ear, and [`circuit`] builds the graphs that they give,
//! each of which is visited in turn. [`short`] is a faster way to the short ears of a small block. [`keys`] names
//! the branches, so that a slice can end anywhere, and [`probe`] picks among them where only an estimate of the
//! work is wanted.

mod circuit;
mod closing;
mod keys;
mod node;
mod probe;
mod short;

use std::ops::ControlFlow::{self, Continue};
use std::rc::Rc;

use super::chords::{ChordList, ChordLists, Positions};
use super::graph::Graph;
use super::landings::Landings;
use super::lookahead::{Lookahead, Prospect};
use super::peeling::Classes;
use super::record::EarGraph;
use super::signed::Signed;
use super::slice::EarSlice;
use super::spots::Spots;
use super::sums::sieves::Sieves;
use super::sums::{Tables, cycles};
use crate::search::modulus::Modulus;
use node::Node;

/// `Break` once the slice has ended, and all that is left of the caller's branch has been handed back.
pub type Flow = ControlFlow<()>;

pub const NODE_STEPS: usize = 80;
const LISTED_NODE_STEPS: usize = 20;
const SPOTS_PER_STEP: usize = 3;
const SIFTED_CYCLES_PER_STEP: usize = 2;

/// What one thread keeps from slice to slice.
pub struct Workspace {
    landings: Landings,
    chord_lists: ChordLists,
    sieves: Sieves,
    /// Buffers that no node is using.
    spare_spots: Vec<Vec<Spots>>,
    spare_positions: Vec<Positions>,
}

impl Workspace {
    pub fn new(length_count: usize, needed_cycles: usize) -> Self {
        let landings = Landings::new(Lookahead::new(length_count, needed_cycles));
        Self {
            landings,
            chord_lists: ChordLists::default(),
            sieves: Sieves::default(),
            spare_spots: Vec::new(),
            spare_positions: Vec::new(),
        }
    }
}

pub struct Search<'a, S> {
    pub lengths: &'a [i64],
    pub tables: &'a Tables,
    pub needed_cycles: usize,
    pub workspace: &'a mut Workspace,
    pub slice: &'a mut S,
}

impl<S: EarSlice> Search<'_, S> {
    /// Searches the branches of a record's graph from the key `from` on, until the slice ends.
    pub fn run(&mut self, graph: &Graph, from: &[i64]) {
        // The last ear is what peeling would remove first.
        let last_ear = Classes::of(graph).largest();
        // Whether or not the slice ends early, what is left is in it.
        let _ = self.visit(graph, last_ear, self.tables.cycles.as_deref(), from);
        if self.slice.meter().is_probe() {
            self.finish_probe();
        }
    }

    /// Searches the branches of `graph` from the key `from` on. `listed` holds the cycles that its parent kept.
    fn visit(&mut self, graph: &Graph, last_ear: usize, listed: Option<&[Signed]>, from: &[i64]) -> Flow {
        if graph.cycles < self.needed_cycles {
            return self.add_ears(graph, last_ear, listed, from);
        }
        match self.slice.finish(graph, from)? {
            Some(from) => self.add_ears(graph, last_ear, listed, from),
            None => Continue(()),
        }
    }

    fn add_ears(&mut self, graph: &Graph, last_ear: usize, listed: Option<&[Signed]>, from: &[i64]) -> Flow {
        let prospect = Prospect::of(graph, last_ear);
        self.workspace.landings.lookahead.renew_allowance();
        if let Some(list) = self.chord_list(graph, prospect) {
            return self.add_short_ears(graph, &list, from);
        }
        if !self.has_landings(graph, prospect) {
            return Continue(());
        }
        let mut kept = None;
        if let Some(listed) = listed {
            self.slice.spend(listed.len() / SIFTED_CYCLES_PER_STEP);
            let cycles = cycles::sift(listed, graph);
            // Each further ear closes another of them.
            if graph.cycles + cycles.len() < self.needed_cycles {
                return Continue(());
            }
            kept = Some(cycles);
        }
        let mut buffer = self.workspace.spare_spots.pop().unwrap_or_default();
        buffer.resize_with(buffer.len().max(graph.blocks.len()), Spots::default);
        let spots = &mut buffer[..graph.blocks.len()];
        let mut flow = Continue(());
        if self.find_spots(graph, spots) {
            flow = Node::new(self.reborrow(), graph, spots, kept.as_deref(), from).expand(prospect);
        }
        self.workspace.spare_spots.push(buffer);
        flow
    }

    /// The list of the graph's chords, if it has one and the tables hold all its ears.
    fn chord_list(&mut self, graph: &Graph, prospect: Prospect) -> Option<Rc<ChordList>> {
        let [block] = &graph.blocks[..] else { return None };
        if self.tables.cycles.is_some() {
            return None;
        }
        let list = self.workspace.chord_lists.get(block, prospect, &mut self.workspace.landings.lookahead);
        self.spend_on_lookahead();
        list.filter(|list| self.tables.has_all(list.by_size.len(), graph.free))
    }

    fn add_short_ears(&mut self, graph: &Graph, list: &ChordList, from: &[i64]) -> Flow {
        if list.by_size.is_empty() {
            return Continue(());
        }
        self.slice.spend(LISTED_NODE_STEPS + list.spot_count() / SPOTS_PER_STEP);
        let mut positions = self.workspace.spare_positions.pop().unwrap_or_default();
        let mut flow = Continue(());
        if positions.find(&graph.blocks[0], list, self.slice.limit(), self.lengths, self.modulus()) {
            flow = Node::new(self.reborrow(), graph, &[], None, from).expand_listed(list, &positions);
        }
        self.workspace.spare_positions.push(positions);
        flow
    }

    #[inline(always)]
    fn modulus(&self) -> Modulus {
        self.slice.modulus()
    }

    fn reborrow(&mut self) -> Search<'_, S> {
        Search { workspace: self.workspace, slice: self.slice, ..*self }
    }

    fn has_landings(&mut self, graph: &Graph, prospect: Prospect) -> bool {
        let exist = self.workspace.landings.exist(&graph.blocks, prospect);
        self.spend_on_lookahead();
        exist
    }

    /// A search works out each answer once and then remembers it. A probe would weigh that work by all the branches
    /// that it stands for, so it leaves it to [`Self::finish_probe`].
    fn spend_on_lookahead(&mut self) {
        if !self.slice.meter().is_probe() {
            self.slice.spend(self.workspace.landings.take_steps());
        }
    }

    /// Counts the work of the lookahead for the cost of a probe, but not for its estimate.
    fn finish_probe(&mut self) {
        // One branch that stands for none.
        self.slice.meter().pick(1, 0);
        self.slice.spend(self.workspace.landings.take_steps());
    }

    /// False if some block cannot fit within the limit.
    fn find_spots(&mut self, graph: &Graph, spots: &mut [Spots]) -> bool {
        let limit = self.slice.limit();
        let mut blocks = spots.iter_mut().zip(&graph.blocks);
        let fits = blocks.all(|(spots, block)| spots.find(block, graph, limit, self.lengths, self.modulus()));
        self.slice.spend(NODE_STEPS + spots.iter().map(Spots::len).sum::<usize>());
        fits
    }

    /// Hands back the branches of `graph` from this key on.
    fn leave(&mut self, graph: &Graph, from: Vec<i64>) {
        self.slice.leave(EarGraph { blocks: graph.to_record(self.lengths), from });
    }
}
