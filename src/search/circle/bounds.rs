//! What shows without a search.

use super::instance::{Instance, pairs_among};
use crate::model::cast::to_usize;
use crate::model::message::Message;
use crate::model::problem::Problem;

/// The fewest marks that have enough pairs: for all arcs together, and for each alone.
pub fn counting_bound(instance: &Instance) -> usize {
    let pinned = instance.pinned.len();
    let lacking: u32 = instance.unpinned_pairs().iter().sum();
    let mut marks = pinned;
    while pairs_among(marks) - pairs_among(pinned) < u64::from(lacking) {
        marks += 1;
    }
    for number in instance.numbers().filter(|&number| instance.pairs[number] > 1) {
        marks = marks.max(marks_for_one_arc(instance, number));
    }
    marks
}

/// The pairs of one arc form paths, which have a mark more than pairs, and whole cycles, which have as many.
fn marks_for_one_arc(instance: &Instance, number: usize) -> usize {
    let arc = instance.arcs[number];
    let pairs = u64::from(instance.pairs[number]);
    if instance.is_half(arc) {
        return to_usize(2 * pairs);
    }
    to_usize(if pairs.is_multiple_of(instance.period(arc)) { pairs } else { pairs + 1 })
}

/// Why no ruler exists, if none does. Otherwise a mark at every position will do.
pub fn obstacle(problem: &Problem) -> Option<Message> {
    let positions = problem.modulus?;
    let &(length, copies) = problem.lengths.iter().find(|&&(_, copies)| u64::from(copies) > positions)?;
    let length = problem.grid.value(length);
    let step = problem.grid.step();
    Some(Message::from(format!(
        "length {length} is listed {copies} times, but in steps of {step} the circle has only {positions} places \
         where it can start"
    )))
}
