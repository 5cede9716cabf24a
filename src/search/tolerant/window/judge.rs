//! Judges a candidate against intervals that nest and each need a pair of their own.

use super::bounds::Span;
use super::demand::Demand;
use crate::model::tolerance::interval::Interval;

/// A window in which these ascending marks have fewer pairs than it contains intervals, if there is one.
///
/// The intervals come by their upper ends, and each takes the shortest free distance that reaches its lower end.
pub fn short_window(intervals: &[Interval], marks: &[i64]) -> Option<Demand> {
    let mut distances = Vec::new();
    for (index, right) in marks.iter().enumerate() {
        distances.extend(marks[..index].iter().map(|left| right - left));
    }
    distances.sort_unstable();
    // From each distance, a later one such that all before that are taken. A free one has itself.
    let mut onward: Vec<usize> = (0..=distances.len()).collect();
    for (index, interval) in intervals.iter().enumerate() {
        let mut free = distances.partition_point(|&distance| distance < interval.low as i64);
        while onward[free] != free {
            onward[free] = onward[onward[free]];
            free = onward[free];
        }
        if distances.get(free).is_none_or(|&distance| distance > interval.high as i64) {
            return narrowest_short_window(&intervals[..=index], &distances);
        }
        onward[free] = free + 1;
    }
    None
}

/// The last interval found no distance, so by Hall's theorem a window that ends with it is short.
fn narrowest_short_window(intervals: &[Interval], distances: &[i64]) -> Option<Demand> {
    let high = intervals.last()?.high as i64;
    let within = distances.partition_point(|&distance| distance <= high);
    let mut lows: Vec<i64> = intervals.iter().map(|interval| interval.low as i64).collect();
    lows.sort_unstable();
    for (index, &low) in lows.iter().rev().enumerate() {
        let pairs = index + 1;
        if within - distances.partition_point(|&distance| distance < low) < pairs {
            return Some(Demand { window: Span { low, high }, pairs, needs_further_mark: false });
        }
    }
    unreachable!("a greedy matching of intervals fails only where a window is short")
}
