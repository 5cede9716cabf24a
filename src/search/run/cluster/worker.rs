//! What a worker does with its share of a frontier.

use super::divider::{Divider, search_entry};
use crate::search::control::tuning::Tuning;
use crate::search::frontier::Frontier;
use crate::search::space::Space;

/// Probing and dividing what is left may take one step for this many of the search.
const SEARCH_PER_DIVIDING: u64 = 32;

#[derive(Clone, Copy, Debug)]
pub struct TaskLimits {
    /// The budget of the search. With none, the task only divides its entries.
    pub steps: u64,
    /// What is left should come back in pieces whose estimates are no larger.
    pub largest_piece: f64,
}

/// Needs whole tables.
pub fn work<S: Space>(space: &S, share: &mut Frontier<S>, limits: TaskLimits, tuning: Tuning) {
    let mut searcher = space.searcher(tuning);
    while !share.is_finished() && share.work < limits.steps {
        let budget = tuning.slice.min(limits.steps - share.work);
        search_entry(share, 0, searcher.as_mut(), budget);
    }
    let mut divider = Divider::new(searcher.as_mut(), limits.steps / SEARCH_PER_DIVIDING, tuning);
    divider.probe_new(share);
    while divider.divide_largest(share, limits.largest_piece) {}
}
