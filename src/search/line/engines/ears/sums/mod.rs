//! What the threads of an ear search share. None of it is stored, and none of it changes a result.

pub mod cycles;
pub mod lookup;
pub mod sieves;
pub mod table;

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use crate::search::line::engines::ears::layout::Layout;
use crate::search::line::engines::ears::signed::{Signed, shortest, signed_sets};
use cycles::Listing;
use table::{Builder, ENTRY_STEPS, Table};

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
    /// The tables that take about so many steps to build.
    pub fn sums_for(steps: u64) -> Self {
        Self::Sums((steps / (2 * ENTRY_STEPS)).min(MAX_ENTRIES))
    }
}

/// The size of each table, and how many of the shortest lengths it draws on. Only the last lacks any.
fn plan(count: usize, entries: u64) -> impl Iterator<Item = (usize, usize)> {
    let mut room = (entries.min(MAX_ENTRIES) as f64).max(count as f64);
    (1..=count).map_while(move |size| {
        // A table of a few of the lengths would hardly ever spare a lookup.
        let reach = (size.max(2 * count / 3)..=count).rfind(|&reach| signed_sets(reach, size) <= room)?;
        room = if reach == count { room - signed_sets(reach, size) } else { 0.0 };
        Some((size, reach))
    })
}

#[derive(Default)]
pub struct Tables {
    /// By size, from 1 on.
    pub sums: Vec<Arc<Table>>,
    pub cycles: Option<Arc<[Signed]>>,
    /// Layouts that have outlasted a slice.
    pub paused: Mutex<Vec<Layout>>,
}

impl fmt::Debug for Tables {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Tables").finish_non_exhaustive()
    }
}

/// Builds the tables of one problem in pieces, and keeps them from stage to stage. Its copies share them.
#[derive(Clone, Default)]
pub struct TableCache(Arc<Mutex<CachedTables>>);

impl TableCache {
    /// Works for about `budget` steps on each table that it gets to. Returns them once they are whole.
    pub fn build(&self, lengths: &[i64], source: Source, budget: u64) -> Option<Tables> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).build(lengths, source, budget)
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
    listing: Option<Listing>,
    /// Once the listing is over: the cycles, unless they were too many.
    cycles: Option<Option<Arc<[Signed]>>>,
}

impl CachedTables {
    fn build(&mut self, lengths: &[i64], source: Source, budget: u64) -> Option<Tables> {
        let entries = match source {
            Source::Sums(entries) => entries,
            Source::Cycles => match self.list(lengths, budget)? {
                None => FALLBACK_ENTRIES,
                cycles => return Some(Tables { cycles, ..Tables::default() }),
            },
        };
        let sums = plan(lengths.len(), entries).map(|(size, reach)| self.table(lengths, size, reach, budget));
        Some(Tables { sums: sums.collect::<Option<_>>()?, ..Tables::default() })
    }

    fn list(&mut self, lengths: &[i64], budget: u64) -> Option<Option<Arc<[Signed]>>> {
        if self.cycles.is_none() && self.listing.get_or_insert_with(Listing::new).advance(lengths, budget) {
            self.cycles = Some(self.listing.take()?.finish().map(Arc::from));
        }
        self.cycles.clone()
    }

    fn table(&mut self, lengths: &[i64], size: usize, reach: usize, budget: u64) -> Option<Arc<Table>> {
        let is_wanted = |table: &Table| (table.size, table.within) == (size, shortest(reach));
        if let Some(table) = self.tables.iter().find(|table| is_wanted(table)) {
            return Some(table.clone());
        }
        // Of the tables that lack some lengths, only one is worth its memory.
        self.tables.retain(|table| table.within == shortest(lengths.len()));
        self.builder.take_if(|builder| !is_wanted(&builder.table));
        let builder = self.builder.get_or_insert_with(|| Builder::new(size, reach));
        if builder.advance(lengths, budget) {
            self.tables.push(Arc::new(self.builder.take()?.table));
            return self.tables.last().cloned();
        }
        None
    }
}
