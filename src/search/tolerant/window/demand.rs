//! Picks the window to branch on. Any window that must get another pair would be right; this is for speed.
//!
//! It picks a window that needs a further mark or that the centre leaves short. A choice in the latter takes
//! about half of a range or more, so the tree stays shallow however many intervals overlap.

use super::bounds::{Bounds, Entry, Frame, Span};
use super::family::Family;
use super::region::Layout;
use super::supply::{Supply, accumulate};
use crate::model::cast::{to_i32, to_u32};

/// The pairs that meet an interval are loose if their ranges are so many times as wide as it, on average.
const LOOSE: i64 = 30;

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
    /// For one interval, or with repeats for several.
    #[inline(always)]
    fn of_chain(family: &Family, first: usize, last: usize) -> Self {
        Self { window: family.window(first, last), pairs: last - first + 1, needs_further_mark: false }
    }
}

pub struct Chooser {
    centre: Vec<i64>,
    /// As in [`Supply`], for the distances of the centre.
    begun: Vec<i32>,
    ended: Vec<i32>,
    /// For each interval, the summed widths of the ranges that meet it, less the sum for the interval below.
    widths: Vec<i64>,
    loose: Vec<usize>,
    /// As in [`Supply`], for chains that run upward, and the last interval of each.
    taken: Vec<i32>,
    chain_end: Vec<u32>,
}

impl Chooser {
    pub fn new(family: &Family) -> Self {
        let size = family.len() + 1;
        Self {
            centre: Vec::new(),
            begun: vec![0; size],
            ended: vec![0; size],
            widths: vec![0; size],
            loose: Vec::new(),
            taken: vec![0; size],
            chain_end: vec![0; size],
        }
    }

    /// `None` if the centre serves the family.
    #[inline(always)]
    pub fn choose<E: Entry>(
        &mut self,
        family: &Family,
        supply: &Supply,
        bounds: &Bounds<E>,
        frame: Frame,
    ) -> Option<Demand> {
        // While marks are to come it works down from the longest interval, which has few places on the ruler.
        let mut unfilled = None;
        self.loose.clear();
        if bounds.placed < frame.marks {
            let first = self.highest_short_window(family, supply);
            self.find_loose(family, supply, first.map_or(0, |first| first + 1));
            unfilled = first.map(|first| Demand {
                window: family.window(first, self.chain_end[first] as usize),
                pairs: 1,
                needs_further_mark: true,
            });
        }
        if unfilled.is_some() && self.loose.is_empty() {
            return unfilled;
        }
        self.survey_centre(family, supply, bounds);
        let is_missed = |&&interval: &&usize| self.begun[interval] == self.ended[interval];
        if let Some(&loose) = self.loose.iter().find(is_missed) {
            return Some(Demand::of_chain(family, loose, loose));
        }
        if unfilled.is_some() { unfilled } else { self.left_short(family, supply, frame.layout) }
    }

    #[inline(always)]
    fn survey_centre<E: Entry>(&mut self, family: &Family, supply: &Supply, bounds: &Bounds<E>) {
        self.centre.clear();
        self.centre.extend((0..bounds.placed).map(|mark| bounds.centre(mark)));
        let begun = &mut self.begun[..];
        let ended = &mut self.ended[..];
        begun.fill(0);
        ended.fill(0);
        for pair in supply.pairs() {
            let distance = (self.centre[usize::from(pair.b)] - self.centre[usize::from(pair.a)]).abs();
            let met = family.meeting(Span { low: distance, high: distance });
            begun[met.start] += 1;
            ended[met.end] += 1;
        }
        accumulate(begun, ended);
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

    /// Lists the intervals from the top down to `lowest` that only loose pairs meet.
    #[inline(always)]
    fn find_loose(&mut self, family: &Family, supply: &Supply, lowest: usize) {
        /// Keeps the sum of all widths within 64 bits.
        const WIDEST: i64 = 1 << 46;
        self.widths.fill(0);
        for pair in supply.pairs() {
            let width = pair.distances.count().min(WIDEST);
            self.widths[pair.first as usize] += width;
            self.widths[pair.end as usize] -= width;
        }
        let mut widths = 0;
        for interval in (lowest..family.len()).rev() {
            widths -= self.widths[interval + 1];
            let pairs = i64::from(supply.begun[interval] - supply.ended[interval]);
            let width = family.window(interval, interval).count().min(WIDEST);
            if widths > LOOSE * pairs * width {
                self.loose.push(interval);
            }
        }
    }

    /// A window that the centre leaves short. Ascending marks are pinned from the outside in, so it is the
    /// highest. Otherwise it is the one with the fewest pairs to spare, and of those the lowest.
    #[inline(always)]
    fn left_short(&self, family: &Family, supply: &Supply, layout: Layout) -> Option<Demand> {
        let mut least_spare = i32::MAX;
        let mut best = None;
        // Where the window up to `last` starts that the centre fills worst, within a run of overlapping intervals.
        let mut first = 0;
        for last in 0..family.len() {
            let starts_anew = !family.repeats
                || self.ended[last] - self.ended[first] >= to_i32(last - first)
                || family.lows.at(last) > family.highs.at(last - 1);
            if starts_anew {
                first = last;
            }
            let needed = to_i32(last - first + 1);
            let spare = supply.begun[last] - supply.ended[first] - needed;
            let is_short = self.begun[last] - self.ended[first] < needed;
            if is_short & (layout == Layout::Ascending || spare < least_spare) {
                least_spare = spare;
                best = Some((first, last));
            }
        }
        best.map(|(first, last)| Demand::of_chain(family, first, last))
    }
}
