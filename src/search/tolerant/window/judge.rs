//! Judges a centre by what the family leaves out: the intervals that it skips, and how intervals nest.

use super::bounds::Span;
use super::demand::Demand;
use crate::model::tolerance::interval::Interval;

/// Those of all pairs of these ascending marks, ascending.
pub fn distances(marks: &[i64]) -> Vec<i64> {
    let mut distances = Vec::new();
    for (index, right) in marks.iter().enumerate() {
        distances.extend(marks[..index].iter().map(|left| right - left));
    }
    distances.sort_unstable();
    distances
}

/// One of these intervals, whose ends both ascend, that holds none of the distances.
pub fn missed(intervals: &[Span], distances: &[i64]) -> Option<Demand> {
    let mut below = 0;
    for &above in distances.iter().chain(&[i64::MAX]) {
        let next = intervals.get(intervals.partition_point(|interval| interval.low <= below))?;
        if next.high < above {
            return Some(Demand { window: *next, pairs: 1, needs_further_mark: false });
        }
        below = above;
    }
    None
}

/// With repeats: a window that holds fewer of the distances than it contains intervals.
///
/// The intervals come by their upper ends, and each takes the shortest free distance that reaches its lower end.
pub fn short_window(intervals: &[Interval], distances: &[i64]) -> Option<Demand> {
    // From each distance, a later one such that all before that are taken. A free one has itself.
    let mut onward: Vec<usize> = (0..=distances.len()).collect();
    for (index, interval) in intervals.iter().enumerate() {
        let mut free = distances.partition_point(|&distance| distance < interval.low as i64);
        while onward[free] != free {
            onward[free] = onward[onward[free]];
            free = onward[free];
        }
        if distances.get(free).is_none_or(|&distance| distance > interval.high as i64) {
            return narrowest_short_window(&intervals[..=index], distances);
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
