//! An array of few marks for a given reach, from formulas and one repair each.

use super::Effort;
use super::repair::{Draft, Tolerance, repair};
use super::rules::ArrayRules;
use super::skeletons::{self, Skeleton};
use crate::search::constructions::pattern::Pattern;

/// Bounds the time of one pass over the pairs of marks.
const MAX_MARKS: usize = 2_000;
/// About the marks that extend a pattern by one stride in smaller steps.
const MARKS_PER_STRIDE: f64 = 4.0;
/// The marks at an end that may lie close together.
const MAX_MOVED: usize = 4;

/// An array that reaches `reach` with fewer than `to_beat` marks, if one is found. `start` is a skeleton to
/// try before the patterns.
pub fn fewest(rules: &ArrayRules, reach: i64, start: &[i64], to_beat: usize) -> Option<Vec<i64>> {
    draft(rules, reach, start, to_beat, &mut Effort::new(0)).map(|draft| draft.marks)
}

pub(super) fn draft(
    rules: &ArrayRules,
    reach: i64,
    start: &[i64],
    to_beat: usize,
    effort: &mut Effort,
) -> Option<Draft> {
    let about = rules.marks_for(reach) as usize;
    let mut best = None;
    let most =
        |best: &Option<Draft>| best.as_ref().map_or(to_beat.min(MAX_MARKS), |draft| draft.marks.len()) - 1;
    let improved = |best: Option<Draft>, marks: &[i64], effort: &mut Effort| {
        let draft = repair(rules, marks, reach, Tolerance::whole(most(&best)), effort);
        draft.filter(|draft| draft.marks.len() <= most(&best)).or(best)
    };
    effort.renew(about);
    best = improved(best, start, effort);
    for family in skeletons::families(rules, about) {
        let mut all: Vec<Skeleton> = family.iter().flat_map(|pattern| sizes(rules, pattern, reach)).collect();
        all.retain(|skeleton| skeleton.pattern.least_marks + skeleton.strides <= most(&best) as i64);
        effort.renew(about);
        skeletons::rank(rules, &mut all, effort);
        effort.renew(about);
        for marks in all.into_iter().flat_map(|skeleton| extensions(skeleton.marks(), reach)) {
            if effort.is_spent() {
                break;
            }
            best = improved(best, &marks, effort);
        }
    }
    best
}

/// The pattern so that it ends just before the reach or on it, and just past it if it may.
fn sizes<'a>(
    rules: &ArrayRules,
    pattern: &'a Pattern,
    reach: i64,
) -> impl Iterator<Item = Skeleton<'a>> + use<'a> {
    let within = |length: i64| (length - pattern.least_length).div_euclid(pattern.stride);
    let most = within(rules.greatest_length(reach)).min(within(reach) + 2);
    (within(reach).max(0)..=most).map(move |strides| {
        let skeleton = Skeleton { pattern, strides, cost: (pattern.least_marks + strides) as f64 };
        let rest = (reach - skeleton.length()).max(0) as f64 / pattern.stride as f64;
        Skeleton { cost: skeleton.cost + (MARKS_PER_STRIDE * rest).ceil(), ..skeleton }
    })
}

/// The marks as they are, and with the last few moved out to the reach. Those hold the close pairs that
/// measure the longest lengths, and a cap may allow no others.
fn extensions(marks: Vec<i64>, reach: i64) -> impl Iterator<Item = Vec<i64>> {
    let rest = reach - marks[marks.len() - 1];
    (0..=if rest > 0 { MAX_MOVED } else { 0 }).step_by(2).map(move |moved| {
        let mut marks = marks.clone();
        marks[1..].iter_mut().rev().take(moved).for_each(|mark| *mark += rest);
        marks
    })
}
