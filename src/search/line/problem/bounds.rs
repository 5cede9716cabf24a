//! Bounds on the number of marks that need no search.

use super::instance::{Instance, pairs_among};

pub const LEECH: &str = "Leech's bound";
pub const SEARCH: &str = "exhaustive search";

/// No ruler has fewer marks, by the argument that is named.
pub fn fewest_marks(instance: &Instance) -> (usize, &'static str) {
    let demands =
        || (0..instance.lengths.len()).map(|index| (instance.lengths[index], instance.demand(index)));
    let odd: u64 = demands().filter(|(length, _)| length % 2 == 1).map(|(_, pairs)| u64::from(pairs)).sum();
    let run = instance.lengths.iter().zip(1..).take_while(|&(&length, expected)| length == expected).count();
    let total = instance.total_demand();

    // The pairs of one length form paths, so k of them need k + 1 marks.
    let most_copies = demands().map(|(_, pairs)| pairs as usize).max().unwrap_or(1);
    let mut bound = (instance.root(instance.limit).len(), "the fixed marks");
    let mut raise = |argument, is_too_few: &dyn Fn(usize) -> bool| {
        while is_too_few(bound.0) {
            bound = (bound.0 + 1, argument);
        }
    };
    raise("counting pairs", &|marks| (pairs_among(marks) as u64) < total);
    raise("counting repeats", &|marks| marks <= most_copies);
    // An odd length joins an even mark to an odd one, and there are at most marks² / 4 such pairs.
    raise("counting odd lengths", &|marks| marks * marks / 4 < odd as usize);
    raise(LEECH, &|marks| farthest_reach(marks) < run as u64);
    bound
}

/// If any ruler exists, one exists with at most this many marks.
pub fn most_marks(instance: &Instance) -> usize {
    // Only the marks of needed pairs must stay; a robust length may need one pair beyond its demand.
    let pairs = instance.total_demand() as usize + usize::from(instance.robust) * instance.lengths.len();
    let room = (instance.limit / instance.gap + 1) as u64;
    room.min((instance.keep.len() + 2 + 2 * pairs) as u64) as usize
}

/// No ruler with this many marks measures every length from 1 to more than this.
///
/// Leech's argument: |Σ exp(i·mark·θ)|² ≥ 0. Write it as a sum over pairs, take the cosines of 1..L
/// as they are and all others as 1, and choose (2L + 1)·θ/2 = 4.4934. Then marks² ≥ 1.2172·(2L + 1).
pub fn farthest_reach(marks: usize) -> u64 {
    let squared = (marks * marks) as u64;
    ((squared * 10_000 / 12_172).saturating_sub(1) / 2).min(pairs_among(marks) as u64)
}

/// As [`farthest_reach`], for a robust ruler, which measures every length but its own twice.
pub fn farthest_robust_reach(marks: usize) -> u64 {
    (pairs_among(marks) as u64).div_ceil(2)
}
