//! Claims of proof. Each names the lengths and the rules, so that it is true when quoted alone.

use super::words::{counted, enumerate, with_ranges};
use crate::model::conclusion::Status;
use crate::model::cover::Cover;
use crate::model::decimal::Grid;
use crate::model::outcome::{Longest, Outcome};
use crate::model::problem::Problem;

/// A longer list is named by its size.
const MAX_NAMED: usize = 10;

pub fn of_outcome(outcome: &Outcome) -> Option<String> {
    let (problem, status) = (&outcome.problem, outcome.status());
    let (lengths, mut conditions) = (lengths(problem), conditions(problem));
    if status == Status::Infeasible {
        conditions.extend(problem.max_marks.map(mark_limit));
    }
    let none = format!(
        "{}: {} measures {lengths}",
        proved(status),
        none_of("ruler", &length_rule(problem), &conditions)
    );
    if status == Status::Infeasible {
        return Some(none + ".");
    }
    let bound = outcome.lower_bound()?;
    let ending = match outcome.ruler().filter(|_| status == Status::Optimal) {
        Some(ruler) if ruler.length() == problem.least_length() => String::new(),
        Some(ruler) if outcome.length_proved() => {
            format!(", or with {bound} in a length below {}", problem.grid.value(ruler.length()))
        }
        Some(_) => format!(". One with {bound} may be shorter"),
        None => String::new(),
    };
    Some(format!("{none} with fewer than {bound} marks{ending}."))
}

pub fn of_longest(longest: &Longest) -> String {
    let problem = &longest.problem;
    let mut conditions = conditions(problem);
    conditions.splice(..0, problem.max_marks.map(mark_limit));
    let length = match (longest.stated_limit, problem.max_length) {
        (Some(limit), _) => format!(" of length at most {limit}"),
        (None, None) => " of any length".to_owned(),
        (None, Some(_)) if problem.keep.is_empty() => " of length L".to_owned(),
        (None, Some(_)) => " of length L (or up to the last kept mark)".to_owned(),
    };
    let (none, first) = (none_of("ruler", &length, &conditions), problem.min_gap);
    match longest.status() {
        Status::Infeasible => format!("Proved: {none} measures {first}..L for any L."),
        status => {
            format!(
                "{}: {none} measures {first}..L for an L above {}.",
                proved(status),
                longest.reach_upper_bound()
            )
        }
    }
}

pub fn of_cover(cover: &Cover) -> String {
    let (proved, marks) = (proved(cover.status()), counted(cover.lower_bound(), "mark"));
    format!("{proved}: no difference cover modulo {} has fewer than {marks}.", cover.modulus())
}

fn proved(status: Status) -> &'static str {
    if matches!(status, Status::Optimal | Status::Infeasible) { "Proved" } else { "Proved so far" }
}

/// "no ruler of length 6", or "among rulers of length 6 that obey this and that, none".
fn none_of(noun: &str, qualifier: &str, conditions: &[String]) -> String {
    if conditions.is_empty() {
        format!("no {noun}{qualifier}")
    } else {
        format!("among {noun}s{qualifier} that {}, none", enumerate(conditions))
    }
}

fn length_rule(problem: &Problem) -> String {
    match problem.max_length {
        None => " of any length".to_owned(),
        Some(limit) if limit == problem.least_length() => {
            format!(" of length {} (the default limit)", problem.grid.value(limit))
        }
        Some(limit) => format!(" of length at most {}", problem.grid.value(limit)),
    }
}

/// What rulers do under the rules, but for the limits on their length and their marks.
fn conditions(problem: &Problem) -> Vec<String> {
    let Problem {
        grid,
        ref keep,
        min_gap,
        robust,
        ref max_pairs,
        ref avoid,
        lengths: _,
        max_length: _,
        max_marks: _,
    } = *problem;
    let kept = Vec::from_iter(std::iter::once(0).chain(keep.iter().copied()));
    // Under these rules, marks between the steps of the grid could do better.
    let is_grid_felt = robust || problem.has_repeats() || !max_pairs.is_empty() || !avoid.is_empty();
    let cap = |&(distance, pairs): &(u64, u32)| match pairs {
        0 => format!("no pair at distance {}", grid.value(distance)),
        _ => format!("at most {} at distance {}", counted(pairs as usize, "pair"), grid.value(distance)),
    };
    let conditions = [
        (kept.len() > 1).then(|| match name(&kept, grid) {
            Some(marks) => format!("keep the {} marks {marks}", kept.len()),
            None => format!("keep the {} given marks, 0 included", kept.len()),
        }),
        (min_gap > 1).then(|| format!("have gaps of at least {}", grid.value(min_gap))),
        match max_pairs.len() {
            0 => None,
            1..=MAX_NAMED => Some(format!("have {}", enumerate(&Vec::from_iter(max_pairs.iter().map(cap))))),
            count => Some(format!("obey the {count} given caps on pairs")),
        },
        match avoid.len() {
            0 => None,
            1..=MAX_NAMED => Some(format!(
                "avoid {}",
                Vec::from_iter(avoid.iter().map(|&zone| problem.spell_zone(zone))).join(" ")
            )),
            _ => Some("avoid the given zones".to_owned()),
        },
        problem.has_repeats().then(|| "have a pair for each repeat".to_owned()),
        robust.then(|| "survive the loss of any inner mark".to_owned()),
        (is_grid_felt || grid != Grid::default()).then(|| format!("lie on a grid of {}", grid.step())),
    ];
    conditions.into_iter().flatten().collect()
}

fn mark_limit(marks: usize) -> String {
    format!("have at most {}", counted(marks, "mark"))
}

fn lengths(problem: &Problem) -> String {
    let lengths = Vec::from_iter(copies(problem));
    name(&lengths, problem.grid).unwrap_or_else(|| {
        let kind = if problem.has_repeats() { "given" } else { "distinct given" };
        format!("the {} {kind} lengths", lengths.len())
    })
}

/// Each length, once for each pair that it needs.
pub fn copies(problem: &Problem) -> impl Iterator<Item = u64> {
    problem.lengths.iter().flat_map(|&(length, pairs)| std::iter::repeat_n(length, pairs as usize))
}

fn name(steps: &[u64], grid: Grid) -> Option<String> {
    let words = with_ranges(steps, 1, grid);
    (words.len() <= MAX_NAMED).then(|| words.join(" "))
}
