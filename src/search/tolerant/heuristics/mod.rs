//! Good rulers without a proof. `docs/engines/fitting.md` explains them.

pub mod anneal;
mod annealer;
mod first;
mod rebuild;
mod witness;

pub use annealer::Annealer;
pub use first::first_ruler;
