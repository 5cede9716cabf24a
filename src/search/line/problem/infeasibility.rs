//! Reasons why no ruler exists that show without a search, each with what to relax.

use crate::model::problem::Problem;

const MORE_ROOM: &str = "allow a longer ruler with --longer or --max-length";

pub fn find(problem: &Problem) -> Option<String> {
    [too_short, too_close, too_few_pairs, capped, blocked].into_iter().find_map(|reason| reason(problem))
}

/// The reason to give when only a search shows that no ruler exists.
pub fn after_search(problem: &Problem) -> String {
    let within = problem.max_length.map(|limit| format!(" of length at most {}", problem.grid.value(limit)));
    let (within, remedies) = (within.unwrap_or_default(), remedies(problem));
    format!("no ruler{within} obeys all the rules, with any number of marks; {remedies}")
}

/// Each rule that could be relaxed.
pub fn remedies(problem: &Problem) -> String {
    let Problem { grid: _, lengths: _, keep, max_length, max_marks: _, min_gap, robust, max_pairs, avoid } =
        problem;
    let remedies = [
        robust.then_some("drop --robust"),
        (max_length.is_some() && !robust).then_some(MORE_ROOM),
        (*min_gap > 1).then_some("lower --min-gap"),
        (!max_pairs.is_empty()).then_some("raise --max-pairs"),
        (!avoid.is_empty()).then_some("narrow --avoid"),
        (!keep.is_empty()).then_some("keep fewer marks"),
    ];
    remedies.into_iter().flatten().collect::<Vec<_>>().join(", or ")
}

fn too_short(problem: &Problem) -> Option<String> {
    let least = problem.least_length();
    let limit = problem.grid.value(problem.max_length.filter(|&limit| limit < least)?);
    let what = if problem.keep.last() == Some(&least) { "kept mark" } else { "length" };
    let least = problem.grid.value(least);
    Some(format!(
        "the {what} {least} does not fit on a ruler of length {limit}; raise --max-length to {least}"
    ))
}

fn too_close(problem: &Problem) -> Option<String> {
    let value = |steps| problem.grid.value(steps);
    let (gap, shortest, end) = (problem.min_gap, problem.lengths[0].0, problem.least_length());
    if shortest < gap {
        let shortest = value(shortest);
        return Some(format!(
            "length {shortest} needs two marks closer than --min-gap allows; lower it to {shortest}"
        ));
    }
    let fixed = || std::iter::once(&0).chain(&problem.keep);
    if let Some((&left, &right)) = fixed().zip(fixed().skip(1)).find(|&(left, right)| right - left < gap) {
        let (left, right) = (value(left), value(right));
        return Some(format!(
            "the marks {left} and {right} are closer than --min-gap allows; lower it or change --keep"
        ));
    }
    if problem.max_length != Some(end) {
        return None;
    }
    let crowds_an_end = |position: &u64| (1..gap).contains(&(end - position));
    let (what, position) = match problem.keep.iter().copied().find(crowds_an_end) {
        Some(mark) => ("the kept mark", mark),
        None => ("length", problem.lengths.iter().map(|&(length, _)| length).find(crowds_an_end)?),
    };
    let remedy = if problem.robust { "" } else { ", or allow a longer ruler with --longer" };
    Some(format!(
        "on a ruler of length {}, {what} {} needs a mark closer to an end than --min-gap {} allows; lower it{remedy}",
        value(end),
        value(position),
        value(gap)
    ))
}

/// Even a mark at every position would leave a length short of pairs.
fn too_few_pairs(problem: &Problem) -> Option<String> {
    let limit = problem.max_length?;
    let &(length, _) = problem.lengths.iter().rev().find(|&&(length, copies)| {
        let lost = if !problem.robust || length == limit { 0 } else { 1 + u64::from(2 * length <= limit) };
        limit - length + 1 < u64::from(copies) + lost
    })?;
    let (length, limit) = (problem.grid.value(length), problem.grid.value(limit));
    Some(if problem.robust {
        format!(
            "a ruler of length {limit} has no room for a spare pair for length {length} on a grid of {}; \
             drop --robust, or give the lengths in a finer unit",
            problem.grid.step()
        )
    } else {
        format!("a ruler of length {limit} has no room for all the repeats of length {length}; {MORE_ROOM}")
    })
}

/// A cap allows fewer pairs than a length needs, or than the kept marks have.
fn capped(problem: &Problem) -> Option<String> {
    let is_fixed = |mark: &u64| *mark == 0 || problem.keep.binary_search(mark).is_ok();
    problem.max_pairs.iter().find_map(|&(distance, most)| {
        let index = problem.lengths.binary_search_by_key(&distance, |&(length, _)| length).ok();
        let spare = u32::from(problem.robust && distance < problem.least_length());
        let needed = index.map_or(0, |index| problem.lengths[index].1 + spare);
        let kept =
            [0].iter().chain(&problem.keep).filter(|&mark| is_fixed(&(mark + distance))).count() as u32;
        let (distance, pairs) = (problem.grid.value(distance), needed.max(kept));
        let who = if needed >= kept {
            format!("length {distance} needs")
        } else {
            "the kept marks have".to_owned()
        };
        (pairs > most).then(|| {
            format!(
                "{who} more pairs than --max-pairs {distance}:{most} allows; raise it to {distance}:{pairs}"
            )
        })
    })
}

/// A mark that every ruler has lies in a zone.
fn blocked(problem: &Problem) -> Option<String> {
    let zone = |position| Some(problem.spell_zone(problem.zone_at(position)?));
    if let Some(zone) = zone(0) {
        return Some(format!(
            "--avoid {zone} covers the first mark, from which it is measured; start it above 0"
        ));
    }
    if let Some((mark, zone)) =
        problem.keep.iter().find_map(|&mark| Some((problem.grid.value(mark), zone(mark)?)))
    {
        return Some(format!("the kept mark {mark} lies in --avoid {zone}; narrow it or change --keep"));
    }
    let end = problem.max_length.filter(|&limit| limit == problem.least_length())?;
    let remedy = if problem.robust { "" } else { ", or allow a longer ruler with --longer" };
    Some(format!(
        "the ruler must end at {}, in --avoid {}; narrow it{remedy}",
        problem.grid.value(end),
        zone(end)?
    ))
}
