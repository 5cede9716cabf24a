//! One search as independent parts: `split` divides the open subproblems of every stage that may be needed
//! among the parts, `work` runs one part, and `merge` gives the joined stages to the proof.

pub mod merge;
mod split;
mod status;
pub mod work;

pub use split::split;
pub use status::PartStatus;
