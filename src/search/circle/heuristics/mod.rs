//! Good rulers without a proof. Nothing here depends on timing or on a limit.

mod dive;
mod draft;
mod first;
mod swaps;

use fastrand::Rng;
pub use first::first_ruler;

use super::instance::{Instance, pairs_among};
use draft::Draft;

/// The swaps of a round get this many steps more than those of the round before, up to the most.
const SWAP_STEPS_PER_ROUND: u64 = 5_000;
const MOST_SWAP_STEPS: u64 = 1_000_000;
/// One round in so many starts from the best ruler.
const ROUNDS_PER_RETURN: u64 = 3;

/// What came of a round.
pub struct Round {
    /// A ruler with fewer marks than the best, in any order. Where the marks turn freely, it may lack the pinned one.
    pub ruler: Option<Vec<i64>>,
    pub steps: u64,
}

/// Spends some milliseconds on a ruler with fewer marks than `best`, which has more than `lower_bound`.
pub fn round(instance: &Instance, best: &[i64], lower_bound: usize, number: u64) -> Round {
    let mut draft = Draft::new(instance, Rng::with_seed(number));
    let returns = number % ROUNDS_PER_RETURN == ROUNDS_PER_RETURN - 1;
    if returns && pairs_among(best.len()) < MOST_SWAP_STEPS {
        draft.copy(best);
    } else {
        dive::dive(&mut draft, best.len() - 1, lower_bound);
    }
    let until = draft.steps + ((number + 1) * SWAP_STEPS_PER_ROUND).min(MOST_SWAP_STEPS);
    let ruler = swaps::shrink(&mut draft, lower_bound, until).filter(|ruler| ruler.len() < best.len());
    Round { ruler, steps: draft.steps }
}
