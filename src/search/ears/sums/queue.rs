//! Most lookups miss both their table and the cache, so they wait in a queue and are screened together, without
//! jumps. The processor can then wait for many of them at once.

use std::sync::Arc;

use super::lookup::Lookup;
use super::table::{Bucket, Table};
use crate::search::ears::signed::{Signed, ascending};
use crate::search::meter::Meter;

/// A set of queued lookups is one word.
const CAPACITY: usize = u64::BITS as usize;
/// A table with more entries than this is not in the nearest caches.
const CACHED_ENTRIES: usize = 20_000;

/// For a lookup in a table that is in the cache, and in one that is not.
const CACHED_LOOKUP_STEPS: usize = 4;
const UNCACHED_LOOKUP_STEPS: usize = 16;
/// To screen a queue, beside its lookups.
pub const SCREEN_STEPS: usize = 10;
/// For a lookup that passes the screening: so much, more for the entries of its bucket, and more for each tail.
const HIT_STEPS: usize = 3;
const ENTRIES_PER_STEP: usize = 6;
const TAIL_STEPS: usize = 6;

pub struct Queue<'a> {
    /// For consecutive sizes.
    pub tables: &'a [Arc<Table>],
    lookups: Vec<Lookup<'a>>,
    /// A probe has no sieves to spare it lookups, so it counts each as cheap.
    is_probe: bool,
}

/// The lookups of a queue, with their buckets.
pub struct Screened<'q> {
    queue: &'q Queue<'q>,
    buckets: [Bucket; CAPACITY],
    /// As bits: the lookups that may find an ear in their bucket.
    hopeful: u64,
}

/// A lookup that has passed the screening.
pub struct Hit<'q> {
    pub lookup: &'q Lookup<'q>,
    table: &'q Table,
    bucket: Bucket,
}

impl<'a> Queue<'a> {
    pub fn new(tables: &'a [Arc<Table>], is_probe: bool) -> Self {
        Self { tables, lookups: Vec::with_capacity(CAPACITY), is_probe }
    }

    #[inline(always)]
    fn table(&self, lookup: &Lookup) -> Option<&'a Table> {
        self.tables.get(lookup.missing - self.tables[0].size).map(Arc::as_ref)
    }

    /// A lookup can be queued once it allows no other lengths than these.
    #[inline(always)]
    pub fn lengths_in_table(&self, lookup: &Lookup) -> u64 {
        self.table(lookup).map_or(0, |table| table.within)
    }

    #[inline(always)]
    pub fn steps_for(&self, lookup: &Lookup) -> usize {
        let is_cached = self.table(lookup).is_some_and(|table| table.len() <= CACHED_ENTRIES);
        if is_cached || self.is_probe { CACHED_LOOKUP_STEPS } else { UNCACHED_LOOKUP_STEPS }
    }

    #[inline(always)]
    pub fn push(&mut self, lookup: Lookup<'a>) {
        self.lookups.push(lookup);
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.lookups.len() >= CAPACITY
    }

    pub fn clear(&mut self) {
        self.lookups.clear();
    }

    /// Finds all buckets first, and then looks into those that are not empty.
    #[inline(always)]
    pub fn screen(&self) -> Screened<'_> {
        let mut screened = Screened { queue: self, buckets: [Bucket::default(); CAPACITY], hopeful: 0 };
        let mut filled = 0;
        for (index, (bucket, lookup)) in screened.buckets.iter_mut().zip(&self.lookups).enumerate() {
            if let Some(table) = self.table(lookup) {
                *bucket = table.bucket(lookup.sum);
                filled |= u64::from(!bucket.is_empty()) << index;
            }
        }
        for index in ascending(filled) {
            let lookup = &self.lookups[index];
            let bucket = screened.buckets[index];
            let may_hold = self.table(lookup).is_some_and(|table| table.may_hold(bucket, lookup.allowed));
            screened.hopeful |= u64::from(may_hold) << index;
        }
        screened
    }
}

impl Screened<'_> {
    /// In the order of the queue.
    #[inline(always)]
    pub fn hits(&self) -> impl Iterator<Item = Hit<'_>> {
        ascending(self.hopeful).map(|index| {
            let lookup = &self.queue.lookups[index];
            let table = self.queue.table(lookup).expect("a lookup without a table fails the screening");
            Hit { lookup, table, bucket: self.buckets[index] }
        })
    }
}

impl Hit<'_> {
    /// Fills `tails` with the sets that the lookup is missing, ascending.
    #[inline(always)]
    pub fn find_tails(&self, tails: &mut Vec<Signed>, lengths: &[i64], meter: &mut Meter) {
        tails.clear();
        self.table
            .for_each(self.bucket, self.lookup.sum, self.lookup.allowed, lengths, |tail| tails.push(tail));
        meter.spend(HIT_STEPS + self.bucket.len() / ENTRIES_PER_STEP + TAIL_STEPS * tails.len());
        tails.sort_unstable();
        // Several listed cycles can have the same free part.
        tails.dedup();
    }
}
