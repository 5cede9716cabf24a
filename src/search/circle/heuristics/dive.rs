//! Builds a set of marks greedily from a random arc.
//!
//! In a spectrum nearly every pair of true marks is listed. So the dive first looks among the positions that
//! measure an open arc with both of its first marks, for those that measure the most with each other.

use super::draft::Draft;
use crate::model::cast::{saturating_usize, squared};

/// A dive is given up after so many steps, so that it cannot delay a stop.
const MOST_STEPS: u64 = 2_000_000;
/// The most steps for the choice among equal gains.
const TIE_STEPS: usize = 20_000;
/// With so many marks, a gain says enough by itself.
const CAREFUL_MARKS: usize = 16;

#[derive(Clone, Copy)]
struct Candidate {
    at: i64,
    /// At least its gain, since it may count arcs that have closed.
    gain: u32,
}

/// Adds marks until all arcs are measured or there are `most` marks.
pub fn dive(draft: &mut Draft, most: usize, lower_bound: usize) {
    let goes_on = |draft: &Draft| draft.missing > 0 && draft.marks.len() < most && draft.steps < MOST_STEPS;
    if !goes_on(draft) {
        return;
    }
    let number = draft.open_arc();
    draft.add_for_arc(number, 1, None);
    let mut candidates = common_neighbours(draft);
    while goes_on(draft)
        && let Some(at) = take_best(draft, &mut candidates)
    {
        draft.add(at);
        draft.steps += candidates.len() as u64;
        for candidate in &mut candidates {
            candidate.gain += u32::from(draft.lacking[draft.instance.number(candidate.at, at)] > 0);
        }
        let half = draft.marks.len() / 2;
        candidates.retain(|candidate| candidate.at != at && candidate.gain as usize > half);
    }
    // With one try for each, the marks take about their square in steps.
    let expected_marks = most.min(3 * lower_bound);
    let tries = saturating_usize(MOST_STEPS / 2 / squared(expected_marks)).max(1);
    while goes_on(draft) {
        let number = draft.open_arc();
        draft.add_for_arc(number, tries, None);
    }
}

/// The free positions at an open arc from both the last mark and a random other one.
fn common_neighbours(draft: &mut Draft) -> Vec<Candidate> {
    let instance = draft.instance;
    let last = draft.marks[draft.marks.len() - 1];
    let other = draft.pick(draft.marks.len() - 1);
    let other = draft.marks[other];
    let mut candidates = Vec::new();
    draft.steps += 2 * instance.arcs.len() as u64;
    for number in instance.numbers() {
        for at in instance.ends(last, instance.arcs[number]) {
            if draft.lacking[number] > 0
                && draft.lacking[instance.number(at, other)] > 0
                && draft.steps < MOST_STEPS
                && let Some(gain) = draft.gain(at)
            {
                candidates.push(Candidate { at, gain });
            }
        }
    }
    candidates
}

/// A position with the highest gain, which stays among the candidates.
fn take_best(draft: &mut Draft, candidates: &mut [Candidate]) -> Option<i64> {
    let mut ties = Vec::new();
    while ties.is_empty() && draft.steps < MOST_STEPS {
        let top = candidates.iter().map(|candidate| candidate.gain).max().filter(|&top| top > 0)?;
        draft.steps += candidates.len() as u64;
        for candidate in candidates.iter_mut().filter(|candidate| candidate.gain == top) {
            candidate.gain = draft.gain(candidate.at).unwrap_or(0);
            if candidate.gain < top {
                continue;
            }
            if draft.marks.len() >= CAREFUL_MARKS {
                return Some(candidate.at);
            }
            ties.push(candidate.at);
        }
    }
    best_linked(draft, &ties)
}

/// The position that has the most open pairs with the likely others, of as many as there is time for.
fn best_linked(draft: &mut Draft, ties: &[i64]) -> Option<i64> {
    let tried = TIE_STEPS.checked_div(ties.len())?.clamp(1, ties.len());
    draft.steps += (ties.len() * (tried + draft.marks.len())) as u64;
    let mut likely: Vec<(i64, f64)> = ties.iter().map(|&at| (at, odds(draft, at))).collect();
    likely.rotate_left(draft.pick(ties.len()));
    likely.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    let score = |&(at, own_odds): &(i64, f64)| {
        let links: f64 = likely.iter().map(|&(other, odds)| odds * open_pairs(draft, at, other)).sum();
        // A true mark has only slightly more links than a false one, so they count to the eighth power.
        let squared = links * links;
        let fourth_power = squared * squared;
        (at, fourth_power * fourth_power * own_odds)
    };
    let (best, _) = likely[..tried].iter().map(score).max_by(|(_, one), (_, other)| one.total_cmp(other))?;
    Some(best)
}

/// How likely a position is to be a true mark, up to a factor. Each listed copy of an arc may be the one from there.
fn odds(draft: &Draft, at: i64) -> f64 {
    draft.marks.iter().map(|&mark| open_pairs(draft, at, mark).max(1.0)).product()
}

#[inline(always)]
fn open_pairs(draft: &Draft, one: i64, other: i64) -> f64 {
    f64::from(draft.lacking[draft.instance.number(one, other)].max(0))
}
