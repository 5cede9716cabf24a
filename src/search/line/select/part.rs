//! Chooses a part of a long list that gives a better bound than the whole.
//!
//! The whole list needs at least as many marks as a part. But each length more gives the engines more short
//! cycles to try, so in a given time they refute more marks for a part that has none.

use rustc_hash::FxHashSet;

use super::thresholds::{MAX_PARTED_LENGTHS, MIN_PARTED_LENGTHS, PART_LENGTHS, PARTED_LENGTHS_PER_BIT};
use crate::model::cast::floor_usize;
use crate::model::problem::Problem;
use crate::search::line::problem::instance::Instance;

/// Some of the lengths, once each, under no rule but the limit. `None` for a list that is too short or too long.
pub fn of(instance: &Instance) -> Option<Problem> {
    let problem = &instance.problem;
    let bits = f64::from(instance.longest().ilog2() + 1);
    let most_lengths = MAX_PARTED_LENGTHS.min(floor_usize(PARTED_LENGTHS_PER_BIT * bits));
    if !(MIN_PARTED_LENGTHS..=most_lengths).contains(&problem.lengths.len()) {
        return None;
    }
    // Long lengths have the fewest places on the ruler.
    let longest_first = problem.lengths.iter().rev().map(|&(length, _)| length);
    let part = without_short_cycles(longest_first);
    Some(Problem {
        grid: problem.grid,
        lengths: part.into_iter().rev().map(|length| (length, 1)).collect(),
        keep: Vec::new(),
        max_length: problem.max_length,
        max_marks: None,
        min_gap: 1,
        robust: false,
        max_pairs: Vec::new(),
        avoid: Vec::new(),
        tolerances: None,
        modulus: None,
    })
}

/// Takes each of the descending lengths that closes no cycle of three or four with those taken before.
fn without_short_cycles(descending: impl Iterator<Item = u64>) -> Vec<u64> {
    let mut taken: Vec<u64> = Vec::new();
    // What one or two of the taken lengths can span.
    let mut spans = FxHashSet::default();
    for length in descending {
        let closes_cycle =
            |&longer: &u64| spans.contains(&(longer + length)) || spans.contains(&(longer - length));
        if taken.iter().any(closes_cycle) {
            continue;
        }
        for longer in &taken {
            spans.extend([longer + length, longer - length]);
        }
        spans.insert(length);
        taken.push(length);
        if taken.len() == PART_LENGTHS {
            break;
        }
    }
    taken
}
