//! The tables of sums, which grow with the work that the search has done.
//!
//! No table changes a result or a record. So a search starts with the smallest, and goes on with better ones as soon as
//! it has worked long enough to pay for them. That needs no estimate.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::search::ears::sums::Tables;
use crate::search::ears::sums::cache::{Source, TableCache};
use crate::search::ears::sums::listing::{expected_cycles, listing_cost};
use crate::search::modulus::Modulus;

/// What the first tables may cost, in steps.
const FIRST_INVESTMENT: u64 = 10_000;
/// Each investment is so many times the one before, and is due once the search has taken more steps than that one.
const GROWTH: u64 = 4;
/// A piece of building is short enough for a prompt stop.
const PIECE_STEPS: u64 = 1_000_000;

/// A list of all cycles beats tables of sums while the longest arc is this many times their number.
const LONGEST_PER_CYCLE: f64 = 250.0;
/// Cycles are listed once that costs less than this many investments.
const LISTING_INVESTMENTS: u64 = 4;
/// With more entries than this for each unit of the longest arc, buckets take too long to read.
const ENTRIES_PER_POSITION: u64 = 32;

/// Its copies share the tables, from thread to thread and from stage to stage.
#[derive(Clone, Default)]
pub struct GrowingTables(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    /// The steps of the search so far.
    work: u64,
    /// What the current tables were allowed to cost.
    invested: u64,
    current: Option<Arc<Tables>>,
    cache: TableCache,
}

impl GrowingTables {
    /// Builds a piece of the tables that are due. True once they are whole.
    pub fn build(&self, arcs: &[i64], modulus: Modulus) -> bool {
        let mut state = self.lock();
        let due = investment(state.work);
        if state.invested < due
            && let Some(tables) = state.cache.build(arcs, modulus, source(arcs, modulus, due), PIECE_STEPS)
        {
            state.current = Some(Arc::new(tables));
            state.invested = due;
        }
        state.invested == due
    }

    /// The best tables that are whole.
    pub fn current(&self) -> Arc<Tables> {
        self.lock().current.clone().expect("the first tables are built before a stage runs")
    }

    pub fn work(&self) -> u64 {
        self.lock().work
    }

    pub fn add_work(&self, steps: u64) {
        let mut state = self.lock();
        state.work = state.work.saturating_add(steps);
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What the tables may cost after so much work.
fn investment(work: u64) -> u64 {
    let mut investment = FIRST_INVESTMENT;
    while investment < work {
        investment = investment.saturating_mul(GROWTH);
    }
    investment
}

/// The best source that this investment pays for.
fn source(arcs: &[i64], modulus: Modulus, invested: u64) -> Source {
    let longest = arcs[arcs.len() - 1];
    let are_few = expected_cycles(arcs, modulus) * LONGEST_PER_CYCLE <= longest as f64;
    match listing_cost(arcs, modulus) {
        Some(cost) if are_few && cost / LISTING_INVESTMENTS <= invested => Source::Cycles,
        _ => Source::sums_for(invested, ENTRIES_PER_POSITION * longest.unsigned_abs()),
    }
}
