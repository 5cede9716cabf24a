//! Lengths with tolerances, in steps of a grid.

use std::cmp::{Ordering, Reverse};

use super::length::{Length, Tolerance};
use crate::model::cast::to_u64;
use crate::model::decimal::Grid;
use crate::model::ruler::with_copies;

/// The distances that measure one length. Both ends are included, and 0 < `low` ≤ `nominal` ≤ `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: u64,
    pub nominal: u64,
    pub high: u64,
}

impl Interval {
    pub fn contains(self, distance: u64) -> bool {
        self.low <= distance && distance <= self.high
    }

    /// As the user would write it.
    pub fn length(self, grid: Grid) -> Length {
        let above = grid.value(self.high - self.nominal);
        let below = grid.value(self.nominal - self.low);
        Length::new(grid.value(self.nominal)).within(Tolerance::uneven(above, below))
    }

    /// The greater of its two tolerances.
    pub fn tolerance(self) -> u64 {
        (self.nominal - self.low).max(self.high - self.nominal)
    }

    /// The error of a distance within the interval, as a share of the tolerance on its side.
    pub fn share(self, distance: u64) -> Share {
        match distance.cmp(&self.nominal) {
            Ordering::Less => Share::new(self.nominal - distance, self.nominal - self.low),
            Ordering::Equal => Share::NONE,
            Ordering::Greater => Share::new(distance - self.nominal, self.high - self.nominal),
        }
    }

    /// The distances whose error is at most this share.
    pub fn narrowed(self, share: Share) -> Self {
        let low = self.nominal - share.of(self.nominal - self.low);
        let high = self.nominal + share.of(self.high - self.nominal);
        Self { low, high, ..self }
    }
}

/// A fraction from 0 to 1. Shares compare exactly.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    pub part: u64,
    pub whole: u64,
}

impl Share {
    pub const NONE: Self = Self { part: 0, whole: 1 };

    pub fn new(part: u64, whole: u64) -> Self {
        debug_assert!(part <= whole && whole > 0);
        Self { part, whole }
    }

    /// This share of `steps`, rounded down.
    pub fn of(self, steps: u64) -> u64 {
        to_u64(u128::from(steps) * u128::from(self.part) / u128::from(self.whole))
    }

    pub fn to_f64(self) -> f64 {
        self.part as f64 / self.whole as f64
    }
}

impl Ord for Share {
    fn cmp(&self, other: &Self) -> Ordering {
        let ours = u128::from(self.part) * u128::from(other.whole);
        let theirs = u128::from(other.part) * u128::from(self.whole);
        ours.cmp(&theirs)
    }
}

impl PartialOrd for Share {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Share {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other) == Ordering::Equal
    }
}

impl Eq for Share {}

/// All the lengths of a problem in which some length has a tolerance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tolerances {
    /// By their upper ends, and of two that end together the narrower first. Distinct unless `repeats`.
    pub intervals: Vec<Interval>,
    /// Whether each interval needs a pair of its own.
    pub repeats: bool,
    /// Whether the limits forced a grid on which some interval had to be rounded inward.
    pub is_rounded: bool,
}

impl Tolerances {
    pub fn new(mut intervals: Vec<Interval>, repeats: bool) -> Self {
        intervals.sort_unstable_by_key(|interval| (interval.high, Reverse(interval.low), interval.nominal));
        if !repeats {
            intervals.dedup();
        }
        Self { intervals, repeats, is_rounded: false }
    }

    /// The distinct nominal lengths, each with the pairs that it needs.
    pub fn lengths(&self) -> Vec<(u64, u32)> {
        with_copies(self.intervals.iter().map(|interval| interval.nominal).collect(), self.repeats)
    }

    /// The greatest upper end.
    pub fn highest(&self) -> u64 {
        self.intervals.last().map_or(0, |interval| interval.high)
    }

    /// The greatest tolerance. Two rulers whose marks differ by no more than this count as one map.
    pub fn precision(&self) -> u64 {
        self.intervals.iter().map(|interval| interval.tolerance()).max().unwrap_or(0)
    }
}
