//! What the machinery asks of a kind of problem.
//!
//! A searcher that runs out of budget returns what is left as new records, in its own order. That
//! order must depend on the record alone, so that no result depends on where slices end.

use super::control::tuning::Tuning;
use super::meter::Estimate;

/// The most marks that a list of all optimal rulers may hold: a million rulers of ten.
pub const MAX_LISTED_MARKS: usize = 10_000_000;
/// Why a search stops that would list more.
pub const TOO_MANY_TO_LIST: &str = "the optimal rulers have more than the limit of 10,000,000 marks in all; ask for their count in place of all of them";
/// A stopped search lists no more rulers, since auditing and printing them would delay the stop.
pub const MAX_LISTED_WHEN_STOPPED: usize = 10_000;

/// One question, with the engine that answers it and the tables that all its threads share.
pub trait Space: Clone + Send + Sync + 'static {
    /// A set of rulers that remains to be searched.
    type Record: Clone + Send;
    type Found: Findings;

    fn engine(&self) -> &'static str;

    /// Whether the first ruler in the order of the records ends the search.
    fn wants_first(&self) -> bool;

    /// The same question where any ruler will do.
    fn for_first(&self) -> Self;

    /// The decisions made so far. More decisions leave a smaller search, on the whole.
    fn depth(record: &Self::Record) -> usize;

    /// Spends about a slice on the tables that files do not hold. True once they are whole.
    fn build_tables(&mut self) -> bool {
        true
    }

    /// Needs whole tables.
    fn searcher(&self, tuning: Tuning) -> Box<dyn Searcher<Self> + '_>;

    /// Whether the optimal rulers that were found are already too many to list.
    fn overflows(&self, found: &Self::Found) -> bool;
}

/// One thread's engine. `cutoff` is [`Findings::cutoff`] of the whole search so far.
pub trait Searcher<S: Space> {
    /// Searches for about `budget` steps. With no budget it finishes the record or splits it.
    fn search(&mut self, record: &S::Record, cutoff: Option<i64>, budget: u64) -> SliceResult<S>;

    fn probe(&mut self, record: &S::Record, cutoff: Option<i64>, seed: u64) -> Estimate;
}

/// What a search keeps of the rulers that it meets.
pub trait Findings: Clone + Default + Send {
    fn best(&self) -> Option<&[i64]>;

    /// Adds the findings of a disjoint search. The result must not depend on the order of merges.
    fn merge(&mut self, other: Self);

    /// Where some rulers are better than others: the cost, such as a length, above which none is wanted.
    fn cutoff(&self) -> Option<i64> {
        None
    }
}

/// What came of some work on one or more records.
pub struct SliceResult<S: Space> {
    pub found: S::Found,
    pub left: Vec<S::Record>,
    pub work: u64,
}
