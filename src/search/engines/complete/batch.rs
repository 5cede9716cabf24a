//! Finishes a small subtree many nodes at a time.
//!
//! The last few levels hold nearly all nodes, and each has a handful of children at random. Walking
//! them one by one is mostly mispredicted branches. Here each step is one flat loop over a group of
//! nodes, which keeps or drops a result by arithmetic.

use super::bits::Bits;
use super::node::{Frame, Gains, Node, Spread};
use crate::search::engines::simd::Simd;

const GROUP: usize = 32;
/// A subtree that outgrows this goes back to the walk, which can be suspended.
const MAX_NODES: usize = 300_000;
/// With this many marks left, trying the least waste first repays the sorting.
const SORTED_FROM: usize = 6;

/// A mark to try on a node of the group.
#[derive(Clone, Copy)]
struct Try {
    node: u8,
    at: u8,
}

/// A stack whose slots are written first and claimed afterwards.
struct Pile<T> {
    slots: Vec<T>,
    len: usize,
}

impl<T: Copy> Pile<T> {
    fn new() -> Self {
        Self { slots: Vec::new(), len: 0 }
    }

    #[inline(always)]
    fn reserve(&mut self, more: usize, blank: T) {
        if self.slots.len() <= self.len + more {
            self.slots.resize(self.len + more + GROUP, blank);
        }
    }
}

pub struct Batch<const W: usize> {
    /// Nodes that wait, by number of marks left.
    waiting: Vec<Pile<Node<W>>>,
    spreads: Box<[Spread; GROUP]>,
    gains: Box<[Gains<W>; GROUP]>,
    tries: Vec<Try>,
    survivors: Vec<u16>,
    /// The rulers found. One with two new pairs for the same length appears twice.
    pub rulers: Vec<Bits<W>>,
    pub nodes: usize,
}

/// The nodes of a group that have something left to do, each with its set of positions.
struct Worklist<const W: usize> {
    entries: [(u8, Bits<W>); GROUP],
    len: usize,
}

impl<const W: usize> Worklist<W> {
    const EMPTY: Self = Self { entries: [(0, Bits::EMPTY); GROUP], len: 0 };

    #[inline(always)]
    fn push_unless_empty(&mut self, node: u8, positions: Bits<W>) {
        self.entries[self.len % GROUP] = (node, positions);
        self.len += usize::from(!positions.is_empty());
    }
}

impl<const W: usize> Batch<W> {
    pub fn new(marks: usize) -> Self {
        Self {
            waiting: (0..=marks).map(|_| Pile::new()).collect(),
            spreads: Box::new([Spread::BLANK; GROUP]),
            gains: Box::new([Gains::ZERO; GROUP]),
            tries: vec![Try { node: 0, at: 0 }; GROUP * 2 * marks],
            survivors: vec![0; GROUP * 2 * marks],
            rulers: Vec::new(),
            nodes: 0,
        }
    }

    /// Collects the rulers below `root`, or some of them if `any_will_do`. False if it gave up.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        frame: &Frame<W>,
        root: &Node<W>,
        left: usize,
        any_will_do: bool,
    ) -> bool {
        self.rulers.clear();
        self.nodes = 0;
        self.waiting.iter_mut().for_each(|pile| pile.len = 0);
        self.waiting[left].reserve(1, Node::BLANK);
        self.waiting[left].slots[0] = *root;
        self.waiting[left].len = 1;
        // Deep levels go first once they fill a group, which bounds the memory.
        while let Some(level) = (1..=left)
            .find(|&level| self.waiting[level].len >= GROUP)
            .or_else(|| (1..=left).rfind(|&level| self.waiting[level].len > 0))
        {
            self.expand_group(simd, frame, level);
            if any_will_do && !self.rulers.is_empty() {
                return true;
            }
            if self.nodes + 20 * self.rulers.len() > MAX_NODES {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn expand_group<S: Simd>(&mut self, simd: S, frame: &Frame<W>, left: usize) {
        let placed = self.waiting.len() - 1 - left;
        let (deeper, this) = self.waiting.split_at_mut(left);
        let start = this[0].len.saturating_sub(GROUP);
        let end = std::mem::replace(&mut this[0].len, start);
        let group = &mut this[0].slots[start..end];
        self.nodes += group.len();

        for (spread, node) in self.spreads.iter_mut().zip(group.iter()) {
            spread.fill(simd, node.open);
        }
        let (mut partners, mut new_pairs, mut room) = (Worklist::EMPTY, Worklist::EMPTY, 0);
        for (index, node) in group.iter_mut().enumerate() {
            let gains = Gains::of(simd, &self.spreads[index % GROUP], &node.list[..placed]);
            self.gains[index % GROUP] = gains;
            node.free = node.free & gains.at_least(simd, placed as i32 - node.slack);
            let positions = node.partners();
            room += positions.len() as usize;
            partners.push_unless_empty(index as u8, positions);
            let others = node.free & !positions;
            new_pairs.push_unless_empty(index as u8, others & (others >> node.longest_open));
        }

        let children = &mut deeper[left - 1];
        children.reserve(room, Node::BLANK);
        let slots = &mut children.slots[children.len..];
        let mut tries = 0;
        if left >= SORTED_FROM {
            for &(node, mut positions) in &partners.entries[..std::mem::take(&mut partners.len)] {
                let gains = &self.gains[node as usize % GROUP];
                while let Some(at) = positions.members().max_by_key(|&at| gains.at(at)) {
                    slots[tries].branch_from(&mut group[node as usize], placed, at, frame);
                    self.tries[tries] = Try { node, at };
                    tries += 1;
                    positions = positions & !frame.only[at as usize];
                }
            }
        }
        while partners.len > 0 {
            for index in 0..std::mem::take(&mut partners.len) {
                let (node, positions) = partners.entries[index % GROUP];
                let at = positions.first();
                slots[tries].branch_from(&mut group[node as usize], placed, at, frame);
                self.tries[tries] = Try { node, at };
                tries += 1;
                partners.push_unless_empty(node, positions.without_first());
            }
        }
        // Short loops overlap their iterations far better than one long one.
        for (attempt, child) in self.tries[..tries].iter().zip(slots.iter_mut()) {
            // The parent's gains, with the pairs to the new mark, bound the child's from above.
            let node = attempt.node as usize % GROUP;
            let gains = self.gains[node].plus(simd, &self.spreads[node], &[attempt.at]);
            child.free = child.free & gains.at_least(simd, placed as i32 + 1 - child.slack);
        }
        let mut alive = 0;
        for (index, child) in slots[..tries].iter().enumerate() {
            if child.open.is_empty() {
                self.rulers.push(child.marks);
                continue;
            }
            self.survivors[alive] = index as u16;
            alive += usize::from(child.is_alive());
        }
        for (index, &survivor) in self.survivors[..alive].iter().enumerate() {
            slots[index] = slots[survivor as usize];
        }
        children.len += alive;

        if left < 2 {
            return;
        }
        let grandchildren = &mut deeper[left - 2];
        for &(node, lefts) in &new_pairs.entries[..new_pairs.len] {
            let (parent, gains) = (&group[node as usize], &self.gains[node as usize % GROUP]);
            // Of two new marks, one wastes at most half the slack.
            let thrifty = gains.at_least(simd, placed as i32 - parent.slack / 2);
            for at in (lefts & (thrifty | thrifty >> parent.longest_open)).members() {
                let other = at + parent.longest_open;
                if 2 * placed as i32 - gains.at(at) - gains.at(other) > parent.slack {
                    continue;
                }
                grandchildren.reserve(1, Node::BLANK);
                let (mut halfway, child) = (Node::BLANK, &mut grandchildren.slots[grandchildren.len]);
                halfway.extend(parent, placed, at, frame);
                child.extend(&halfway, placed + 1, other, frame);
                child.free = child.free & gains.at_least(simd, placed as i32 - child.slack);
                if child.open.is_empty() {
                    self.rulers.push(child.marks);
                } else {
                    grandchildren.len += usize::from(child.is_alive());
                }
            }
        }
    }
}
