//! Long arrays that obey rules: caps on pairs, a least gap, keep-out zones, kept marks and robustness.
//!
//! Everything here repeats one thing, the *repair*: take a *skeleton* of marks from a formula or from an
//! earlier array, drop the marks that break a rule, and mend the *holes*, the lengths that are then missing.
//! Nothing is proved, so audit the results.

mod annealing;
mod given_marks;
mod given_reach;
mod mutation;
mod repair;
mod rules;
mod skeletons;
mod sorted_marks;

use fastrand::Rng;

use crate::model::cast::to_u32;

pub use annealing::Annealing;
pub use given_marks::farthest;
pub use given_reach::reaching;
pub use rules::ArrayRules;

/// A grant of steps grows with the cube of the marks, as a repair does. It is next to none for a small
/// array, and some 20 ms at most.
const MIN_GRANT: u64 = 5_000;
const GRANT_PER_CUBED_MARKS: u64 = 4;
const MAX_GRANT: u64 = 2_500_000;

/// The seeded choices of a search, and the steps that it has taken.
#[derive(Clone, Debug)]
struct Effort {
    random: Rng,
    steps: u64,
    /// A repair gives up once the steps pass this.
    until: u64,
}

impl Effort {
    fn new(seed: u64) -> Self {
        Self { random: Rng::with_seed(seed), steps: 0, until: 0 }
    }

    /// Grants the steps for one family of skeletons of so many marks.
    fn renew(&mut self, marks: usize) {
        let grant = MIN_GRANT + GRANT_PER_CUBED_MARKS * (marks as u64).pow(3);
        self.until = self.steps + grant.min(MAX_GRANT);
    }

    fn is_spent(&self) -> bool {
        self.steps > self.until
    }

    /// Draws the same numbers whatever the width of `usize`.
    fn below(&mut self, count: usize) -> usize {
        self.random.u32(..to_u32(count)) as usize
    }

    fn once_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }
}
