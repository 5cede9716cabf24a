//! The intervals as a family in which both ends ascend, so that any range of distances meets a run of them.

use std::ops::Range;

use super::bounds::Span;
use crate::model::cast::{to_u32, to_usize};
use crate::search::tolerant::instance::Instance;

/// A table of ends has about this many buckets for each end, within the next two numbers.
const BUCKETS_PER_END: usize = 32;
const FEWEST_BUCKETS: usize = 1 << 10;
const MOST_BUCKETS: usize = 1 << 15;
/// An interval nearly equals the one before it if it starts later by less than its width over this.
const RESOLUTION: i64 = 16;

/// Every ruler of the instance serves these intervals.
///
/// Without repeats, an interval that contains another is dropped, since it is served with it. One that
/// nearly equals the one before it is skipped, so that a node costs little however many there are.
///
/// With repeats the lower ends and the upper ends are sorted apart: the i-th shortest of the serving distances lies
/// between the i-th lower end and the i-th upper end. If intervals nest, that asks less than the instance.
pub struct Family {
    pub lows: Ends,
    pub highs: Ends,
    /// For each interval, how many lie so far below it that they cannot share a pair with it.
    pub apart_below: Vec<u32>,
    /// For each interval, the first above it that cannot share a pair with it, or else their number.
    pub apart_above: Vec<u32>,
    pub repeats: bool,
    /// With repeats: whether some interval lies strictly within another.
    pub has_nesting: bool,
    /// Both their ends ascend.
    pub skipped: Vec<Span>,
}

/// The intervals of the family by their upper ends, and those that are skipped.
fn select(instance: &Instance) -> (Vec<Span>, Vec<Span>) {
    let mut selected: Vec<Span> = Vec::new();
    let mut skipped = Vec::new();
    let mut last_low = 0;
    // The longest chain of disjoint intervals stays whole.
    let mut chain_high = 0;
    for interval in &instance.tolerances.intervals {
        let span = Span { low: (interval.low as i64).max(instance.min_gap), high: interval.high as i64 };
        if instance.tolerances.repeats || span.low > chain_high {
            chain_high = span.high;
            selected.push(span);
        } else if span.low <= last_low {
            continue;
        } else if selected.last().is_some_and(|last| span.low - last.low < span.count() / RESOLUTION) {
            skipped.push(span);
        } else {
            selected.push(span);
        }
        last_low = span.low;
    }
    (selected, skipped)
}

/// No ruler has fewer marks: it has the kept ones, and a pair for each of some intervals that cannot share one.
pub fn counting_bound(instance: &Instance) -> usize {
    let mut pairs: u64 = 0;
    let mut last_high = 0;
    for interval in &instance.tolerances.intervals {
        if instance.tolerances.repeats || interval.low > last_high {
            pairs += 1;
            last_high = interval.high;
        }
    }
    let mut marks = instance.keep.len() + 1;
    while (marks as u64) * (marks as u64 - 1) / 2 < pairs {
        marks += 1;
    }
    marks
}

impl Family {
    pub fn new(instance: &Instance) -> Self {
        let repeats = instance.tolerances.repeats;
        let (selected, skipped) = select(instance);
        let mut lows: Vec<i64> = selected.iter().map(|span| span.low).collect();
        let highs: Vec<i64> = selected.iter().map(|span| span.high).collect();
        let has_nesting = !lows.is_sorted();
        lows.sort_unstable();
        let count = lows.len();
        let mut apart_below = Vec::with_capacity(count);
        let mut apart_above = Vec::with_capacity(count);
        let mut below = 0;
        let mut above = 0;
        for index in 0..count {
            while below < index && (repeats || highs[below] < lows[index]) {
                below += 1;
            }
            above = above.max(index + 1);
            while !repeats && above < count && lows[above] <= highs[index] {
                above += 1;
            }
            apart_below.push(to_u32(below));
            apart_above.push(to_u32(above));
        }
        Self {
            lows: Ends::new(lows),
            highs: Ends::new(highs),
            apart_below,
            apart_above,
            repeats,
            has_nesting,
            skipped,
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.apart_below.len()
    }

    /// From the lower end of one interval to the upper end of another.
    #[inline(always)]
    pub fn window(&self, first: usize, last: usize) -> Span {
        Span { low: self.lows.at(first), high: self.highs.at(last) }
    }

    /// The intervals that hold some of these distances, which are not negative.
    #[inline(always)]
    pub fn meeting(&self, distances: Span) -> Range<usize> {
        self.highs.count_below(distances.low)..self.lows.count_below(distances.high + 1)
    }
}

/// Ascending values, with a table that finds a place among them.
pub struct Ends {
    /// They end with one that exceeds every distance.
    values: Vec<i64>,
    /// How many values lie below each bucket.
    below: Vec<u32>,
    /// A bucket has the numbers that agree but for so many bits.
    shift: u32,
    /// One more than the greatest value.
    beyond: i64,
}

impl Ends {
    fn new(mut values: Vec<i64>) -> Self {
        let beyond = values.last().map_or(0, |last| last + 1);
        let buckets = (values.len() * BUCKETS_PER_END).clamp(FEWEST_BUCKETS, MOST_BUCKETS);
        let shift = (beyond / buckets as i64).checked_ilog2().unwrap_or(0);
        let mut below = Vec::with_capacity(2 * buckets + 1);
        for (index, &value) in values.iter().enumerate() {
            below.resize(to_usize(value >> shift) + 1, to_u32(index));
        }
        below.resize(to_usize(beyond >> shift) + 1, to_u32(values.len()));
        values.push(i64::MAX);
        Self { values, below, shift, beyond }
    }

    #[inline(always)]
    pub fn at(&self, index: usize) -> i64 {
        self.values[index]
    }

    #[inline(always)]
    fn count_below(&self, value: i64) -> usize {
        let mut count = self.below[to_usize(value.min(self.beyond) >> self.shift)] as usize;
        count += usize::from(self.values[count] < value);
        if self.values[count] < value { self.gallop(count, value) } else { count }
    }

    /// For a crowded bucket. The value at `from` lies below `value`.
    #[inline(never)]
    fn gallop(&self, mut from: usize, value: i64) -> usize {
        let mut stride = 1;
        while self.values.get(from + stride).is_some_and(|&end| end < value) {
            from += stride;
            stride *= 2;
        }
        let rest = &self.values[from + 1..self.values.len().min(from + stride)];
        from + 1 + rest.partition_point(|&end| end < value)
    }
}
