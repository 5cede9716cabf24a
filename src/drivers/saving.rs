//! When to save a running search, and what to do if that fails.

use std::time::Duration;

use web_time::Instant;

use crate::model::error::Error;

/// With the slice that is under way, a kill loses less than two seconds.
pub const SAVE_EVERY: Duration = Duration::from_millis(1500);
/// An interim result is watched, so it comes more often.
pub const INTERIM_EVERY: Duration = Duration::from_millis(200);
/// On a slow disk the search runs this many times as long as a save took.
const WORK_PER_SAVE: u32 = 9;
/// A virus scanner may hold the file for a moment. This many failures in a row are no such accident.
const MAX_FAILURES: u32 = 3;
const RETRY_AFTER: Duration = Duration::from_millis(50);

pub struct Schedule {
    period: Duration,
    next: Instant,
    failures: u32,
}

impl Schedule {
    pub fn every(period: Duration) -> Self {
        Self { period, next: Instant::now() + period, failures: 0 }
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.next
    }

    /// Saves now. A failure is an error only once it persists.
    pub fn save(&mut self, save: impl FnOnce() -> Result<(), Error>) -> Result<(), Error> {
        let started = Instant::now();
        let result = save();
        self.next = Instant::now() + self.pause_after(started.elapsed());
        self.failures = if result.is_ok() { 0 } else { self.failures + 1 };
        if self.failures < MAX_FAILURES { Ok(()) } else { result }
    }

    pub fn pause_after(&self, cost: Duration) -> Duration {
        self.period.max(cost * WORK_PER_SAVE)
    }
}

/// For the saves at the start and the end of a run, whose failure cannot wait for a later save.
pub fn save_with_retries(save: impl Fn() -> Result<(), Error>) -> Result<(), Error> {
    for _ in 1..MAX_FAILURES {
        if save().is_ok() {
            return Ok(());
        }
        std::thread::sleep(RETRY_AFTER);
    }
    save()
}
