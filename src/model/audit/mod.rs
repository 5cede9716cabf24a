//! Judges a ruler from the definitions alone. Imports nothing from the search.

pub(crate) mod coverage;

use coverage::Coverage;

use super::check::counting as pairs;
use super::error::{Error, ErrorKind};
use super::message::{Message, Names};
use super::problem::Problem;
use super::ruler::Ruler;

/// An inner mark whose loss would lose this length.
fn weak_point(entry: &Coverage, ruler: &Ruler) -> Option<u64> {
    let (first, last) = (ruler.marks()[0], ruler.marks()[0] + ruler.length());
    entry.essential_marks().into_iter().find(|&mark| mark != first && mark != last)
}

/// Each rule that the ruler breaks, in words. Missing lengths are not among them.
///
/// `place` spells the position of a mark.
pub fn broken_rules(
    problem: &Problem,
    ruler: &Ruler,
    coverage: &[Coverage],
    place: &dyn Fn(u64) -> String,
) -> Vec<Message> {
    let value = |steps| problem.grid.value(steps);
    let marks = ruler.marks();
    let mut broken = Vec::new();
    if let Some(limit) = problem.max_length
        && ruler.length() > limit
    {
        broken.push(Message::naming(|Names { max_length, .. }| {
            format!("{max_length} {}: the ruler is {} long", value(limit), value(ruler.length()))
        }));
    }
    if let Some(limit) = problem.max_marks
        && marks.len() > limit
    {
        broken.push(Message::naming(|Names { max_marks, .. }| {
            format!("{max_marks} {limit}: the ruler has {} marks", marks.len())
        }));
    }
    if let Some(&[left, right]) = marks.windows(2).find(|pair| pair[1] - pair[0] < problem.min_gap) {
        let gap = value(problem.min_gap);
        broken.push(Message::naming(|Names { min_gap, .. }| {
            format!("{min_gap} {gap}: the marks {} and {} are closer", place(left), place(right))
        }));
    }
    if let Some(&mark) = problem.keep.iter().find(|mark| marks.binary_search(mark).is_err()) {
        broken.push(Message::naming(|Names { keep, .. }| {
            format!("{keep}: there is no mark at {}", place(mark))
        }));
    }
    for &(distance, most) in &problem.max_pairs {
        let pairs = ruler.pairs(distance).count();
        if pairs > most as usize {
            let distance = value(distance);
            let lie = if pairs == 1 { "pair of marks lies" } else { "pairs of marks lie" };
            broken.push(Message::naming(|Names { max_pairs, .. }| {
                format!("{max_pairs} {distance}:{most}: {pairs} {lie} {distance} apart")
            }));
        }
    }
    for &mark in marks {
        if let Some(zone) = problem.zone_at(mark - marks[0]) {
            broken.push(Message::naming(|Names { avoid, .. }| {
                format!("{avoid} {}: the mark at {} lies there", problem.spell_zone(zone), place(mark))
            }));
            break;
        }
    }
    if problem.robust {
        for entry in coverage {
            if let Some(mark) = weak_point(entry, ruler) {
                let length = value(entry.length);
                broken.push(Message::naming(|Names { robust, .. }| {
                    format!("{robust}: without the mark at {}, length {length} is lost", place(mark))
                }));
                break;
            }
        }
    }
    broken
}

/// The first length that the ruler misses or rule that it breaks, in words.
pub fn fault(problem: &Problem, ruler: &Ruler) -> Option<Message> {
    fault_in(problem, ruler, &pairs::cover(ruler.marks(), &problem.lengths))
}

fn fault_in(problem: &Problem, ruler: &Ruler, coverage: &[Coverage]) -> Option<Message> {
    if let Some(entry) = coverage.iter().find(|entry| !entry.is_met()) {
        return Some(format!("length {} is not measured", problem.grid.value(entry.length)).into());
    }
    let place = |mark| problem.grid.value(mark).to_string();
    broken_rules(problem, ruler, coverage, &place).into_iter().next()
}

/// Accepts `marks` as a ruler for `problem`, or says what is wrong with them.
///
/// `witnesses` are pairs said to measure the lengths. They are verified, not trusted; where they
/// suffice, the audit of a huge ruler is linear.
pub fn audit(problem: &Problem, marks: Vec<u64>, witnesses: &[(u64, u64)]) -> Result<Ruler, Error> {
    let reject = |cause: Message| {
        Error::new(ErrorKind::Internal, cause).about(|_| "a ruler failed its audit".to_owned())
    };
    if marks.first() != Some(&0) || !marks.is_sorted_by(|left, right| left < right) {
        return Err(reject("its marks do not ascend from 0".into()));
    }
    let ruler = Ruler::new(marks);
    if !witnesses.is_empty() {
        let is_mark = |mark| ruler.marks().binary_search(&mark).is_ok();
        let mut pairs = witnesses.to_vec();
        pairs.sort_unstable();
        pairs.dedup();
        pairs.retain(|&(left, right)| left < right && is_mark(left) && is_mark(right));
        if fault_in(problem, &ruler, &pairs::cover_with(&pairs, &problem.lengths)).is_none() {
            return Ok(ruler);
        }
    }
    match fault(problem, &ruler) {
        Some(cause) => Err(reject(cause)),
        None => Ok(ruler),
    }
}
