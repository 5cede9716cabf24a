//! The patterns from which an array may start, and how one is brought to size.

use std::cmp::Reverse;

use super::Effort;
use super::repair::{Draft, DraftLimits, repair};
use super::rules::ArrayRules;
use super::sorted_marks::SortedMarks;
use crate::model::cast::{squared, to_usize};
use crate::search::constructions::pattern::Pattern;
use crate::search::constructions::{combs, reach_of, uncoupled, wichmann};

/// Of the gaps that the rules allow a run, so many of the least are tried.
const GAPS_TRIED: usize = 2;
/// The runs at the ends of a pattern have about r marks, and the best r is the marks divided by this.
const MARKS_PER_R: i64 = 6;
/// The same for a pattern that is laid over its mirror image.
const ROBUST_MARKS_PER_R: i64 = 14;
/// Each run of a double comb holds about one mark in so many, and that of a single comb twice that.
const MARKS_PER_RUN_MARK: i64 = 4;
/// The r of the patterns that serve as a last resort.
const SMALL_R: i64 = 2;
/// So many strides show whether such a pattern obeys the rules.
const TRIAL_STRIDES: i64 = 2;
/// About the marks that it takes to make up for one that a rule forbids.
const MARKS_PER_LOSS: f64 = 3.0;
/// Tries at the size of a skeleton whose repair has just the marks wanted.
const FITTING_TRIES: usize = 4;
/// Finding the reach of a skeleton takes a step for so much of the square of its marks.
const SQUARED_MARKS_PER_STEP: u64 = 8;

/// Families of patterns for about so many marks. A later family reaches less far, but bears more rules.
pub fn families(rules: &ArrayRules, marks: usize) -> Vec<Vec<Pattern>> {
    let run = marks as i64 / MARKS_PER_RUN_MARK;
    let gaps: Vec<i64> = rules.free_gaps(to_usize(run)).take(GAPS_TRIED).collect();
    // Either run measures each length, so unless the array is robust, any mark may give way to its mirror image.
    let double_combs = gaps.iter().flat_map(|&gap| combs::double_near(gap, run)).collect();
    if rules.robust {
        let patterns = complete_near(marks as i64 / ROBUST_MARKS_PER_R);
        return vec![patterns.filter_map(|pattern| pattern.doubled()).collect(), double_combs];
    }

    let r = marks as i64 / MARKS_PER_R;
    let mut best = both_ways(complete_near(r));
    if rules.may_be_longer() {
        best.extend(both_ways(uncoupled::longer_near(r)));
    }
    let single_combs = both_ways(gaps.iter().flat_map(|&gap| combs::single_near(gap, 2 * run)));
    // Tight caps may bear none but the short runs of a much smaller array, with many strides between them.
    let mut small = Vec::new();
    if r > SMALL_R {
        small = both_ways(complete_near(SMALL_R).filter(|pattern| obeys(rules, pattern)));
    }
    vec![best, single_combs, double_combs, small]
}

/// The patterns that measure every length up to their own.
fn complete_near(r: i64) -> impl Iterator<Item = Pattern> {
    wichmann::plain_patterns_near(r).chain(uncoupled::complete_near(r))
}

fn obeys(rules: &ArrayRules, pattern: &Pattern) -> bool {
    SortedMarks::empty(rules).add_fitting(&pattern.marks(TRIAL_STRIDES)) == 0
}

fn both_ways(patterns: impl Iterator<Item = Pattern>) -> Vec<Pattern> {
    patterns.flat_map(|pattern| [pattern.clone(), pattern.mirrored()]).collect()
}

/// A pattern with its number of strides.
#[derive(Clone, Copy)]
pub struct Skeleton<'a> {
    pub pattern: &'a Pattern,
    pub strides: i64,
    /// An estimate in marks, to compare it with others for the same purpose.
    pub cost: f64,
}

impl Skeleton<'_> {
    pub fn marks(self) -> Vec<i64> {
        self.pattern.marks(self.strides)
    }

    pub fn length(self) -> i64 {
        self.pattern.least_length + self.strides * self.pattern.stride
    }
}

/// The skeletons of so many marks that are longer than `to_beat`.
pub fn longer_than<'a>(
    rules: &ArrayRules,
    patterns: &'a [Pattern],
    marks: usize,
    to_beat: i64,
) -> Vec<Skeleton<'a>> {
    let mut skeletons = Vec::new();
    for pattern in patterns {
        if let Some(length) = pattern.length_with(marks)
            && length > to_beat
        {
            let strides = marks as i64 - pattern.least_marks;
            skeletons.push(Skeleton { pattern, strides, cost: -rules.marks_for(length) });
        }
    }
    skeletons
}

/// Adds to each cost that of the marks which the rules forbid, and puts the cheapest first. Those that
/// the effort does not suffice for are left out.
pub fn rank(rules: &ArrayRules, skeletons: &mut Vec<Skeleton>, effort: &mut Effort) {
    sort_by_cost(skeletons);
    let mut ranked = 0;
    while ranked < skeletons.len() && !effort.is_spent() {
        let Some(mut placed) = SortedMarks::fixed(rules) else { break };
        let skeleton = &mut skeletons[ranked];
        let lost = placed.add_fitting(&skeleton.marks());
        skeleton.cost += MARKS_PER_LOSS * lost as f64;
        effort.steps += placed.steps;
        ranked += 1;
    }
    skeletons.truncate(ranked);
    sort_by_cost(skeletons);
}

fn sort_by_cost(skeletons: &mut [Skeleton]) {
    skeletons.sort_by(|left, right| left.cost.total_cmp(&right.cost));
}

/// Repairs a skeleton, with more or fewer strides until it has just so many marks, or nearly.
pub fn fit(
    rules: &ArrayRules,
    mut skeleton: Skeleton,
    marks: usize,
    limits: DraftLimits,
    effort: &mut Effort,
) -> Option<Draft> {
    let mut drafts = Vec::new();
    while skeleton.strides >= 0 && drafts.len() < FITTING_TRIES {
        let Some(draft) = repair_as_it_is(rules, &skeleton.marks(), limits, effort) else { break };
        let spare = marks as i64 - draft.marks.len() as i64;
        drafts.push(draft);
        if spare == 0 {
            break;
        }
        skeleton.strides += spare;
    }
    // Marks to spare are no merit, but marks in excess are the worst fault.
    drafts.into_iter().min_by_key(|draft| (draft.marks.len().max(marks), draft.holes, Reverse(draft.reach)))
}

/// Repairs a skeleton for the reach that it nearly has.
fn repair_as_it_is(
    rules: &ArrayRules,
    skeleton: &[i64],
    limits: DraftLimits,
    effort: &mut Effort,
) -> Option<Draft> {
    let length = skeleton[skeleton.len() - 1];
    // Where the array may be longer, the holes near its length are not worth mending.
    let reach = if length < rules.limit && !rules.robust {
        effort.steps += squared(skeleton.len()) / SQUARED_MARKS_PER_STEP;
        reach_of(skeleton, (length / 2).max(rules.shortest))
    } else {
        length
    };
    repair(rules, skeleton, reach, limits, effort)
}
