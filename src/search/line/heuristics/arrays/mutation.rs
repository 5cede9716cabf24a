//! Small changes to a draft. A *run* is a row of equal gaps, and a *corner* is a mark that is not inside one.
//! The changes are made at corners, since the runs themselves work.

use super::Effort;
use super::repair::Draft;
use crate::search::constructions::{mirror_image, sorted_set};

/// The most by which a gap changes at once.
const MAX_SHIFT: i64 = 5;
/// One mutation makes up to so many changes.
const MAX_CHANGES: usize = 3;
const STEPS_PER_CHANGE: u64 = 5;
/// A change also passes over the marks, so many to a step.
const MARKS_PER_STEP: u64 = 4;

#[derive(Clone, Copy)]
enum Change {
    /// The corner goes. An end cannot, so there the array gets a new last mark.
    Remove,
    /// A run grows by a gap, and the rest moves along.
    GrowRun,
    /// The gap before the corner goes, and the rest moves along.
    ShrinkRun,
    /// The gap before the corner changes a little.
    ResizeGap,
    /// The corner moves by a gap, so that a run grows into its neighbour.
    MoveCorner,
    /// The gaps on the two sides of the corner change places.
    SwapGaps,
    Mirror,
    /// The array ends nearer to its reach, or farther beyond it.
    ResizeOverhang,
}

/// Each entry is as likely as the others. The last is only for arrays that may be longer than their reach.
const CHANGES: [Change; 10] = [
    Change::Remove,
    Change::Remove,
    Change::Remove,
    Change::GrowRun,
    Change::ShrinkRun,
    Change::ResizeGap,
    Change::MoveCorner,
    Change::SwapGaps,
    Change::Mirror,
    Change::ResizeOverhang,
];

/// A skeleton near the draft and a reach to go with it. Unless `may_be_longer`, that is its length.
pub fn mutate(draft: &Draft, may_be_longer: bool, effort: &mut Effort) -> (Vec<i64>, i64) {
    let mut marks = draft.marks.clone();
    let mut overhang = if may_be_longer { marks[marks.len() - 1] - draft.reach } else { 0 };
    let changes = if may_be_longer { &CHANGES[..] } else { &CHANGES[..CHANGES.len() - 1] };
    for _ in 0..=effort.below(MAX_CHANGES) {
        effort.steps += STEPS_PER_CHANGE + marks.len() as u64 / MARKS_PER_STEP;
        change_a_corner(&mut marks, &mut overhang, changes, effort);
        marks = sorted_set(marks);
        let first = marks[0];
        shift(&mut marks, -first);
    }
    let reach = marks[marks.len() - 1] - overhang;
    (marks, reach)
}

/// Makes one of the `changes`. It may leave the marks out of order.
fn change_a_corner(marks: &mut Vec<i64>, overhang: &mut i64, changes: &[Change], effort: &mut Effort) {
    let corner = random_corner(marks, effort);
    let at = marks[corner];
    let end = marks[marks.len() - 1];
    let gap_before = corner.checked_sub(1).map(|left| at - marks[left]);
    let gap_after = marks.get(corner + 1).map(|right| right - at);
    let either_gap = if effort.random.bool() { gap_before.or(gap_after) } else { gap_after.or(gap_before) };
    let gap = either_gap.unwrap_or(1);
    let sign = if effort.random.bool() { 1 } else { -1 };
    let small_distances = 1..=gap.min(marks.len() as i64);
    match changes[effort.below(changes.len())] {
        Change::Remove if corner > 0 && at < end => {
            marks.remove(corner);
        }
        Change::Remove => marks.push(end + effort.random.i64(small_distances)),
        Change::GrowRun => {
            shift(&mut marks[corner..], gap);
            marks.push(at);
        }
        Change::ShrinkRun => shift(&mut marks[corner..], -gap_before.unwrap_or(0)),
        Change::ResizeGap => shift(&mut marks[corner.max(1)..], sign * effort.random.i64(1..=MAX_SHIFT)),
        Change::MoveCorner => marks[corner] += sign * gap,
        Change::SwapGaps => marks[corner] += gap_after.unwrap_or(0) - gap_before.unwrap_or(0),
        Change::Mirror => *marks = mirror_image(marks).collect(),
        Change::ResizeOverhang => *overhang += sign * effort.random.i64(small_distances),
    }
}

fn shift(marks: &mut [i64], by: i64) {
    for mark in marks {
        *mark += by;
    }
}

/// The index of an end, or of a mark between two different gaps.
fn random_corner(marks: &[i64], effort: &mut Effort) -> usize {
    let is_inside_run = |index: usize| {
        index > 0 && marks.get(index + 1).is_some_and(|right| right + marks[index - 1] == 2 * marks[index])
    };
    let corners: Vec<usize> = (0..marks.len()).filter(|&index| !is_inside_run(index)).collect();
    corners[effort.below(corners.len())]
}
