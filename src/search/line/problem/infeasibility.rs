//! Reasons why no ruler exists that show without a search, each with what to relax.

use super::zones;
use crate::model::message::{Message, Names};
use crate::model::problem::Problem;

pub fn find(problem: &Problem) -> Option<Message> {
    let reasons = [
        limit_too_short,
        length_below_gap,
        kept_marks_too_close,
        too_close_to_an_end,
        too_few_pairs,
        cap_too_low,
        fixed_mark_in_zone,
        no_room_between_zones,
    ];
    reasons.into_iter().find_map(|reason| reason(problem))
}

/// The reason to give when only a search shows that no ruler exists.
pub fn after_search(problem: &Problem) -> Message {
    let within = match problem.max_length {
        Some(limit) => format!(" of length at most {}", problem.grid.value(limit)),
        None => String::new(),
    };
    Message::naming(|names| {
        let remedies = remedies(problem, names);
        format!("no ruler{within} obeys all the rules, with any number of marks; {remedies}")
    })
}

/// Each rule that could be relaxed.
pub fn remedies(problem: &Problem, names: Names) -> String {
    let Problem {
        grid: _,
        lengths: _,
        keep,
        max_length,
        max_marks: _,
        min_gap,
        robust,
        max_pairs,
        avoid,
        tolerances: _,
        modulus: _,
    } = problem;
    let mut remedies = Vec::new();
    if *robust {
        remedies.push(format!("drop {}", names.robust));
    } else if max_length.is_some() {
        remedies.push(allow_more_room(names));
    }
    if *min_gap > 1 {
        remedies.push(format!("lower {}", names.min_gap));
    }
    if !max_pairs.is_empty() {
        remedies.push(format!("raise {}", names.max_pairs));
    }
    if !avoid.is_empty() {
        remedies.push(format!("narrow {}", names.avoid));
    }
    if !keep.is_empty() {
        remedies.push("keep fewer marks".to_owned());
    }
    remedies.join(", or ")
}

fn allow_more_room(Names { longer, max_length, .. }: Names) -> String {
    format!("allow a longer ruler with {longer} or {max_length}")
}

/// A second remedy, for a ruler whose ends are fixed. A robust one cannot be longer.
fn or_allow_longer(problem: &Problem, names: Names) -> String {
    if problem.robust { String::new() } else { format!(", or allow a longer ruler with {}", names.longer) }
}

/// The position of the last mark, if the limit leaves no choice.
fn fixed_end(problem: &Problem) -> Option<u64> {
    problem.max_length.filter(|&limit| limit == problem.least_length())
}

fn limit_too_short(problem: &Problem) -> Option<Message> {
    let limit = problem.max_length?;
    let least = problem.least_length();
    if limit >= least {
        return None;
    }
    let what = if problem.keep.last() == Some(&least) { "kept mark" } else { "length" };
    let limit = problem.grid.value(limit);
    let least = problem.grid.value(least);
    Some(Message::naming(|Names { max_length, .. }| {
        format!("the {what} {least} does not fit on a ruler of length {limit}; raise {max_length} to {least}")
    }))
}

fn length_below_gap(problem: &Problem) -> Option<Message> {
    let (shortest, _) = problem.lengths[0];
    if shortest >= problem.min_gap {
        return None;
    }
    let shortest = problem.grid.value(shortest);
    Some(Message::naming(|Names { min_gap, .. }| {
        format!("length {shortest} needs two marks closer than {min_gap} allows; lower it to {shortest}")
    }))
}

pub fn kept_marks_too_close(problem: &Problem) -> Option<Message> {
    let mut previous = 0;
    for &mark in &problem.keep {
        if mark - previous < problem.min_gap {
            let left = problem.grid.value(previous);
            let right = problem.grid.value(mark);
            return Some(Message::naming(|Names { min_gap, keep, .. }| {
                format!(
                    "the marks {left} and {right} are closer than {min_gap} allows; lower it or change {keep}"
                )
            }));
        }
        previous = mark;
    }
    None
}

/// A length that is nearly the ruler's own has a mark near one end or the other.
fn too_close_to_an_end(problem: &Problem) -> Option<Message> {
    let end = fixed_end(problem)?;
    let is_near_end = |position: &u64| (1..problem.min_gap).contains(&(end - position));
    let (what, position) = match problem.keep.iter().copied().find(is_near_end) {
        Some(mark) => ("the kept mark", mark),
        None => ("length", problem.lengths.iter().map(|&(length, _)| length).find(is_near_end)?),
    };
    let end = problem.grid.value(end);
    let position = problem.grid.value(position);
    let gap = problem.grid.value(problem.min_gap);
    Some(Message::naming(|names| {
        format!(
            "on a ruler of length {end}, {what} {position} needs a mark closer to an end than {} {gap} allows; \
             lower it{}",
            names.min_gap,
            or_allow_longer(problem, names)
        )
    }))
}

/// Even a mark at every position would leave a length short of pairs.
fn too_few_pairs(problem: &Problem) -> Option<Message> {
    let limit = problem.max_length?;
    let is_short_of_pairs = |&&(length, copies): &&(u64, u32)| {
        let possible = limit - length + 1;
        possible < u64::from(copies) + pairs_lost_with_a_mark(problem, length, limit)
    };
    let &(length, _) = problem.lengths.iter().rev().find(is_short_of_pairs)?;
    let length = problem.grid.value(length);
    let limit = problem.grid.value(limit);
    Some(Message::naming(|names| {
        if problem.robust {
            format!(
                "a ruler of length {limit} has no room for a spare pair for length {length} on a grid of {}; \
                 drop {}, or give the lengths in a finer unit",
                problem.grid.step(),
                names.robust
            )
        } else {
            let remedy = allow_more_room(names);
            format!("a ruler of length {limit} has no room for all the repeats of length {length}; {remedy}")
        }
    }))
}

/// The pairs of `length` that a robust ruler with a mark at every position must be able to lose.
fn pairs_lost_with_a_mark(problem: &Problem, length: u64, limit: u64) -> u64 {
    if !problem.robust || length == limit {
        0
    } else if 2 * length <= limit {
        // Some inner mark has a partner on each side.
        2
    } else {
        1
    }
}

/// A cap allows fewer pairs than a length needs, or than the kept marks have.
fn cap_too_low(problem: &Problem) -> Option<Message> {
    for &(distance, most) in &problem.max_pairs {
        let needed = problem.pairs_needed(distance);
        let kept = pairs_among_kept(problem, distance);
        let pairs = needed.max(kept);
        if pairs <= most {
            continue;
        }
        let distance = problem.grid.value(distance);
        let who = if needed >= kept {
            format!("length {distance} needs")
        } else {
            "the kept marks have".to_owned()
        };
        return Some(Message::naming(|Names { max_pairs, .. }| {
            format!(
                "{who} more pairs than {max_pairs} {distance}:{most} allows; raise it to {distance}:{pairs}"
            )
        }));
    }
    None
}

/// The mark at 0 counts as kept.
fn pairs_among_kept(problem: &Problem, distance: u64) -> u32 {
    let mut pairs = 0;
    for left in [0].iter().chain(&problem.keep) {
        if problem.keep.binary_search(&(left + distance)).is_ok() {
            pairs += 1;
        }
    }
    pairs
}

/// A mark that every ruler has lies in a zone.
fn fixed_mark_in_zone(problem: &Problem) -> Option<Message> {
    if let Some(zone) = problem.zone_at(0) {
        let zone = problem.spell_zone(zone);
        return Some(Message::naming(|Names { avoid, .. }| {
            format!("{avoid} {zone} covers the first mark, from which it is measured; start it above 0")
        }));
    }
    for &mark in &problem.keep {
        if let Some(zone) = problem.zone_at(mark) {
            let zone = problem.spell_zone(zone);
            let mark = problem.grid.value(mark);
            return Some(Message::naming(|Names { avoid, keep, .. }| {
                format!("the kept mark {mark} lies in {avoid} {zone}; narrow it or change {keep}")
            }));
        }
    }
    let end = fixed_end(problem)?;
    let zone = problem.spell_zone(problem.zone_at(end)?);
    let end = problem.grid.value(end);
    Some(Message::naming(|names| {
        let remedy = or_allow_longer(problem, names);
        format!("the ruler must end at {end}, in {} {zone}; narrow it{remedy}", names.avoid)
    }))
}

/// Even a mark at every position outside the zones would leave a length short of pairs.
fn no_room_between_zones(problem: &Problem) -> Option<Message> {
    let length = zones::first_length_without_room(problem)?;
    let room = match problem.pairs_needed(length) {
        1 => "pair".to_owned(),
        pairs => format!("{pairs} pairs"),
    };
    let length = problem.grid.value(length);
    let limit = problem.grid.value(problem.max_length?);
    Some(Message::naming(|names| {
        format!(
            "on a ruler of length {limit}, {} leaves no room for the {room} that length {length} needs; \
             narrow it{}",
            names.avoid,
            or_allow_longer(problem, names)
        )
    }))
}
