//! Picks the window to branch on. Any window that must get a further pair would be right; this is for speed.

use super::bounds::{Bounds, Entry, Span};
use super::family::Family;
use super::supply::{Supply, accumulate};
use crate::model::cast::{to_i32, to_u32};

/// The pairs that meet an interval are loose if their ranges are so many times as wide as it, on average.
const LOOSE: i64 = 30;
/// A window is worth a new mark of its own if it is at most so many times as wide as its first interval.
const NARROW: i64 = 2;
/// With repeats, the windows of up to so many intervals are all considered.
const SHORT_CHAIN: usize = 4;
/// A family is dense if it has so many intervals for each pair of the ruler.
const DENSE: usize = 3;

/// A window in which some pair lies that the bounds do not yet put there.
#[derive(Clone, Copy)]
pub struct Demand {
    pub window: Span,
    /// So many pairs lie in it.
    pub pairs: usize,
    /// Whether one of them has a further mark.
    pub needs_further_mark: bool,
}

impl Demand {
    #[inline(always)]
    fn of_chain(family: &Family, first: usize, last: usize) -> Self {
        Self { window: family.window(first, last), pairs: last - first + 1, needs_further_mark: false }
    }
}

pub struct Chooser {
    /// For each interval, the pairs that count as serving it. If there are none it is *open*.
    serving: Vec<i32>,
    /// For each interval, the summed widths of the ranges that meet it, less the sum for the interval below.
    widths: Vec<i64>,
    /// As in [`Supply`], for the distances of the centre.
    begun: Vec<i32>,
    ended: Vec<i32>,
    taken: Vec<i32>,
    chain_end: Vec<u32>,
    /// In a dense family, putting a pair in one interval after another would shave its range by a sliver each
    /// time. So there only the intervals that the centre misses are open, and each halves a range.
    is_dense: bool,
}

impl Chooser {
    pub fn new(family: &Family, marks: usize) -> Self {
        let size = family.len() + 1;
        Self {
            serving: vec![0; size],
            widths: vec![0; size],
            begun: vec![0; size],
            ended: vec![0; size],
            taken: vec![0; size],
            chain_end: vec![0; size],
            is_dense: family.len() > DENSE * marks * marks / 2,
        }
    }

    /// `None` if the centre serves the family.
    #[inline(always)]
    pub fn choose<E: Entry>(
        &mut self,
        family: &Family,
        supply: &Supply,
        bounds: &Bounds<E>,
        marks: usize,
    ) -> Option<Demand> {
        self.count_serving(family, supply, bounds);
        if bounds.placed < marks
            && let Some(demand) = self.while_growing(family, supply)
        {
            return Some(demand);
        }
        self.survey_centre(family, supply, bounds);
        self.scarcest(family, supply)
    }

    #[inline(always)]
    fn count_serving<E: Entry>(&mut self, family: &Family, supply: &Supply, bounds: &Bounds<E>) {
        self.serving.fill(0);
        for pair in supply.pairs() {
            let mut range = bounds.range(pair.a.into(), pair.b.into());
            if self.is_dense {
                let centre = bounds.centre(pair.b.into()) - bounds.centre(pair.a.into());
                range = Span { low: centre, high: centre };
            }
            let low = range.low.max(-range.high).max(0);
            let served = family.covering(Span { low, high: range.high.max(-range.low) });
            let serves = i32::from(served.start < served.end);
            self.serving[served.start] += serves;
            self.serving[served.end] -= serves;
        }
        accumulate(&mut self.serving);
    }

    /// Works down from the longest interval, since a long distance has few places on the ruler.
    #[inline(always)]
    fn while_growing(&mut self, family: &Family, supply: &Supply) -> Option<Demand> {
        let short = self.highest_short_window(family, supply);
        if let Some(loose) = self.loosely_met(family, supply, short.map_or(0, |first| first + 1)) {
            return Some(Demand::of_chain(family, loose, loose));
        }
        let first = short?;
        let last = self.chain_end[first] as usize;
        let window = family.window(first, last);
        if window.count() > NARROW * family.window(first, first).count()
            && let Some(open) = (first..=last).rev().find(|&index| self.serving[index] == 0)
        {
            return Some(Demand::of_chain(family, open, open));
        }
        Some(Demand { window, pairs: 1, needs_further_mark: true })
    }

    /// The first interval of the highest window that the placed pairs cannot fill.
    #[inline(always)]
    fn highest_short_window(&mut self, family: &Family, supply: &Supply) -> Option<usize> {
        let total = supply.total();
        self.taken[family.len()] = 0;
        for first in (0..family.len()).rev() {
            let next = family.apart_above[first] as usize;
            let above = total - supply.begun[first];
            self.taken[first] = above.max(self.taken[next]) + 1;
            self.chain_end[first] =
                if above >= self.taken[next] { to_u32(first) } else { self.chain_end[next] };
            if self.taken[first] > total - supply.ended[first] {
                return Some(first);
            }
        }
        None
    }

    /// The highest open interval from `lowest` upward that only loose pairs meet.
    #[inline(always)]
    fn loosely_met(&mut self, family: &Family, supply: &Supply, lowest: usize) -> Option<usize> {
        /// Keeps the sum of all widths within 64 bits.
        const WIDEST: i64 = 1 << 46;
        self.widths.fill(0);
        for pair in supply.pairs() {
            let width = pair.distances.count().min(WIDEST);
            self.widths[pair.first as usize] += width;
            self.widths[pair.end as usize] -= width;
        }
        let mut widths = 0;
        for index in (lowest..family.len()).rev() {
            widths -= self.widths[index + 1];
            let pairs = i64::from(supply.begun[index] - supply.ended[index]);
            let width = family.window(index, index).count().min(WIDEST);
            if (self.serving[index] == 0) & (widths > LOOSE * pairs * width) {
                return Some(index);
            }
        }
        None
    }

    #[inline(always)]
    fn survey_centre<E: Entry>(&mut self, family: &Family, supply: &Supply, bounds: &Bounds<E>) {
        self.begun.fill(0);
        self.ended.fill(0);
        for pair in supply.pairs() {
            let distance = (bounds.centre(pair.b.into()) - bounds.centre(pair.a.into())).abs();
            let met = family.meeting(Span { low: distance, high: distance });
            self.begun[met.start] += 1;
            self.ended[met.end] += 1;
        }
        accumulate(&mut self.begun);
        accumulate(&mut self.ended);
    }

    /// Of the open intervals and the windows that the centre leaves short, the one with the fewest pairs to
    /// spare, and of those the highest.
    #[inline(always)]
    fn scarcest(&self, family: &Family, supply: &Supply) -> Option<Demand> {
        let mut least_spare = i32::MAX;
        let mut best = (0, 0);
        let mut offer = |first: usize, last: usize| {
            let spare = supply.begun[last] - supply.ended[first] - to_i32(last - first + 1);
            if spare <= least_spare {
                least_spare = spare;
                best = (first, last);
            }
        };
        let is_short =
            |first: usize, last: usize| self.begun[last] - self.ended[first] <= to_i32(last - first);
        let mut is_served = true;
        // The start of the run of overlapping intervals, and of the window in it that the centre fills worst.
        let mut run = 0;
        let mut worst = 0;
        for last in 0..family.len() {
            is_served &= !is_short(last, last);
            if self.serving[last] == 0 {
                offer(last, last);
            }
            if !family.repeats {
                continue;
            }
            if last > 0 && family.lows.at(last) > family.highs.at(last - 1) {
                run = last;
                worst = last;
            }
            if self.ended[last] - self.ended[worst] >= to_i32(last - worst) {
                worst = last;
            }
            if worst < last && is_short(worst, last) {
                is_served = false;
                offer(worst, last);
                for first in (run.max((last + 1).saturating_sub(SHORT_CHAIN))..last).rev() {
                    if is_short(first, last) {
                        offer(first, last);
                    }
                }
            }
        }
        (!is_served).then(|| Demand::of_chain(family, best.0, best.1))
    }
}
