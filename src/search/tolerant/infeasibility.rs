//! Reasons why no ruler exists, each with what to relax.

use super::request::TolerantRequest;
use crate::model::message::{Message, Names};
use crate::model::tolerance::interval::Interval;
use crate::search::line::problem::infeasibility::{after_search, kept_marks_too_close};

/// Why no number of marks will do, now that fewer than `lower_bound` are refuted.
pub fn find(request: &TolerantRequest, lower_bound: usize) -> Option<Message> {
    let reason = limit_too_short(request)
        .or_else(|| interval_below_gap(request))
        .or_else(|| kept_marks_too_close(&request.problem))
        .or_else(|| too_close_to_an_end(request));
    if reason.is_none() && lower_bound as u64 > most_marks(request) {
        return Some(after_search(&request.problem));
    }
    reason
}

/// If there is a ruler, then there is one with at most so many marks.
fn most_marks(request: &TolerantRequest) -> u64 {
    let problem = &request.problem;
    // A mark that is neither kept nor the end of a length's pair can go.
    let useful = (1 + problem.keep.len() + 2 * request.tolerances().intervals.len()) as u64;
    match problem.max_length {
        Some(limit) => useful.min((limit / problem.min_gap).saturating_add(1)),
        None => useful,
    }
}

/// The interval that asks for the longest ruler.
fn longest(request: &TolerantRequest) -> Option<Interval> {
    request.tolerances().intervals.iter().copied().max_by_key(|interval| interval.low)
}

fn limit_too_short(request: &TolerantRequest) -> Option<Message> {
    let problem = &request.problem;
    let longest = longest(request)?;
    let last_kept = problem.keep.last().copied().unwrap_or(0);
    let least = longest.low.max(last_kept);
    let limit = problem.max_length.filter(|&limit| limit < least)?;
    let what = if least == last_kept {
        format!("kept mark {}", problem.grid.value(least))
    } else {
        format!("length {}", longest.length(problem.grid))
    };
    let limit = problem.grid.value(limit);
    let least = problem.grid.value(least);
    Some(Message::naming(|Names { max_length, .. }| {
        format!("the {what} does not fit on a ruler of length {limit}; raise {max_length} to {least}")
    }))
}

fn interval_below_gap(request: &TolerantRequest) -> Option<Message> {
    let problem = &request.problem;
    let shortest = request.tolerances().intervals.first().filter(|first| first.high < problem.min_gap)?;
    let length = shortest.length(problem.grid);
    let widest = problem.grid.value(shortest.high);
    Some(Message::naming(|Names { min_gap, .. }| {
        format!("length {length} needs two marks closer than {min_gap} allows; lower it to {widest}")
    }))
}

/// Any pair but that of the two ends falls short of the limit by the least gap. So the intervals that start
/// above that must all be served by the one pair.
fn too_close_to_an_end(request: &TolerantRequest) -> Option<Message> {
    let problem = &request.problem;
    let tolerances = request.tolerances();
    let longest_inner = problem.max_length?.saturating_sub(problem.min_gap);
    let longest = longest(request)?;
    let mut at_ends = tolerances.intervals.iter().filter(|interval| interval.low > longest_inner);
    let first_to_end = at_ends.next()?;
    let is_shared = at_ends.next().is_some();
    let can_be_served = first_to_end.high >= longest.low && !(is_shared && tolerances.repeats);
    if can_be_served {
        return None;
    }
    let length = first_to_end.length(problem.grid);
    Some(Message::naming(|Names { longer, min_gap, .. }| {
        let or_lower = if problem.min_gap > 1 { format!(", or lower {min_gap}") } else { String::new() };
        format!(
            "only the two ends lie far enough apart for length {length}, and another length needs them; allow a \
             longer ruler with {longer}{or_lower}"
        )
    }))
}
