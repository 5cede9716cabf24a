//! The depth-first search over the sets of marks that peeling passes through.

use super::board::{Board, Node, set_bits};
use super::lookahead::Lookahead;
use super::scan::Scan;
use crate::search::line::engines::engine::Engine;
use crate::search::line::problem::instance::Instance;
use crate::search::line::problem::slice::Slice;
use crate::search::line::problem::subproblem::{Placement, Subproblem, Symmetry};
use crate::search::simd::bytes::Simd;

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
        slice.spend(10 + self.instance.lengths.len() + 4 * marks.len());
        let node = self.simd.run(
            #[inline(always)]
            || {
                let mut node = self.board.clear(self.instance);
                for &mark in marks {
                    (node, _) = self.board.add(&node, (mark - marks[0]) as i32).expect("marks differ");
                }
                node
            },
        );
        if let Some(least_gain) = self.lookahead.least_gain(self.simd, &node) {
            self.search(&node, least_gain, slice);
        }
    }
}

impl<'a, S: Simd> Degeneracy<'a, S> {
    pub fn new(simd: S, instance: &'a Instance, marks: usize, span: i64) -> Self {
        let (board, lookahead) = (Board::new(simd, instance), Lookahead::new(marks));
        Self { simd, instance, span, board, lookahead, candidates: Vec::new() }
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
        let (start, window) = (self.candidates.len(), self.window(node, slice.target.limit));
        let scan = Scan { simd: self.simd, board: &self.board, node, least_gain };
        let steps = scan.run(window, &mut self.candidates);
        slice.spend(6 + steps + (self.candidates.len() - start) * (2 + node.marks));
        if slice.is_probe() {
            self.keep_one_child(node, start, slice);
        }
        for index in start..self.candidates.len() {
            let Some((child, partners)) = self.board.add(node, self.candidates[index]) else { continue };
            match self.judge(&child) {
                Some(_) if slice.is_spent() => slice.left.push(record(self.board.positions(&child))),
                Some(least_gain) => self.search(&child, least_gain, slice),
                None => {}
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
        let (span, axis, marks) =
            (self.span.min(limit) as i32, node.first + node.last, self.board.positions(node));
        let is_symmetric = 2 * node.sum == axis * node.marks as i32
            && marks.iter().all(|mark| marks.contains(&(axis - mark)));
        (node.last - span, if is_symmetric { axis.div_euclid(2) } else { node.first + span })
    }

    /// What the next mark must gain, if the last mark is one that peeling takes and a ruler is in reach.
    #[inline(always)]
    fn judge(&mut self, node: &Node) -> Option<u8> {
        let (at, loss) = (self.board.position(node.marks - 1), node.losses[node.marks - 1]);
        let mut is_peeled = node.losses_below(self.simd, loss) == 0;
        for tied in set_bits(node.losses_below(self.simd, loss + 1)) {
            is_peeled &= node.off_centre(self.board.position(tied)) <= node.off_centre(at);
        }
        if is_peeled { self.lookahead.least_gain(self.simd, node) } else { None }
    }

    /// For a probe: replaces the candidates from `start` on by one that gives a child. Most of the tree lies
    /// below the few children that gain much, so it picks a gain first, and then a child with that gain.
    #[inline(always)]
    fn keep_one_child(&mut self, node: &Node, start: usize, slice: &mut Slice) {
        let mut children = Vec::new();
        for at in self.candidates.split_off(start) {
            let Some((child, partners)) = self.board.add(node, at) else { continue };
            children.extend(self.judge(&child).map(|_| (child.needed, at)));
            self.board.remove(node, partners);
        }
        children.sort_unstable();
        let by_gain: Vec<_> = children.chunk_by(|one, other| one.0 == other.0).collect();
        let mut pick = |count: usize| slice.pick(count, count as u64);
        if let Some(alike) = pick(by_gain.len()).map(|index| by_gain[index]) {
            self.candidates.extend(pick(alike.len()).map(|index| alike[index].1));
        }
    }
}
