//! A question to the tables of sums.
//!
//! Most lookups miss both their table and the cache, so they wait in a queue and are screened together,
//! without branches.

use std::sync::Arc;

use super::table::Table;
use crate::search::line::engines::ears::landings::Landing;
use crate::search::line::engines::ears::signed::{Signed, ascending, shortest, signed_sets};
use crate::search::line::engines::ears::spots::{Spot, Spots};

/// The digit for a block that the ring passes by. A chord starts with the kind of its first end.
pub const NO_CHORD: i64 = -1;
pub const QUEUE: usize = u64::BITS as usize;

/// The ears on this chord of the last block that start with `head`, and go on with so many lengths
/// out of `allowed`, to make up `sum`.
#[derive(Clone, Copy)]
pub struct Lookup<'n> {
    pub ends: Option<[&'n Spot; 2]>,
    pub head: Signed,
    pub missing: usize,
    pub allowed: u64,
    pub sum: i64,
}

impl Lookup<'_> {
    /// Those of its ears that go on with this length, and then with shorter ones.
    #[inline(always)]
    pub fn after(self, index: usize, is_negative: bool, lengths: &[i64]) -> Self {
        let step = Signed::single(index, is_negative);
        let (allowed, sum) = (self.allowed & shortest(index), self.sum - step.step(index, lengths));
        Self { head: self.head.joined(step), missing: self.missing - 1, allowed, sum, ..self }
    }

    /// The part of a key that names the chord, and the ears that go on with `tail`.
    pub fn digits(&self, tail: Signed, lengths: &[i64]) -> Vec<i64> {
        let ear = self.head.joined(tail);
        let mut digits = Vec::with_capacity(4 + ear.size());
        match self.ends {
            Some([from, to]) => digits.extend([from.kind.into(), to.kind.into(), from.digit(), to.digit()]),
            None => digits.push(NO_CHORD),
        }
        digits.extend(ear.steps(lengths).map(|step| 2 * step.abs() + i64::from(step < 0)));
        digits
    }

    /// `tables` are for consecutive sizes.
    #[inline(always)]
    pub fn table<'t>(&self, tables: &'t [Arc<Table>]) -> Option<&'t Table> {
        tables.get(self.missing - tables[0].size).map(Arc::as_ref)
    }
}

/// The entries of each lookup, and as bits the lookups that may find an ear among them.
#[inline(always)]
pub fn screen(queue: &[Lookup], tables: &[Arc<Table>]) -> ([[u32; 2]; QUEUE], u64) {
    let (mut ranges, mut filled, mut hopeful) = ([[0; 2]; QUEUE], 0, 0);
    for (index, (range, lookup)) in ranges.iter_mut().zip(queue).enumerate() {
        *range = lookup.table(tables).map_or([0; 2], |table| table.range(lookup.sum));
        filled |= u64::from(range[0] < range[1]) << index;
    }
    for index in ascending(filled) {
        let (lookup, range) = (&queue[index], ranges[index]);
        let may_hold = lookup.table(tables).is_some_and(|table| table.may_hold(range, lookup.allowed));
        hopeful |= u64::from(may_hold) << index;
    }
    (ranges, hopeful)
}

/// About the work of finding the ears of one size for one chord, in lookups.
pub fn count_for_chord(tables: &[Arc<Table>], free: u64, size: usize) -> f64 {
    let table = tables.iter().rfind(|table| table.size <= size && free & !table.within == 0);
    table.map_or(1.0, |table| {
        let heads = signed_sets((free.count_ones() as usize).saturating_sub(table.size), size - table.size);
        2.0 * heads * table.crowding
    })
}

/// About the chords of those landings that allow an ear of this size.
pub fn chords(spots: Option<&Spots>, landings: &[Landing], size: usize) -> f64 {
    let chords = |landing: &Landing| match landing.kinds.zip(spots) {
        Some(([i, j], spots)) => (spots.of_kind(i).len() * spots.of_kind(j).len()) as f64,
        None => 1.0,
    };
    landings.iter().filter(|landing| landing.allows(size)).map(chords).sum()
}
