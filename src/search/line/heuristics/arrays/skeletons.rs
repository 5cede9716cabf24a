//! The patterns from which an array may start, and how one is brought to size.

use std::cmp::Reverse;

use super::Effort;
use super::repair::{Draft, Tolerance, repair};
use super::rules::ArrayRules;
use super::sorted_marks::Placement;
use crate::search::constructions::pattern::Pattern;
use crate::search::constructions::{combs, reach_of, uncoupled, wichmann};

/// Of the gaps that the rules allow a run, so many of the least are tried.
const GAPS_TRIED: usize = 2;
/// The r of the patterns that serve as a last resort.
const SMALL_ENDS: i64 = 2;
/// About the marks that it takes to make up for one that a rule forbids.
const MARKS_PER_LOSS: f64 = 3.0;
/// Tries at the size of a skeleton whose repair has just the marks wanted.
const FITTING_TRIES: usize = 4;

/// Families of patterns for about so many marks. A later family reaches less far, but bears more rules.
pub fn families(rules: &ArrayRules, marks: usize) -> Vec<Vec<Pattern>> {
    let complete = |r| wichmann::plain_patterns_near(r).chain(uncoupled::complete_near(r));
    let (r, run) = (marks as i64 / 6, marks as i64 / 4);
    let gaps: Vec<i64> = rules.free_gaps(run as usize).take(GAPS_TRIED).collect();
    // Either run measures each length, so unless the array is robust, any mark may give way to its mirror image.
    let double_combs = gaps.iter().flat_map(|&gap| combs::double_near(gap, run)).collect();
    if rules.robust {
        return vec![
            complete(marks as i64 / 14).filter_map(|pattern| pattern.doubled()).collect(),
            double_combs,
        ];
    }
    let longer = uncoupled::longer_near(r).take_while(|_| rules.may_be_longer());
    let single_combs = gaps.iter().flat_map(|&gap| combs::single_near(gap, 2 * run));
    // Tight caps may bear none but the short runs of a much smaller array, with many strides between them.
    let fits = |pattern: &Pattern| Placement::empty(rules).add_fitting(&pattern.marks(2)) == 0;
    let small = complete(SMALL_ENDS).take_while(|_| r > SMALL_ENDS).filter(fits);
    vec![both_ways(complete(r).chain(longer)), both_ways(single_combs), double_combs, both_ways(small)]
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
    let sized = |pattern: &'a Pattern| {
        let length = pattern.length_with(marks).filter(|&length| length > to_beat)?;
        Some(Skeleton {
            pattern,
            strides: marks as i64 - pattern.least_marks,
            cost: -rules.marks_for(length),
        })
    };
    patterns.iter().filter_map(sized).collect()
}

/// Adds to each cost that of the marks which the rules forbid, and puts the cheapest first. Those that
/// the effort does not suffice for are left out.
pub fn rank(rules: &ArrayRules, skeletons: &mut Vec<Skeleton>, effort: &mut Effort) {
    skeletons.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    skeletons.retain_mut(|skeleton| {
        let placement = (!effort.is_spent()).then(|| Placement::fixed(rules)).flatten();
        let Some(mut placement) = placement else { return false };
        let lost = placement.add_fitting(&skeleton.marks());
        skeleton.cost += MARKS_PER_LOSS * lost as f64;
        effort.steps += placement.lookups;
        true
    });
    skeletons.sort_by(|a, b| a.cost.total_cmp(&b.cost));
}

/// Repairs a skeleton, with more or fewer strides until it has just so many marks, or nearly.
pub fn fit(
    rules: &ArrayRules,
    mut skeleton: Skeleton,
    marks: usize,
    most: Tolerance,
    effort: &mut Effort,
) -> Option<Draft> {
    let mut drafts = Vec::new();
    while skeleton.strides >= 0 && drafts.len() < FITTING_TRIES {
        let Some(draft) = repair_whole(rules, &skeleton.marks(), most, effort) else { break };
        let spare = marks as i64 - draft.marks.len() as i64;
        drafts.push(draft);
        if spare == 0 {
            break;
        }
        skeleton.strides += spare;
    }
    drafts.into_iter().min_by_key(|draft| (draft.marks.len().max(marks), draft.holes, Reverse(draft.reach)))
}

/// Repairs a skeleton for the reach that it nearly has.
fn repair_whole(rules: &ArrayRules, skeleton: &[i64], most: Tolerance, effort: &mut Effort) -> Option<Draft> {
    let length = skeleton[skeleton.len() - 1];
    // Where the array may be longer, the holes near its length are not worth mending.
    let reach = if length < rules.limit && !rules.robust {
        effort.steps += skeleton.len().pow(2) as u64 / 8;
        reach_of(skeleton, (length / 2).max(rules.shortest))
    } else {
        length
    };
    repair(rules, skeleton, reach, most, effort)
}
