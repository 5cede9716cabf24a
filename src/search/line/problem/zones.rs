//! Which lengths the positions outside the zones can measure, if each of them has a mark.

use std::collections::BTreeMap;

use super::instance::scaled_limit;
use super::spacing::zones_within;
use crate::model::problem::Problem;

/// Positions outside the zones, both ends included.
#[derive(Clone, Copy)]
struct Stretch {
    first: i64,
    last: i64,
}

/// The shortest length for which the zones and the limit leave fewer pairs than it needs.
///
/// Each two stretches supply pairs to a range of lengths. A length is visited only while it lacks a pair,
/// and each visit supplies one, so the time grows with the sum of the pairs of stretches and the lengths,
/// not with their product.
pub fn first_length_without_room(problem: &Problem) -> Option<u64> {
    // Without a limit, there is room for any pair past the last zone.
    if problem.avoid.is_empty() || problem.max_length.is_none() {
        return None;
    }
    let needed = |&(length, _): &(u64, u32)| (length as i64, i64::from(problem.pairs_needed(length)));
    let mut lacking: BTreeMap<i64, i64> = problem.lengths.iter().map(needed).collect();
    let stretches = stretches(problem);
    for (index, &left) in stretches.iter().enumerate() {
        for &right in &stretches[index..] {
            supply(left, right, &mut lacking);
        }
    }
    lacking.first_key_value().map(|(&length, _)| length as u64)
}

/// Takes the pairs with a mark in each stretch off the pairs that the lengths lack.
fn supply(left: Stretch, right: Stretch, lacking: &mut BTreeMap<i64, i64>) {
    let mut met = Vec::new();
    for (&length, pairs) in lacking.range_mut(right.first - left.last..=right.last - left.first) {
        let first_right_mark = right.first.max(left.first + length);
        let last_right_mark = right.last.min(left.last + length);
        *pairs -= last_right_mark - first_right_mark + 1;
        if *pairs <= 0 {
            met.push(length);
        }
    }
    for length in met {
        lacking.remove(&length);
    }
}

/// Ascending, from 0 to the limit.
fn stretches(problem: &Problem) -> Vec<Stretch> {
    let limit = scaled_limit(problem, 1);
    let mut stretches = Vec::new();
    let mut first = 0;
    for (zone_first, zone_last) in zones_within(problem, limit) {
        stretches.push(Stretch { first, last: zone_first - 1 });
        first = zone_last + 1;
    }
    stretches.push(Stretch { first, last: limit });
    stretches.retain(|stretch| stretch.first <= stretch.last);
    stretches
}
