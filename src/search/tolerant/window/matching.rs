//! With repeats: a greatest matching of pairs to intervals, and what all such matchings have in common.
//!
//! A pair meets a run of intervals. So a greatest matching results if the pairs come by the ends of their runs,
//! and each takes the first interval of its run that is free.

use super::bounds::{Bounds, Empty, Entry};
use super::family::Family;
use super::rules::{Rule, Tally};
use super::supply::Supply;
use crate::model::cast::to_u32;

/// The intervals that a pair meets, numbered upward or downward.
#[derive(Clone, Copy, Default)]
struct Run {
    first: u32,
    end: u32,
    pair: u32,
}

pub struct Matching {
    /// By their ends.
    runs: Vec<Run>,
    /// The interval that each run took, or its end if it took none.
    took: Vec<u32>,
    /// For sorting: where the next run with each end goes.
    places: Vec<u32>,
    taken: Bits,
    /// The intervals that are used up by pairs that can serve no others.
    used_up: Bits,
    /// For each pair, the first interval that it serves in some greatest matching, or `MAY_IDLE`.
    firsts: Vec<u32>,
    /// For each interval, the first of the run that took it.
    owner_first: Vec<u32>,
    /// For each end, the lowest first interval of the runs that end there and took none.
    idle_first: Vec<u32>,
}

const MAY_IDLE: u32 = u32::MAX;

impl Matching {
    pub fn new(family: &Family, marks: usize) -> Self {
        let pairs = marks * marks / 2;
        let size = family.len() + 1;
        Self {
            runs: vec![Run::default(); pairs],
            took: vec![0; pairs],
            places: vec![0; size + 1],
            taken: Bits::new(size),
            used_up: Bits::new(size),
            firsts: vec![0; pairs],
            owner_first: vec![0; size],
            idle_first: vec![0; size],
        }
    }

    /// The number of intervals that the placed pairs must leave unserved.
    #[inline(always)]
    pub fn deficit(&mut self, family: &Family, supply: &Supply) -> usize {
        for (place, &ended) in self.places[1..].iter_mut().zip(&supply.ended) {
            *place = ended as u32;
        }
        for (index, pair) in supply.pairs().iter().enumerate() {
            self.insert(Run { first: pair.first, end: pair.end, pair: to_u32(index) });
        }
        self.taken.clear();
        let mut matched = 0;
        for (run, took) in self.runs[..supply.pairs().len()].iter().zip(&mut self.took) {
            let free = self.taken.next_clear(run.first);
            self.taken.set_if(free, free < run.end);
            matched += usize::from(free < run.end);
            *took = free.min(run.end);
        }
        family.len() - matched
    }

    #[inline(always)]
    fn insert(&mut self, run: Run) {
        let place = &mut self.places[run.end as usize];
        self.runs[*place as usize] = run;
        *place += 1;
    }

    /// Follows [`Matching::deficit`], where every ruler must attain a greatest matching. A pair that all of them
    /// use lies in an interval that one of them gives it. Returns the number of pairs clipped.
    #[inline(always)]
    pub fn clip<E: Entry>(
        &mut self,
        family: &Family,
        supply: &Supply,
        bounds: &mut Bounds<E>,
        tally: &mut Tally,
    ) -> Result<usize, Empty> {
        let count = supply.pairs().len();
        let size = to_u32(family.len());
        if !self.find_busy_pairs(family.len(), count) {
            return Ok(0);
        }
        self.restart();
        for index in 0..count {
            let run = self.runs[index];
            let first = self.take(run);
            self.firsts[run.pair as usize] |= first;
        }
        // The same from above.
        for (place, &begun) in self.places[1..].iter_mut().zip(supply.begun[..family.len()].iter().rev()) {
            *place = (supply.total() - begun) as u32;
        }
        for (index, pair) in supply.pairs().iter().enumerate() {
            self.insert(Run { first: size - pair.end, end: size - pair.first, pair: to_u32(index) });
        }
        self.restart();
        let mut clipped = 0;
        for index in 0..count {
            let run = self.runs[index];
            let end = size - self.take(run);
            let first = self.firsts[run.pair as usize];
            if first == MAY_IDLE {
                continue;
            }
            let window = family.window(first as usize, end as usize - 1);
            let pair = supply.pairs()[run.pair as usize];
            if !window.covers(pair.distances) {
                tally.count(Rule::Busy);
                clipped += usize::from(pair.confine(window, bounds)?);
            }
        }
        Ok(clipped)
    }

    /// A pair may idle if it took nothing, or if a pair that may idle meets the interval that it took. The
    /// others are busy, and get 0 in `firsts`. False if there are none.
    ///
    /// A pair that idles found its run taken by pairs that end no later, so idleness only spreads downward.
    #[inline(always)]
    fn find_busy_pairs(&mut self, size: usize, count: usize) -> bool {
        self.idle_first.fill(MAY_IDLE);
        for (run, &took) in self.runs[..count].iter().zip(&self.took) {
            if took < run.end {
                self.owner_first[took as usize] = run.first;
            } else {
                self.idle_first[took as usize] = self.idle_first[took as usize].min(run.first);
            }
        }
        let mut reach = MAY_IDLE;
        for interval in (0..size).rev() {
            reach = reach.min(self.idle_first[interval + 1]);
            let is_reached = reach <= to_u32(interval);
            reach = if is_reached { reach.min(self.owner_first[interval]) } else { reach };
            self.owner_first[interval] = if is_reached { MAY_IDLE } else { 0 };
        }
        let mut is_any_busy = false;
        for (run, &took) in self.runs[..count].iter().zip(&self.took) {
            let first = if took < run.end { self.owner_first[took as usize] } else { MAY_IDLE };
            self.firsts[run.pair as usize] = first;
            is_any_busy |= first != MAY_IDLE;
        }
        is_any_busy
    }

    #[inline(always)]
    fn restart(&mut self) {
        self.taken.clear();
        self.used_up.clear();
    }

    /// Matches the next run, and returns its first interval that the runs before it have not used up.
    ///
    /// Once all is taken up to the end of this run, the stretch of taken intervals there is used up: the runs
    /// that took it end no later, and none starts below it, or it would have taken the free interval there.
    #[inline(always)]
    fn take(&mut self, run: Run) -> u32 {
        let first = self.used_up.next_clear(run.first);
        let free = self.taken.next_clear(first);
        self.taken.set_if(free, free < run.end);
        if self.taken.next_clear(free) == run.end {
            self.used_up.add_stretch_of(&self.taken, run.end - 1);
        }
        first
    }
}

/// A set of intervals. The bit after the last interval is never set.
struct Bits(Vec<u64>);

impl Bits {
    fn new(size: usize) -> Self {
        Self(vec![0; size.div_ceil(64)])
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.0.fill(0);
    }

    #[inline(always)]
    fn set_if(&mut self, bit: u32, condition: bool) {
        self.0[bit as usize / 64] |= u64::from(condition) << (bit % 64);
    }

    #[inline(always)]
    fn next_clear(&self, from: u32) -> u32 {
        let mut word = from / 64;
        let mut clear = !self.0[word as usize] & u64::MAX << (from % 64);
        while clear == 0 {
            word += 1;
            clear = !self.0[word as usize];
        }
        word * 64 + clear.trailing_zeros()
    }

    /// Adds the unbroken stretch of the other set from `last` downward.
    #[inline(always)]
    fn add_stretch_of(&mut self, other: &Self, last: u32) {
        let mut within = u64::MAX >> (63 - last % 64);
        for word in (0..=last as usize / 64).rev() {
            if let Some(gap) = (!other.0[word] & within).checked_ilog2() {
                self.0[word] |= within & (u64::MAX << gap << 1);
                return;
            }
            self.0[word] |= within;
            within = u64::MAX;
        }
    }
}
