//! The search: a problem and options go in, an outcome comes out. `docs/search.md` explains it.

mod bounds;
mod control;
mod engines;
mod instance;
mod ledger;
mod longest;
mod monitor;
mod needs;
mod obstacles;
mod opening;
mod parts;
mod plan;
mod preparation;
mod remote;
mod slice;
mod solve;
mod stage;
mod subproblem;
mod tally;
#[cfg(test)]
mod tests;
mod threads;

pub use longest::longest;
pub use parts::{PartStatus, merge, split, work};
pub use remote::{Cluster, ClusterError, run_task};
pub use solve::solve;

/// Choices that the search makes by itself. Only tests change them, to reach each path on its own.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// Used wherever it applies, and without the help of first rulers.
    method: Option<engines::Method>,
    /// The widest vectors to use, of those that the processor has.
    vector_bits: u32,
    sparse: bool,
    least_words: i64,
    batch: engines::BatchLimits,
    slice: u64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            method: None,
            vector_bits: 512,
            sparse: false,
            least_words: 2,
            batch: engines::BatchLimits::USUAL,
            slice: slice::SLICE_STEPS,
        }
    }
}
