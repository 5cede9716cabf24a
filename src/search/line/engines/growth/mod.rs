//! The engine for lists with many coincidences: grow the ruler by the marks that measure the most.
//!
//! The *gain* of a position is the number of placed marks at an open distance from it. If no mark
//! still to come had a gain, those marks could slide together until one of them merged with a placed
//! mark, and the ruler would not be optimal. So only positions with a gain are tried, except where
//! the rules let groups float. `docs/engines/growth.md` has the bounds and an example.

mod board;
mod build;
pub mod capacity;
mod dense;
mod floating;
pub mod packing;
mod sparse;
mod tree;

pub use build::{applies, build};
pub use capacity::Capacity;
