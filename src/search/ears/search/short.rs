//! The branches of a graph whose chords are listed. They are those that [`super::closing`] would meet, and are
//! searched in the same order.

use std::ops::ControlFlow::Continue;

use super::node::Node;
use super::{Flow, keys};
use crate::search::ears::chords::{ChordList, Ends, Positions};
use crate::search::ears::signed::{Signed, ascending};
use crate::search::ears::slice::EarSlice;
use crate::search::ears::spots::Spot;
use crate::search::ears::sums::table::Table;
use crate::search::ears::sums::unions::Unions;

/// So many chords are tested together, without jumps.
const CHUNK: usize = u64::BITS as usize;

const CHORDS_PER_STEP: usize = 2;
const LOOKUP_STEPS: usize = 8;

/// An ear that is kept, with its chord.
struct KeptEar {
    key: Vec<i64>,
    ends: Option<[Spot; 2]>,
    ear: Signed,
}

impl<S: EarSlice> Node<'_, S> {
    /// A list is not in the order of the keys, so it finds all ears first.
    pub fn close_listed(&mut self, list: &ChordList, positions: &Positions) -> Flow {
        let tables = self.search.tables;
        let mut kept = Vec::new();
        for (branches, table) in list.by_size.iter().zip(&tables.sums) {
            if branches.may_pass_by {
                self.find_ears(table, None, &mut kept);
            }
            for chunk in branches.chords.chunks(CHUNK) {
                self.search.slice.spend(chunk.len().div_ceil(CHORDS_PER_STEP));
                for index in ascending(self.hopeful_chords(chunk, positions, &table.unions)) {
                    self.find_ears(table, Some(positions.spots(list, chunk[index])), &mut kept);
                }
            }
        }
        kept.sort_unstable_by(|one, other| one.key.cmp(&other.key));
        for KeptEar { key, ends, ear } in kept {
            self.with_last_chord(ends, |node| node.branch(&key, |node| node.attach(ear)))?;
        }
        Continue(())
    }

    /// As bits: the chords that fit within the limit, and that an ear may close.
    #[inline(always)]
    fn hopeful_chords(&self, chords: &[Ends], positions: &Positions, unions: &Unions) -> u64 {
        let limit = self.search.slice.limit().unsigned_abs();
        let mut hopeful = 0;
        for &ends in chords.iter().rev() {
            let distance = positions.distance(ends, self.search.modulus());
            let is_chord = (1 <= distance) & (distance <= limit);
            hopeful = hopeful << 1 | u64::from(is_chord & unions.may_have(distance, self.graph.free));
        }
        hopeful
    }

    /// Adds the ears of the table that are kept on this chord.
    fn find_ears(&mut self, table: &Table, ends: Option<[Spot; 2]>, kept: &mut Vec<KeptEar>) {
        self.search.slice.spend(LOOKUP_STEPS);
        let lengths = self.search.lengths;
        let sum = ends.map_or(0, |[first, second]| self.search.modulus().wrap(first.at - second.at));
        table.for_each(table.bucket(sum), sum, self.graph.free, lengths, |ear| {
            if self.with_last_chord(ends, |node| node.keeps(ear)) {
                let mut key = keys::ear_digits(ends.as_ref().map(|ends| ends.each_ref()), ear, lengths);
                key.insert(0, table.size as i64);
                kept.push(KeptEar { key, ends, ear });
            }
        });
    }
}
