//! A local search: add the best mark for an open arc, and remove the mark that is missed least.
//!
//! An arc is worth more each time that it is found open, which drives the search out of a dead end.

use super::draft::Draft;
use crate::search::circle::instance::pairs_among;

/// Swaps marks until the draft has taken `until` steps, and drops one whenever all arcs are measured. Returns the
/// smallest ruler that it met.
pub fn shrink(draft: &mut Draft, lower_bound: usize, until: u64) -> Option<Vec<i64>> {
    let mut ruler = None;
    let mut removed = None;
    loop {
        let count = draft.marks.len();
        if draft.missing == 0 {
            ruler = Some(draft.marks.clone());
            if count <= lower_bound {
                return ruler;
            }
        }
        if draft.steps + pairs_among(count) > until {
            return ruler;
        }
        if draft.missing > 0 {
            let number = draft.open_arc();
            draft.weights[number] += 1;
            draft.add_for_arc(number, count, removed);
        }
        // A mark that was just added stays.
        let Some(index) = least_missed(draft, count) else { return ruler };
        removed = Some(draft.remove(index));
    }
}

/// Of the marks before `end` that may go, the one whose needed pairs are worth least; the oldest of equals.
fn least_missed(draft: &mut Draft, end: usize) -> Option<usize> {
    let mut losses = vec![0; draft.marks.len()];
    draft.steps += pairs_among(draft.marks.len());
    for (index, &mark) in draft.marks.iter().enumerate() {
        for (earlier, &other) in draft.marks[..index].iter().enumerate() {
            let number = draft.instance.number(mark, other);
            let loss = draft.weights[number] * u32::from(draft.lacking[number] >= 0);
            losses[index] += loss;
            losses[earlier] += loss;
        }
    }
    (draft.fixed()..end).min_by_key(|&index| losses[index])
}
