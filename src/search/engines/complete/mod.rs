//! The engine for most of 1..L: bit sets, branching on the longest open length.
//!
//! Both ends are fixed and each length needs one pair. Every pair that measures no new length is
//! waste, and the number of marks allows only so much. A position whose pairs with placed marks
//! waste more than that can hold no mark, now or later, since a closed length never reopens.

mod batch;
mod bits;
mod node;

use batch::Batch;
use bits::Bits;
use node::{Frame, Gains, MAX_MARKS, Node, Spread};

use super::simd::Simd;
use super::walk::{Branch, Fork, Tree};
use crate::search::instance::{Instance, pairs_among};
use crate::search::slice::Slice;
use crate::search::subproblem::Placement;
use crate::search::tally::{Goal, Target};

const STEPS_PER_NODE: usize = 12;

pub fn applies(instance: &Instance, target: Target) -> bool {
    instance.is_single() && target.limit == instance.floor && target.limit < 256 && target.marks <= MAX_MARKS
}

pub struct Complete<S, const W: usize> {
    simd: S,
    frame: Box<Frame<W>>,
    lengths: Bits<W>,
    /// The node for each number of marks placed.
    path: Vec<Node<W>>,
    spread: Spread,
    batch: Batch<W>,
    batch_marks: usize,
}

impl<S: Simd, const W: usize> Complete<S, W> {
    /// `batch_marks` is the most marks left in a subtree that is searched as a batch.
    pub fn new(simd: S, instance: &Instance, marks: usize, batch_marks: usize) -> Self {
        let (end, gap) = (instance.floor, instance.gap);
        let mut frame = Frame { length: end as u8, only: [Bits::EMPTY; 256], clear_of: [Bits::EMPTY; 256] };
        for at in 0..=end {
            frame.only[at as usize] = Bits::of([at]);
            frame.clear_of[at as usize] = !Bits::of((at - gap + 1).max(0)..=(at + gap - 1).min(end));
        }
        let lengths = Bits::of(instance.lengths.iter().copied());
        Self {
            simd,
            frame: Box::new(frame),
            lengths,
            path: Vec::new(),
            spread: Spread::BLANK,
            batch: Batch::new(marks),
            batch_marks,
        }
    }

    #[inline(always)]
    fn add(&mut self, at: i64) {
        let (placed, mut child) = (self.path.len() - 1, Node::BLANK);
        child.extend(&self.path[placed], placed, at as u8, &self.frame);
        self.path.push(child);
    }

    /// Settles a small subtree at once. False if the walk must go on into it.
    #[inline(always)]
    fn settle(&mut self, node: &Node<W>, left: usize, slice: &mut Slice) -> bool {
        let wants_first = slice.target.goal == Goal::First;
        let finished = self.batch.run(self.simd, &self.frame, node, left, wants_first);
        slice.spend(self.batch.nodes * STEPS_PER_NODE);
        let rulers = &mut self.batch.rulers;
        // Which ruler is first is decided by the walk's order, not the batch's.
        if !finished || wants_first && !rulers.is_empty() {
            return false;
        }
        rulers.sort_unstable();
        rulers.dedup();
        rulers.iter().for_each(|&marks| report(marks, slice));
        true
    }
}

fn report<const W: usize>(marks: Bits<W>, slice: &mut Slice) {
    slice.spend(30);
    slice.found(&marks.members().map(i64::from).collect::<Vec<_>>());
}

impl<S: Simd, const W: usize> Tree for Complete<S, W> {
    #[inline(always)]
    fn load(&mut self, placement: &Placement, slice: &mut Slice) {
        let end = i64::from(self.frame.length);
        let ruled_out =
            Bits::of(placement.ruled_out.iter().flat_map(|&(first, last)| first.max(0)..=last.min(end)));
        let slack = pairs_among(slice.target.marks) as i32 - self.lengths.len();
        self.path.clear();
        self.path.push(Node {
            open: self.lengths,
            free: Bits::of(0..=end) & !ruled_out,
            slack,
            ..Node::BLANK
        });
        for &mark in &placement.marks {
            self.add(mark);
        }
        slice.spend(80);
    }

    #[inline(always)]
    fn fork(&mut self, branches: &mut Vec<Branch>, slice: &mut Slice) -> Fork {
        let (placed, start) = (self.path.len() - 1, branches.len());
        let (mut node, left) = (self.path[placed], slice.target.marks - placed);
        slice.spend(3 * STEPS_PER_NODE);
        if node.open.is_empty() {
            report(node.marks, slice);
            return Fork::DEAD_END;
        }
        if !node.is_alive() || left <= self.batch_marks && self.settle(&node, left, slice) {
            return Fork::DEAD_END;
        }
        self.spread.fill(self.simd, node.open);
        let gains = Gains::<W>::of(self.simd, &self.spread, &node.list[..placed]);
        node.free = node.free & gains.at_least(self.simd, placed as i32 - node.slack);
        self.path[placed].free = node.free;

        let partners = node.partners();
        branches.extend(partners.members().map(|at| Branch { at: at.into(), gain: gains.at(at) }));
        // The least waste goes first: its subtree is the largest, and the others then do without it.
        branches[start..].sort_by_key(|branch| -branch.gain);
        let others = node.free & !partners;
        for at in (others & (others >> node.longest_open)).members() {
            if left >= 2 && 2 * placed as i32 - gains.at(at) - gains.at(at + node.longest_open) <= node.slack
            {
                branches.push(Branch { at: at.into(), gain: 0 });
            }
        }
        Fork::of(branches.len() - start)
    }

    #[inline(always)]
    fn place(&mut self, branches: &[Branch], _: &mut Slice) -> bool {
        self.add(branches[0].at);
        true
    }

    #[inline(always)]
    fn unplace(&mut self) {
        self.path.pop();
    }

    #[inline(always)]
    fn rule_out(&mut self, at: i64) {
        let placed = self.path.len() - 1;
        self.path[placed].free = self.path[placed].free & !self.frame.only[at as usize];
    }
}
