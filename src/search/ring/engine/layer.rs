//! The nodes with one number of marks, made and weighed in batches.
//!
//! Few nodes have more than three children, so a search that takes them one by one spends its time on
//! mispredicted branches. A batch keeps the order of a depth-first search.

use std::ops::Range;

use super::partial::{Partial, Tables};
use super::patterns::Patterns;
use super::vector::{Block, Vector};
use super::waste::{MAX_WASTE, Wastes, least_sum};
use crate::search::ring::residues::Residues;

/// A batch ends with this many parents, which then fill a good part of the first-level cache.
const MOST_PARENTS: usize = 6;
/// It also ends once it has this many nodes.
const ENOUGH_NODES: usize = 32;
/// Forbidden patterns are looked for while this many marks are to come. Later it costs more than it saves.
const LEAST_MARKS_TO_STRIKE: u8 = 6;

/// A parent and one more mark.
#[derive(Clone, Copy, Default)]
struct Node {
    /// Where marks may still go.
    free: Block,
    parent: u8,
    mark: u8,
    /// At most this many of the pairs to come can repeat a distance.
    slack: i16,
}

pub struct Layer {
    /// The number of marks of each node, and how many are to come.
    placed: usize,
    to_come: u8,
    /// Slack that the bound may not use. Any but 0 loses covers.
    pub reserve: i16,
    parents: Vec<Partial>,
    nodes: Vec<Node>,
    made: usize,
    /// The nodes that passed the bound, by their index.
    survivors: Vec<(usize, Wastes)>,
    /// The survivors that have yet to get their children.
    waiting: Range<usize>,
}

impl Layer {
    pub fn new(modulus: u8, placed: usize, marks: usize) -> Self {
        let most = ENOUGH_NODES + usize::from(modulus);
        Self {
            placed,
            to_come: (marks - placed) as u8,
            reserve: 0,
            parents: vec![Partial::EMPTY; MOST_PARENTS],
            nodes: vec![Node::default(); most],
            made: 0,
            survivors: vec![Default::default(); most],
            waiting: 0..0,
        }
    }

    #[inline(always)]
    pub fn is_done(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Removes the first waiting node, and returns its marks and its free residues.
    pub fn take(&mut self, tables: &Tables) -> Option<(Vec<u8>, Residues)> {
        let node = &self.nodes[self.survivors[self.waiting.next()?].0];
        let starts = self.parents[usize::from(node.parent)].starts(self.placed - 1);
        let marks = starts.iter().map(|&start| tables.start(start)).chain([node.mark]);
        Some((marks.collect(), node.free.residues()))
    }

    /// The last mark of the first node that was made.
    pub fn first_choice(&self) -> Option<u8> {
        self.nodes[..self.made].first().map(|node| node.mark)
    }

    /// Starts the layer afresh with one node.
    #[inline(always)]
    pub fn start<V: Vector>(&mut self, empty: V, tables: &Tables, marks: &[u8], free: Block) {
        let (&mark, earlier) = marks.split_last().expect("a record has a mark");
        self.parents[0] = Partial::EMPTY;
        for (placed, &mark) in earlier.iter().enumerate() {
            self.parents.swap(0, 1);
            let [partial, shorter, ..] = &mut self.parents[..] else {
                unreachable!("there are more parents")
            };
            partial.extend(empty, tables, shorter, placed, mark);
            partial.midpoints = shorter.midpoints_with(empty, tables, placed, mark).store();
        }
        let slack = self.pairs_to_come() - i16::from(self.parents[0].open_with(empty, tables, mark));
        (self.nodes[0], self.made) = (Node { free, parent: 0, mark, slack }, 1);
        self.weigh(empty, tables);
    }

    #[inline(always)]
    fn pairs_to_come(&self) -> i16 {
        let to_come = i16::from(self.to_come);
        to_come * self.placed as i16 + to_come * (to_come - 1) / 2
    }

    /// Fills `next` with the children of waiting nodes, and returns how many there are.
    #[inline(always)]
    pub fn branch<V: Vector>(
        &mut self,
        empty: V,
        tables: &Tables,
        patterns: &Patterns,
        next: &mut Self,
    ) -> usize {
        debug_assert!(next.is_done() && next.placed == self.placed + 1);
        let (earlier, pairs_to_come) = (self.placed - 1, self.pairs_to_come());
        let (mut parents, mut made, mut waiting) = (0, 0, self.waiting.clone());
        while parents < MOST_PARENTS
            && made < ENOUGH_NODES
            && let Some(index) = waiting.next()
        {
            let (node, wastes) = &self.survivors[index];
            let Node { free, parent, mark, .. } = self.nodes[*node];
            let parent = &self.parents[usize::from(parent)];
            let mut free = empty.load(&free);
            if self.to_come >= LEAST_MARKS_TO_STRIKE {
                free = free.without(patterns.completions(empty, tables, parent.starts(earlier), mark));
            }
            let midpoints = parent.midpoints_with(empty, tables, earlier, mark);
            let slack = pairs_to_come - i16::from(parent.open_with(empty, tables, mark));
            let template = Node { free: free.store(), parent: parents as u8, mark, slack };
            let children = self.children(tables, template, wastes, midpoints, &mut next.nodes[made..]);
            if children > 0 {
                next.parents[parents].extend(empty, tables, parent, earlier, mark);
                next.parents[parents].midpoints = midpoints.store();
                (parents, made) = (parents + 1, made + children);
            }
        }
        (self.waiting, next.made) = (waiting, made);
        made
    }

    /// Keeps the nodes that pass the bound.
    #[inline(always)]
    pub fn weigh<V: Vector>(&mut self, empty: V, tables: &Tables) {
        let (survivors, mut kept) = (&mut self.survivors[..], 0);
        for (index, node) in self.nodes[..self.made].iter().enumerate() {
            let parent = &self.parents[usize::from(node.parent)];
            let wastes = parent.wastes_with(empty, tables, self.placed - 1, node.mark);
            let counts = V::counts(wastes.low_levels(empty.load(&node.free), empty.load(&parent.midpoints)));
            survivors[kept] = (index, wastes);
            kept += usize::from(least_sum(counts, 0, self.to_come) + self.reserve <= node.slack);
        }
        self.waiting = 0..kept;
    }

    /// Takes the free residues by rising waste. Each makes a child and is ruled out for the later ones, until
    /// those that are left no longer pass the bound. A child is `node` with another mark and less slack.
    #[inline(always)]
    fn children<V: Vector>(
        &self,
        tables: &Tables,
        node: Node,
        wastes: &Wastes,
        midpoints: V,
        into: &mut [Node],
    ) -> usize {
        let mut free = midpoints.load(&node.free);
        let low = wastes.low_levels(free, midpoints);
        // Higher levels are counted only where the slack is large enough for them to matter. Until then the
        // first that is not counted takes all the rest.
        let (mut counts, mut counted) = ([V::counts(low), [u8::MAX; 4], [u8::MAX; 4], [u8::MAX; 4]], 4);
        while counted < MAX_WASTE
            && node.slack - self.reserve >= (counted as i16 - 1) * i16::from(self.to_come)
        {
            let [a, b] = [wastes.at_most(free, counted), wastes.at_most(free, counted + 1)];
            let [c, d] = [wastes.at_most(free, counted + 2), wastes.at_most(free, counted + 3)];
            (counts[counted / 4], counted) = (V::counts([a, b, c, d]), counted + 4);
        }
        let counts: [u8; MAX_WASTE + 1] = pulp::cast(counts);
        let (mut taken, mut level) = (0, 0);
        while least_sum(counts, taken, self.to_come) + self.reserve <= node.slack {
            while level < MAX_WASTE && counts[level] <= taken {
                level += 1;
            }
            let choices = match low.get(level) {
                Some(&set) => set & free,
                None if level < counted => wastes.at_most(free, level),
                None => free,
            };
            let Some(mark) = choices.first() else { break };
            free = free.without(tables.single(free, mark));
            into[usize::from(taken)] =
                Node { free: free.store(), mark, slack: node.slack - level as i16, ..node };
            taken += 1;
        }
        taken.into()
    }
}
