//! Where a chord can end: at a branch point, or after some of the lengths of a path. Either is a *spot*.

use super::graph::{Block, Graph, Path};
use super::signed::{ascending, by_rank, next_of_same_size, shortest};
use crate::model::cast::{to_u8, to_u32, to_usize};
use crate::search::modulus::Modulus;

/// The kind of the branch points. [`super::landings`] numbers the kinds.
const BRANCH_POINTS: u8 = 0;
/// The path of a branch point. No block has so many.
const NO_PATH: u8 = u8::MAX;
/// The shortest length of a path, as a set of ranks.
const SHORTEST_RANK: u32 = 1;

#[derive(Clone, Copy, Default)]
pub struct Spot {
    pub at: i64,
    /// The lengths of its path that lead to it, by their ranks in the path. None for a branch point.
    pub before: u32,
    pub kind: u8,
    pub path: u8,
}

/// The way to a spot: from this branch point, by these lengths.
pub struct Approach {
    pub point: i64,
    pub members: u64,
}

impl Spot {
    pub fn branch_point(at: i64) -> Self {
        Self { at, before: 0, kind: BRANCH_POINTS, path: NO_PATH }
    }

    pub fn is_branch_point(self) -> bool {
        self.before == 0
    }

    pub fn approach(self, block: &Block) -> Approach {
        match block.paths.get(usize::from(self.path)) {
            Some(path) => Approach { point: path.from, members: by_rank(path.edges.members, self.before) },
            None => Approach { point: self.at, members: 0 },
        }
    }
}

/// Writes the position after each subset of the path's lengths, as a set of ranks.
#[inline(always)]
pub fn fill_positions(path: &Path, lengths: &[i64], modulus: Modulus, positions: &mut [i64]) {
    positions[0] = path.from;
    let mut subsets = 1;
    for index in ascending(path.edges.members) {
        let value = path.edges.value(index, lengths);
        for subset in 0..subsets {
            positions[subsets + subset] = modulus.wrap(positions[subset] + value);
        }
        subsets *= 2;
    }
}

/// The spots of one block.
#[derive(Default)]
pub struct Spots {
    spots: Vec<Spot>,
    /// Where each kind starts, and where the last one ends.
    starts: Vec<usize>,
    /// The position after each subset of one path.
    positions: Vec<i64>,
    is_lone_cycle: bool,
    /// Where the graph is just three paths between two points: the sum of those.
    theta_axis: Option<i64>,
    limit: i64,
}

impl Spots {
    /// False if the block cannot fit within `limit`.
    pub fn find(
        &mut self,
        block: &Block,
        graph: &Graph,
        limit: i64,
        lengths: &[i64],
        modulus: Modulus,
    ) -> bool {
        self.is_lone_cycle = block.is_lone_cycle();
        self.theta_axis =
            graph.is_theta().then(|| modulus.wrap(block.lowest_point() + block.highest_point()));
        self.limit = limit;

        self.spots.clear();
        self.spots.extend(block.points.iter().map(|&at| Spot::branch_point(at)));
        self.starts.clear();
        self.starts.extend([0, self.spots.len()]);
        if block.span() > limit {
            return false;
        }
        // Every mark lies within the limit of every branch point.
        let low = block.highest_point() - limit;
        let high = block.lowest_point() + limit;
        for (index, path) in block.paths.iter().enumerate() {
            if path.size() > 1 {
                self.positions.resize(self.positions.len().max(1 << path.size()), 0);
                fill_positions(path, lengths, modulus, &mut self.positions);
                if !self.add_path(to_u8(index), path.size(), low, high) {
                    return false;
                }
            }
        }
        true
    }

    /// Adds the spots between `low` and `high`. False if a kind has none, since the path has a mark of each kind.
    fn add_path(&mut self, path: u8, size: usize, low: i64, high: i64) -> bool {
        let positions = &self.positions[..1 << size];
        let mut end = self.spots.len();
        self.spots.resize(end + positions.len(), Spot::default());
        for lengths_before in 1..size {
            let start = end;
            let kind = to_u8(self.starts.len()) - 1;
            let mut subset = shortest(lengths_before);
            while let Some(&at) = positions.get(to_usize(subset)) {
                // The next spot overwrites one that lies outside, which spares a jump.
                self.spots[end] = Spot { at, before: to_u32(subset), kind, path };
                end += usize::from((low <= at) & (at <= high));
                subset = next_of_same_size(subset);
            }
            if end == start {
                return false;
            }
            self.starts.push(end);
        }
        self.spots.truncate(end);
        true
    }

    pub fn len(&self) -> usize {
        self.spots.len()
    }

    pub fn of_kind(&self, kind: u8) -> &[Spot] {
        let kind = usize::from(kind);
        &self.spots[self.starts[kind]..self.starts[kind + 1]]
    }

    /// Which spots of the second kind make a chord with `first`.
    #[inline(always)]
    pub fn partners(&self, first: Spot, second_kind: u8) -> Partners {
        let mut partners =
            Partners { needed: 0, low: first.at - self.limit, high: first.at + self.limit, first: first.at };
        if second_kind == BRANCH_POINTS {
            // Both ends are branch points, so the first can be the lower.
            partners.low = first.at;
        } else if self.is_lone_cycle {
            // The two arcs of a cycle can swap places, so the first has the shortest length.
            partners.needed = SHORTEST_RANK;
        } else if first.path == self.of_kind(second_kind)[0].path {
            // The way to the later spot of a path leads through the earlier one.
            partners.needed = first.before;
        }
        // Reading every path of a theta graph backwards mirrors it, so half of its chords will do.
        if let Some(axis) = self.theta_axis {
            partners.high = partners.high.min(axis - first.at);
        }
        partners
    }
}

/// The test for the second end of a chord.
#[derive(Clone, Copy)]
pub struct Partners {
    /// The ranks of the lengths that must come before it.
    needed: u32,
    low: i64,
    high: i64,
    /// The position of the first end. Two marks cannot share one.
    first: i64,
}

impl Partners {
    #[inline(always)]
    pub fn has(self, spot: Spot, modulus: Modulus) -> bool {
        // Mirroring a theta graph negates this difference. On a circle too, it or its negative is at least 0 once
        // reduced. Without an axis, `high` is so far beyond a circle that one turn changes nothing.
        let room_above = modulus.wrap(self.high - spot.at);
        (self.needed & !spot.before == 0)
            & (self.low <= spot.at)
            & (room_above >= 0)
            & (spot.at != self.first)
    }
}
