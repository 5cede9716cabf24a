//! The branches of one graph: every circuit of new lengths through at most one chord of each block.
//!
//! This file chooses the chords of all blocks but the last, and then the size of the ear.

use std::cell::OnceCell;
use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;

use super::keys::{self, Cursor, NO_CHORD};
use super::probe::{self, Child, Probe, many_lookups};
use super::{Flow, Search};
use crate::search::ears::chords::{ChordList, Positions};
use crate::search::ears::graph::Graph;
use crate::search::ears::landings::{Kinds, Landing, LastLanding, all_landings};
use crate::search::ears::lookahead::Prospect;
use crate::search::ears::peeling::Classes;
use crate::search::ears::shape::Sizes;
use crate::search::ears::signed::Signed;
use crate::search::ears::slice::EarSlice;
use crate::search::ears::spots::{Spot, Spots};
use crate::search::ears::sums::cycles::Listed;

/// The signs of a chord, in the order of their digits.
const SIGNS: [i64; 2] = [1, -1];

const CHOOSE_SIZE_STEPS: usize = 10;
const SKIPPED_BRANCH_STEPS: usize = 1;

/// A circuit's way through a block.
#[derive(Clone, Copy)]
pub struct Chord {
    pub block: usize,
    pub ends: [Spot; 2],
    /// -1 if the circuit moves by the distance from the second end to the first.
    pub sign: i64,
}

impl Chord {
    /// How far it moves the circuit.
    pub fn value(&self) -> i64 {
        self.sign * (self.ends[1].at - self.ends[0].at)
    }
}

pub struct Node<'n, S> {
    pub search: Search<'n, S>,
    pub graph: &'n Graph,
    /// By block. There are none where the chords are listed.
    pub spots: &'n [Spots],
    /// Most graphs have no ear, and never need them.
    pub classes: OnceCell<Classes>,
    /// Those of the current branch.
    pub chords: Vec<Chord>,
    pub cursor: Cursor<'n>,
    listed: Option<Listed<'n>>,
    probe: Probe,
}

impl<'n, S: EarSlice> Node<'n, S> {
    pub fn new(
        search: Search<'n, S>,
        graph: &'n Graph,
        spots: &'n [Spots],
        listed: Option<&'n [Signed]>,
        from: &'n [i64],
    ) -> Self {
        Self {
            probe: Probe::new(search.slice.meter()),
            search,
            graph,
            spots,
            classes: OnceCell::new(),
            chords: Vec::new(),
            cursor: Cursor::new(from),
            listed: listed.map(|cycles| Listed::new(cycles, graph.free)),
        }
    }

    pub fn expand(mut self, prospect: Prospect) -> Flow {
        let flow = self.choose_landing(0, prospect);
        self.finish(flow)
    }

    /// The same for a graph whose chords are listed.
    pub fn expand_listed(mut self, list: &ChordList, positions: &Positions) -> Flow {
        let flow = self.close_listed(list, positions);
        self.finish(flow)
    }

    /// A probe goes on to one of the graphs that it has met.
    fn finish(&mut self, flow: Flow) -> Flow {
        match self.probe.pick_child(self.search.slice.meter()) {
            Some(child) => self.search.visit(&child.graph, child.ear, self.listed_cycles(), &[]),
            None => flow,
        }
    }

    /// Goes through the landings on this block, and on those after it.
    fn choose_landing(&mut self, block: usize, prospect: Prospect) -> Flow {
        if block + 1 >= self.graph.blocks.len() {
            return self.choose_size(prospect);
        }
        let landings = all_landings(&self.graph.blocks[block], prospect);
        let later_blocks = &self.graph.blocks[block + 1..];
        for &Landing { kinds, prospect } in &landings[self.share(landings.len(), many_lookups)] {
            if !self.search.workspace.landings.exist(later_blocks, prospect) {
                continue;
            }
            match kinds {
                Some(kinds) => self.choose_ends(block, kinds, prospect)?,
                None => self.branch(&[NO_CHORD], |node| node.choose_landing(block + 1, prospect))?,
            }
        }
        Continue(())
    }

    fn choose_ends(&mut self, block: usize, kinds: Kinds, prospect: Prospect) -> Flow {
        let spots = &self.spots[block];
        let firsts = spots.of_kind(kinds.first);
        for &first in &firsts[self.share(firsts.len(), many_lookups)] {
            self.branch(&keys::first_end_digits(kinds, first), |node| {
                let partners = spots.partners(first, kinds.second);
                let mut seconds = spots.of_kind(kinds.second).to_vec();
                seconds.retain(|&second| partners.has(second, node.search.modulus()));
                for &second in &seconds[node.share(seconds.len(), many_lookups)] {
                    node.choose_sign(block, [first, second], prospect)?;
                }
                Continue(())
            })?;
        }
        Continue(())
    }

    /// A block may join the circuit as it is, or mirrored.
    fn choose_sign(&mut self, block: usize, ends: [Spot; 2], prospect: Prospect) -> Flow {
        for index in self.share(SIGNS.len(), many_lookups) {
            let digits = [keys::spot_digit(ends[1]), index as i64];
            self.chords.push(Chord { block, ends, sign: SIGNS[index] });
            let flow = self.branch(&digits, |node| node.choose_landing(block + 1, prospect));
            self.chords.pop();
            flow?;
        }
        Continue(())
    }

    /// Short ears come first, since they leave more lengths for the other cycles.
    fn choose_size(&mut self, prospect: Prospect) -> Flow {
        let all = self.search.workspace.landings.on_last(self.graph.blocks.last(), prospect);
        self.search.slice.spend(CHOOSE_SIZE_STEPS);
        self.search.spend_on_lookahead();
        // A circuit and its reverse are one, so its last chord runs forward. If the last so far does not, the
        // circuit cannot pass the last block by, which is the first landing if it is allowed at all.
        let needs_chord = self.chords.last().is_some_and(|chord| chord.sign < 0);
        let landings = match &all[..] {
            [LastLanding { kinds: None, .. }, with_chords @ ..] if needs_chord => with_chords,
            all => all,
        };
        let mut sizes = Sizes::default();
        for landing in landings {
            sizes.insert_all(landing.sizes);
        }
        let tables = &self.search.tables.sums;
        let spots = self.spots.last();
        let free = self.graph.free;
        let lookups =
            |size| probe::chords(spots, landings, size) * probe::lookups_for_chord(tables, free, size);
        let share = self.share(sizes.len(), || sizes.ascending().map(lookups).sum());
        for size in sizes.ascending().take(share.end).skip(share.start) {
            self.branch(&[size as i64], |node| node.choose_tables(landings, size))?;
        }
        Continue(())
    }

    /// The ears come from the listed cycles, if there is a list, or else from the tables of all sums.
    fn choose_tables(&mut self, landings: &[LastLanding], size: usize) -> Flow {
        let Some(listed) = &mut self.listed else {
            return self.close(&self.search.tables.sums, landings, size);
        };
        match listed.ears_of_size(size, self.search.lengths, self.search.modulus(), self.search.slice.meter())
        {
            Some(table) => self.close(&[table], landings, size),
            None => Continue(()),
        }
    }

    fn listed_cycles(&self) -> Option<&'n [Signed]> {
        self.listed.as_ref().map(|listed| listed.cycles)
    }

    /// Runs `search` with this chord of the last block among the chords, if there is one.
    #[inline(always)]
    pub fn with_last_chord<T>(&mut self, ends: Option<[Spot; 2]>, search: impl FnOnce(&mut Self) -> T) -> T {
        let earlier_chords = self.chords.len();
        if let Some(ends) = ends {
            self.chords.push(Chord { block: self.graph.blocks.len() - 1, ends, sign: 1 });
        }
        let result = search(self);
        self.chords.truncate(earlier_chords);
        result
    }

    /// Runs `search` with these digits added to the key, unless an earlier slice has.
    pub fn branch(&mut self, digits: &[i64], search: impl FnOnce(&mut Self) -> Flow) -> Flow {
        self.cursor.push(digits);
        let mut flow = Continue(());
        if self.cursor.is_done() {
            self.search.slice.spend(SKIPPED_BRANCH_STEPS);
        } else {
            flow = search(self);
            if flow.is_continue() && self.search.slice.meter().is_spent() {
                flow = self.leave_rest();
            }
        }
        self.cursor.pop(digits);
        flow
    }

    /// The branch with these further digits has been searched. Ends the slice there if it is spent.
    pub fn may_pause_after(&mut self, digits: &[i64]) -> Flow {
        self.branch(digits, |_| Continue(()))
    }

    /// Ends the slice, and hands back the branches after the current key.
    fn leave_rest(&mut self) -> Flow {
        if !self.search.slice.is_settled() {
            self.search.leave(self.graph, self.cursor.next_key());
        }
        Break(())
    }

    /// Searches the graph that the current key leads to, whose last ear has this size.
    pub fn descend(&mut self, child: Graph, ear: usize) -> Flow {
        if self.search.slice.meter().is_probe() {
            self.probe.meet(Child { graph: child, ear });
        } else if self.search.slice.meter().is_spent() {
            self.search.leave(&child, Vec::new());
        } else if self.search.visit(&child, ear, self.listed_cycles(), &[]).is_break() {
            return self.leave_rest();
        }
        Continue(())
    }

    /// The branches of a loop to go through: all of them, but in a probe only one where they take many lookups.
    #[inline(always)]
    pub fn share(&mut self, count: usize, lookups: impl FnOnce() -> f64) -> Range<usize> {
        self.probe.share(self.search.slice.meter(), count, lookups)
    }
}
