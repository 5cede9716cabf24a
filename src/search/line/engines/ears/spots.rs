//! Where an ear can end: at a branch point, or after some of the lengths of a path.

use super::flaw::Flaw;
use super::graph::{Block, Graph, Path};
use super::signed::{ascending, by_rank, next_of_same_size};

#[derive(Clone, Copy, Default)]
pub struct Spot {
    pub at: i64,
    /// The lengths of its path that lead to it, by their ranks in the path. None for a branch point.
    pub before: u32,
    /// See [`super::landings`].
    pub kind: u8,
    path: u8,
}

impl Spot {
    /// Orders the spots of one kind.
    pub fn digit(self) -> i64 {
        if self.before == 0 { self.at } else { i64::from(self.before) }
    }

    /// The branch point that it follows, and the lengths between the two.
    pub fn approach(self, block: &Block) -> (i64, u64) {
        let path = block.paths.get(usize::from(self.path));
        path.map_or((self.at, 0), |path| (path.from, by_rank(path.steps.members, self.before)))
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
    is_loop: bool,
    /// Where the graph is a lone theta: the sum of its two branch points.
    theta_axis: Option<i64>,
    limit: i64,
}

impl Spots {
    /// False if the block cannot fit within `limit`.
    pub fn find(&mut self, block: &Block, graph: &Graph, limit: i64, lengths: &[i64]) -> bool {
        self.spots.clear();
        self.spots.extend(block.points.iter().map(|&at| Spot { at, before: 0, kind: 0, path: u8::MAX }));
        self.starts.clear();
        self.starts.extend([0, self.spots.len()]);
        let (low, high) = block.extent();
        (self.is_loop, self.limit) = (block.is_loop(), limit);
        self.theta_axis = (graph.cycles == 2 && block.paths.len() == 3).then_some(low + high);
        // Every mark lies within the limit of every branch point.
        let window = (high - limit, low + limit - i64::from(Flaw::NarrowWindow.is_on()));
        let mut paths = block.paths.iter().zip(0..).filter(|(path, _)| path.steps.size() > 1);
        high - low <= limit && paths.all(|(path, index)| self.add_path(path, index, window, lengths))
    }

    fn add_path(&mut self, path: &Path, index: u8, window: (i64, i64), lengths: &[i64]) -> bool {
        let size = path.steps.size();
        self.positions.resize(self.positions.len().max(1 << size), 0);
        let positions = &mut self.positions[..1 << size];
        positions[0] = path.from;
        for (rank, index) in ascending(path.steps.members).enumerate() {
            let step = path.steps.step(index, lengths);
            (0..1 << rank).for_each(|subset| positions[subset + (1 << rank)] = positions[subset] + step);
        }
        let mut end = self.spots.len();
        self.spots.resize(end + (1 << size), Spot::default());
        for before in 1..size {
            let (start, kind, mut subset) = (end, self.starts.len() as u8 - 1, (1 << before) - 1);
            while let Some(&at) = positions.get(subset as usize) {
                self.spots[end] = Spot { at, before: subset as u32, kind, path: index };
                end += usize::from((window.0 <= at) & (at <= window.1));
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
        &self.spots[self.starts[usize::from(kind)]..self.starts[usize::from(kind) + 1]]
    }

    /// Which spots of the second kind make a chord with `first`.
    #[inline(always)]
    pub fn partners(&self, first: Spot, second_kind: u8) -> Partners {
        let (mut needed, mut low, mut high) = (0, first.at - self.limit, first.at + self.limit);
        if second_kind == 0 {
            low = first.at;
        } else if self.is_loop {
            // The two arcs of a cycle can swap places, so the first has the shortest length.
            needed = 1;
        } else if first.path == self.of_kind(second_kind)[0].path {
            needed = if Flaw::NoChordWithinPath.is_on() { !0 } else { first.before };
        }
        // Reading every path of a lone theta graph backwards mirrors it, so half of its chords will do.
        if let Some(axis) = self.theta_axis {
            high = high.min(axis - first.at - i64::from(Flaw::NoCentralChord.is_on()));
        }
        Partners { needed, low, high, first: first.at }
    }
}

#[derive(Clone, Copy)]
pub struct Partners {
    needed: u32,
    low: i64,
    high: i64,
    first: i64,
}

impl Partners {
    #[inline(always)]
    pub fn has(self, spot: Spot) -> bool {
        (self.needed & !spot.before == 0)
            & (self.low <= spot.at)
            & (spot.at <= self.high)
            & (spot.at != self.first)
    }
}
