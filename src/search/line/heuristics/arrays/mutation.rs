//! Small changes to a draft, made where one run of gaps meets the next, since the runs themselves work.

use super::Effort;
use super::repair::Draft;
use crate::search::constructions::{mirror_image, sorted_set};

/// The most by which a gap changes at once.
const MAX_SHIFT: i64 = 5;

/// A skeleton near the draft and a reach to go with it. Unless `may_be_longer`, that is its length.
pub fn mutate(draft: &Draft, may_be_longer: bool, effort: &mut Effort) -> (Vec<i64>, i64) {
    let mut marks = draft.marks.clone();
    let mut overhang = if may_be_longer { marks[marks.len() - 1] - draft.reach } else { 0 };
    for _ in 0..=effort.below(3) {
        effort.steps += 5 + marks.len() as u64 / 4;
        let corner = corner(&marks, effort);
        let (at, end) = (marks[corner], marks[marks.len() - 1]);
        let before = corner.checked_sub(1).map(|left| at - marks[left]);
        let after = marks.get(corner + 1).map(|right| right - at);
        let gap = if effort.random.bool() { before.or(after) } else { after.or(before) }.unwrap_or(1);
        let sign = if effort.random.bool() { 1 } else { -1 };
        match effort.below(if may_be_longer { 10 } else { 9 }) {
            0..=2 if corner > 0 && at < end => drop(marks.remove(corner)),
            // A run grows or shrinks, and the rest moves along.
            3 => {
                shift(&mut marks[corner..], gap);
                marks.push(at);
            }
            4 => shift(&mut marks[corner..], -before.unwrap_or(0)),
            5 => shift(&mut marks[corner.max(1)..], sign * effort.random.i64(1..=MAX_SHIFT)),
            // A run grows into its neighbour.
            6 => marks[corner] += sign * gap,
            7 => marks[corner] += after.unwrap_or(0) - before.unwrap_or(0),
            8 => marks = mirror_image(&marks),
            9 => overhang += sign * effort.random.i64(1..=gap.min(marks.len() as i64)),
            _ => marks.push(end + effort.random.i64(1..=gap.min(marks.len() as i64))),
        }
        marks = sorted_set(marks);
        let first = marks[0];
        shift(&mut marks, -first);
    }
    let reach = marks[marks.len() - 1] - overhang;
    (marks, reach)
}

fn shift(marks: &mut [i64], by: i64) {
    marks.iter_mut().for_each(|mark| *mark += by);
}

/// The index of an end, or of a mark between two different gaps.
fn corner(marks: &[i64], effort: &mut Effort) -> usize {
    let is_inside_run = |index: usize| {
        index > 0 && marks.get(index + 1).is_some_and(|right| right + marks[index - 1] == 2 * marks[index])
    };
    let corners: Vec<usize> = (0..marks.len()).filter(|&index| !is_inside_run(index)).collect();
    corners[effort.below(corners.len())]
}
