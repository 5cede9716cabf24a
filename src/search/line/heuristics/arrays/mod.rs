//! Long arrays that obey rules: caps on pairs, a least gap, keep-out zones, kept marks and robustness.
//!
//! Everything here is one step, repeated: take a skeleton of marks from a formula or from an earlier array,
//! drop the marks that break a rule, and mend the holes greedily. Nothing is proved, so audit the results.

mod annealing;
mod given_marks;
mod given_reach;
mod mutation;
mod repair;
mod rules;
mod skeletons;
mod sorted_marks;

use fastrand::Rng;

pub use annealing::Annealing;
pub use given_marks::farthest;
pub use given_reach::fewest;
pub use rules::ArrayRules;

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

    /// Grants the steps for one family of skeletons of so many marks: next to none for a small array, and
    /// some 20 ms at most.
    fn renew(&mut self, marks: usize) {
        self.until = self.steps + (5_000 + 4 * (marks as u64).pow(3)).min(2_500_000);
    }

    fn is_spent(&self) -> bool {
        self.steps > self.until
    }

    /// Draws the same numbers whatever the width of `usize`.
    fn below(&mut self, count: usize) -> usize {
        self.random.u32(..count as u32) as usize
    }
}
