//! The state of a running search, as a callback sees it.

use std::time::Duration;

use crate::model::decimal::Grid;
use crate::model::ruler::Ruler;

/// A snapshot of a running search.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    pub(crate) best: Option<Ruler>,
    pub(crate) grid: Grid,
    pub(crate) lower_bound: Option<usize>,
    pub(crate) reach: Option<Reach>,
    pub(crate) share_done: Option<f64>,
    pub(crate) time_left: Option<Duration>,
    pub(crate) elapsed: Duration,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Reach {
    pub best: u64,
    pub upper_bound: u64,
}

impl Progress {
    /// The best ruler so far.
    pub fn best(&self) -> Option<&Ruler> {
        self.best.as_ref()
    }

    /// The grid of the ruler's positions.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// In [`solve`](crate::solve): no ruler has fewer marks.
    pub fn lower_bound(&self) -> Option<usize> {
        self.lower_bound
    }

    /// In [`longest`](crate::longest): the reach of the best ruler so far.
    pub fn reach(&self) -> Option<u64> {
        self.reach.map(|reach| reach.best)
    }

    /// In [`longest`](crate::longest): no ruler reaches farther.
    pub fn reach_upper_bound(&self) -> Option<u64> {
        self.reach.map(|reach| reach.upper_bound)
    }

    /// An estimate, from 0 to 1, of how much of the work for the next bound is done.
    pub fn share_done(&self) -> Option<f64> {
        self.share_done
    }

    /// An estimate of the time to the next bound.
    pub fn time_left(&self) -> Option<Duration> {
        self.time_left
    }

    /// The time since the search began.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}
