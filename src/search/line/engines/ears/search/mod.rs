//! One slice of the search, from graph to graph. `node` and its modules are the inner loops of this recursion.

mod attach;
mod closing;
mod node;

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::PoisonError;
use std::task::Poll;

use crate::search::line::engines::ears::graph::Graph;
use crate::search::line::engines::ears::landings::Landings;
use crate::search::line::engines::ears::layout::Layout;
use crate::search::line::engines::ears::lookahead::Prospect;
use crate::search::line::engines::ears::signed::Signed;
use crate::search::line::engines::ears::spots::Spots;
use crate::search::line::engines::ears::sums::Tables;
use crate::search::line::engines::ears::sums::cycles;
use crate::search::line::engines::ears::sums::sieves::Sieves;
use crate::search::line::problem::instance::Instance;
use crate::search::line::problem::slice::Slice;
use crate::search::line::problem::subproblem::{EarGraph, Subproblem};
use crate::search::line::problem::target::Goal;
use node::Node;

/// `Break` once the slice has ended, and all that is left of the caller's branch has been handed back.
pub type Flow = ControlFlow<()>;

const NODE_STEPS: usize = 80;
/// A layout gets this much however small the slice, since a pause lasts only as long as the process.
pub const LAYOUT_STEPS: usize = 500_000;

pub struct Search<'a, 's> {
    pub instance: &'a Instance,
    pub tables: &'a Tables,
    /// The cycles that a ruler needs.
    pub cycles: usize,
    pub landings: &'a mut Landings,
    pub sieves: &'a mut Sieves,
    /// Buffers that no node is using.
    pub spare: &'a mut Vec<Vec<Spots>>,
    pub slice: &'a mut Slice<'s>,
}

impl Search<'_, '_> {
    /// Searches the branches of `graph` from the key `from` on. `listed` holds the cycles that its parent kept.
    pub fn visit(&mut self, graph: &Graph, last_ear: usize, listed: Option<&[Signed]>, from: &[i64]) -> Flow {
        if graph.cycles >= self.cycles {
            return self.lay_out(graph);
        }
        let prospect = Prospect::of(graph, last_ear);
        self.landings.lookahead.refuel();
        let has_landings = self.landings.exist(&graph.blocks, prospect);
        self.slice.spend(std::mem::take(&mut self.landings.lookahead.steps));
        if !has_landings {
            return Continue(());
        }
        self.slice.spend(listed.map_or(0, <[_]>::len) / 2);
        let listed = listed.map(|cycles| cycles::sift(cycles, graph));
        if listed.as_ref().is_some_and(|cycles| graph.cycles + cycles.len() < self.cycles) {
            return Continue(());
        }
        let mut all_spots = self.spare.pop().unwrap_or_default();
        all_spots.resize_with(all_spots.len().max(graph.blocks.len()), Spots::default);
        let spots = &mut all_spots[..graph.blocks.len()];
        let (limit, lengths) = (self.slice.target.limit, &self.instance.lengths);
        let fits = spots
            .iter_mut()
            .zip(&graph.blocks)
            .all(|(spots, block)| spots.find(block, graph, limit, lengths));
        self.slice.spend(NODE_STEPS + spots.iter().map(Spots::len).sum::<usize>());
        let flow = if fits {
            Node::new(self, graph, spots, listed.as_deref(), from).expand(prospect)
        } else {
            Continue(())
        };
        self.spare.push(all_spots);
        flow
    }

    /// Hands back the branches of `graph` from this key on.
    pub fn leave(&mut self, graph: &Graph, from: Vec<i64>) {
        self.slice
            .left
            .push(Subproblem::Ears(EarGraph { blocks: graph.spell(&self.instance.lengths), from }));
    }

    fn lay_out(&mut self, graph: &Graph) -> Flow {
        let paused = || self.tables.paused.lock().unwrap_or_else(PoisonError::into_inner);
        let target = self.slice.target;
        let floor = (target.goal != Goal::First).then_some(self.instance.floor);
        let resumed = paused().extract_if(.., |layout| layout.serves(graph, target.limit, floor)).next();
        let mut layout = resumed.unwrap_or_else(|| Layout::new(graph.clone(), target.limit, floor));
        let (ruler, steps) = layout.advance(&self.instance.lengths, LAYOUT_STEPS);
        self.slice.spend(NODE_STEPS + steps);
        match ruler {
            Poll::Ready(Some(marks)) => self.slice.report(&marks),
            Poll::Pending if !self.slice.is_probe() => {
                paused().push(layout);
                self.leave(graph, Vec::new());
                return Break(());
            }
            _ => {}
        }
        if self.slice.is_settled() { Break(()) } else { Continue(()) }
    }
}
