//! Complete rulers that survive the loss of any one inner mark.

use super::sorted_set;

/// A solid run at each end and steps of one run between them. Each run measures every length once.
/// One step straddles the centre, since near there a mark would serve both runs for the same length.
fn double_comb(length: i64, run: i64) -> Vec<i64> {
    let run = run + (length - run).rem_euclid(2);
    let left_half = (0..=run.min(length)).chain((0..=(length - run) / 2).rev().step_by(run as usize));
    sorted_set(left_half.flat_map(|at| [at, length - at]))
}

pub fn of_length(length: i64) -> Vec<i64> {
    double_comb(length, (length / 2).isqrt().max(1))
}

pub fn longest(marks: usize) -> Vec<i64> {
    let marks = marks as i64 / 2 * 2;
    // Both runs take 2·run + 2 marks, and each further mark adds one step.
    let combs = (1..).take_while(|run| 2 * run + 2 <= marks).map(|run| (run * (marks - 2 * run + 1), run));
    combs.max().map_or(vec![0, 1], |(length, run)| double_comb(length, run))
}
