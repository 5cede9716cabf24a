//! Each rule, as a function that says in words how a ruler breaks it.

use super::coverage::Coverage;
use super::pairs;
use crate::model::message::{Message, Names};
use crate::model::problem::Problem;
use crate::model::ruler::Ruler;

/// Spells the position of a mark.
type Place<'a> = &'a dyn Fn(u64) -> String;

/// Each rule that the ruler breaks, in words. Missing lengths are not among them.
pub fn broken_rules(problem: &Problem, ruler: &Ruler, coverage: &[Coverage], place: Place) -> Vec<Message> {
    let mut broken = Vec::new();
    broken.extend(too_long(problem, ruler));
    broken.extend(too_many_marks(problem, ruler));
    broken.extend(too_close(problem, ruler, place));
    broken.extend(not_kept(problem, ruler, place));
    broken.extend(too_many_pairs(problem, ruler));
    broken.extend(in_a_zone(problem, ruler, place));
    broken.extend(not_robust(problem, ruler, coverage, place));
    broken
}

fn too_long(problem: &Problem, ruler: &Ruler) -> Option<Message> {
    let limit = problem.max_length?;
    if ruler.length() <= limit {
        return None;
    }
    let limit = problem.grid.value(limit);
    let length = problem.grid.value(ruler.length());
    Some(Message::naming(|Names { max_length, .. }| {
        format!("{max_length} {limit}: the ruler is {length} long")
    }))
}

fn too_many_marks(problem: &Problem, ruler: &Ruler) -> Option<Message> {
    let limit = problem.max_marks?;
    let marks = ruler.marks().len();
    if marks <= limit {
        return None;
    }
    Some(Message::naming(|Names { max_marks, .. }| {
        format!("{max_marks} {limit}: the ruler has {marks} marks")
    }))
}

fn too_close(problem: &Problem, ruler: &Ruler, place: Place) -> Option<Message> {
    let pair = ruler.marks().windows(2).find(|pair| pair[1] - pair[0] < problem.min_gap)?;
    let gap = problem.grid.value(problem.min_gap);
    Some(Message::naming(|Names { min_gap, .. }| {
        format!("{min_gap} {gap}: the marks {} and {} are closer", place(pair[0]), place(pair[1]))
    }))
}

fn not_kept(problem: &Problem, ruler: &Ruler, place: Place) -> Option<Message> {
    let &mark = problem.keep.iter().find(|&&mark| !ruler.has_mark(mark))?;
    Some(Message::naming(|Names { keep, .. }| format!("{keep}: there is no mark at {}", place(mark))))
}

fn too_many_pairs(problem: &Problem, ruler: &Ruler) -> Vec<Message> {
    let counts = pairs::at_caps(ruler.marks(), &problem.max_pairs);
    let mut broken = Vec::new();
    for (&(distance, most), pairs) in problem.max_pairs.iter().zip(counts) {
        if pairs > most as usize {
            let distance = problem.grid.value(distance);
            let lie = if pairs == 1 { "pair of marks lies" } else { "pairs of marks lie" };
            broken.push(Message::naming(|Names { max_pairs, .. }| {
                format!("{max_pairs} {distance}:{most}: {pairs} {lie} {distance} apart")
            }));
        }
    }
    broken
}

fn in_a_zone(problem: &Problem, ruler: &Ruler, place: Place) -> Option<Message> {
    let first = ruler.marks()[0];
    for &mark in ruler.marks() {
        if let Some(zone) = problem.zone_at(mark - first) {
            return Some(Message::naming(|Names { avoid, .. }| {
                format!("{avoid} {}: the mark at {} lies there", problem.spell_zone(zone), place(mark))
            }));
        }
    }
    None
}

fn not_robust(problem: &Problem, ruler: &Ruler, coverage: &[Coverage], place: Place) -> Option<Message> {
    if !problem.robust {
        return None;
    }
    let first = ruler.marks()[0];
    let last = first + ruler.length();
    for entry in coverage {
        for mark in entry.essential_marks() {
            if mark != first && mark != last {
                let length = problem.grid.value(entry.length);
                return Some(Message::naming(|Names { robust, .. }| {
                    format!("{robust}: without the mark at {}, length {length} is lost", place(mark))
                }));
            }
        }
    }
    None
}
