//! Tries every ruler on a small grid. It shares no code with the search.

use minruler::internals::model::tolerance::interval::Interval;
use minruler::internals::search::tolerant::instance::Instance;

/// Whether these marks ascend from 0, obey every rule and serve every interval.
pub fn is_ruler(instance: &Instance, marks: &[i64]) -> bool {
    marks.first() == Some(&0)
        && marks.windows(2).all(|pair| pair[1] - pair[0] >= instance.min_gap)
        && instance.max_length.is_none_or(|limit| marks[marks.len() - 1] <= limit)
        && instance.keep.iter().all(|kept| marks.contains(kept))
        && serves(instance, marks)
}

fn serves(instance: &Instance, marks: &[i64]) -> bool {
    let intervals = &instance.tolerances.intervals;
    let is_met = |interval: &Interval| {
        marks.iter().any(|left| marks.iter().any(|right| holds(interval, right - left)))
    };
    if !intervals.iter().rev().all(is_met) {
        return false;
    }
    if !instance.tolerances.repeats {
        return true;
    }
    let mut distances = Vec::new();
    for (index, right) in marks.iter().enumerate() {
        distances.extend(marks[..index].iter().map(|left| right - left));
    }
    let mut owners = vec![None; distances.len()];
    (0..intervals.len())
        .all(|index| augment(index, intervals, &distances, &mut owners, &mut vec![false; distances.len()]))
}

fn holds(interval: &Interval, distance: i64) -> bool {
    interval.low as i64 <= distance && distance <= interval.high as i64
}

/// Finds a pair for an interval, moving others to other pairs if need be.
fn augment(
    index: usize,
    intervals: &[Interval],
    distances: &[i64],
    owners: &mut [Option<usize>],
    seen: &mut [bool],
) -> bool {
    for (pair, &distance) in distances.iter().enumerate() {
        if seen[pair] || !holds(&intervals[index], distance) {
            continue;
        }
        seen[pair] = true;
        if owners[pair].is_none_or(|owner| augment(owner, intervals, distances, owners, seen)) {
            owners[pair] = Some(index);
            return true;
        }
    }
    false
}

/// Calls `wanted` on each ruler with exactly so many marks and no gap above `widest_gap` beyond the last kept
/// mark, until it returns true.
fn any_ruler(
    instance: &Instance,
    count: usize,
    widest_gap: i64,
    marks: &mut Vec<i64>,
    wanted: &mut impl FnMut(&[i64]) -> bool,
) -> bool {
    if marks.len() == count {
        return is_ruler(instance, marks) && wanted(marks);
    }
    let last = marks[marks.len() - 1];
    let next_kept = instance.keep.iter().copied().find(|&kept| kept > last);
    let farthest = next_kept.unwrap_or(last + widest_gap).min(instance.max_length.unwrap_or(i64::MAX));
    for position in last + instance.min_gap..=farthest {
        marks.push(position);
        let is_found = any_ruler(instance, count, widest_gap, marks, wanted);
        marks.pop();
        if is_found {
            return true;
        }
    }
    false
}

/// Some ruler with exactly so many marks.
pub fn first_ruler(instance: &Instance, count: usize) -> Option<Vec<i64>> {
    let highest = instance.tolerances.intervals.iter().map(|interval| interval.high as i64).max();
    // A wider gap is within no pair that serves, so it can shrink.
    let widest_gap = highest.unwrap_or(0).max(instance.min_gap);
    let mut found = None;
    any_ruler(instance, count, widest_gap, &mut vec![0], &mut |marks| {
        found = Some(marks.to_vec());
        true
    });
    found
}

/// The fewest marks of a ruler, if that is at most `most`.
pub fn fewest_marks(instance: &Instance, most: usize) -> Option<usize> {
    (1..=most).find(|&count| first_ruler(instance, count).is_some())
}

/// Every ruler with exactly so many marks and at most this length.
pub fn all_rulers(instance: &Instance, count: usize, length: i64) -> Vec<Vec<i64>> {
    let max_length = Some(instance.max_length.map_or(length, |limit| limit.min(length)));
    let mut found = Vec::new();
    any_ruler(&Instance { max_length, ..instance.clone() }, count, length, &mut vec![0], &mut |marks| {
        found.push(marks.to_vec());
        false
    });
    found
}
