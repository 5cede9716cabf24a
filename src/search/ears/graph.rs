//! The part of a ruler's graph that lies on cycles.
//!
//! A point is named by its position, so no two points of a block may coincide. That loses nothing:
//! every graph that the search must meet is part of a real ruler, whose marks are distinct.

use super::record::EarPath;
use super::signed::{Signed, shortest};
use crate::search::modulus::Modulus;

/// No position lies this far from 0, so as a limit it rules nothing out.
pub const UNLIMITED: i64 = 1 << 60;

/// Few circuits add more than this to a block.
const SPARE_PATHS: usize = 8;
const SPARE_POINTS: usize = 6;

/// Lengths in a row between two branch points. Their order is still open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path {
    pub from: i64,
    pub to: i64,
    pub edges: Signed,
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
    /// Takes the path's lengths out of `free`. `None` unless it has some, and all of them were there.
    fn from_record(record: &EarPath, lengths: &[i64], modulus: Modulus, free: &mut u64) -> Option<Self> {
        let mut edges = Signed::default();
        for &value in &record.steps {
            let edge = Signed::single(lengths.binary_search(&value.checked_abs()?).ok()?, value < 0);
            if *free & edge.members == 0 {
                return None;
            }
            *free ^= edge.members;
            edges = edges.joined(edge);
        }
        if edges.is_empty() || record.from.unsigned_abs() >= UNLIMITED as u64 {
            return None;
        }
        let to = modulus.reduce(record.from + edges.sum(lengths));
        (modulus.reduce(record.from) == record.from).then_some(Self { from: record.from, to, edges })
    }

    fn to_record(self, lengths: &[i64]) -> EarPath {
        EarPath { from: self.from, steps: self.edges.values(lengths).collect() }
    }

    /// The number of its lengths.
    pub fn size(&self) -> usize {
        self.edges.size()
    }

    /// Its image under p -> sign * p + shift.
    pub fn moved(self, sign: i64, shift: i64, modulus: Modulus) -> Self {
        let edges = if sign < 0 { self.edges.reversed() } else { self.edges };
        Self {
            from: modulus.reduce(sign * self.from + shift),
            to: modulus.reduce(sign * self.to + shift),
            edges,
        }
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

    /// The lengths of all its paths.
    pub fn members(&self) -> u64 {
        let mut members = 0;
        for path in &self.paths {
            members |= path.edges.members;
        }
        members
    }

    pub fn is_lone_cycle(&self) -> bool {
        self.paths.len() == 1
    }

    /// The number of edges at one of its points.
    pub fn degree(&self, point: i64) -> usize {
        self.paths.iter().map(|path| usize::from(path.from == point) + usize::from(path.to == point)).sum()
    }

    pub fn lowest_point(&self) -> i64 {
        self.points[0]
    }

    pub fn highest_point(&self) -> i64 {
        self.points[self.points.len() - 1]
    }

    /// No ruler with this block is shorter.
    pub fn span(&self) -> i64 {
        self.highest_point() - self.lowest_point()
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
        if !path.edges.is_empty() {
            self.paths.push(path);
        }
    }

    /// A copy that can grow by an ear without allocating again.
    pub fn copy_to_grow(&self) -> Self {
        let mut paths = Vec::with_capacity(self.paths.len() + SPARE_PATHS);
        let mut points = Vec::with_capacity(self.points.len() + SPARE_POINTS);
        paths.extend(&self.paths);
        points.extend(&self.points);
        Self { paths, points }
    }

    /// Makes a point at `at`, after the lengths `before` of some path. Without lengths it is one already.
    /// False if it falls on another point.
    #[must_use]
    pub fn cut(&mut self, before: u64, at: i64) -> bool {
        let Some(path) = self.paths.iter_mut().find(|path| path.edges.members & before != 0) else {
            return true;
        };
        let rest = Path { from: at, to: path.to, edges: path.edges.without(before) };
        *path = Path { from: path.from, to: at, edges: path.edges.only(before) };
        self.paths.push(rest);
        self.add_point(at)
    }
}

impl Graph {
    /// `None` unless each block has a cycle, and the paths use lengths of the problem, each at most once.
    pub fn from_record(record: &[Vec<EarPath>], lengths: &[i64], modulus: Modulus) -> Option<Self> {
        let mut graph = Self { blocks: Vec::new(), cycles: 0, free: shortest(lengths.len()) };
        for stored_paths in record {
            let mut paths = Vec::new();
            for path in stored_paths {
                paths.push(Path::from_record(path, lengths, modulus, &mut graph.free)?);
            }
            let block = Block::of(paths);
            if block.paths.is_empty() || block.cycles() == 0 {
                return None;
            }
            graph.cycles += block.cycles();
            graph.blocks.push(block);
        }
        Some(graph)
    }

    pub fn to_record(&self, lengths: &[i64]) -> Vec<Vec<EarPath>> {
        let mut record = Vec::new();
        for block in &self.blocks {
            record.push(block.paths.iter().map(|path| path.to_record(lengths)).collect());
        }
        record
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.blocks.iter().flat_map(|block| &block.paths)
    }

    /// Whether it is just three paths between two points.
    pub fn is_theta(&self) -> bool {
        matches!(&self.blocks[..], [block] if block.paths.len() == 3 && block.points.len() == 2)
    }
}
