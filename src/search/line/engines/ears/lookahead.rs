//! Rules out sizes of the next ear from the sizes of the paths alone, before any sum is looked up.
//!
//! An ear is the largest class of the graph that it completes, and each path lies within one class.
//! So long paths must be cut by later ears, or else later ears are long, and the lengths run out.

use rustc_hash::FxHashMap;

use super::flaw::Flaw;
use super::graph::Graph;
use super::signed::ascending;

/// The longest ear of all. The last one has no more lengths than the ruler has marks.
pub const LONGEST_EAR: usize = 30;
/// The longest ear that another follows. With at most [`LONGEST_EAR`] marks, the first two ears have 31
/// lengths at most, and the second has at least half as many as the first. A later ear and the next have
/// 29 at most, and the next cuts it into three at most.
pub const LONGEST_INNER_EAR: usize = 21;
/// One question may look at so many new prospects. Beyond them it assumes the best, which is always safe.
const FUEL: usize = 3_000;
const PROSPECT_STEPS: usize = 30;
const MAX_REMEMBERED: usize = 50_000;

/// Where the count of the paths of each size starts in a [`Shape`]. Each count has room for 64 lengths.
const OFFSETS: [u32; LONGEST_EAR + 2] = {
    let (mut offsets, mut size) = ([0; LONGEST_EAR + 2], 1);
    while size <= LONGEST_EAR {
        offsets[size + 1] = offsets[size] + (64 / size).ilog2() + 1;
        size += 1;
    }
    offsets
};

/// For each size, a [`Shape`] of one such path. A path without lengths is none.
const UNITS: [u128; LONGEST_EAR + 1] = {
    let (mut units, mut size) = ([0; LONGEST_EAR + 1], 1);
    while size <= LONGEST_EAR {
        units[size] = 1 << OFFSETS[size];
        size += 1;
    }
    units
};

/// How many paths have each size.
#[derive(Clone, Copy, Default)]
pub struct Shape(u128);

impl Shape {
    fn with(self, size: usize) -> Self {
        Self(self.0 + UNITS[size])
    }

    /// With a path of `size` lengths cut after `before` of them.
    pub fn cut(self, size: usize, before: usize) -> Self {
        Self(self.0 - UNITS[size] + UNITS[before] + UNITS[size - before])
    }

    /// The sizes that occur, ascending, with their counts.
    fn counts(self) -> impl Iterator<Item = (usize, usize)> {
        let count = move |size: usize| (self.0 & ((1 << OFFSETS[size + 1]) - 1)) >> OFFSETS[size];
        let sizes = (1..=LONGEST_EAR).take_while(move |&size| self.0 >= UNITS[size]);
        sizes.map(move |size| (size, count(size) as usize)).filter(|&(_, count)| count > 0)
    }
}

/// All that the lookahead knows of a graph that is about to get an ear.
#[derive(Clone, Copy)]
pub struct Prospect {
    pub shape: Shape,
    /// The most paths that the graph can have with the ear. Count three for each block but one, and
    /// each path but a lone cycle: no ear adds more than three, and one fewer for each end on a branch point.
    pub room: usize,
    pub cycles: usize,
    pub last_ear: usize,
}

impl Prospect {
    pub fn of(graph: &Graph, last_ear: usize) -> Self {
        let paths = graph.blocks.iter().flat_map(|block| &block.paths);
        let shape = paths.fold(Shape::default(), |shape, path| shape.with(path.steps.size()));
        let room =
            graph.blocks.iter().map(|block| 3 + block.paths.len() - usize::from(block.is_loop())).sum();
        Self { shape, room, cycles: graph.cycles, last_ear }
    }

    pub fn key(self) -> u128 {
        let rest = self.room << 14 | self.cycles << 7 | self.last_ear;
        self.shape.0 | (rest as u128) << OFFSETS[LONGEST_EAR + 1]
    }
}

pub struct Lookahead {
    lengths: usize,
    cycles: usize,
    sizes: FxHashMap<u128, u32>,
    viable: FxHashMap<u128, bool>,
    fuel: usize,
    pub steps: usize,
}

impl Lookahead {
    /// For graphs that are to reach so many cycles on at most so many lengths.
    pub fn new(lengths: usize, cycles: usize) -> Self {
        Self { lengths, cycles, sizes: FxHashMap::default(), viable: FxHashMap::default(), fuel: 0, steps: 0 }
    }

    /// Gives the next node its share of new prospects.
    pub fn refuel(&mut self) {
        self.fuel = FUEL;
        if self.sizes.len() + self.viable.len() > MAX_REMEMBERED {
            self.sizes.clear();
            self.viable.clear();
        }
    }

    pub fn has_fuel(&self) -> bool {
        self.fuel > 0
    }

    /// The sizes that the ear may have, as bits. The shape has the cuts that its ends make.
    pub fn ear_sizes(&mut self, prospect: Prospect) -> u32 {
        self.sizes.get(&prospect.key()).copied().unwrap_or_else(|| self.work_out(prospect))
    }

    fn work_out(&mut self, prospect: Prospect) -> u32 {
        let longest_path = prospect.shape.counts().last().map_or(0, |(size, _)| size);
        let least = longest_path + usize::from(Flaw::LongerThanPaths.is_on());
        let sizes = ascending(self.possible_sizes(prospect) >> least << least)
            .filter(|&size| self.can_go_on(prospect, size))
            .fold(0, |sizes, size| sizes | 1 << size);
        if self.fuel > 0 {
            self.sizes.insert(prospect.key(), sizes);
        }
        sizes
    }

    /// Whether ears of some sizes can follow one of this size, until there are enough cycles.
    fn can_go_on(&mut self, before: Prospect, size: usize) -> bool {
        let (shape, room, cycles) = (before.shape.with(size), before.room + 3, before.cycles + 1);
        let next = Prospect { shape, room, cycles, last_ear: size };
        if cycles == self.cycles {
            return true;
        }
        if let Some(&is_viable) = self.viable.get(&next.key()) {
            return is_viable;
        }
        if self.fuel == 0 {
            return true;
        }
        self.fuel -= 1;
        let is_viable = ascending(self.possible_sizes(next)).any(|size| self.can_go_on(next, size));
        if !is_viable || self.fuel > 0 {
            self.viable.insert(next.key(), is_viable);
        }
        is_viable
    }

    /// The sizes that pass the tests of the very next graph.
    fn possible_sizes(&mut self, prospect: Prospect) -> u64 {
        self.steps += PROSPECT_STEPS;
        let counts: Vec<(usize, usize)> = prospect.shape.counts().collect();
        let used: usize = counts.iter().map(|(size, count)| size * count).sum();
        let later_ears = self.cycles - prospect.cycles - 1;
        let cap = if later_ears == 0 { LONGEST_EAR } else { LONGEST_INNER_EAR };
        let most = (self.lengths - used).saturating_sub(later_ears).min(cap);
        // Each test only gets easier with the size.
        let is_possible = |&size: &usize| {
            // No path may stay longer than the ear, which is one more path at least.
            let pieces: usize = counts.iter().map(|(path, count)| count * path.div_ceil(size)).sum();
            let paths = pieces + 1 + usize::from(Flaw::FewerPaths.is_on());
            paths <= prospect.room && used + size <= prospect.cycles * most_at_branch(size, prospect.last_ear)
        };
        // Distinct lengths make no cycle of fewer than three.
        let least = if prospect.cycles == 0 { Some(3) } else { (1..=most).find(is_possible) };
        least.map_or(0, |least| ((2 << most) - 1) >> least << least)
    }
}

/// The most lengths on the paths at a branch point, for each degree above two, beside an ear of `size`.
///
/// With j + 1 cycles the degrees exceed two by 2j in all, and each path has two ends, so the graph has
/// at most j times so many edges. Each further block takes away two degrees, and is at most a cycle of `size`.
fn most_at_branch(size: usize, last_ear: usize) -> usize {
    // A path as long as the ear is a largest class, and removing it would merge the other two at its end.
    // Peeling chose a removal that merges no less, and left no class larger than the ear before.
    let beside_longest = size + last_ear.min(2 * size) - usize::from(Flaw::ShorterMerge.is_on());
    let without_longest = if Flaw::NoShortBranches.is_on() { 0 } else { 3 * (size - 1) };
    // Four paths at a point are two for each degree above two, and more paths are fewer.
    let crossing = 2 * size;
    beside_longest.max(without_longest).max(crossing)
}
