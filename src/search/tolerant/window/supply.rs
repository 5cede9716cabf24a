//! Counts the pairs that can lie in each window, and draws what follows.
//!
//! A window runs from the lower end of one interval to the upper end of another. It needs a pair for each
//! interval of a *chain*: intervals within it of which no two can share a pair. The pairs that can serve in it
//! are those that reach down to its last interval, less those that end below its first. So one pass over the
//! intervals tests all windows.

use super::bounds::{Bounds, Empty, Entry, Span};
use super::family::Family;
use super::rules::{Rule, Tally};
use crate::model::cast::{to_u8, to_u32};

/// A pair of placed marks that can serve some interval. No other pair counts.
#[derive(Clone, Copy)]
pub struct Pair {
    pub distances: Span,
    /// It meets the intervals `first..end`.
    pub first: u32,
    pub end: u32,
    pub a: u8,
    pub b: u8,
}

impl Pair {
    /// Adds that its distance lies in a window, whichever of its marks comes first.
    #[inline(always)]
    pub fn confine<E: Entry>(self, window: Span, bounds: &mut Bounds<E>) -> Result<bool, Empty> {
        let a = usize::from(self.a);
        let b = usize::from(self.b);
        let is_shortened = bounds.confine(a, b, Span { low: -window.high, high: window.high })?;
        let is_lengthened = bounds.exclude(a, b, Span { low: 1 - window.low, high: window.low - 1 })?;
        Ok(is_shortened || is_lengthened)
    }
}

/// The placed pairs fall short of the intervals `first..=last` by so many.
pub struct ShortWindow {
    pub first: usize,
    pub last: usize,
    pub lacking: i32,
}

pub struct Supply {
    room: Vec<Pair>,
    count: usize,
    /// For each interval, the pairs that meet it or one below it.
    pub begun: Vec<i32>,
    /// For each interval, the pairs that meet only intervals below it.
    pub ended: Vec<i32>,
    /// The pairs that a chain and all beyond it take up, by the interval where the chain stops.
    taken: Vec<i32>,
    lacking: Vec<i32>,
    /// For each interval, the nearest from there upward that ends a window with no pair to spare.
    tight_end: Vec<u32>,
    /// For each interval, one more than the nearest from there downward that starts such a window.
    tight_start: Vec<u32>,
}

impl Supply {
    pub fn new(family: &Family, marks: usize) -> Self {
        let unused = Pair { distances: Span { low: 0, high: 0 }, first: 0, end: 0, a: 0, b: 0 };
        let size = family.len() + 1;
        Self {
            room: vec![unused; marks * marks / 2 + 1],
            count: 0,
            begun: vec![0; size],
            ended: vec![0; size],
            taken: vec![0; size],
            lacking: vec![0; size],
            tight_end: vec![0; size],
            tight_start: vec![0; size],
        }
    }

    #[inline(always)]
    pub fn pairs(&self) -> &[Pair] {
        &self.room[..self.count]
    }

    /// The number of all pairs.
    #[inline(always)]
    pub fn total(&self) -> i32 {
        self.begun[self.begun.len() - 1]
    }

    #[inline(always)]
    pub fn survey<E: Entry>(&mut self, family: &Family, bounds: &Bounds<E>) {
        let begun = &mut self.begun[..];
        let ended = &mut self.ended[..];
        let room = &mut self.room[..];
        begun.fill(0);
        ended.fill(0);
        let mut count = 0;
        for b in 1..bounds.placed {
            for a in 0..b {
                let distances = bounds.range(a, b).sizes();
                let met = family.meeting(distances);
                let can_serve = met.start < met.end;
                room[count] = Pair {
                    distances,
                    first: to_u32(met.start),
                    end: to_u32(met.end),
                    a: to_u8(a),
                    b: to_u8(b),
                };
                count += usize::from(can_serve);
                begun[met.start] += i32::from(can_serve);
                ended[met.end] += i32::from(can_serve);
            }
        }
        self.count = count;
        accumulate(begun, ended);
    }

    /// The most pairs that windows with disjoint chains lack in all. Only further marks can bring them, and each
    /// such pair serves one interval of one chain.
    #[inline(always)]
    pub fn deficit(&mut self, family: &Family) -> i32 {
        let size = family.len();
        let taken = &mut self.taken[..=size];
        let lacking = &mut self.lacking[..=size];
        taken[0] = 0;
        let mut most = 0;
        for last in 0..size {
            let below = family.apart_below[last] as usize;
            // This interval starts a window after those below it, or lengthens the chain of one.
            taken[last + 1] = (self.ended[last] + lacking[below]).max(taken[below]) + 1;
            most = most.max(taken[last + 1] - self.begun[last]);
            lacking[last + 1] = most;
        }
        most
    }

    #[inline(always)]
    pub fn last_deficit(&self) -> usize {
        self.lacking[self.lacking.len() - 1] as usize
    }

    /// Follows [`Supply::deficit`]: the highest of the windows that make up the deficit below `end`.
    #[inline(always)]
    pub fn short_window_below(&self, family: &Family, end: usize) -> Option<ShortWindow> {
        let last = (0..end).rev().find(|&last| self.lacking[last] < self.lacking[end])?;
        let mut first = last;
        loop {
            let below = family.apart_below[first] as usize;
            if self.taken[below] <= self.ended[first] + self.lacking[below] {
                return Some(ShortWindow { first, last, lacking: self.lacking[end] - self.lacking[below] });
            }
            first = below - 1;
        }
    }

    /// With all marks placed: fails if a window has too few pairs. True if one has none to spare.
    #[inline(always)]
    pub fn has_tight_window(&mut self, family: &Family) -> Result<bool, Empty> {
        let size = family.len();
        let taken = &mut self.taken[..=size];
        taken[0] = 0;
        let mut least_spare = i32::MAX;
        for last in 0..size {
            taken[last + 1] = self.ended[last].max(taken[family.apart_below[last] as usize]) + 1;
            least_spare = least_spare.min(self.begun[last] - taken[last + 1]);
        }
        if least_spare < 0 { Err(Empty) } else { Ok(least_spare == 0) }
    }

    /// Follows [`Supply::has_tight_window`].
    #[inline(always)]
    fn find_tight_windows(&mut self, family: &Family) {
        let size = family.len();
        let total = self.total();
        let mut nearest = to_u32(size);
        for last in (0..size).rev() {
            nearest = if self.taken[last + 1] == self.begun[last] { to_u32(last) } else { nearest };
            self.tight_end[last] = nearest;
        }
        self.taken[size] = 0;
        for first in (0..size).rev() {
            let above = self.taken[family.apart_above[first] as usize];
            self.taken[first] = (total - self.begun[first]).max(above) + 1;
        }
        nearest = 0;
        for first in 0..size {
            nearest =
                if self.taken[first] == total - self.ended[first] { to_u32(first + 1) } else { nearest };
            self.tight_start[first] = nearest;
        }
    }

    /// A window with no pair to spare holds every pair that meets it. Returns the number of pairs clipped.
    #[inline(always)]
    pub fn clip<E: Entry>(
        &mut self,
        family: &Family,
        bounds: &mut Bounds<E>,
        tally: &mut Tally,
    ) -> Result<usize, Empty> {
        self.find_tight_windows(family);
        let mut clipped = 0;
        for pair in self.pairs() {
            let last = self.tight_end[pair.first as usize];
            let after_first = self.tight_start[pair.end as usize - 1];
            let high = if last < pair.end { family.highs.at(last as usize) } else { pair.distances.high };
            let low = if after_first > pair.first { family.lows.at(after_first as usize - 1) } else { 0 };
            if high >= pair.distances.high && low <= pair.distances.low {
                continue;
            }
            tally.count(Rule::Clip);
            clipped += usize::from(pair.confine(Span { low, high }, bounds)?);
        }
        Ok(clipped)
    }
}

/// Replaces each count by the sum of those up to it.
#[inline(always)]
pub fn accumulate(begun: &mut [i32], ended: &mut [i32]) {
    let mut sum_begun = 0;
    let mut sum_ended = 0;
    for (begun, ended) in begun.iter_mut().zip(ended) {
        sum_begun += *begun;
        sum_ended += *ended;
        *begun = sum_begun;
        *ended = sum_ended;
    }
}
