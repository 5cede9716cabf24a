//! Which argument to change, where the rules leave marks unused or no array at all.

use super::first::{first_array, obstacle};
use crate::model::message::{Message, Names};
use crate::model::problem::Problem;
use crate::search::constructions::Array;
use crate::search::line::request::ArrayRequest;

/// A request with one rule fewer.
struct Remedy {
    /// What the user would change, as the start of a sentence.
    change: Message,
    request: ArrayRequest,
}

/// Names a change only if an audited array shows that it helps.
pub fn for_unused_marks(request: &ArrayRequest, best: &Array, upper_bound: u64) -> Option<Message> {
    let used = best.marks.len();
    let allowed = request.marks;
    // Before the reach is proved, it may be the heuristics and not the rules that leave some marks over.
    let is_proved = best.reach as u64 == upper_bound;
    let is_wasteful = if is_proved { used < allowed } else { used <= allowed / 2 };
    if !is_wasteful {
        return None;
    }
    for Remedy { change, request } in remedies(request) {
        if is_viable(&request)
            && let Some(Array { reach, .. }) = first_array(&request)
            && reach > best.reach
        {
            return Some(Message::naming(|names| {
                let change = change.text(names.wording);
                format!(
                    "Only {used} of the {allowed} marks are used. {change}, the reach is at least {reach}"
                )
            }));
        }
    }
    None
}

/// The changes that keep most of what was asked come first.
fn remedies(request: &ArrayRequest) -> Vec<Remedy> {
    let rules = &request.rules;
    let mut remedies = Vec::new();
    if !request.longer {
        remedies.push(Remedy {
            change: Message::naming(|Names { longer, .. }| format!("With {longer}")),
            request: ArrayRequest { longer: true, ..request.clone() },
        });
    }
    if rules.max_length.is_some() {
        remedies.push(Remedy {
            change: Message::naming(|Names { longer, max_length, .. }| {
                format!("With {longer} in place of {max_length}")
            }),
            request: with_rules(request, Problem { max_length: None, ..rules.clone() }),
        });
    }
    if !rules.avoid.is_empty() {
        remedies.push(Remedy {
            change: Message::naming(|Names { avoid, .. }| format!("Without {avoid}")),
            request: with_rules(request, Problem { avoid: Vec::new(), ..rules.clone() }),
        });
    }
    if !rules.max_pairs.is_empty() {
        remedies.push(Remedy {
            change: Message::naming(|Names { max_pairs, .. }| format!("Without {max_pairs}")),
            request: with_rules(request, Problem { max_pairs: Vec::new(), ..rules.clone() }),
        });
    }
    remedies
}

/// Caps of 0 on the first lengths say what a least gap says, but only with that does the run start later.
pub fn gap_in_place_of_caps(request: &ArrayRequest) -> Option<u64> {
    let mut gap = request.shortest();
    while request.rules.max_pairs.contains(&(gap, 0)) {
        gap += 1;
    }
    let rules = Problem { min_gap: gap, ..request.rules.clone() };
    let spaced = ArrayRequest { longer: true, ..with_rules(request, rules) };
    if gap > request.shortest() && is_viable(&spaced) { Some(gap) } else { None }
}

fn with_rules(request: &ArrayRequest, rules: Problem) -> ArrayRequest {
    ArrayRequest { rules, ..request.clone() }
}

/// Whether the rules go together, and do not plainly rule out every array.
fn is_viable(request: &ArrayRequest) -> bool {
    request.problem(request.shortest()).verify().is_ok() && obstacle(request).is_none()
}
