//! The depth-first walk that all engines over positions share.
//!
//! At each fork an engine lists positions, one of which every wanted ruler has. The walk tries each
//! in turn and rules it out for the later ones, so it meets no set of marks twice.

use crate::search::slice::Slice;
use crate::search::subproblem::{Placement, Subproblem};

/// A fork over a whole grid lists only this many positions at a time.
pub const MAX_LISTED: usize = 1024;

#[derive(Clone, Copy, Debug)]
pub struct Branch {
    pub at: i64,
    pub gain: i32,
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
    /// Places the first of the fork's remaining branches, unless that is seen to fail.
    fn place(&mut self, branches: &[Branch], slice: &mut Slice) -> bool;
    /// Takes back the last mark, and all that was ruled out since.
    fn unplace(&mut self);
    fn rule_out(&mut self, at: i64);

    /// From now on, asks for any `pairs` pairs of the `lengths` shortest lengths. Only the growth
    /// engine can, and only its capacity bound asks.
    fn ask_for_part(&mut self, _lengths: usize, _pairs: u32) {}
}

/// One fork on the current path, as indexes into the list of branches.
struct Level {
    start: usize,
    next: usize,
    end: usize,
    has_more: bool,
}

#[derive(Default)]
pub struct Walk {
    branches: Vec<Branch>,
    levels: Vec<Level>,
}

impl Walk {
    #[inline(always)]
    pub fn run(&mut self, tree: &mut impl Tree, placement: &Placement, slice: &mut Slice) {
        self.branches.clear();
        self.levels.clear();
        tree.load(placement, slice);
        'descend: loop {
            let start = self.branches.len();
            let fork = tree.fork(&mut self.branches, slice);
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
                if level.next < level.end && !slice.is_spent() {
                    if tree.place(&self.branches[level.next..], slice) {
                        self.levels.push(level);
                        continue 'descend;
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
                level.next += 1;
            }
        }
    }

    /// Hands back the next branch, then the rest of each fork on the path from the deepest up.
    #[cold]
    fn suspend(&mut self, deepest: Level, placement: &Placement, slice: &mut Slice) {
        if slice.is_probe() {
            return;
        }
        let mut left = Vec::new();
        let mut node = placement.clone();
        for level in self.levels.iter().chain([&deepest]) {
            let tried: Vec<i64> =
                self.branches[level.start..level.next].iter().map(|branch| branch.at).collect();
            node = node.narrowed(&[], &tried);
            if level.next < level.end {
                let current = [self.branches[level.next].at];
                if level.next + 1 < level.end || level.has_more {
                    left.push(node.narrowed(&[], &current));
                }
                node = node.narrowed(&current, &[]);
            }
        }
        left.push(node);
        slice.left.extend(left.into_iter().rev().map(Subproblem::Marks));
    }
}
