//! The part of a ruler's graph that lies on cycles.
//!
//! A point is named by its position, so no two points of a block may coincide. That loses nothing:
//! every graph that the search must meet is part of a real ruler, whose marks are distinct.

use super::signed::{Signed, shortest};
use crate::search::line::problem::instance::{Instance, UNLIMITED};
use crate::search::line::problem::subproblem::EarPath;

/// Lengths in a row between two branch points. Their order is still open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path {
    pub from: i64,
    pub to: i64,
    pub steps: Signed,
}

/// A 2-connected graph. A lone cycle is one path from a point to itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    pub paths: Vec<Path>,
    /// The ends of the paths, ascending.
    pub points: Vec<i64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    pub blocks: Vec<Block>,
    /// Independent ones, in all blocks together.
    pub cycles: usize,
    /// The lengths in no block.
    pub free: u64,
}

impl Path {
    /// Its image under p -> sign * p + shift.
    pub fn moved(self, sign: i64, shift: i64) -> Self {
        let steps = if sign < 0 { self.steps.reversed() } else { self.steps };
        Self { from: sign * self.from + shift, to: sign * self.to + shift, steps }
    }
}

impl Block {
    pub fn of(paths: Vec<Path>) -> Self {
        let mut points: Vec<i64> = paths.iter().flat_map(|path| [path.from, path.to]).collect();
        points.sort_unstable();
        points.dedup();
        Self { paths, points }
    }

    pub fn cycles(&self) -> usize {
        (self.paths.len() + 1).saturating_sub(self.points.len())
    }

    pub fn is_loop(&self) -> bool {
        self.paths.len() == 1
    }

    /// The least and the greatest branch point.
    pub fn extent(&self) -> (i64, i64) {
        (self.points[0], self.points[self.points.len() - 1])
    }

    /// False if there is a point already.
    #[must_use]
    pub fn add_point(&mut self, at: i64) -> bool {
        let index = self.points.iter().filter(|&&point| point < at).count();
        let is_new = self.points.get(index) != Some(&at);
        if is_new {
            self.points.insert(index, at);
        }
        is_new
    }

    /// Adds a path between two of its points, unless that has no lengths.
    pub fn add_path(&mut self, path: Path) {
        debug_assert!(self.points.contains(&path.from) && self.points.contains(&path.to));
        self.paths.extend((!path.steps.is_empty()).then_some(path));
    }

    /// A copy that can grow by an ear without moving.
    pub fn with_room(&self) -> Self {
        let mut copy = Self {
            paths: Vec::with_capacity(self.paths.len() + 8),
            points: Vec::with_capacity(self.points.len() + 6),
        };
        copy.paths.extend(&self.paths);
        copy.points.extend(&self.points);
        copy
    }

    /// Makes a point at `at`, after the lengths `before` of some path. Without lengths it is one already.
    /// False if it falls on another point.
    #[must_use]
    pub fn cut(&mut self, before: u64, at: i64) -> bool {
        let Some(path) = self.paths.iter_mut().find(|path| path.steps.members & before != 0) else {
            return true;
        };
        let rest = Path { from: at, to: path.to, steps: path.steps.only(!before) };
        (path.to, path.steps) = (at, path.steps.only(before));
        self.paths.push(rest);
        self.add_point(at)
    }
}

impl Graph {
    /// `None` unless each block has a cycle, and the paths use lengths of the problem, each at most once.
    pub fn read(blocks: &[Vec<EarPath>], instance: &Instance) -> Option<Self> {
        let mut free = shortest(instance.lengths.len());
        let mut read_path = |path: &EarPath| {
            let mut steps = Signed::default();
            for &step in &path.steps {
                let step = Signed::single(instance.index_of(step.checked_abs()?)?, step < 0);
                free = (free & step.members != 0).then_some(free ^ step.members)?;
                steps = steps.joined(step);
            }
            let is_sound = !steps.is_empty() && path.from.unsigned_abs() < UNLIMITED as u64;
            is_sound.then(|| Path { from: path.from, to: path.from + steps.sum(&instance.lengths), steps })
        };
        let blocks = blocks.iter().map(|paths| paths.iter().map(&mut read_path).collect::<Option<Vec<_>>>());
        let blocks: Vec<Block> = blocks
            .map(|paths| paths.map(Block::of).filter(|block| !block.paths.is_empty() && block.cycles() > 0))
            .collect::<Option<_>>()?;
        Some(Self { cycles: blocks.iter().map(Block::cycles).sum(), blocks, free })
    }

    pub fn spell(&self, lengths: &[i64]) -> Vec<Vec<EarPath>> {
        let spell = |path: &Path| EarPath { from: path.from, steps: path.steps.steps(lengths).collect() };
        self.blocks.iter().map(|block| block.paths.iter().map(spell).collect()).collect()
    }
}
