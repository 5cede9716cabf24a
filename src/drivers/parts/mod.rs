//! One search as independent parts: `split` deals out the open subproblems of every stage that may
//! be needed, `work` runs one hand, and `merge` plays the results through the proof.

pub mod merge;
mod split;
mod status;
pub mod work;

pub use split::split;
pub use status::PartStatus;
