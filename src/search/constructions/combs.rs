//! Combs: a fine run of marks beside a coarse one, like the two scales of a vernier.
//!
//! With a fine run at each end, a ruler measures every length twice, and survives the loss of any inner mark.

use super::pattern::{ANY, Pattern, near};
use super::{is_coprime, sorted_set};
use crate::model::cast::to_usize;

/// The strides near `best` modulo which a run at this gap takes every residue.
fn strides_near(gap: i64, best: i64) -> impl Iterator<Item = i64> {
    near(best).filter(move |&stride| is_coprime(gap, stride))
}

/// Combs of about `run` fine marks, `gap` apart. Unless that is 1, they miss many lengths near 0 and near
/// their own; `gap` - 1 marks in the right places mend each of the two stretches.
pub fn single_near(gap: i64, run: i64) -> impl Iterator<Item = Pattern> {
    strides_near(gap, run).filter_map(move |stride| Pattern::new(vec![(gap, stride - 1), (stride, ANY)]))
}

/// The same with a fine run at each end.
pub fn double_near(gap: i64, run: i64) -> impl Iterator<Item = Pattern> {
    strides_near(gap, run)
        .filter_map(move |stride| Pattern::new(vec![(gap, stride), (stride, ANY), (gap, stride)]))
}

/// A solid run at each end, and between them strides as long as a run. Each run measures every length once.
/// One stride straddles the centre, since near there a mark would serve both runs for the same length.
fn double_comb(length: i64, run: i64) -> Vec<i64> {
    // The stride at the centre needs the parity of the length.
    let run = run + (length - run).rem_euclid(2);
    let fine = 0..=run.min(length);
    let coarse = (0..=(length - run) / 2).rev().step_by(to_usize(run));
    sorted_set(fine.chain(coarse).flat_map(|at| [at, length - at]))
}

/// A robust ruler of this length. It has about 2·run + length/run marks, which are fewest for this run.
pub fn of_length(length: i64) -> Vec<i64> {
    double_comb(length, (length / 2).isqrt().max(1))
}

/// The longest robust comb with at most so many marks, at least 2.
pub fn longest(marks: usize) -> Vec<i64> {
    let even_marks = marks as i64 / 2 * 2;
    // Both runs take 2·run + 2 marks, and each further mark adds one stride.
    let combs = (1..even_marks / 2).map(|run| (run * (even_marks - 2 * run + 1), run));
    match combs.max() {
        Some((length, run)) => double_comb(length, run),
        None => vec![0, 1],
    }
}
