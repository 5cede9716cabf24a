//! From a close fit at real positions to a ruler.

use super::layout::Layout;
use super::targets::Target;
use crate::model::cast::floor_u64;
use crate::search::meter::Meter;
use crate::search::tolerant::fit::bounds::{Bound, lower};
use crate::search::tolerant::fit::demands::rule_bounds;
use crate::search::tolerant::heuristics::witness::{from_zero, witness};
use crate::search::tolerant::instance::{Instance, MAX_EXACT_MARKS, Witnessed};
use crate::search::tolerant::window::{Region, WindowSearch};

/// Bounds the time of each single try.
const MAX_STEPS: u64 = 500_000;
/// The steps to set up a window search: for each target, and for the cube of the marks.
const SETUP_STEPS_PER_TARGET: usize = 15;
const SETUP_STEPS_PER_CUBE: usize = 1;

/// How far a window search looks.
#[derive(Clone, Copy)]
pub struct Effort {
    /// How far each distance may move, in half widths of the targets beside it.
    slack: f64,
    /// Whether the short distances may move as far as a middling one.
    is_loose: bool,
    /// The budget, in passes over all pairs and targets.
    passes: u64,
}

impl Effort {
    pub const QUICK: Self = Self { slack: 0.5, is_loose: false, passes: 150 };
    pub const THOROUGH: Self = Self { slack: 2.0, is_loose: true, passes: 2_000 };
}

pub struct Repairer<'a> {
    pub instance: &'a Instance,
    pub targets: &'a [Target],
    pub vector_bits: u32,
    pub meter: &'a mut Meter,
}

/// The nearest whole positions, which may coincide.
pub fn rounded(layout: &Layout) -> Vec<i64> {
    layout.positions.iter().map(|position| floor_u64(position + 0.5) as i64).collect()
}

impl Repairer<'_> {
    /// A ruler in which every target has the pair that it has in the layout.
    pub fn with_same_pairs(&mut self, layout: &Layout) -> Option<Witnessed> {
        let mut marks = rounded(layout);
        if self.instance.keep.iter().any(|kept| marks.binary_search(kept).is_err()) {
            return None;
        }
        let mut bounds = rule_bounds(self.instance, &marks, self.instance.limit(marks.len()));
        for (target, &pair) in self.targets.iter().zip(&layout.pairs) {
            let pair = pair?;
            bounds.push(Bound {
                left: usize::from(pair.left),
                right: usize::from(pair.right),
                low: target.interval.low as i64,
                high: target.interval.high as i64,
            });
        }
        let mut meter = Meter::new(MAX_STEPS);
        let is_possible = lower(&bounds, &mut marks, &mut meter);
        self.meter.work += meter.work;
        if is_possible { witness(self.instance, &from_zero(&marks), self.meter) } else { None }
    }

    /// A ruler close to the layout, from a short exact search.
    pub fn nearby(&mut self, layout: &Layout, effort: Effort) -> Option<Witnessed> {
        let marks = layout.positions.len();
        if marks > MAX_EXACT_MARKS {
            return None;
        }
        let targets = self.targets;
        let shortest = if effort.is_loose { targets.len() / 2 } else { 0 };
        let slack = |distance: i64| {
            let next = targets.partition_point(|target| target.centre < distance as f64);
            floor_u64(effort.slack * targets[next.clamp(shortest, targets.len() - 1)].half_width) as i64 + 1
        };
        self.meter
            .spend(SETUP_STEPS_PER_TARGET * targets.len() + SETUP_STEPS_PER_CUBE * marks * marks * marks);
        let region = Region::near(self.instance, &rounded(layout), slack)?;
        let pass = (marks * marks / 2 + targets.len()) as u64;
        let mut meter = Meter::new(MAX_STEPS.min(effort.passes * pass));
        let explored =
            WindowSearch::new(self.instance, marks, self.vector_bits).explore(&region, &[], &mut meter);
        self.meter.work += meter.work;
        witness(self.instance, &explored.ruler?, self.meter)
    }
}
