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
    portable: bool,
    sparse: bool,
    least_words: i64,
    batch_marks: usize,
    slice: u64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            method: None,
            portable: false,
            sparse: false,
            least_words: 1,
            batch_marks: 7,
            slice: slice::SLICE_STEPS,
        }
    }
}
