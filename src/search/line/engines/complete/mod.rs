//! The engine for most of 1..L: bit sets, branching on the longest open length.
//!
//! Both ends are fixed and each length needs one pair. Every pair that measures no new length is
//! waste, and the number of marks allows only so much: the slack. A position whose pairs with placed
//! marks waste more than that can hold no mark, now or later, since a closed length never reopens.

mod batch;
mod bits;
mod node;
mod pile;
mod waste;

use batch::{Batch, Findings};
use bits::Bits;
use node::{Cap, Frame, Node};
use pile::Pending;
use waste::Placed;

use super::engine::Engine;
use super::walk::{Branch, Fork, Tree, Walker};
use crate::model::cast::to_i32;
use crate::model::problem::Problem;
use crate::search::control::tuning::Tuning;
use crate::search::line::problem::instance::Instance;
use crate::search::line::problem::slice::Slice;
use crate::search::line::problem::subproblem::Placement;
use crate::search::line::problem::target::{Goal, Target};
use crate::search::simd::bytes::Portable;

/// Four words of bits.
const MAX_POSITIONS: i64 = 256;
const STEPS_PER_LOAD: usize = 80;
const STEPS_PER_FORK: usize = 40;

/// The subtrees that are searched as a batch: those with few marks left, and those with little slack.
/// The limits are tuned for speed. A batch finds the same rulers as the walk, whatever they are.
#[derive(Clone, Copy, Debug)]
struct BatchLimits {
    marks: usize,
    slack: i64,
}

impl BatchLimits {
    /// Most such subtrees fill the lanes, and few outgrow a batch.
    const USUAL: Self = Self { marks: 8, slack: 28 };
    /// A probe has to stay cheap.
    const IN_PROBE: Self = Self { marks: 6, slack: 14 };
}

pub fn applies(instance: &Instance, target: Target) -> bool {
    // Kept marks and zones are in the root, and a gap or a cap narrows the free positions. A bit cannot count pairs.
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
    !robust
        && !instance.problem.has_repeats()
        && target.limit == instance.floor
        && target.limit < MAX_POSITIONS
}

pub fn build(instance: &Instance, marks: usize, tuning: Tuning) -> Box<dyn Engine> {
    let words = instance.floor / 64 + 1;
    // The walk visits few nodes, and one at a time. Only the batches use vectors.
    match words.max(tuning.least_words) {
        ..=2 => Box::new(Walker::new(Portable, Complete::<2>::new(instance, marks, tuning))),
        3 => Box::new(Walker::new(Portable, Complete::<3>::new(instance, marks, tuning))),
        _ => Box::new(Walker::new(Portable, Complete::<4>::new(instance, marks, tuning))),
    }
}

/// The tree of the search, with sets of `W` words.
struct Complete<const W: usize> {
    frame: Frame<W>,
    end: i64,
    lengths: Bits<u64, W>,
    /// As [`Placed::shared`] has them.
    marks: Vec<u64>,
    /// The node for each number of marks placed.
    path: Vec<Node<u64, W>>,
    batch: Box<dyn Batch<W>>,
    limits: BatchLimits,
}

impl<const W: usize> Complete<W> {
    fn new(instance: &Instance, marks: usize, tuning: Tuning) -> Self {
        let mut caps = Vec::new();
        for &(distance, pairs) in &instance.caps {
            if distance <= instance.floor {
                caps.push(Cap { distance: distance as u64, pairs: pairs.into() });
            }
        }
        let too_close = if instance.gap > 1 { Some(Bits::of(0..instance.gap)) } else { None };
        let limits = match tuning.batch_marks {
            Some(marks) => BatchLimits { marks, slack: 0 },
            None => BatchLimits::USUAL,
        };
        Self {
            frame: Frame { marks, too_close, caps },
            end: instance.floor,
            lengths: Bits::of(instance.lengths.iter().copied()),
            marks: Vec::new(),
            path: Vec::new(),
            batch: batch::widest(tuning.vector_bits),
            limits,
        }
    }

    fn add(&mut self, at: i64) {
        let mut node = self.path[self.marks.len()].with_mark(at as u64, &self.frame);
        for &cap in &self.frame.caps {
            node.keep_cap(cap);
        }
        self.path.push(node);
        self.marks.push(Bits::<u64, W>::reverse(at as u64));
    }

    /// Settles a small subtree at once. False if the walk must go on into it.
    fn settle(&mut self, root: Pending<u64, W>, slack: i64, slice: &mut Slice) -> bool {
        let limits = if slice.is_probe() { BatchLimits::IN_PROBE } else { self.limits };
        let is_small = self.marks.len() + limits.marks >= self.frame.marks || slack <= limits.slack;
        if !is_small || slice.is_spent() {
            return false;
        }
        let wants_first = slice.target.goal == Goal::First;
        let Findings { rulers, steps } = self.batch.run(root, &self.marks, &self.frame, wants_first);
        slice.spend(steps);
        let Some(rulers) = rulers else { return false };
        // Which ruler is first is decided by the walk's order, not the batch's.
        if wants_first && !rulers.is_empty() {
            return false;
        }
        for marks in rulers {
            report(marks, slice);
        }
        true
    }
}

fn report<const W: usize>(marks: Bits<u64, W>, slice: &mut Slice) {
    slice.report(&marks.members().collect::<Vec<_>>());
}

impl<const W: usize> Tree for Complete<W> {
    fn load(&mut self, placement: &Placement, slice: &mut Slice) {
        let ruled_out =
            placement.ruled_out.iter().flat_map(|&(first, last)| first.max(0)..=last.min(self.end));
        let free = Bits::of(0..=self.end) & !Bits::of(ruled_out);
        self.marks.clear();
        self.path.clear();
        self.path.push(Node { open: self.lengths, marks: Bits::of([]), free });
        for &mark in &placement.marks {
            self.add(mark);
        }
        slice.spend(STEPS_PER_LOAD);
    }

    fn fork(&mut self, branches: &mut Vec<Branch>, slice: &mut Slice) -> Fork {
        let placed = self.marks.len();
        slice.spend(STEPS_PER_FORK);
        if self.path[placed].open.is_empty() != 0 {
            report(self.path[placed].marks, slice);
            return Fork::DEAD_END;
        }
        let marks = Placed { shared: &self.marks, own: 0, own_count: 0 };
        let left = self.frame.marks - placed;
        let outlook = self.path[placed].outlook(self.frame.pairs_to_come(left));
        self.path[placed].narrow(&outlook, marks);
        let node = self.path[placed];
        let choices = node.choices(&outlook, left);
        let root = Pending { node, branches: choices.all(), recent: 0 };
        if self.settle(root, outlook.slack as i64, slice) {
            return Fork::DEAD_END;
        }
        let start = branches.len();
        for at in choices.partners.members() {
            let gain = node.open.len() - node.with_mark(at as u64, &self.frame).open.len();
            branches.push(Branch { at, gain: to_i32(gain) });
        }
        // The least waste goes first: its subtree is the largest, and the others then do without it.
        branches[start..].sort_unstable_by_key(Branch::order);
        branches.extend(choices.pair_ends.members().map(|at| Branch { at, gain: 0 }));
        Fork::of(branches.len() - start)
    }

    fn place(&mut self, branches: &[Branch], _: &mut Slice) -> bool {
        self.add(branches[0].at);
        true
    }

    fn unplace(&mut self) {
        self.marks.pop();
        self.path.pop();
    }

    fn rule_out(&mut self, at: i64) {
        let node = &mut self.path[self.marks.len()];
        node.free = node.free & !Bits::only(at as u64);
    }
}
