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
    let problem = &outcome.problem;
    let status = outcome.status();
    let mut conditions = conditions(problem);
    if status == Status::Infeasible
        && let Some(marks) = problem.max_marks
    {
        conditions.push(mark_limit(marks));
    }
    let none = no_ruler(&length_rule(problem), &conditions);
    let opening = format!("{}: {none} measures {}", proved(status), lengths(problem));
    if status == Status::Infeasible {
        return Some(opening + ".");
    }
    let bound = outcome.lower_bound()?;
    Some(format!("{opening} with fewer than {bound} marks{}.", about_length(outcome, bound)))
}

/// What is proved of the length of an optimal ruler, where one with as many marks might be shorter.
fn about_length(outcome: &Outcome, marks: usize) -> String {
    let Some(ruler) = outcome.ruler() else { return String::new() };
    let is_length_free = outcome.problem.tolerances.is_some() || outcome.problem.modulus.is_some();
    if is_length_free
        || outcome.status() != Status::Optimal
        || ruler.length() == outcome.problem.least_length()
    {
        String::new()
    } else if outcome.length_proved() {
        format!(", or with {marks} in a length below {}", outcome.grid().value(ruler.length()))
    } else {
        format!(". One with {marks} may be shorter")
    }
}

pub fn of_longest(longest: &Longest) -> String {
    let problem = &longest.problem;
    let mut conditions = conditions(problem);
    if let Some(marks) = problem.max_marks {
        conditions.insert(0, mark_limit(marks));
    }
    let length = match (longest.stated_limit, problem.max_length) {
        (Some(limit), _) => format!("of length at most {limit}"),
        (None, None) => "of any length".to_owned(),
        (None, Some(_)) if problem.keep.is_empty() => "of length L".to_owned(),
        (None, Some(_)) => "of length L (or up to the last kept mark)".to_owned(),
    };
    let none = no_ruler(&length, &conditions);
    let opening = format!("{}: {none} measures {}..L", proved(longest.status()), problem.min_gap);
    if longest.status() == Status::Infeasible {
        format!("{opening} for any L.")
    } else {
        format!("{opening} for an L above {}.", longest.reach_upper_bound())
    }
}

pub fn of_cover(cover: &Cover) -> String {
    let proved = proved(cover.status());
    let marks = counted(cover.lower_bound(), "mark");
    let modulus = cover.modulus();
    if cover.keep.is_empty() {
        return format!("{proved}: no difference cover modulo {modulus} has fewer than {marks}.");
    }
    let kept = kept_marks(&cover.keep, Grid::default());
    format!("{proved}: among difference covers modulo {modulus} that {kept}, none has fewer than {marks}.")
}

fn proved(status: Status) -> &'static str {
    if matches!(status, Status::Optimal | Status::Infeasible) { "Proved" } else { "Proved so far" }
}

/// "no ruler of length 6", or "among rulers of length 6 that obey this and that, none".
fn no_ruler(length: &str, conditions: &[String]) -> String {
    if conditions.is_empty() {
        format!("no ruler {length}")
    } else {
        format!("among rulers {length} that {}, none", enumerate(conditions))
    }
}

fn length_rule(problem: &Problem) -> String {
    if let Some(modulus) = problem.modulus() {
        return format!("on a circle of size {modulus}");
    }
    match problem.max_length {
        None => "of any length".to_owned(),
        Some(limit) if limit == problem.default_limit() => {
            let at_most = if problem.tolerances.is_some() { "at most " } else { "" };
            format!("of length {at_most}{} (the default limit)", problem.grid.value(limit))
        }
        Some(limit) => format!("of length at most {}", problem.grid.value(limit)),
    }
}

/// What rulers do under the rules, but for the limits on their length and their marks.
fn conditions(problem: &Problem) -> Vec<String> {
    // Every field is named, so that a new rule cannot be left out of a claim.
    let Problem {
        grid,
        ref keep,
        min_gap,
        robust,
        ref max_pairs,
        ref avoid,
        ref tolerances,
        modulus,
        lengths: _,
        max_length: _,
        max_marks: _,
    } = *problem;
    let mut conditions = Vec::new();
    if !keep.is_empty() {
        conditions.push(kept_marks(
            &if modulus.is_some() { keep.clone() } else { [&[0], &keep[..]].concat() },
            grid,
        ));
    }
    if min_gap > 1 {
        conditions.push(format!("have gaps of at least {}", grid.value(min_gap)));
    }
    if !max_pairs.is_empty() {
        conditions.push(caps(max_pairs, grid));
    }
    if !avoid.is_empty() {
        conditions.push(zones(problem));
    }
    if problem.has_repeats() {
        let each = if tolerances.is_some() { "length" } else { "repeat" };
        conditions.push(format!("have a pair for each {each}"));
    }
    if robust {
        conditions.push("survive the loss of any inner mark".to_owned());
    }
    // Under these rules, marks between the steps of the grid could do better.
    let grid_matters = robust || problem.has_repeats() || !max_pairs.is_empty() || !avoid.is_empty();
    if grid_matters || grid != Grid::default() {
        conditions.push(format!("lie on a grid of {}", grid.step()));
    }
    conditions
}

fn kept_marks(kept: &[u64], grid: Grid) -> String {
    match short_list(kept, grid) {
        Some(marks) => format!("keep the {} {marks}", counted(kept.len(), "mark")),
        None => format!("keep the {} given marks", kept.len()),
    }
}

fn caps(caps: &[(u64, u32)], grid: Grid) -> String {
    if caps.len() > MAX_NAMED {
        return format!("obey the {} given caps on pairs", caps.len());
    }
    let mut named = Vec::new();
    for &(distance, most) in caps {
        let pairs = match most {
            0 => "no pair".to_owned(),
            _ => format!("at most {}", counted(most as usize, "pair")),
        };
        named.push(format!("{pairs} at distance {}", grid.value(distance)));
    }
    format!("have {}", enumerate(&named))
}

fn zones(problem: &Problem) -> String {
    if problem.avoid.len() > MAX_NAMED {
        return "avoid the given zones".to_owned();
    }
    let named: Vec<String> = problem.avoid.iter().map(|&zone| problem.spell_zone(zone)).collect();
    format!("avoid {}", named.join(" "))
}

fn mark_limit(marks: usize) -> String {
    format!("have at most {}", counted(marks, "mark"))
}

fn lengths(problem: &Problem) -> String {
    if let Some(tolerances) = &problem.tolerances {
        return match tolerances.intervals[..] {
            [only] => only.length(problem.grid).to_string(),
            _ => format!("the {} given lengths within their tolerances", tolerances.intervals.len()),
        };
    }
    let lengths: Vec<u64> = problem.lengths_in_steps().collect();
    if let Some(list) = short_list(&lengths, problem.grid) {
        return list;
    }
    let kind = if problem.has_repeats() { "given" } else { "distinct given" };
    format!("the {} {kind} lengths", lengths.len())
}

/// The values in words, unless that takes too many.
fn short_list(values: &[u64], grid: Grid) -> Option<String> {
    let words = with_ranges(values, 1, grid);
    (words.len() <= MAX_NAMED).then(|| words.join(" "))
}
