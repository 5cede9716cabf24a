//! The intervals that become the edges of a graph.

use crate::model::tolerance::interval::Tolerances;

/// The most intervals in a family.
pub const MAX_MEMBERS: usize = 64;

/// The indices of as many intervals as possible of which no two can share a pair, in ascending order.
///
/// A stored graph means what it does only with this very choice.
pub fn family(tolerances: &Tolerances) -> Vec<usize> {
    if tolerances.repeats { (0..tolerances.intervals.len()).collect() } else { disjoint(tolerances) }
}

/// The indices of as many disjoint intervals as possible: each is the first to end of those that still fit.
pub fn disjoint(tolerances: &Tolerances) -> Vec<usize> {
    let mut members = Vec::new();
    let mut last_high = 0;
    for (index, interval) in tolerances.intervals.iter().enumerate() {
        if interval.low > last_high {
            members.push(index);
            last_high = interval.high;
        }
    }
    members
}
