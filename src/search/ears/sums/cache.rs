//! Builds the tables of one problem in pieces, and keeps them from stage to stage.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use super::Tables;
use super::listing::Listing;
use super::table::{Builder, ENTRY_STEPS, PASSES, Table};
use crate::search::ears::signed::{Signed, shortest, signed_sets};
use crate::search::modulus::Modulus;

/// Enough for five of 30 lengths. An entry takes 16 to 20 bytes.
const MAX_ENTRIES: u64 = 3_000_000;
/// What stands in for a list of cycles that has turned out too long.
const FALLBACK_ENTRIES: u64 = 1 << 19;

/// How ears are to be found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// In tables with at most so many signed sums in all.
    Sums(u64),
    /// In a list of all cycles.
    Cycles,
}

impl Source {
    /// The tables that take about so many steps to build, unless they would have more entries than are of use.
    pub fn sums_for(steps: u64, useful_entries: u64) -> Self {
        Self::Sums((steps / (PASSES * ENTRY_STEPS)).min(useful_entries).min(MAX_ENTRIES))
    }
}

/// A table of the sets of this size, among so many of the shortest lengths.
#[derive(Clone, Copy)]
struct Wanted {
    size: usize,
    among: usize,
}

impl Wanted {
    fn is(self, table: &Table) -> bool {
        table.size == self.size && table.within == shortest(self.among)
    }
}

/// The tables for `count` lengths with at most so many entries. Only the last lacks any lengths.
fn plan(count: usize, entries: u64) -> Vec<Wanted> {
    // The table of single lengths is always there.
    let mut room = entries.min(MAX_ENTRIES).max(count as u64) as f64;
    // A table of less than two thirds of the lengths would hardly ever spare a lookup.
    let fewest = 2 * count / 3;
    let mut plan = Vec::new();
    for size in 1..=count {
        let Some(among) = (size.max(fewest)..=count).rfind(|&among| signed_sets(among, size) <= room) else {
            break;
        };
        plan.push(Wanted { size, among });
        if among < count {
            break;
        }
        room -= signed_sets(among, size);
    }
    plan
}

/// Its copies share the tables.
#[derive(Clone, Default)]
pub struct TableCache(Arc<Mutex<CachedTables>>);

impl TableCache {
    /// Works for about `budget` steps on each table that it gets to. Returns them once they are whole.
    pub fn build(&self, lengths: &[i64], modulus: Modulus, source: Source, budget: u64) -> Option<Tables> {
        let mut cached = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match source {
            Source::Sums(entries) => cached.sums(lengths, modulus, entries, budget),
            Source::Cycles => cached.cycles(lengths, modulus, budget),
        }
    }
}

impl fmt::Debug for TableCache {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("TableCache").finish_non_exhaustive()
    }
}

#[derive(Default)]
struct CachedTables {
    tables: Vec<Arc<Table>>,
    builder: Option<Builder>,
    cycles: CycleList,
}

enum CycleList {
    UnderWay(Listing),
    Whole(Arc<[Signed]>),
    TooLong,
}

impl Default for CycleList {
    fn default() -> Self {
        Self::UnderWay(Listing::default())
    }
}

impl CachedTables {
    fn cycles(&mut self, lengths: &[i64], modulus: Modulus, budget: u64) -> Option<Tables> {
        if let CycleList::UnderWay(listing) = &mut self.cycles
            && listing.advance(lengths, modulus, budget)
        {
            self.cycles = match std::mem::take(listing).finish() {
                Some(cycles) => CycleList::Whole(cycles.into()),
                None => CycleList::TooLong,
            };
        }
        match &self.cycles {
            CycleList::UnderWay(_) => None,
            CycleList::Whole(cycles) => Some(Tables { cycles: Some(cycles.clone()), ..Tables::default() }),
            CycleList::TooLong => self.sums(lengths, modulus, FALLBACK_ENTRIES, budget),
        }
    }

    fn sums(&mut self, lengths: &[i64], modulus: Modulus, entries: u64, budget: u64) -> Option<Tables> {
        let mut sums = Vec::new();
        for wanted in plan(lengths.len(), entries) {
            sums.push(self.table(lengths, modulus, wanted, budget)?);
        }
        Some(Tables { sums, cycles: None })
    }

    fn table(
        &mut self,
        lengths: &[i64],
        modulus: Modulus,
        wanted: Wanted,
        budget: u64,
    ) -> Option<Arc<Table>> {
        if let Some(table) = self.tables.iter().find(|table| wanted.is(table)) {
            return Some(table.clone());
        }
        // Of the tables that lack some lengths, only one is worth its memory.
        self.tables.retain(|table| table.within == shortest(lengths.len()));
        let earlier = self.builder.take().filter(|builder| wanted.is(&builder.table));
        let mut builder = earlier.unwrap_or_else(|| Builder::new(wanted.size, wanted.among, modulus));
        if !builder.advance(lengths, budget) {
            self.builder = Some(builder);
            return None;
        }
        let table = Arc::new(builder.table);
        self.tables.push(table.clone());
        Some(table)
    }
}
