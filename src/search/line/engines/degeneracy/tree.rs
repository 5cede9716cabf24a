//! The depth-first search over the sets of marks that peeling passes through.

use super::board::{Board, Child, Node, set_bits};
use super::lookahead::Lookahead;
use super::scan::Scan;
use crate::model::cast::to_i32;
use crate::search::line::engines::engine::Engine;
use crate::search::line::problem::instance::Instance;
use crate::search::line::problem::slice::Slice;
use crate::search::line::problem::subproblem::{Placement, Subproblem, Symmetry};
use crate::search::simd::bytes::Simd;

// What the work costs in steps, beside the scan. A load also costs a step for each length, and a candidate
// one for each mark.
const STEPS_PER_LOAD: usize = 10;
const STEPS_PER_LOADED_MARK: usize = 4;
const STEPS_PER_NODE: usize = 6;
const STEPS_PER_CANDIDATE: usize = 2;

pub fn record(positions: &[i32]) -> Subproblem {
    let mut marks: Vec<i64> = positions.iter().map(|&at| at.into()).collect();
    marks.sort_unstable();
    Subproblem::Marks(Placement { symmetry: Symmetry::Mirror, ..Placement::new(marks) })
}

pub struct Degeneracy<'a, S> {
    simd: S,
    instance: &'a Instance,
    /// No wanted ruler is longer.
    span: i64,
    board: Board<S>,
    lookahead: Lookahead,
    /// The positions to try, for each node on the current path.
    candidates: Vec<i32>,
}

impl<S: Simd> Engine for Degeneracy<'_, S> {
    fn run(&mut self, subproblem: &Subproblem, slice: &mut Slice) {
        let Subproblem::Marks(Placement { marks, .. }) = subproblem else {
            unreachable!("a stage has one kind of record")
        };
        if marks[marks.len() - 1] - marks[0] > self.span {
            return;
        }
        slice.spend(STEPS_PER_LOAD + self.instance.lengths.len() + STEPS_PER_LOADED_MARK * marks.len());
        let node = self.simd.run(
            #[inline(always)]
            || self.load(marks),
        );
        if let Some(least_gain) = self.lookahead.least_gain(self.simd, &node) {
            self.search(&node, least_gain, slice);
        }
    }
}

impl<'a, S: Simd> Degeneracy<'a, S> {
    pub fn new(simd: S, instance: &'a Instance, marks: usize, span: i64) -> Self {
        let board = Board::new(simd, instance);
        let lookahead = Lookahead::new(marks);
        Self { simd, instance, span, board, lookahead, candidates: Vec::new() }
    }

    /// Places these ascending marks, shifted to start at 0.
    #[inline(always)]
    fn load(&mut self, marks: &[i64]) -> Node {
        let mut node = self.board.clear(self.instance);
        for &mark in marks {
            node = self.board.add(&node, to_i32(mark - marks[0])).expect("marks differ").node;
        }
        node
    }

    /// Searches below `node`, whose next mark must gain at least `least_gain`.
    fn search(&mut self, node: &Node, least_gain: u8, slice: &mut Slice) {
        if node.needed == 0 {
            let marks: Vec<i64> = self.board.positions(node).iter().map(|&at| at.into()).collect();
            return slice.report(&marks);
        }
        self.simd.run(
            #[inline(always)]
            || self.branch(node, least_gain, slice),
        );
    }

    /// Tries the children from left to right, and hands back those that the slice has no budget for.
    #[inline(always)]
    fn branch(&mut self, node: &Node, least_gain: u8, slice: &mut Slice) {
        let start = self.candidates.len();
        let window = self.window(node, slice.target.limit);
        let scan = Scan { simd: self.simd, board: &self.board, node, least_gain };
        let scan_steps = scan.run(window, &mut self.candidates);
        let candidates = self.candidates.len() - start;
        slice.spend(STEPS_PER_NODE + scan_steps + candidates * (STEPS_PER_CANDIDATE + node.marks));
        if slice.is_probe() {
            self.keep_one_child(node, start, slice);
        }
        for index in start..self.candidates.len() {
            let at = self.candidates[index];
            let Some(Child { node: child, partners }) = self.board.add(node, at) else { continue };
            if let Some(least_gain) = self.judge(&child) {
                if slice.is_spent() {
                    slice.left.push(record(self.board.positions(&child)));
                } else {
                    self.search(&child, least_gain, slice);
                }
            }
            self.board.remove(node, partners);
            if slice.is_settled() {
                break;
            }
        }
        self.candidates.truncate(start);
    }

    /// Where the next mark may go. Beside symmetric marks, the right half only mirrors the left.
    #[inline(always)]
    fn window(&self, node: &Node, limit: i64) -> (i32, i32) {
        let span = to_i32(self.span.min(limit));
        let lowest = node.last - span;
        let highest = node.first + span;
        let middle = (node.first + node.last).div_euclid(2);
        (lowest, if self.is_symmetric(node) { middle } else { highest })
    }

    #[inline(always)]
    fn is_symmetric(&self, node: &Node) -> bool {
        let axis = node.first + node.last;
        let marks = self.board.positions(node);
        // This quick test fails for most sets.
        let is_balanced = 2 * node.sum == axis * to_i32(node.marks);
        is_balanced && marks.iter().all(|mark| marks.contains(&(axis - mark)))
    }

    /// What the next mark must gain, if the last mark is one that peeling takes and a ruler is in reach.
    #[inline(always)]
    fn judge(&mut self, node: &Node) -> Option<u8> {
        if self.peeling_takes_last_mark(node) { self.lookahead.least_gain(self.simd, node) } else { None }
    }

    /// Whether no mark has a smaller loss, and none with the same loss lies farther from the centroid.
    #[inline(always)]
    fn peeling_takes_last_mark(&self, node: &Node) -> bool {
        let at = self.board.position(node.marks - 1);
        let loss = node.losses[node.marks - 1];
        let mut is_taken = node.losses_below(self.simd, loss) == 0;
        for tied in set_bits(node.losses_below(self.simd, loss + 1)) {
            is_taken &= node.off_centre(self.board.position(tied)) <= node.off_centre(at);
        }
        is_taken
    }

    /// For a probe: replaces the candidates from `start` on by one that gives a child. Most of the tree lies
    /// below the few children that gain much, so it picks a gain first, and then a child with that gain.
    #[inline(always)]
    fn keep_one_child(&mut self, node: &Node, start: usize, slice: &mut Slice) {
        let mut children = Vec::new();
        for at in self.candidates.split_off(start) {
            let Some(Child { node: child, partners }) = self.board.add(node, at) else { continue };
            if self.judge(&child).is_some() {
                children.push(ProbedChild { needed: child.needed, at });
            }
            self.board.remove(node, partners);
        }
        children.sort_unstable();
        let by_gain: Vec<_> = children.chunk_by(|one, other| one.needed == other.needed).collect();
        let Some(picked_gain) = slice.pick(by_gain.len(), by_gain.len() as u64) else { return };
        let alike = by_gain[picked_gain];
        let Some(picked) = slice.pick(alike.len(), alike.len() as u64) else { return };
        self.candidates.push(alike[picked].at);
    }
}

/// Sorts by gain, the best first, then by position.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ProbedChild {
    needed: u8,
    at: i32,
}
