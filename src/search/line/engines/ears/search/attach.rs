//! Builds the graphs that a ring gives.

use std::ops::ControlFlow::Continue;

use super::node::{Chord, Node};
use crate::search::line::engines::ears::flaw::Flaw;
use crate::search::line::engines::ears::graph::{Block, Graph, Path};
use crate::search::line::engines::ears::peeling::Classes;
use crate::search::line::engines::ears::search::Flow;
use crate::search::line::engines::ears::signed::{Signed, ascending, by_rank, shortest};

const EAR_STEPS: usize = 30;

/// A ring through several blocks, while they are strung on its ear.
#[derive(Clone, Copy)]
struct Ring {
    ear: Signed,
    /// Where the ring has got to, and the lengths and the chords that are still to come.
    at: i64,
    rest: Signed,
    waiting: u64,
}

impl Node<'_, '_, '_> {
    /// Searches the graphs in which `ear` closes a ring with the chosen chords.
    pub fn attach(&mut self, ear: Signed) -> Flow {
        self.search.slice.spend(EAR_STEPS);
        if self.chords.is_empty() && !ear.is_forward() || !self.peels_first(ear) {
            return Continue(());
        }
        let Some(&last) = self.chords.last() else {
            return self.descend_with(Block::of(vec![Path { from: 0, to: 0, steps: ear }]), ear);
        };
        let waiting = shortest(self.chords.len() - 1);
        let Some(block) = self.opened(last) else { return Continue(()) };
        self.string_up(block, Ring { ear, at: last.ends[1].at, rest: ear, waiting })
    }

    /// The answer is the same in whatever order the ring passes its blocks, since the cycles are.
    fn peels_first(&self, ear: Signed) -> bool {
        let classes = self.classes.get_or_init(|| Classes::of(self.graph));
        let ends = self.chords.iter().flat_map(|chord| chord.ends.map(|spot| (chord.block, spot)));
        let route = ends.fold(0, |route, (block, spot)| {
            let (point, before) = spot.approach(&self.graph.blocks[block]);
            route ^ classes.route(block, point).unwrap_or(0) ^ before
        });
        classes.peels_first(ear.members, route)
    }

    /// The chord's block, with a point at each of its ends, unless one falls on another point.
    fn opened(&self, chord: Chord) -> Option<Block> {
        let whole = &self.graph.blocks[chord.block];
        let mut block = whole.with_room();
        // Where both lie on one path, the later cut leaves the earlier spot's lengths together.
        chord.ends.iter().rev().all(|spot| block.cut(spot.approach(whole).1, spot.at)).then_some(block)
    }

    /// Rings the waiting blocks on the ear: in every order, both ways round, after any of its lengths.
    fn string_up(&mut self, mut block: Block, ring: Ring) -> Flow {
        if ring.waiting == 0 {
            let to = self.chords[self.chords.len() - 1].ends[0].at;
            block.add_path(Path { from: ring.at, to, steps: ring.rest });
            return self.descend_with(block, ring.ear);
        }
        let gaps = 1 << ring.rest.size();
        for index in ascending(ring.waiting) {
            let Some(next) = self.opened(self.chords[index]) else { return Continue(()) };
            for entry in 0..self.ways_round(index) {
                let digits = [index as i64, entry as i64];
                self.branch(&digits, |node| {
                    let first = node.rest_of_from().first().map_or(0, |&gap| gap.clamp(0, gaps));
                    (first..gaps).try_for_each(|gap| {
                        node.branch(&[gap], |node| {
                            node.string_next([&block, &next], ring, (index, entry), gap as u32)
                        })
                    })
                })?;
            }
        }
        Continue(())
    }

    /// A lone cycle is the same both ways round. And turning all blocks round only mirrors the ring, so
    /// if the last block is a lone cycle, the first need not turn.
    fn ways_round(&self, index: usize) -> usize {
        let is_loop = |index: usize| self.graph.blocks[self.chords[index].block].is_loop();
        let is_fixed = is_loop(index) || index == 0 && is_loop(self.chords.len() - 1);
        if is_fixed || Flaw::OneWayRound.is_on() { 1 } else { 2 }
    }

    /// Goes on by the lengths of these ranks, and then through a chord from its end `entry`.
    fn string_next(
        &mut self,
        [block, next]: [&Block; 2],
        ring: Ring,
        (index, entry): (usize, usize),
        ranks: u32,
    ) -> Flow {
        self.search.slice.spend(EAR_STEPS);
        let (chord, mut block) = (self.chords[index], block.with_room());
        let gap = ring.rest.only(by_rank(ring.rest.members, ranks));
        let to = ring.at + gap.sum(&self.search.instance.lengths);
        let sign = if entry == 0 { chord.sign } else { -chord.sign };
        let shift = to - sign * chord.ends[entry].at;
        let (at, rest) = (sign * chord.ends[1 - entry].at + shift, ring.rest.only(!gap.members));
        let waiting = ring.waiting ^ 1 << index;

        // Two blocks share a point exactly where no length of the ear parts them.
        let is_shared =
            |point| point == to && gap.is_empty() || point == at && rest.is_empty() && waiting == 0;
        let mut points = next.points.iter().map(|point| sign * point + shift);
        if !points.all(|point| is_shared(point) || block.add_point(point)) {
            return Continue(());
        }
        let (low, high) = block.extent();
        if high - low > self.search.slice.target.limit {
            return Continue(());
        }
        block.add_path(Path { from: ring.at, to, steps: gap });
        block.paths.extend(next.paths.iter().map(|path| path.moved(sign, shift)));
        self.string_up(block, Ring { at, rest, waiting, ..ring })
    }

    /// `block` takes the place of all that the ring passes through.
    fn descend_with(&mut self, block: Block, ear: Signed) -> Flow {
        let is_apart = |&(index, _): &(usize, &Block)| self.chords.iter().all(|chord| chord.block != index);
        let apart = self.graph.blocks.iter().enumerate().filter(is_apart).map(|(_, block)| block.clone());
        let blocks = apart.chain([block]).collect();
        let child = Graph { blocks, cycles: self.graph.cycles + 1, free: self.graph.free & !ear.members };
        debug_assert_eq!(child.blocks.iter().map(Block::cycles).sum::<usize>(), child.cycles);
        self.search.slice.spend(EAR_STEPS);
        self.descend(child, ear.size())
    }
}
