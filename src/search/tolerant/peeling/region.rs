//! What a finished graph hands to the window search.

use super::graph::{Graph, ends};
use super::marks::MAX_MARKS;
use crate::search::tolerant::instance::Instance;
use crate::search::tolerant::window::Region;

/// The positions that the edges and the limit allow on the instance's own grid, if any.
pub fn region(graph: &Graph, instance: &Instance, marks: usize) -> Option<Region> {
    let placed = graph.neighbours.len();
    // The entry [a][b] bounds x[b] - x[a].
    let mut most = [[instance.limit(marks); MAX_MARKS]; MAX_MARKS];
    for (mark, row) in most.iter_mut().enumerate() {
        row[mark] = 0;
    }
    for (ends, edge) in ends(&graph.neighbours).zip(&graph.edges) {
        let interval = instance.tolerances.intervals[edge.interval];
        let (left, right) =
            if edge.is_rightward { (ends.earlier, ends.later) } else { (ends.later, ends.earlier) };
        most[left][right] = most[left][right].min(interval.high as i64);
        most[right][left] = -(interval.low as i64);
    }
    // Floyd and Warshall's shortest paths.
    for via in 0..placed {
        for from in 0..placed {
            for to in 0..placed {
                most[from][to] = most[from][to].min(most[from][via] + most[via][to]);
            }
            if most[from][from] < 0 {
                return None;
            }
        }
    }
    Some(Region::from_bounds(placed, |from, to| most[from][to]))
}
