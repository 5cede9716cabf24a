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
/// Up to so many arcs are compared for the root, and fewer where that times the arcs would pass the second number.
const MOST_ANCHORS: usize = 32;
const MAX_ANCHORS_TIMES_ARCS: usize = 50_000;

pub fn applies(instance: &Instance, marks: usize) -> bool {
    marks <= instance.pinned.len() + MAX_UNPINNED_MARKS
        && marks as u64 * instance.numbers().len() as u64 <= MAX_MARKS_TIMES_ARCS
}

/// The marks that the search starts from: the kept ones, or else a pair for an arc, to which any ruler can be turned.
pub fn root_marks(instance: &Instance) -> Vec<i64> {
    if !instance.turns_freely() {
        return instance.pinned.clone();
    }
    // An arc in few triangles leaves few positions with a high gain.
    let arcs = instance.numbers().len();
    let anchors = (MAX_ANCHORS_TIMES_ARCS / arcs).clamp(1, MOST_ANCHORS);
    let tried = instance.numbers().rev().step_by(arcs.div_ceil(anchors));
    let anchor = tried.min_by_key(|&number| triangles(instance, instance.arcs[number]));
    vec![0, instance.arcs[anchor.expect("there is an arc")]]
}

fn triangles(instance: &Instance, anchor: i64) -> usize {
    let neighbours = instance.arcs[1..].iter().flat_map(|&arc| instance.ends(0, arc));
    neighbours.filter(|&at| instance.number(at, anchor) > 0).count()
}
