//! The tables of sums, which grow with the work that the search has done.
//!
//! No table changes a result or a record. So a search starts with the smallest, and goes on with better ones as soon as
//! it has worked long enough to pay for them. That needs no estimate, and nothing is stored.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::search::ears::sums::Tables;
use crate::search::ears::sums::cache::{Source, TableCache};
use crate::search::ears::sums::listing::{expected_cycles, listing_cost};
use crate::search::modulus::Modulus;

/// What the first tables may cost, in steps.
const FIRST_INVESTMENT: u64 = 10_000;
/// Each investment is so many times the one before, and is due once the search has done half as much work.
const GROWTH: u64 = 4;
const INVESTMENT_PER_WORK: u64 = 2;
/// A piece of building is short enough for a prompt stop.
const PIECE_STEPS: u64 = 1_000_000;

/// A list of all cycles beats tables of sums while the longest arc is this many times their number.
const LONGEST_PER_CYCLE: f64 = 250.0;
/// Cycles are listed once that costs less than this many investments.
const LISTING_INVESTMENTS: u64 = 4;
/// With more entries than this for each unit of the longest arc, buckets take too long to read.
const ENTRIES_PER_POSITION: u64 = 32;

/// Its copies share the tables, from thread to thread and from stage to stage.
#[derive(Clone, Debug, Default)]
pub struct GrowingTables(Arc<Mutex<State>>);

#[derive(Debug, Default)]
struct State {
    /// The steps of the search so far.
    work: u64,
    /// What the current tables were allowed to cost.
    invested: u64,
    current: Arc<Tables>,
    cache: TableCache,
}

impl GrowingTables {
    /// The best tables so far. If better ones are due, it first builds a piece of those.
    pub fn get(&self, arcs: &[i64], modulus: Modulus) -> Arc<Tables> {
        let mut state = self.lock();
        let next = FIRST_INVESTMENT.max(state.invested.saturating_mul(GROWTH));
        let is_first = state.invested == 0;
        if is_first || next / INVESTMENT_PER_WORK <= state.work {
            let budget = if is_first { u64::MAX } else { PIECE_STEPS };
            if let Some(tables) = state.cache.build(arcs, modulus, source(arcs, modulus, next), budget) {
                state.current = Arc::new(tables);
                state.invested = next;
            }
        }
        Arc::clone(&state.current)
    }

    pub fn add_work(&self, steps: u64) {
        self.lock().work += steps;
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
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
