//! An array of few marks for a given reach, from formulas and one repair each.

use super::Effort;
use super::repair::{Draft, DraftLimits, repair};
use super::rules::ArrayRules;
use super::skeletons::{self, Skeleton};
use crate::model::cast::floor_usize;
use crate::search::constructions::pattern::Pattern;

/// Bounds the time of one pass over the pairs of marks.
const MAX_MARKS: usize = 2_000;
/// About the marks that extend a pattern by one stride in smaller gaps.
const MARKS_PER_STRIDE: f64 = 4.0;
/// The numbers of marks at an end that are moved out to the reach together, since they may lie close.
const MOVED_MARKS: [usize; 2] = [2, 4];
/// Where the array may be longer, a pattern may have so many strides more than fit within the reach.
const MAX_EXTRA_STRIDES: i64 = 2;

/// An array that reaches `reach` with fewer than `to_beat` marks, if one is found. `start` is a skeleton to
/// try before the patterns.
pub fn reaching(rules: &ArrayRules, reach: i64, start: &[i64], to_beat: usize) -> Option<Vec<i64>> {
    draft(rules, reach, start, to_beat, &mut Effort::new(0)).map(|draft| draft.marks)
}

pub(super) fn draft(
    rules: &ArrayRules,
    reach: i64,
    start: &[i64],
    to_beat: usize,
    effort: &mut Effort,
) -> Option<Draft> {
    let usual_marks = floor_usize(rules.marks_for(reach));
    let mut fewest = FewestMarks { rules, reach, most_marks: to_beat.min(MAX_MARKS) - 1, best: None };
    effort.renew(usual_marks);
    fewest.try_skeleton(start, effort);
    for family in skeletons::families(rules, usual_marks) {
        let mut all: Vec<Skeleton> = family.iter().flat_map(|pattern| sizes(rules, pattern, reach)).collect();
        all.retain(|skeleton| skeleton.pattern.least_marks + skeleton.strides <= fewest.most_marks as i64);
        effort.renew(usual_marks);
        skeletons::rank(rules, &mut all, effort);
        effort.renew(usual_marks);
        for marks in all.into_iter().flat_map(|skeleton| extensions(skeleton.marks(), reach)) {
            if effort.is_spent() {
                break;
            }
            fewest.try_skeleton(&marks, effort);
        }
    }
    fewest.best
}

/// The draft with the fewest marks so far.
struct FewestMarks<'a> {
    rules: &'a ArrayRules,
    reach: i64,
    /// Of a better draft.
    most_marks: usize,
    best: Option<Draft>,
}

impl FewestMarks<'_> {
    fn try_skeleton(&mut self, skeleton: &[i64], effort: &mut Effort) {
        let limits = DraftLimits::without_holes(self.most_marks);
        if let Some(draft) = repair(self.rules, skeleton, self.reach, limits, effort)
            && draft.marks.len() <= self.most_marks
        {
            self.most_marks = draft.marks.len() - 1;
            self.best = Some(draft);
        }
    }
}

/// The pattern so that it ends just before the reach or on it, and just past it if it may.
fn sizes<'a>(rules: &ArrayRules, pattern: &'a Pattern, reach: i64) -> Vec<Skeleton<'a>> {
    let strides_within = |length: i64| (length - pattern.least_length).div_euclid(pattern.stride);
    let fewest = strides_within(reach).max(0);
    let most = strides_within(rules.greatest_length(reach)).min(strides_within(reach) + MAX_EXTRA_STRIDES);
    let mut sizes = Vec::new();
    for strides in fewest..=most {
        let mut skeleton = Skeleton { pattern, strides, cost: (pattern.least_marks + strides) as f64 };
        let missing_strides = (reach - skeleton.length()).max(0) as f64 / pattern.stride as f64;
        skeleton.cost += (MARKS_PER_STRIDE * missing_strides).ceil();
        sizes.push(skeleton);
    }
    sizes
}

/// The marks as they are, and with the last few moved out to the reach. Those hold the close pairs that
/// measure the longest lengths, and a cap may allow no others.
fn extensions(marks: Vec<i64>, reach: i64) -> Vec<Vec<i64>> {
    let shortfall = reach - marks[marks.len() - 1];
    let mut extensions = vec![marks];
    if shortfall > 0 {
        for moved in MOVED_MARKS {
            let mut extended = extensions[0].clone();
            for mark in extended[1..].iter_mut().rev().take(moved) {
                *mark += shortfall;
            }
            extensions.push(extended);
        }
    }
    extensions
}
