//! How a ruler measures a length that has a tolerance.

use super::interval::{Interval, Share, Tolerances};

/// One length with a tolerance, and the pair of marks that measures it. Values are in steps of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measurement {
    pub(crate) interval: Interval,
    pub(crate) pair: Option<(u64, u64)>,
}

impl Measurement {
    /// `pairs` has an entry for each interval. The result ascends by length.
    pub(crate) fn list(
        tolerances: &Tolerances,
        pairs: impl Iterator<Item = Option<(u64, u64)>>,
    ) -> Vec<Self> {
        let mut list = Vec::new();
        for (&interval, pair) in tolerances.intervals.iter().zip(pairs) {
            list.push(Self { interval, pair });
        }
        list.sort_by_key(|measurement| measurement.length());
        list
    }

    /// The length that is aimed at.
    pub fn length(self) -> u64 {
        self.interval.nominal
    }

    /// The least distance that measures it.
    pub fn low(self) -> u64 {
        self.interval.low
    }

    /// The greatest distance that measures it.
    pub fn high(self) -> u64 {
        self.interval.high
    }

    /// The left mark and the right one, unless the length is not measured.
    pub fn pair(self) -> Option<(u64, u64)> {
        self.pair
    }

    /// How far apart those marks lie.
    pub fn distance(self) -> Option<u64> {
        self.pair.map(|(left, right)| right - left)
    }

    /// The distance less the length.
    pub fn error(self) -> Option<i64> {
        Some(self.distance()? as i64 - self.length() as i64)
    }

    /// The size of the error as a share of the tolerance on its side, from 0 to 1.
    pub fn share_of_tolerance(self) -> Option<f64> {
        self.share().map(Share::to_f64)
    }

    fn share(self) -> Option<Share> {
        Some(self.interval.share(self.distance()?))
    }
}

/// Of the lengths that are measured, the last with the greatest share of its tolerance.
pub fn worst(measurements: &[Measurement]) -> Option<Measurement> {
    let measured = measurements.iter().copied().filter(|measurement| measurement.pair.is_some());
    measured.max_by_key(|measurement| measurement.share())
}
