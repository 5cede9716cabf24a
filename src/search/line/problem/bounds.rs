//! Bounds on the number of marks that need no search.

use super::instance::{Instance, pairs_among};
use crate::model::cast::{squared, to_usize};

pub const LEECH: &str = "Leech's bound";
pub const SEARCH: &str = "exhaustive search";

/// The constant of Leech's bound, 1.2172, as a fraction.
const LEECH_NUMERATOR: u64 = 12_172;
const LEECH_DENOMINATOR: u64 = 10_000;

/// No ruler has fewer marks, by the argument that is named.
pub fn fewest_marks(instance: &Instance) -> (usize, &'static str) {
    let mut pairs = 0;
    let mut odd_pairs = 0;
    let mut most_copies = 0;
    // The list has every length from 1 to this.
    let mut reach = 0;
    for (index, &length) in instance.lengths.iter().enumerate() {
        let demand = u64::from(instance.demand(index));
        pairs += demand;
        most_copies = most_copies.max(demand);
        if length % 2 == 1 {
            odd_pairs += demand;
        }
        if length as u64 == reach + 1 {
            reach += 1;
        }
    }

    let mut bound = Bound { marks: instance.root(instance.limit).len(), argument: "the fixed marks" };
    bound.raise("counting pairs", |marks| (pairs_among(marks) as u64) < pairs);
    // The pairs of one length form paths, so k of them need k + 1 marks.
    bound.raise("counting repeats", |marks| marks as u64 <= most_copies);
    // An odd length joins an even mark to an odd one, and there are at most marks² / 4 such pairs.
    bound.raise("counting odd lengths", |marks| squared(marks) / 4 < odd_pairs);
    bound.raise(LEECH, |marks| farthest_reach(marks) < reach);
    (bound.marks, bound.argument)
}

struct Bound {
    marks: usize,
    /// The last one that raised it.
    argument: &'static str,
}

impl Bound {
    fn raise(&mut self, argument: &'static str, is_too_few: impl Fn(usize) -> bool) {
        while is_too_few(self.marks) {
            self.marks += 1;
            self.argument = argument;
        }
    }
}

/// If any ruler exists, one exists with at most this many marks.
pub fn most_marks(instance: &Instance) -> usize {
    // A robust length may need one pair beyond its demand.
    let spare_pairs = if instance.robust { instance.lengths.len() } else { 0 };
    let pairs = to_usize(instance.total_demand()) + spare_pairs;
    // Only the two ends, the kept marks and the marks of needed pairs must stay.
    let needed = 2 + instance.keep.len() + 2 * pairs;
    let fitting = (instance.limit / instance.gap + 1) as u64;
    to_usize(fitting.min(needed as u64))
}

/// No ruler with this many marks measures every length from 1 to more than this.
///
/// Leech's argument: |Σ exp(i·mark·θ)|² ≥ 0. Write it as a sum over pairs, take the cosines of 1..L
/// as they are and all others as 1, and choose (2L + 1)·θ/2 = 4.4934. Then marks² ≥ 1.2172·(2L + 1).
pub fn farthest_reach(marks: usize) -> u64 {
    let reach = (squared(marks) * LEECH_DENOMINATOR / LEECH_NUMERATOR).saturating_sub(1) / 2;
    reach.min(pairs_among(marks) as u64)
}

/// As [`farthest_reach`], for a robust ruler, which measures every length but its own twice.
pub fn farthest_robust_reach(marks: usize) -> u64 {
    (pairs_among(marks) as u64).div_ceil(2)
}
