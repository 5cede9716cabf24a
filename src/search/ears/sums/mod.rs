//! Finds the sets of lengths with a given sum, quickly. None of it is stored, and none of it changes a result.
//!
//! A [`lookup`] asks for the sets of one size and sum. It waits in a [`queue`] for a [`table`], unless one of the
//! [`sieves`] shows that there is no such set. For small sets the [`unions`] do that. The tables hold either all sets
//! of their size, or just those that lie on the [`cycles`] of a [`listing`]. The [`cache`] builds them.

pub mod cache;
pub mod cycles;
pub mod listing;
pub mod lookup;
pub mod queue;
pub mod sieves;
pub mod table;
pub mod unions;

use std::fmt;
use std::sync::Arc;

use super::signed::Signed;
use table::Table;

/// What the threads of an ear search share.
#[derive(Default)]
pub struct Tables {
    /// By size, from 1 on. There are none beside a list of cycles.
    pub sums: Vec<Arc<Table>>,
    pub cycles: Option<Arc<[Signed]>>,
}

impl Tables {
    /// Whether the tables hold all sets of up to so many of these lengths. Only the last table lacks any lengths.
    pub fn has_all(&self, size: usize, lengths: u64) -> bool {
        size == 0 || self.sums.get(size - 1).is_some_and(|table| lengths & !table.within == 0)
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Tables").finish_non_exhaustive()
    }
}
