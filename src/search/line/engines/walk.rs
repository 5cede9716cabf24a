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
/// Searched rulers have fewer than 2^11 marks, and so stay within 2^51 of 0.
const POSITION_BITS: u32 = 52;
/// Enough that a short walk allocates its list only once.
const USUAL_BRANCHES: usize = 256;

#[derive(Clone, Copy, Debug)]
pub struct Branch {
    pub at: i64,
    pub gain: i32,
}

impl Branch {
    /// Sorts by gain, the best first, then by position.
    #[inline(always)]
    pub fn order(&self) -> i64 {
        self.at - (i64::from(self.gain) << POSITION_BITS)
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
    /// Reports the node if it is a ruler. Otherwise it appends the branches to try, by falling gain, and
    /// may append further positions, which only serve the bounds of `place`.
    fn fork(&mut self, branches: &mut Vec<Branch>, slice: &mut Slice) -> Fork;
    /// Places the first of the fork's remaining branches and returns true, unless it can deal with that
    /// branch without a fork.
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
    /// Whether further branches follow that the fork did not list.
    has_more: bool,
}

impl Level {
    #[inline(always)]
    fn has_listed_branch(&self) -> bool {
        self.next < self.end
    }

    #[inline(always)]
    fn is_finished(&self) -> bool {
        !self.has_listed_branch() && !self.has_more
    }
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
    /// The forks above the current one.
    levels: Vec<Level>,
    /// Set where the subproblem is its own mirror image and either image of a ruler will do. Then a
    /// position that the first fork has tried is ruled out along with its reflection.
    axis: Option<i64>,
}

impl Walk {
    #[inline(always)]
    fn run(&mut self, tree: &mut impl Tree, placement: &Placement, slice: &mut Slice) {
        self.start(tree, placement, slice);
        'descend: loop {
            let mut level = self.open_level(tree, slice);
            while !slice.is_settled() {
                self.skip_reflections(&mut level);
                if level.is_finished() {
                    let Some(parent) = self.back_up(level, tree) else { return };
                    level = parent;
                } else if slice.is_spent() || !level.has_listed_branch() {
                    return self.hand_back(level, placement, slice);
                } else if tree.place(&self.branches[level.next..], slice) {
                    self.levels.push(level);
                    continue 'descend;
                }
                self.close_branch(&mut level, tree);
            }
            return;
        }
    }

    #[inline(always)]
    fn start(&mut self, tree: &mut impl Tree, placement: &Placement, slice: &mut Slice) {
        self.branches.clear();
        self.branches.reserve(USUAL_BRANCHES);
        self.levels.clear();
        self.axis = if slice.mirror_image_will_do() { slice.mirror_axis(placement) } else { None };
        tree.load(placement, slice);
    }

    /// Lists the branches of the tree's current node. A probe keeps only one of them, picked at random.
    #[inline(always)]
    fn open_level(&mut self, tree: &mut impl Tree, slice: &mut Slice) -> Level {
        let start = self.branches.len();
        let fork = tree.fork(&mut self.branches, slice);
        let end = start + fork.listed;
        // The bounds of a branch take the next ones for the best, and mirror images for equal in gain.
        debug_assert!(self.branches[start..end].is_sorted_by_key(|branch| -branch.gain));
        let Some(picked) = slice.pick(fork.listed, fork.listed as u64 + fork.unlisted) else {
            return Level { start, next: start, end, has_more: fork.unlisted > 0 };
        };
        let next = start + picked;
        for branch in &self.branches[start..next] {
            tree.rule_out(branch.at);
        }
        Level { start, next, end: next + 1, has_more: false }
    }

    /// At the first fork, passes the branches that were ruled out as the reflections of earlier ones. They
    /// stay in the list all the same: they are free below the branches before those, whose bounds count them.
    #[inline(always)]
    fn skip_reflections(&self, level: &mut Level) {
        while self.levels.is_empty() && level.has_listed_branch() && self.reflects_earlier(level.next) {
            level.next += 1;
        }
    }

    /// Takes back the mark that led to a finished level, and returns the level above, if there is one.
    #[inline(always)]
    fn back_up(&mut self, finished: Level, tree: &mut impl Tree) -> Option<Level> {
        let parent = self.levels.pop()?;
        self.branches.truncate(finished.start);
        tree.unplace();
        Some(parent)
    }

    /// Rules out the branch that has just been searched, and moves on to the next.
    #[inline(always)]
    fn close_branch(&self, level: &mut Level, tree: &mut impl Tree) {
        let branch = self.branches[level.next];
        tree.rule_out(branch.at);
        if let Some(at) = self.reflection(branch, self.levels.len()) {
            tree.rule_out(at);
        }
        level.next += 1;
    }

    /// What else is ruled out once `branch` is tried. Branches without a gain start pairs of new
    /// marks; ruling out one end of a later pair would change the order of a resumed search.
    #[inline(always)]
    fn reflection(&self, branch: Branch, depth: usize) -> Option<i64> {
        let reflected = self.axis? - branch.at;
        if depth == 0 && branch.gain > 0 && reflected != branch.at { Some(reflected) } else { None }
    }

    /// Whether this branch of the first fork is the reflection of an earlier one.
    fn reflects_earlier(&self, index: usize) -> bool {
        let at = Some(self.branches[index].at);
        self.axis.is_some() && self.branches[..index].iter().any(|&earlier| self.reflection(earlier, 0) == at)
    }

    /// The positions that are ruled out once these branches are tried.
    fn ruled_out_by(&self, branches: &[Branch], depth: usize) -> Vec<i64> {
        let mut positions = Vec::new();
        for &branch in branches {
            positions.push(branch.at);
            positions.extend(self.reflection(branch, depth));
        }
        positions
    }

    /// Hands back the next branch, then the rest of each fork on the path from the deepest up.
    #[cold]
    fn hand_back(&self, deepest: Level, placement: &Placement, slice: &mut Slice) {
        if slice.is_probe() {
            return;
        }
        let mut left = Vec::new();
        let mut node = placement.clone();
        for (depth, level) in self.levels.iter().chain([&deepest]).enumerate() {
            node = node.narrowed(&[], &self.ruled_out_by(&self.branches[level.start..level.next], depth));
            if level.has_listed_branch() {
                let current = self.branches[level.next];
                if level.next + 1 < level.end || level.has_more {
                    left.push(node.narrowed(&[], &self.ruled_out_by(&[current], depth)));
                }
                node = node.narrowed(&[current.at], &[]);
            }
        }
        left.push(node);
        slice.left.extend(left.into_iter().rev().map(Subproblem::Marks));
    }
}
