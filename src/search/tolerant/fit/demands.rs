//! What the rules and the pairs of a ruler demand of its marks, while these keep their order.

use super::bounds::Bound;
use crate::model::cast::to_u64;
use crate::model::tolerance::interval::{Interval, Share};
use crate::search::tolerant::instance::{Instance, Witnessed};

pub struct Demands {
    /// By their left marks. One that comes from a pair has its interval.
    bounds: Vec<(Bound, Option<Interval>)>,
    /// The greatest length of the ruler.
    pub limit: i64,
}

/// The bounds that keep ascending marks in order and within the rules. The kept marks must be among them.
pub fn rule_bounds(instance: &Instance, marks: &[i64], limit: i64) -> Vec<Bound> {
    let last = marks.len() - 1;
    let mut bounds = vec![Bound { left: 0, right: last, low: 0, high: limit }];
    for right in 1..=last {
        bounds.push(Bound { left: right - 1, right, low: instance.min_gap, high: limit });
    }
    for &kept in &instance.keep {
        let right = marks.partition_point(|&mark| mark < kept);
        bounds.push(Bound { left: 0, right, low: kept, high: kept });
    }
    bounds
}

impl Demands {
    pub fn of(instance: &Instance, ruler: &Witnessed) -> Self {
        let limit = instance.limit(ruler.marks.len()).max(ruler.marks[ruler.marks.len() - 1]);
        let rules = rule_bounds(instance, &ruler.marks, limit);
        let mut bounds: Vec<_> = rules.into_iter().map(|bound| (bound, None)).collect();
        for (&interval, &(left, right)) in instance.tolerances.intervals.iter().zip(&ruler.pairs) {
            let bound = Bound { left, right, low: interval.low as i64, high: interval.high as i64 };
            bounds.push((bound, Some(interval)));
        }
        bounds.sort_by_key(|(bound, _)| bound.left);
        Self { bounds, limit }
    }

    /// The bounds under which no error is above this share.
    pub fn within(&self, share: Share) -> Vec<Bound> {
        self.narrowed(|interval| interval.narrowed(share))
    }

    /// The bounds under which every error is below this share, which must not be zero.
    pub fn below(&self, share: Share) -> Vec<Bound> {
        let error = |tolerance: u64| {
            let product = u128::from(tolerance) * u128::from(share.part);
            to_u64(product.saturating_sub(1) / u128::from(share.whole))
        };
        self.narrowed(|Interval { low, nominal, high }| Interval {
            low: nominal - error(nominal - low),
            nominal,
            high: nominal + error(high - nominal),
        })
    }

    fn narrowed(&self, narrow: impl Fn(Interval) -> Interval) -> Vec<Bound> {
        let narrow_bound = |&(bound, interval): &(Bound, Option<Interval>)| match interval.map(&narrow) {
            Some(Interval { low, high, .. }) => Bound { low: low as i64, high: high as i64, ..bound },
            None => bound,
        };
        self.bounds.iter().map(narrow_bound).collect()
    }

    /// The worst error of positions that meet the demands.
    pub fn worst(&self, positions: &[i64]) -> Share {
        let mut worst = Share::NONE;
        for (bound, interval) in &self.bounds {
            if let Some(interval) = interval {
                worst = worst.max(interval.share(positions[bound.right].abs_diff(positions[bound.left])));
            }
        }
        worst
    }
}
