//! Good rulers without a proof. `docs/engines/fitting.md` explains them.

mod first;
mod witness;

pub use first::first_ruler;
