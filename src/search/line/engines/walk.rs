//! The depth-first walk that all engines over positions share.
//!
//! At each fork an engine lists positions, one of which every wanted ruler has. The walk tries each
//! in turn and rules it out for the later ones, so it meets no set of marks twice.

use super::engine::Engine;
use crate::search::line::problem::slice::Slice;
use crate::search::line::problem::subproblem::{Placement, Subproblem};
use crate::search::simd::bytes::Simd;

/// A fork over a whole grid lists only this many positions at a time.
pub const MAX_LISTED: usize = 1024;

#[derive(Clone, Copy, Debug)]
pub struct Branch {
    pub at: i64,
    pub gain: i32,
}

impl Branch {
    /// Sorts by gain, the best first, then by position. Searched rulers have fewer than 2^11 marks,
    /// and so stay within 2^51 of 0.
    #[inline(always)]
    pub fn order(&self) -> i64 {
        self.at - (i64::from(self.gain) << 52)
    }
}

/// How many of the branches that a fork appended are to be tried.
#[derive(Clone, Copy, Default)]
pub struct Fork {
    pub listed: usize,
    /// About how many more follow once those are ruled out.
    pub unlisted: u64,
}

impl Fork {
    pub const DEAD_END: Self = Self { listed: 0, unlisted: 0 };

    pub fn of(listed: usize) -> Self {
        Self { listed, unlisted: 0 }
    }
}

pub trait Tree {
    /// Moves to the node for a placement that the instance admits.
    fn load(&mut self, placement: &Placement, slice: &mut Slice);
    /// Reports the node if it is a ruler; else appends its branches, and after them any that help `place`.
    fn fork(&mut self, branches: &mut Vec<Branch>, slice: &mut Slice) -> Fork;
    /// Places the first of the fork's remaining branches, unless its subtree is settled at a glance.
    fn place(&mut self, branches: &[Branch], slice: &mut Slice) -> bool;
    /// Takes back the last mark, and all that was ruled out since.
    fn unplace(&mut self);
    fn rule_out(&mut self, at: i64);
}

/// One fork on the current path, as indexes into the list of branches.
struct Level {
    start: usize,
    next: usize,
    end: usize,
    has_more: bool,
}

/// A tree over positions as an engine, walked with the processor's best instructions.
pub struct Walker<S, T> {
    simd: S,
    pub tree: T,
    walk: Walk,
}

impl<S: Simd, T: Tree> Walker<S, T> {
    pub fn new(simd: S, tree: T) -> Self {
        Self { simd, tree, walk: Walk::default() }
    }
}

impl<S: Simd, T: Tree> Engine for Walker<S, T> {
    fn run(&mut self, subproblem: &Subproblem, slice: &mut Slice) {
        let Subproblem::Marks(placement) = subproblem else { unreachable!("a stage has one kind of record") };
        self.simd.run(
            #[inline(always)]
            || self.walk.run(&mut self.tree, placement, slice),
        );
    }
}

#[derive(Default)]
struct Walk {
    branches: Vec<Branch>,
    levels: Vec<Level>,
    /// Set where the subproblem is its own mirror image and either image of a ruler will do. Then a
    /// position that the first fork has tried is ruled out along with its reflection.
    axis: Option<i64>,
}

impl Walk {
    #[inline(always)]
    fn run(&mut self, tree: &mut impl Tree, placement: &Placement, slice: &mut Slice) {
        self.branches.clear();
        self.branches.reserve(256);
        self.levels.clear();
        self.axis = slice.mirror_axis(placement).filter(|_| slice.mirror_image_will_do());
        tree.load(placement, slice);
        'descend: loop {
            let start = self.branches.len();
            let fork = tree.fork(&mut self.branches, slice);
            // The bounds of a branch take the next ones for the best, and mirror images for equal in gain.
            debug_assert!(self.branches[start..start + fork.listed].is_sorted_by_key(|branch| -branch.gain));
            if slice.is_settled() {
                return;
            }
            let mut level =
                Level { start, next: start, end: start + fork.listed, has_more: fork.unlisted > 0 };
            if let Some(picked) = slice.pick(fork.listed, fork.listed as u64 + fork.unlisted) {
                self.branches[start..start + picked].iter().for_each(|branch| tree.rule_out(branch.at));
                level = Level { start, next: start + picked, end: start + picked + 1, has_more: false };
            }
            loop {
                while self.levels.is_empty() && level.next < level.end && self.is_reflection(level.next) {
                    level.next += 1;
                }
                if level.next < level.end && !slice.is_spent() {
                    if tree.place(&self.branches[level.next..], slice) {
                        self.levels.push(level);
                        continue 'descend;
                    }
                    if slice.is_settled() {
                        return;
                    }
                } else if level.next < level.end || level.has_more {
                    return self.suspend(level, placement, slice);
                } else {
                    let Some(parent) = self.levels.pop() else { return };
                    self.branches.truncate(level.start);
                    tree.unplace();
                    level = parent;
                }
                tree.rule_out(self.branches[level.next].at);
                if let Some(at) = self.reflection(self.branches[level.next], self.levels.len()) {
                    tree.rule_out(at);
                }
                level.next += 1;
            }
        }
    }

    /// What else is ruled out once `branch` is tried. Branches without a gain start pairs of new
    /// marks; ruling out one end of a later pair would change the order of a resumed search.
    #[inline(always)]
    fn reflection(&self, branch: Branch, depth: usize) -> Option<i64> {
        self.axis
            .filter(|_| depth == 0 && branch.gain > 0)
            .map(|axis| axis - branch.at)
            .filter(|&at| at != branch.at)
    }

    /// Whether an earlier branch of the first fork rules this one out. It stays in the list all the
    /// same: it is free below the branches before that, so their bounds must count it.
    fn is_reflection(&self, index: usize) -> bool {
        let at = Some(self.branches[index].at);
        self.axis.is_some() && self.branches[..index].iter().any(|&earlier| self.reflection(earlier, 0) == at)
    }

    /// Hands back the next branch, then the rest of each fork on the path from the deepest up.
    #[cold]
    fn suspend(&mut self, deepest: Level, placement: &Placement, slice: &mut Slice) {
        if slice.is_probe() {
            return;
        }
        let mut left = Vec::new();
        let mut node = placement.clone();
        for (depth, level) in self.levels.iter().chain([&deepest]).enumerate() {
            let ruled_out = |branches: &[Branch]| -> Vec<i64> {
                branches
                    .iter()
                    .flat_map(|&branch| [Some(branch.at), self.reflection(branch, depth)])
                    .flatten()
                    .collect()
            };
            node = node.narrowed(&[], &ruled_out(&self.branches[level.start..level.next]));
            if level.next < level.end {
                let current = self.branches[level.next];
                if level.next + 1 < level.end || level.has_more {
                    left.push(node.narrowed(&[], &ruled_out(&[current])));
                }
                node = node.narrowed(&[current.at], &[]);
            }
        }
        left.push(node);
        slice.left.extend(left.into_iter().rev().map(Subproblem::Marks));
    }
}
