//! Rules out sizes of the next ear before any sum is looked up, from the sizes of the paths and from where the
//! shortest lengths lie.
//!
//! An ear is the largest class of the graph that it completes, and each path lies within one class.
//! So long paths must be cut by later ears, or else later ears are long, and the lengths run out.

use rustc_hash::FxHashMap;

use super::graph::{Block, Graph};
use super::shape::{LONGEST_EAR, LONGEST_INNER_EAR, PathCount, Shape, Sizes};
use super::signed::shortest;

/// An ear is a path, and each of its two ends cuts one more. See [`Prospect::most_paths`].
const PATHS_PER_EAR: usize = 3;
/// Distinct lengths make no shorter cycle.
const SHORTEST_CYCLE: usize = 3;

/// A mark with so many edges in its block is a *crossing*.
const CROSSING_DEGREE: usize = 4;

/// One node may look at so many new prospects. Beyond them it assumes the best, which is always safe.
const ALLOWANCE: usize = 3_000;
const MAX_REMEMBERED: usize = 50_000;
const PROSPECT_STEPS: usize = 30;

/// All that the lookahead knows of a graph that is about to get an ear.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Prospect {
    pub shape: Shape,
    /// The most paths that the graph can have with the ear.
    ///
    /// Give a graph a weight: three for each block but one, and one for each path but a lone cycle. With two
    /// cycles or more, it has no more paths than that. An ear adds three at most to the weight, however many
    /// blocks it joins, and one less for each end of a chord that is a branch point already.
    pub most_paths: usize,
    /// So many marks must become crossings before an ear can be a single length. Each makes one path fewer.
    ///
    /// Beside such an ear every class is a single length, and removing one at a mark of degree three merges the most
    /// that any can. So peeling takes the ear only if each shorter length lies between two crossings.
    pub missing_crossings: usize,
    /// Without the ear.
    pub cycles: usize,
    /// The size of the ear before it.
    pub last_ear: usize,
}

impl Prospect {
    pub fn of(graph: &Graph, last_ear: usize) -> Self {
        let mut shape = Shape::default();
        // The coming ear takes the place of the one block that has no weight.
        let mut most_paths = PATHS_PER_EAR * graph.blocks.len();
        // Every later ear is longer than these.
        let shorter_than_free = shortest(graph.free.trailing_zeros() as usize);
        let mut missing_crossings = 0;
        for block in &graph.blocks {
            // Blocks may come to share marks, so their counts do not add up.
            missing_crossings = missing_crossings.max(missing_crossings_at(block, shorter_than_free));
            for path in &block.paths {
                shape = shape.with_path(path.size());
            }
            if !block.is_lone_cycle() {
                most_paths += block.paths.len();
            }
        }
        Self { shape, most_paths, missing_crossings, cycles: graph.cycles, last_ear }
    }

    /// The prospect of the next ear, once this one has this size. Where later ears cut is left open.
    fn after_ear(self, size: usize) -> Self {
        Self {
            shape: self.shape.with_path(size),
            most_paths: self.most_paths + PATHS_PER_EAR,
            missing_crossings: self.missing_crossings,
            cycles: self.cycles + 1,
            last_ear: size,
        }
    }

    /// Whether there may be enough paths for none to be longer than an ear of this size.
    fn has_paths_for(self, size: usize, counts: &[PathCount]) -> bool {
        let pieces: usize = counts.iter().map(|paths| paths.count * paths.size.div_ceil(size)).sum();
        let lost = if size == 1 { self.missing_crossings } else { 0 };
        // The ear itself is one more path at least.
        pieces + lost < self.most_paths
    }

    /// The most edges that the graph can have with an ear of this size.
    ///
    /// With j + 1 cycles, the degrees of its branch points exceed two by 2j in all. Each path has two ends, so
    /// the paths at all branch points hold each edge twice. Each further block takes away two degrees, and is at
    /// most a cycle of `size`.
    fn most_edges(self, size: usize) -> usize {
        self.cycles * most_at_branch_point(size, self.last_ear)
    }
}

/// At least so many of the marks at the ends of these lengths are no crossings yet, in any order of the paths.
fn missing_crossings_at(block: &Block, lengths: u64) -> usize {
    if lengths == 0 {
        return 0;
    }
    let mut missing = 0;
    // As bits: the branch points that may have been counted.
    let mut counted = 0;
    for path in block.paths.iter().filter(|path| path.edges.members & lengths != 0) {
        let mut new_ends = 0u64;
        let mut has_old_end = false;
        for end in [path.from, path.to] {
            let bit = 1 << block.points.partition_point(|&point| point < end);
            if counted & bit == 0 && block.degree(end) < CROSSING_DEGREE {
                new_ends |= bit;
            } else {
                has_old_end = true;
            }
        }
        let on_path = path.edges.only(lengths).size();
        if on_path == path.size() {
            missing += on_path - 1 + new_ends.count_ones() as usize;
            counted |= new_ends;
        } else if has_old_end {
            // They may all lie in a row from that end.
            missing += on_path;
        } else {
            missing += on_path + 1;
            counted |= new_ends;
        }
    }
    missing
}

/// The most lengths on the paths at a branch point, for each degree above two, beside an ear of `size`.
fn most_at_branch_point(size: usize, last_ear: usize) -> usize {
    // A path as long as the ear is a largest class, and removing it would merge the other two at its end.
    // Peeling chose a removal that merges no less, and left no class larger than the ear before.
    let beside_longest = size + last_ear.min(2 * size);
    // Or else all three paths are shorter than the ear.
    let without_longest = 3 * (size - 1);
    // Four paths at a point are two for each degree above two, and more paths are fewer.
    let crossing = 2 * size;
    beside_longest.max(without_longest).max(crossing)
}

pub struct Lookahead {
    length_count: usize,
    needed_cycles: usize,
    known_sizes: FxHashMap<Prospect, Sizes>,
    known_viable: FxHashMap<Prospect, bool>,
    /// What is left of [`ALLOWANCE`].
    allowance: usize,
    /// Those that no slice has been told of.
    pub steps: usize,
}

impl Lookahead {
    /// For graphs that are to reach so many cycles on at most so many lengths.
    pub fn new(length_count: usize, needed_cycles: usize) -> Self {
        Self {
            length_count,
            needed_cycles,
            known_sizes: FxHashMap::default(),
            known_viable: FxHashMap::default(),
            allowance: 0,
            steps: 0,
        }
    }

    /// Gives the next node its share of new prospects.
    pub fn renew_allowance(&mut self) {
        self.allowance = ALLOWANCE;
        if self.known_sizes.len() + self.known_viable.len() > MAX_REMEMBERED {
            self.known_sizes.clear();
            self.known_viable.clear();
        }
    }

    /// Once it has none, its answers may be too generous, and are not worth remembering.
    pub fn has_allowance(&self) -> bool {
        self.allowance > 0
    }

    /// The sizes that the ear may have. The shape has the cuts that its ends make.
    pub fn ear_sizes(&mut self, prospect: Prospect) -> Sizes {
        if let Some(&sizes) = self.known_sizes.get(&prospect) {
            return sizes;
        }
        // No further cut comes before this ear, so it is as long as any path.
        let candidates = self.possible_sizes(prospect).at_least(prospect.shape.longest());
        let mut sizes = Sizes::default();
        for size in candidates.ascending() {
            if self.is_viable(prospect.after_ear(size)) {
                sizes.insert(size);
            }
        }
        if self.has_allowance() {
            self.known_sizes.insert(prospect, sizes);
        }
        sizes
    }

    /// False only if no ears, of whatever sizes, can follow until there are enough cycles.
    fn is_viable(&mut self, prospect: Prospect) -> bool {
        if prospect.cycles >= self.needed_cycles {
            return true;
        }
        if let Some(&is_viable) = self.known_viable.get(&prospect) {
            return is_viable;
        }
        if !self.has_allowance() {
            return true;
        }
        self.allowance -= 1;
        let sizes = self.possible_sizes(prospect);
        let is_viable = sizes.ascending().any(|size| self.is_viable(prospect.after_ear(size)));
        if !is_viable || self.has_allowance() {
            self.known_viable.insert(prospect, is_viable);
        }
        is_viable
    }

    /// The sizes that pass the tests of the very next graph.
    fn possible_sizes(&mut self, prospect: Prospect) -> Sizes {
        self.steps += PROSPECT_STEPS;
        let counts = prospect.shape.counts();
        let used: usize = counts.iter().map(|paths| paths.size * paths.count).sum();

        // Each later ear needs a length at least.
        let later_ears = self.needed_cycles.saturating_sub(prospect.cycles + 1);
        let available = (self.length_count - used).saturating_sub(later_ears);
        let most = available.min(if later_ears == 0 { LONGEST_EAR } else { LONGEST_INNER_EAR });

        if prospect.cycles == 0 {
            return Sizes::between(SHORTEST_CYCLE, most);
        }
        // The ear before is a class, and this one splits it in two at most. Neither part may be larger than this ear.
        let least = prospect.last_ear.div_ceil(2);
        // Both tests only get easier with the size.
        for size in least..=most {
            if prospect.has_paths_for(size, &counts) && used + size <= prospect.most_edges(size) {
                return Sizes::between(size, most);
            }
        }
        Sizes::default()
    }
}
