//! The branches of one graph: every ring of new lengths through at most one chord of each block.
//!
//! Each branch has a *key*, a list of numbers that `docs/formats.md` defines, and they come in the order of
//! their keys. It runs: the chords of all blocks but the last, the size of the ear, the last block's chord,
//! the ear's steps, and how the blocks are strung on it.

use std::cell::OnceCell;
use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;
use std::sync::Arc;

use super::closing::Closing;
use super::{Flow, Search};
use crate::search::line::engines::ears::flaw::Flaw;
use crate::search::line::engines::ears::graph::Graph;
use crate::search::line::engines::ears::landings;
use crate::search::line::engines::ears::lookahead::Prospect;
use crate::search::line::engines::ears::peeling::Classes;
use crate::search::line::engines::ears::signed::{Signed, ascending};
use crate::search::line::engines::ears::spots::{Spot, Spots};
use crate::search::line::engines::ears::sums::lookup::{self, NO_CHORD};
use crate::search::line::engines::ears::sums::table::Table;

/// Few keys are longer.
const KEY_DIGITS: usize = 24;
/// A probe goes through all branches of a loop that takes no more lookups than this.
const PROBE_LOOKUPS: f64 = 3_000.0;

/// A ring's way through a block.
#[derive(Clone, Copy)]
pub struct Chord {
    pub block: usize,
    pub ends: [Spot; 2],
    /// -1 if the ring moves by the distance from the second end to the first.
    pub sign: i64,
}

pub struct Node<'n, 'a, 's> {
    pub search: &'n mut Search<'a, 's>,
    pub graph: &'n Graph,
    pub spots: &'n [Spots],
    pub classes: OnceCell<Classes>,
    pub chords: Vec<Chord>,
    pub key: Vec<i64>,
    listed: Option<&'n [Signed]>,
    /// By size: the free parts of the listed cycles, once they are needed.
    parts: Vec<(usize, Option<Arc<Table>>)>,
    from: &'n [i64],
    /// In a probe: whether it still picks one branch of a long loop, and the children that it has met.
    is_picking: bool,
    children: Vec<(Graph, usize)>,
}

impl<'n, 'a, 's> Node<'n, 'a, 's> {
    pub fn new(
        search: &'n mut Search<'a, 's>,
        graph: &'n Graph,
        spots: &'n [Spots],
        listed: Option<&'n [Signed]>,
        from: &'n [i64],
    ) -> Self {
        let is_picking = search.slice.is_probe();
        let (classes, chords, parts, children) = Default::default();
        let key = Vec::with_capacity(KEY_DIGITS);
        Self { search, graph, spots, classes, chords, key, listed, parts, from, is_picking, children }
    }

    pub fn expand(mut self, prospect: Prospect) -> Flow {
        let flow = self.choose_chord(0, prospect);
        let count = self.children.len();
        match self.search.slice.pick(count, count as u64).map(|index| &self.children[index]) {
            Some((child, ear)) => self.search.visit(child, *ear, self.listed, &[]),
            None => flow,
        }
    }

    /// Goes through the chords of this block, and of those after it.
    fn choose_chord(&mut self, block: usize, prospect: Prospect) -> Flow {
        if block + 1 >= self.spots.len() {
            return self.choose_size(prospect);
        }
        let (spots, blocks) = (&self.spots[block], &self.graph.blocks[block..]);
        let landings = landings::with_prospects(blocks.first(), prospect);
        for &(kinds, prospect) in &landings[self.share(landings.len(), || f64::INFINITY)] {
            if !self.search.landings.exist(&blocks[1..], prospect) {
                continue;
            }
            let Some([i, j]) = kinds else {
                self.branch(&[NO_CHORD], |node| node.choose_chord(block + 1, prospect))?;
                continue;
            };
            let (firsts, seconds) = (spots.of_kind(i), spots.of_kind(j));
            for &first in &firsts[self.share(firsts.len(), || f64::INFINITY)] {
                self.branch(&[i.into(), j.into(), first.digit()], |node| {
                    let partners = spots.partners(first, j);
                    let seconds: Vec<Spot> =
                        seconds.iter().copied().filter(|&spot| partners.has(spot)).collect();
                    for &second in &seconds[node.share(seconds.len(), || f64::INFINITY)] {
                        node.choose_sign(block, [first, second], prospect)?;
                    }
                    Continue(())
                })?;
            }
        }
        Continue(())
    }

    fn choose_sign(&mut self, block: usize, ends: [Spot; 2], prospect: Prospect) -> Flow {
        for index in self.share(2 - usize::from(Flaw::NoMirroredBlock.is_on()), || f64::INFINITY) {
            self.chords.push(Chord { block, ends, sign: [1, -1][index] });
            let flow =
                self.branch(&[ends[1].digit(), index as i64], |node| node.choose_chord(block + 1, prospect));
            self.chords.pop();
            flow?;
        }
        Continue(())
    }

    /// Short ears come first, since they leave more lengths for the other cycles.
    fn choose_size(&mut self, prospect: Prospect) -> Flow {
        let landings = self.search.landings.on_last(self.graph.blocks.last(), prospect);
        self.search.slice.spend(10 + std::mem::take(&mut self.search.landings.lookahead.steps));
        // A ring and its reverse are one, so its last chord runs forward.
        let needs_chord = self.chords.last().is_some_and(|chord| chord.sign < 0);
        let skipped = needs_chord && landings.first().is_some_and(|landing| landing.kinds.is_none());
        let landings = &landings[usize::from(skipped)..];

        let sizes = u64::from(landings.iter().fold(0, |sizes, landing| sizes | landing.sizes));
        let (sums, spots, free) = (&self.search.tables.sums, self.spots.last(), self.graph.free);
        let lookups =
            |size| lookup::chords(spots, landings, size) * lookup::count_for_chord(sums, free, size);
        let share = self.share(sizes.count_ones() as usize, || ascending(sizes).map(lookups).sum());
        for size in ascending(sizes).take(share.end).skip(share.start) {
            self.branch(&[size as i64], |node| match node.listed.map(|cycles| node.parts(cycles, size)) {
                None => Closing::new(node, sums, size).run(landings),
                Some(Some(parts)) => Closing::new(node, &[parts], size).run(landings),
                Some(None) => Continue(()),
            })?;
        }
        Continue(())
    }

    fn parts(&mut self, cycles: &[Signed], size: usize) -> Option<Arc<Table>> {
        if let Some((_, table)) = self.parts.iter().find(|(known, _)| *known == size) {
            return table.clone();
        }
        let parts = cycles.iter().map(|cycle| cycle.only(self.graph.free)).filter(|part| part.size() == size);
        let parts: Vec<_> = parts.map(|part| (part, part.sum(&self.search.instance.lengths))).collect();
        self.search.slice.spend(cycles.len() / 3 + parts.len() * (4 + size / 2));
        let table = (!parts.is_empty()).then(|| Arc::new(Table::of(size, &parts)));
        self.parts.push((size, table.clone()));
        table
    }

    /// Runs `search` with these digits added to the key, unless an earlier slice has.
    pub fn branch(&mut self, digits: &[i64], search: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let depth = self.key.len();
        self.key.extend(digits);
        let mut flow = Continue(());
        if self.is_resumed() && self.key[..] < self.from[..self.from.len().min(self.key.len())] {
            self.search.slice.spend(1);
        } else {
            flow = search(self);
            if flow.is_continue() && self.search.slice.is_spent() {
                flow = self.leave_rest();
            }
        }
        self.key.truncate(depth);
        flow
    }

    pub fn is_resumed(&self) -> bool {
        !self.from.is_empty()
    }

    /// What the first key still to search has beyond the current one, if it starts with that.
    pub fn rest_of_from(&self) -> &'n [i64] {
        self.from.strip_prefix(&self.key[..]).unwrap_or_default()
    }

    /// Ends the slice, and hands back the branches after the current key.
    fn leave_rest(&mut self) -> Flow {
        if !self.search.slice.is_settled() {
            let mut next = self.key.clone();
            *next.last_mut().expect("a branch has a key") += 1;
            self.search.leave(self.graph, next);
        }
        Break(())
    }

    /// Searches the graph that the current key leads to, whose last ear has this size.
    pub fn descend(&mut self, child: Graph, ear: usize) -> Flow {
        if self.search.slice.is_probe() {
            self.children.push((child, ear));
        } else if self.search.slice.is_spent() {
            self.search.leave(&child, Vec::new());
        } else if self.search.visit(&child, ear, self.listed, &[]).is_break() {
            return self.leave_rest();
        }
        Continue(())
    }

    /// The branches of a loop to go through: all of them, but in a probe only one where they take many lookups.
    #[inline(always)]
    pub fn share(&mut self, count: usize, lookups: impl FnOnce() -> f64) -> Range<usize> {
        self.is_picking = self.is_picking && lookups() > PROBE_LOOKUPS;
        let picked = self.is_picking.then(|| self.search.slice.pick(count, count as u64)).flatten();
        picked.map_or(0..count, |index| index..index + 1)
    }
}
