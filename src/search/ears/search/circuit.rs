//! Builds the graphs that a circuit gives. All blocks that it passes through become one.

use std::ops::ControlFlow::Continue;

use super::Flow;
use super::node::{Chord, Node};
use crate::model::cast::to_u32;
use crate::search::ears::graph::{Block, Graph, Path};
use crate::search::ears::peeling::Classes;
use crate::search::ears::signed::{Signed, ascending, by_rank, shortest};
use crate::search::ears::slice::EarSlice;

/// To test an ear, to join a further block to it, and to make a graph.
const EAR_STEPS: usize = 30;
const JOIN_STEPS: usize = 30;
const GRAPH_STEPS: usize = 30;

/// A circuit while it is built. It starts with its last chord, whose block stays in place.
#[derive(Clone, Copy)]
struct Circuit {
    ear: Signed,
    /// Where it has got to.
    at: i64,
    /// The lengths of the ear that are still to come.
    rest: Signed,
    /// The chords that are still to come, as bits.
    waiting: u64,
}

/// The next chord of a circuit.
#[derive(Clone, Copy)]
struct Passage<'a> {
    chord: usize,
    /// The end of the chord at which the circuit enters.
    entry: usize,
    /// The chord's block, with a point at each end.
    block: &'a Block,
}

impl<S: EarSlice> Node<'_, S> {
    /// False if the search leaves out all graphs in which `ear` closes a circuit with the chosen chords.
    pub fn keeps(&mut self, ear: Signed) -> bool {
        self.search.slice.spend(EAR_STEPS);
        let may_be_laid = match self.chords[..] {
            // A new cycle and its reverse are one.
            [] => ear.is_forward(),
            [chord] => self.may_fit(chord, ear),
            _ => true,
        };
        may_be_laid && self.peels_first(ear)
    }

    /// False only if an ear on this one chord cannot lie within the limit of all branch points. Some length of the
    /// ear is its first and some is its last, and the other end of each is a mark.
    fn may_fit(&self, chord: Chord, ear: Signed) -> bool {
        let block = &self.graph.blocks[chord.block];
        let limit = self.search.slice.limit();
        let [end, start] = [chord.ends[0].at, chord.ends[1].at];
        let low = block.highest_point().max(start).max(end) - limit;
        let high = block.lowest_point().min(start).min(end) + limit;
        let mut may_start = false;
        let mut may_end = false;
        for value in ear.values(self.search.lengths) {
            may_start |= (low <= start + value) & (start + value <= high);
            may_end |= (low <= end - value) & (end - value <= high);
        }
        may_start & may_end
    }

    /// Searches the graphs in which `ear` closes a circuit with the chosen chords.
    pub fn attach(&mut self, ear: Signed) -> Flow {
        let Some(&last) = self.chords.last() else {
            let lone_cycle = Block::of(vec![Path { from: 0, to: 0, edges: ear }]);
            return self.descend_with(lone_cycle, ear);
        };
        let Some(block) = self.cut_at_ends(last) else { return Continue(()) };
        let waiting = shortest(self.chords.len() - 1);
        self.join_waiting(block, Circuit { ear, at: last.ends[1].at, rest: ear, waiting })
    }

    /// The answer is the same in whatever order the circuit passes its blocks, since the cycles are.
    fn peels_first(&self, ear: Signed) -> bool {
        let classes = self.classes.get_or_init(|| Classes::of(self.graph));
        // What the ways from a block's root to the two ends share cancels, and a way between the ends remains.
        let mut route = 0;
        for chord in &self.chords {
            for spot in chord.ends {
                let approach = spot.approach(&self.graph.blocks[chord.block]);
                route ^= classes.route(chord.block, approach.point).unwrap_or(0) ^ approach.members;
            }
        }
        classes.peels_first(ear.members, route)
    }

    /// The chord's block, with a point at each of its ends, unless one falls on another point.
    fn cut_at_ends(&self, chord: Chord) -> Option<Block> {
        let whole = &self.graph.blocks[chord.block];
        let mut block = whole.copy_to_grow();
        // The later end goes first. Where both lie on one path, its cut leaves the earlier one's lengths together.
        for spot in chord.ends.iter().rev() {
            if !block.cut(spot.approach(whole).members, spot.at) {
                return None;
            }
        }
        Some(block)
    }

    /// Joins the blocks of the waiting chords to `block`, in every order and both ways round.
    fn join_waiting(&mut self, mut block: Block, circuit: Circuit) -> Flow {
        if circuit.waiting == 0 {
            let to = self.chords[self.chords.len() - 1].ends[0].at;
            block.add_path(Path { from: circuit.at, to, edges: circuit.rest });
            return self.descend_with(block, circuit.ear);
        }
        for chord in ascending(circuit.waiting) {
            let Some(next) = self.cut_at_ends(self.chords[chord]) else { return Continue(()) };
            for entry in 0..self.entries(chord) {
                let passage = Passage { chord, entry, block: &next };
                self.branch(&[chord as i64, entry as i64], |node| node.choose_gap(&block, circuit, passage))?;
            }
        }
        Continue(())
    }

    /// At how many of its ends the circuit must try to enter this chord.
    ///
    /// A lone cycle is the same both ways round. And turning all blocks round only mirrors the circuit, so
    /// if the last block is a lone cycle, the first need not turn.
    fn entries(&self, chord: usize) -> usize {
        let is_on_lone_cycle = |chord: usize| self.graph.blocks[self.chords[chord].block].is_lone_cycle();
        let is_fixed = is_on_lone_cycle(chord) || (chord == 0 && is_on_lone_cycle(self.chords.len() - 1));
        if is_fixed { 1 } else { 2 }
    }

    /// Any of the ear's remaining lengths may come before the next chord. Those that do are the *gap*.
    fn choose_gap(&mut self, block: &Block, circuit: Circuit, passage: Passage) -> Flow {
        let gaps = 1 << circuit.rest.size();
        // They may be too many to skip one by one.
        let first = self.cursor.start_within().first_digit().unwrap_or(0).clamp(0, gaps);
        for ranks in first..gaps {
            self.branch(&[ranks], |node| {
                let gap = circuit.rest.only(by_rank(circuit.rest.members, to_u32(ranks)));
                node.join(block, circuit, gap, passage)
            })?;
        }
        Continue(())
    }

    /// Goes on by the lengths of `gap`, and then through a chord, whose block moves to meet the circuit.
    fn join(&mut self, block: &Block, circuit: Circuit, gap: Signed, passage: Passage) -> Flow {
        self.search.slice.spend(JOIN_STEPS);
        let chord = self.chords[passage.chord];
        let modulus = self.search.modulus();
        let entered_at = modulus.reduce(circuit.at + gap.sum(self.search.lengths));
        // Entering at the other end mirrors the block, so that the circuit still moves by the same value.
        let sign = if passage.entry == 0 { chord.sign } else { -chord.sign };
        let shift = entered_at - sign * chord.ends[passage.entry].at;
        let after = Circuit {
            ear: circuit.ear,
            at: modulus.reduce(entered_at + chord.value()),
            rest: circuit.rest.without(gap.members),
            waiting: circuit.waiting ^ (1 << passage.chord),
        };

        let mut joined = block.copy_to_grow();
        let is_closed = after.rest.is_empty() && after.waiting == 0;
        for point in &passage.block.points {
            let point = modulus.reduce(sign * point + shift);
            // Two blocks share a point exactly where no length of the ear parts them.
            let is_shared = (point == entered_at && gap.is_empty()) || (point == after.at && is_closed);
            if !is_shared && !joined.add_point(point) {
                return Continue(());
            }
        }
        if joined.span() > self.search.slice.limit() {
            return Continue(());
        }
        joined.add_path(Path { from: circuit.at, to: entered_at, edges: gap });
        joined.paths.extend(passage.block.paths.iter().map(|path| path.moved(sign, shift, modulus)));
        self.join_waiting(joined, after)
    }

    /// `joined` takes the place of all blocks that the circuit passes through.
    fn descend_with(&mut self, joined: Block, ear: Signed) -> Flow {
        let mut blocks = Vec::with_capacity(self.graph.blocks.len() + 1 - self.chords.len());
        for (index, block) in self.graph.blocks.iter().enumerate() {
            if self.chords.iter().all(|chord| chord.block != index) {
                blocks.push(block.clone());
            }
        }
        blocks.push(joined);
        let child = Graph { blocks, cycles: self.graph.cycles + 1, free: self.graph.free & !ear.members };
        debug_assert_eq!(child.blocks.iter().map(Block::cycles).sum::<usize>(), child.cycles);
        self.search.slice.spend(GRAPH_STEPS);
        self.descend(child, ear.size())
    }
}
