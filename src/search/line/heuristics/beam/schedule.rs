//! The sequence of the beam's tables and passes. What comes next depends on the progress alone.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::BeamProgress;
use super::partial::PassContext;
use super::pass::Pass;
use super::rank::mix;
use super::slots::Slots;
use super::sums::{MAX_SUM_LEGS, STEPS_PER_SUM, Table, TableBuilder, count_sums};
use crate::model::cast::to_usize;
use crate::search::line::problem::instance::Instance;

/// Sums of three or four lengths count as short while there are this few, and far fewer than distances.
const MAX_SHORT_SUMS: usize = 200_000;
const MIN_DISTANCES_PER_SHORT_SUM: usize = 4;
const MAX_LONG_SUMS: usize = 1_500_000;
/// With this many sums of one size for each distance, most distances have one, and a table of longer sums
/// finds nothing more quickly.
const AMPLE_SUMS_PER_DISTANCE: usize = 2;
/// Keeps a few times the spread within a `usize` of 32 bits.
const MAX_SPREAD: i64 = i32::MAX as i64 / 2;

/// A pass is wider than the one before by this factor and a few places. So the width doubles in two passes,
/// one from each root.
const WIDENING_IN_TENTHS: usize = 14;
const WIDENING_PLACES: usize = 2;
const MAX_WIDTH: usize = 16_384;
/// What the longest length adds to the score, in cycles. The passes take turns with these.
const BONUSES: [f32; 3] = [0.25, 0.35, 0.18];

pub enum TableOrPass {
    Table(TableBuilder),
    Pass(Box<Pass>),
}

/// A table or pass that has begun, with the steps that it has had.
pub struct UnderWay {
    pub what: TableOrPass,
    pub steps: u64,
}

impl UnderWay {
    /// Begins what follows the finished tables and passes.
    pub fn next(context: &PassContext, progress: BeamProgress) -> Self {
        if let Some(sizes) = sizes_of_next_table(context) {
            // A further table waits until the beam has had as many steps as it takes.
            let steps = STEPS_PER_SUM * count_sums(context.slots.count(), sizes.clone()) as u64;
            if context.tables.is_empty() || steps <= progress.work {
                return Self::table(context, sizes);
            }
        }
        let root = root(context.instance, context.limit, progress.passes);
        let mut steps = 0;
        let pass = Pass::new(context, &root, next_width(progress.width), &mut steps);
        Self { what: TableOrPass::Pass(Box::new(pass)), steps }
    }

    pub fn table(context: &PassContext, sizes: RangeInclusive<usize>) -> Self {
        Self { what: TableOrPass::Table(TableBuilder::new(context.slots, sizes)), steps: 1 }
    }

    /// Takes turns until it has had `until` steps. Returns whether it came to its end before that.
    pub fn run_until(&mut self, until: u64, context: &PassContext) -> bool {
        let slots = context.slots;
        while self.steps < until {
            self.steps += match &mut self.what {
                TableOrPass::Table(builder) if !builder.is_finished(slots) => builder.advance(slots),
                TableOrPass::Pass(pass) if !pass.is_finished() => pass.advance(context),
                _ => return true,
            };
        }
        false
    }
}

/// For the pass that follows `passes` finished ones.
pub fn context_of_pass<'a>(
    instance: &'a Instance,
    slots: &'a Slots,
    tables: &'a [Arc<Table>],
    limit: i64,
    passes: u64,
) -> PassContext<'a> {
    let bonus_of_longest = BONUSES[to_usize(passes % BONUSES.len() as u64)];
    let bonus = bonus_of_longest / instance.longest() as f32;
    PassContext { instance, slots, tables, limit, bonus, seed: mix(passes) }
}

pub fn next_width(width: usize) -> usize {
    let widened = width.min(MAX_WIDTH) * WIDENING_IN_TENTHS / 10 + WIDENING_PLACES;
    widened.min(MAX_WIDTH)
}

/// The passes take turns with two roots. From the ends of the longest length, ears grow that fit within the
/// limit. From a single mark the beam finds dense parts that lie far from those ends.
fn root(instance: &Instance, limit: i64, passes: u64) -> Vec<i64> {
    let mut root = instance.root(limit);
    if passes.is_multiple_of(2) {
        return root;
    }
    if instance.is_symmetric() {
        root.truncate(1);
    } else if !instance.zones.is_empty() {
        // No ear crosses a zone that is wider than the lengths, so one mark starts beyond them all.
        let beyond = instance.spacing_rules().end_of_zones().max(instance.floor) + instance.longest();
        if beyond <= limit {
            root.push(beyond);
        }
    }
    root
}

/// About how many values the lengths spread over, whatever a few outliers do: twice the span of their
/// middle half.
pub fn spread(instance: &Instance) -> usize {
    let quartile = |which: usize| instance.lengths[(instance.lengths.len() - 1) * which / 4];
    let middle_span = quartile(3) - quartile(1) + 1;
    to_usize((2 * middle_span).min(MAX_SPREAD))
}

/// The numbers of legs of the sums in the table after those of the context, if there is to be one.
pub fn sizes_of_next_table(context: &PassContext) -> Option<RangeInclusive<usize>> {
    let count = |sizes| count_sums(context.slots.count(), sizes);
    let spread = spread(context.instance);
    let most_short_sums = MAX_SHORT_SUMS.min(spread / MIN_DISTANCES_PER_SHORT_SUM);
    let mut longest_short = 2;
    while longest_short < MAX_SUM_LEGS && count(2..=longest_short + 1) <= most_short_sums {
        longest_short += 1;
    }
    if context.tables.is_empty() {
        return Some(2..=longest_short);
    }
    let size = longest_short + context.tables.len();
    let is_of_use = size <= MAX_SUM_LEGS
        && count(size..=size) <= MAX_LONG_SUMS
        && count(size - 1..=size - 1) <= AMPLE_SUMS_PER_DISTANCE * spread;
    is_of_use.then_some(size..=size)
}
