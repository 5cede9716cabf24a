//! The regions that a search starts from.

use super::bounds::{Bounds, Span};
use super::family::{Family, counting_bound};
use super::region::{Layout, Region, listing_limit};
use crate::search::tolerant::instance::{Instance, MAX_EXACT_MARKS};

/// A digest is blurred if each interval overlaps more than so many higher ones, on average.
const BLURRED_OVERLAPS: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// All marks are placed at once, in ascending order. That leaves out the rulers with fewer marks, so
    /// they must have been refuted.
    Ordered,
    /// Marks are placed as windows call for them.
    Growing,
}

impl Start {
    /// Order pays where the gaps must stay near the least, and where few pairs may be wasted: one, or in a
    /// blurred digest two for every three marks.
    pub fn best_for(instance: &Instance, marks: usize) -> Self {
        let gaps = marks.saturating_sub(1);
        if instance.limit(marks) < instance.min_gap.saturating_mul(2 * gaps as i64) {
            return Self::Ordered;
        }
        if !instance.tolerances.repeats {
            return Self::Growing;
        }
        let family = Family::new(instance);
        let spare_pairs = (marks * gaps / 2).saturating_sub(family.len());
        let mut overlaps = 0;
        for index in 0..family.len() {
            overlaps += family.meeting(family.window(index, index)).end.saturating_sub(index + 1) as u64;
        }
        let is_blurred = overlaps as f64 > BLURRED_OVERLAPS * family.len() as f64;
        if spare_pairs <= 1 || (is_blurred && 3 * spare_pairs <= 2 * marks) {
            Self::Ordered
        } else {
            Self::Growing
        }
    }
}

impl Region {
    /// Holds a ruler with at most so many marks if there is one, provided that none has fewer. `None` if there
    /// plainly is none.
    pub fn root(instance: &Instance, marks: usize, start: Start) -> Option<Self> {
        let region = all_rulers(instance, marks, start, instance.limit(marks))?;
        Some(Self { is_symmetric: instance.keep.is_empty() && region.layout != Layout::First, ..region })
    }

    /// Holds every ruler with so many marks, which are the fewest. Mirror images stay, since a ruler can be
    /// close to a listed one when its mirror image is close to none.
    pub fn root_for_listing(instance: &Instance, marks: usize) -> Option<Self> {
        let start = Start::best_for(instance, marks);
        let region = all_rulers(instance, marks, start, listing_limit(instance, marks))?;
        Some(Self { is_for_listing: true, ..region })
    }

    /// The rulers with as many marks as there are `positions`, which ascend, in which each distance differs by
    /// at most `slack` of the distance between the same two positions.
    pub fn near(instance: &Instance, positions: &[i64], slack: impl Fn(i64) -> i64) -> Option<Self> {
        let marks = positions.len();
        let limit = instance.limit(marks);
        if !is_possible(instance, marks, limit) {
            return None;
        }
        let mut bounds = ascending(instance, marks, limit);
        for apart in 1..marks {
            for a in 0..marks - apart {
                let distance = positions[a + apart] - positions[a];
                let slack = slack(distance).min(limit + distance.abs());
                bounds.confine(a, a + apart, Span { low: distance - slack, high: distance + slack }).ok()?;
            }
        }
        Some(Self { layout: Layout::Ascending, ..bounds.to_region() })
    }
}

/// Whether a ruler with exactly so many marks passes the plainest tests.
fn is_possible(instance: &Instance, marks: usize, limit: i64) -> bool {
    let intervals = &instance.tolerances.intervals;
    (counting_bound(instance)..=MAX_EXACT_MARKS).contains(&marks)
        && instance.min_gap.saturating_mul(marks as i64 - 1) <= limit
        && intervals.iter().all(|interval| interval.high as i64 >= instance.min_gap)
        && intervals.iter().all(|interval| interval.low as i64 <= limit)
}

fn ascending(instance: &Instance, marks: usize, limit: i64) -> Bounds<i64> {
    let play = limit - (marks as i64 - 1) * instance.min_gap;
    let mut bounds = Bounds::with_room(marks);
    bounds.fill(marks, |a, b| (b as i64 - a as i64) * instance.min_gap + if a < b { play } else { 0 });
    bounds
}

fn all_rulers(instance: &Instance, marks: usize, start: Start, limit: i64) -> Option<Region> {
    if !is_possible(instance, marks, limit) {
        return None;
    }
    let longest = instance.tolerances.intervals.iter().max_by_key(|interval| interval.low);
    if start == Start::Ordered {
        let mut bounds = ascending(instance, marks, limit);
        bounds.tighten(marks - 1, 0, -longest.map_or(0, |interval| interval.low as i64)).ok()?;
        return Some(Region { layout: Layout::Ascending, ..bounds.to_region() });
    }
    let Some(longest) = longest.filter(|_| instance.keep.is_empty()) else {
        let position = |mark: usize| if mark == 0 { 0 } else { instance.keep[mark - 1] };
        let kept = Region::from_bounds(instance.keep.len() + 1, |a, b| position(b) - position(a));
        let is_spaced = (1..kept.placed).all(|mark| kept.bound(mark - 1, mark) >= instance.min_gap);
        return is_spaced.then_some(Region { layout: Layout::First, ..kept });
    };
    // The two marks are the ends if the limit pins those down, and else a pair that serves the longest interval.
    let are_ends = limit <= instance.tolerances.highest() as i64;
    let high = if are_ends { limit } else { longest.high as i64 };
    let mut bounds = Bounds::<i64>::with_room(2);
    bounds.place_freely(2, limit);
    bounds.confine(0, 1, Span { low: (longest.low as i64).max(instance.min_gap), high }).ok()?;
    Some(Region { layout: if are_ends { Layout::Ends } else { Layout::Anywhere }, ..bounds.to_region() })
}
