//! The growth engine: it builds a ruler by the marks that measure the most.

mod candidates;
mod capacity;
mod floating;
mod needs;
mod walk;

pub use capacity::Capacity;
pub use needs::Question;
pub use walk::Growth;

use super::instance::Instance;

/// A node lists up to two positions for each mark and arc. Beyond this product, one node would delay a stop.
const MAX_MARKS_TIMES_ARCS: u64 = 1 << 19;
/// Beyond this, comparing the images of one ruler would.
const MAX_UNPINNED_MARKS: usize = 500;

pub fn applies(instance: &Instance, marks: usize) -> bool {
    marks <= instance.pinned.len() + MAX_UNPINNED_MARKS
        && marks as u64 * instance.numbers().len() as u64 <= MAX_MARKS_TIMES_ARCS
}

/// The marks that the search starts from: the kept ones, or else a pair for an arc, to which any ruler can be turned.
pub fn root_marks(instance: &Instance) -> Vec<i64> {
    if !instance.turns_freely() {
        return instance.pinned.clone();
    }
    // A count meets each class once for each pair of this arc, in both directions.
    let anchor = instance.numbers().rev().min_by_key(|&number| instance.pairs[number]);
    vec![0, instance.arcs[anchor.expect("there is an arc")]]
}
