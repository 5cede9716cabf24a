//! The nodes with one number of marks, made and weighed in batches.
//!
//! Few nodes have more than three children, so a search that takes them one by one spends its time on
//! mispredicted branches. A batch keeps the order of a depth-first search.

use std::ops::Range;

use super::MAX_MARKS;
use super::partial::{Partial, Tables};
use super::patterns::Patterns;
use super::sets::{Set, first_residue};
use super::waste::{MAX_WASTE, Wastes, least_sum};
use crate::model::cast::{to_i16, to_u8};
use crate::search::ring::residues::Residues;
use crate::search::simd::bytes::Simd;

/// A batch ends with this many parents, which then fill a good part of the first-level cache.
const MOST_PARENTS: usize = 6;
/// It also ends once it has this many nodes.
const ENOUGH_NODES: usize = 32;
/// Forbidden patterns are looked for while this many marks are to come. Later it costs more than it saves.
const LEAST_MARKS_FOR_PATTERNS: u8 = 6;
/// The sizes of so many levels of waste are counted at once.
const LEVELS_AT_ONCE: usize = 4;

/// A parent and one more mark.
#[derive(Clone, Copy)]
struct Node {
    /// Where marks may still go.
    free: Set,
    /// Its index among the layer's parents.
    parent: u8,
    mark: u8,
    /// At most this many of the pairs to come can repeat a distance.
    slack: i16,
}

/// A node that passed the bound.
#[derive(Clone, Copy)]
struct Survivor {
    /// Its index among the layer's nodes.
    node: usize,
    wastes: Wastes,
}

pub struct Layer {
    /// The number of marks of each node.
    placed: usize,
    to_come: u8,
    /// Slack that the bound may not use. Any but 0 loses covers.
    pub reserve: i16,
    parents: Vec<Partial>,
    nodes: Vec<Node>,
    /// How many of the nodes are those of the current batch.
    made: usize,
    survivors: Vec<Survivor>,
    /// The survivors that have yet to get their children.
    waiting: Range<usize>,
}

impl Layer {
    pub fn new(modulus: u8, placed: usize, marks: usize) -> Self {
        // The last parent of a batch may add a child for every residue.
        let most_nodes = ENOUGH_NODES + usize::from(modulus);
        Self {
            placed,
            to_come: to_u8(marks - placed),
            reserve: 0,
            parents: vec![Partial::EMPTY; MOST_PARENTS],
            nodes: vec![Node { free: Set::EMPTY, parent: 0, mark: 0, slack: 0 }; most_nodes],
            made: 0,
            survivors: vec![Survivor { node: 0, wastes: Wastes::NONE }; most_nodes],
            waiting: 0..0,
        }
    }

    #[inline(always)]
    pub fn is_done(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Removes the first waiting node, and returns its marks and its free residues.
    pub fn take(&mut self, tables: &Tables) -> Option<(Vec<u8>, Residues)> {
        let survivor = &self.survivors[self.waiting.next()?];
        let node = &self.nodes[survivor.node];
        let starts = self.parents[usize::from(node.parent)].starts(self.placed - 1);
        let marks = starts.iter().map(|&start| tables.mark_of(start)).chain([node.mark]);
        Some((marks.collect(), node.free.residues()))
    }

    /// The last mark of the first node that was made.
    pub fn first_choice(&self) -> Option<u8> {
        self.nodes[..self.made].first().map(|node| node.mark)
    }

    /// Starts the layer afresh with one node.
    #[inline(always)]
    pub fn start<S: Simd>(&mut self, simd: S, tables: &Tables, marks: &[u8], free: Set) {
        let (&last, earlier) = marks.split_last().expect("a record has a mark");
        self.parents[0] = Partial::EMPTY;
        for (placed, &mark) in earlier.iter().enumerate() {
            self.parents.swap(0, 1);
            let [partial, shorter, ..] = &mut self.parents[..] else {
                unreachable!("there are more parents")
            };
            partial.extend(simd, tables, shorter, placed, mark);
            partial.midpoints = Set::store(simd, shorter.midpoints_with(simd, tables, placed, mark));
        }
        let slack = self.pairs_to_come() - i16::from(self.parents[0].open_with(simd, tables, last));
        self.nodes[0] = Node { free, parent: 0, mark: last, slack };
        self.made = 1;
        self.weigh(simd, tables);
    }

    #[inline(always)]
    fn pairs_to_come(&self) -> i16 {
        let to_come = i16::from(self.to_come);
        to_come * to_i16(self.placed) + to_come * (to_come - 1) / 2
    }

    /// Fills `next` with the children of waiting nodes, and returns how many there are.
    #[inline(always)]
    pub fn branch<S: Simd>(
        &mut self,
        simd: S,
        tables: &Tables,
        patterns: &Patterns,
        next: &mut Self,
    ) -> usize {
        debug_assert!(next.is_done() && next.placed == self.placed + 1);
        let earlier = self.placed - 1;
        let pairs_to_come = self.pairs_to_come();
        // Only kept marks make more marks than that, and their records forbid no pattern.
        let looks_for_patterns = self.to_come >= LEAST_MARKS_FOR_PATTERNS && earlier <= MAX_MARKS;
        let mut parents = 0;
        let mut made = 0;
        let mut waiting = self.waiting.clone();
        while parents < MOST_PARENTS
            && made < ENOUGH_NODES
            && let Some(index) = waiting.next()
        {
            let Survivor { node, wastes } = &self.survivors[index];
            let Node { free, parent, mark, .. } = self.nodes[*node];
            let parent = &self.parents[usize::from(parent)];
            let mut free = free.load(simd);
            if looks_for_patterns {
                free = free & !patterns.completions(simd, tables, parent.starts(earlier), mark);
            }
            let midpoints = parent.midpoints_with(simd, tables, earlier, mark);
            // The slack that the node was weighed with rests on an underestimate. This one is exact.
            let slack = pairs_to_come - i16::from(parent.open_with(simd, tables, mark));
            let template = Node { free: Set::store(simd, free), parent: to_u8(parents), mark, slack };
            let children = self.children(simd, tables, template, wastes, midpoints, &mut next.nodes[made..]);
            if children > 0 {
                next.parents[parents].extend(simd, tables, parent, earlier, mark);
                next.parents[parents].midpoints = Set::store(simd, midpoints);
                parents += 1;
                made += children;
            }
        }
        self.waiting = waiting;
        next.made = made;
        made
    }

    /// Keeps the nodes that pass the bound.
    #[inline(always)]
    pub fn weigh<S: Simd>(&mut self, simd: S, tables: &Tables) {
        let survivors = &mut self.survivors[..];
        let mut kept = 0;
        for (index, node) in self.nodes[..self.made].iter().enumerate() {
            let parent = &self.parents[usize::from(node.parent)];
            let wastes = parent.wastes_with(simd, tables, self.placed - 1, node.mark);
            let levels = wastes.low_levels(simd, node.free.load(simd), parent.midpoints.load(simd));
            let sizes = simd.count_ones_of_each(levels);
            // Every node is written, and the next overwrites one that fails. A branch would be mispredicted.
            survivors[kept] = Survivor { node: index, wastes };
            kept += usize::from(least_sum(sizes, 0, self.to_come) + self.reserve <= node.slack);
        }
        self.waiting = 0..kept;
    }

    /// Takes the free residues by rising waste. Each makes a child and is ruled out for the later ones, until
    /// those that are left no longer pass the bound. A child is `node` with another mark and less slack.
    #[inline(always)]
    fn children<S: Simd>(
        &self,
        simd: S,
        tables: &Tables,
        node: Node,
        wastes: &Wastes,
        midpoints: S::Vector,
        into: &mut [Node],
    ) -> usize {
        let mut free = node.free.load(simd);
        let low = wastes.low_levels(simd, free, midpoints);
        // Higher levels are counted only where the slack is large enough for them to matter. Until then the
        // first that is not counted takes all the rest.
        let uncounted = [u8::MAX; LEVELS_AT_ONCE];
        let mut sizes = [simd.count_ones_of_each(low), uncounted, uncounted, uncounted];
        let mut counted = LEVELS_AT_ONCE;
        while counted < MAX_WASTE
            && node.slack - self.reserve >= (to_i16(counted) - 1) * i16::from(self.to_come)
        {
            sizes[counted / LEVELS_AT_ONCE] = simd.count_ones_of_each([
                wastes.level(simd, free, counted),
                wastes.level(simd, free, counted + 1),
                wastes.level(simd, free, counted + 2),
                wastes.level(simd, free, counted + 3),
            ]);
            counted += LEVELS_AT_ONCE;
        }
        let sizes: [u8; MAX_WASTE + 1] = pulp::cast(sizes);
        let mut taken = 0;
        let mut level = 0;
        while least_sum(sizes, taken, self.to_come) + self.reserve <= node.slack {
            while level < MAX_WASTE && sizes[level] <= taken {
                level += 1;
            }
            let choices = match low.get(level) {
                Some(&set) => set & free,
                None if level < counted => wastes.level(simd, free, level),
                None => free,
            };
            let Some(mark) = first_residue(simd, choices) else { break };
            free = free & !tables.single(simd, mark);
            into[usize::from(taken)] =
                Node { free: Set::store(simd, free), mark, slack: node.slack - to_i16(level), ..node };
            taken += 1;
        }
        taken.into()
    }
}
