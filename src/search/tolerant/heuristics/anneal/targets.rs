//! The intervals as the annealer sees them: soft targets for real distances.

use crate::model::tolerance::interval::{Interval, Tolerances};
use crate::search::logarithm::rough_log2;

/// A distance scores within so many half widths of the centre of an interval: with repeats, and without.
const OWN_RADIUS: f64 = 1.8;
const SHARED_RADIUS: f64 = 2.3;
/// The share of the fourth power in a score. It flattens the top, since any distance in an interval will do.
const FLATNESS: f32 = 0.3;
/// The rarity of a target is judged by so many neighbours on each side.
const NEIGHBOURS: usize = 4;
/// Keeps the rarity positive where targets overlap.
const LEAST_SPARSENESS: f64 = 1.3;

pub struct Target {
    pub interval: Interval,
    pub centre: f64,
    pub half_width: f64,
    pub radius: f64,
    pub inverse_radius: f64,
    /// How much a distance that hits it says: little where it could hardly miss them all.
    pub rarity: f32,
    /// No distance below this scores for this target or a later one.
    pub floor: f64,
    /// No distance above this scores for this target or an earlier one.
    pub ceiling: f64,
}

impl Target {
    /// 1 at the centre, and negative beyond the radius.
    #[inline(always)]
    pub fn score(&self, distance: f64) -> f32 {
        let error = narrowed((distance - self.centre) * self.inverse_radius);
        let square = error * error;
        1.0 - square * (1.0 - FLATNESS + FLATNESS * square)
    }
}

#[expect(clippy::cast_possible_truncation, reason = "scores need few digits")]
#[inline(always)]
fn narrowed(value: f64) -> f32 {
    value as f32
}

/// The intervals that a ruler must be steered to, by their centres.
pub fn essential(tolerances: &Tolerances) -> Vec<Interval> {
    let mut intervals: Vec<Interval> = Vec::new();
    for &interval in &tolerances.intervals {
        // Without repeats, an interval that contains another is served with it.
        if tolerances.repeats || intervals.last().is_none_or(|last| last.low < interval.low) {
            intervals.push(interval);
        }
    }
    intervals.sort_by_key(|interval| interval.low + interval.high);
    intervals
}

pub fn targets(tolerances: &Tolerances) -> Vec<Target> {
    let intervals = essential(tolerances);
    let centre_of = |index: usize| (intervals[index].low + intervals[index].high) as f64 / 2.0;
    let mut targets = Vec::with_capacity(intervals.len());
    let mut ceiling: f64 = 0.0;
    for (index, &interval) in intervals.iter().enumerate() {
        let centre = centre_of(index);
        let half_width = (interval.high - interval.low + 1) as f64 / 2.0;
        let radius = half_width * if tolerances.repeats { OWN_RADIUS } else { SHARED_RADIUS };
        let first = index.saturating_sub(NEIGHBOURS);
        let last = (index + NEIGHBOURS).min(intervals.len() - 1);
        let spacing = (centre_of(last) - centre_of(first) + radius) / (last - first + 1) as f64;
        ceiling = ceiling.max(centre + radius);
        targets.push(Target {
            interval,
            centre,
            half_width,
            radius,
            inverse_radius: 1.0 / radius,
            rarity: rough_log2(narrowed(LEAST_SPARSENESS + spacing / radius)),
            floor: centre - radius,
            ceiling,
        });
    }
    for index in (1..targets.len()).rev() {
        targets[index - 1].floor = targets[index - 1].floor.min(targets[index].floor);
    }
    targets
}
