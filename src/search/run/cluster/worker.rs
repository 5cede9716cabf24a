//! What a worker does with its share of a frontier.

use super::divider::{Survey, search_entry};
use crate::search::control::tuning::Tuning;
use crate::search::frontier::Frontier;
use crate::search::space::Space;

/// The survey of what is left may take one step for this many of the search.
const STEPS_PER_SURVEY_STEP: u64 = 32;

#[derive(Clone, Copy, Debug)]
pub struct Order {
    /// The budget of the search. With none, the task only divides its entries.
    pub steps: u64,
    /// What is left should come back in pieces whose estimates are no larger.
    pub grain: f64,
}

/// Needs whole tables.
pub fn work<S: Space>(space: &S, share: &mut Frontier<S>, order: Order, tuning: Tuning) {
    let mut searcher = space.searcher(tuning);
    while !share.is_finished() && share.work < order.steps {
        let budget = tuning.slice.min(order.steps - share.work);
        search_entry(share, 0, searcher.as_mut(), budget);
    }
    let mut survey = Survey::new(searcher.as_mut(), order.steps / STEPS_PER_SURVEY_STEP, tuning);
    survey.probe_new(share);
    while survey.divide(share, order.grain) {}
}
