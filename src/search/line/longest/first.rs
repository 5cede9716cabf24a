//! What is known of the reach before any search: a constructed array, and a bound.

use crate::model::audit::audit;
use crate::model::error::Error;
use crate::model::message::Message;
use crate::model::problem::Problem;
use crate::model::ruler::Ruler;
use crate::search::constructions::Array;
use crate::search::line::heuristics::arrays::{self, ArrayRules};
use crate::search::line::problem::instance::pairs_among;
use crate::search::line::problem::{bounds, infeasibility, zones};
use crate::search::line::request::ArrayRequest;

pub fn array_rules(request: &ArrayRequest) -> ArrayRules {
    ArrayRules::of_stated(&request.rules, request.longer)
}

pub fn first_array(request: &ArrayRequest) -> Option<Array> {
    let array = arrays::farthest(&array_rules(request), request.marks)?;
    passes_audit(request, &array).then_some(array)
}

pub fn audited(request: &ArrayRequest, array: &Array) -> Result<Ruler, Error> {
    let marks = array.marks.iter().map(|&mark| mark as u64).collect();
    audit(&request.problem(array.reach as u64), marks, &[])
}

/// For an array from the heuristics. One that fails is a bug there, but no reason to end a user's search.
pub fn passes_audit(request: &ArrayRequest, array: &Array) -> bool {
    let verdict = audited(request, array);
    debug_assert!(verdict.is_ok(), "{verdict:?}");
    verdict.is_ok()
}

/// Why not even the first length can be measured, however long the ruler.
pub fn obstacle(request: &ArrayRequest) -> Option<Message> {
    let first = request.problem(request.shortest());
    infeasibility::find(&Problem { max_length: request.rules.max_length, ..first })
}

/// No array reaches farther, by the argument that is named.
pub fn first_bound(request: &ArrayRequest) -> (u64, &'static str) {
    let marks = request.marks;
    let shortest = request.shortest();
    let mut best = (shortest - 1 + pairs_among(marks) as u64, "counting pairs");
    let mut lower_to = |reach: u64, argument| {
        if reach < best.0 {
            best = (reach, argument);
        }
    };
    if request.rules.robust {
        lower_to(bounds::farthest_robust_reach(marks), "counting pairs");
    }
    if shortest == 1 {
        lower_to(bounds::farthest_reach(marks), bounds::LEECH);
    }
    if let Some(length) = request.rules.max_length {
        lower_to(length, "the limit on the length");
    }
    if let Some(reach) = reach_under_caps(request) {
        lower_to(reach, "the caps on pairs");
    }
    // The default limit grows with the reach, so there a length without room may find some later.
    if request.rules.max_length.is_some()
        && let Some(length) = zones::first_length_without_room(&request.problem(best.0))
    {
        best = (length - 1, "the zones");
    }
    best
}

/// The reach ends at the first length whose cap allows it too few pairs.
fn reach_under_caps(request: &ArrayRequest) -> Option<u64> {
    let rules = &request.rules;
    for &(distance, most) in &rules.max_pairs {
        if distance < request.shortest() {
            continue;
        }
        if most == 0 {
            return Some(distance - 1);
        }
        // A robust ruler has a spare pair for every length but its own, which no kept mark lies beyond.
        if most == 1 && rules.robust {
            let may_end_there = rules.keep.last().is_none_or(|&last| last <= distance);
            return Some(if may_end_there { distance } else { distance - 1 });
        }
    }
    None
}
