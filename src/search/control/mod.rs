//! Limits, cancellation and progress. Every loop of the search reports its work here between slices.

pub mod cluster;
pub mod options;
pub mod progress;
pub mod start;
pub mod tuning;

use std::time::Duration;

use options::Options;
use progress::Progress;
use tuning::Tuning;
use web_time::Instant;

use crate::model::error::Error;
use crate::model::stats::Stats;

pub const INTERRUPTED: &str = "the search was interrupted";
const REPORT_EVERY: Duration = Duration::from_millis(100);

/// Why a search ended before its proof.
#[derive(Debug)]
pub enum Halt {
    Stopped(&'static str),
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Separates errors from stops: `Some` says why the search stopped.
pub fn stop_reason(result: Result<(), Halt>) -> Result<Option<&'static str>, Error> {
    match result {
        Ok(()) => Ok(None),
        Err(Halt::Stopped(reason)) => Ok(Some(reason)),
        Err(Halt::Failed(error)) => Err(error),
    }
}

pub struct Control<'a> {
    pub options: &'a Options,
    pub work: u64,
    /// What the next report will say.
    pub progress: Progress,
    engines: Vec<&'static str>,
    started: Instant,
    next_report: Duration,
}

impl<'a> Control<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self {
            options,
            work: 0,
            progress: Progress::default(),
            engines: Vec::new(),
            started: Instant::now(),
            next_report: Duration::ZERO,
        }
    }

    pub fn tuning(&self) -> Tuning {
        self.options.tuning
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn threads(&self) -> usize {
        // On one thread a search stops at the same point on every run.
        if self.options.work_limit.is_some() {
            return 1;
        }
        let cores = match self.tuning().cores {
            Some(cores) => cores,
            None => std::thread::available_parallelism().map_or(1, usize::from),
        };
        // Threads beyond the cores would only keep the one that watches the limits from running.
        match self.options.threads {
            0 => cores,
            threads => threads.min(cores),
        }
    }

    /// The budget of the next slice.
    pub fn slice_budget(&self) -> u64 {
        let slice = self.tuning().slice;
        match self.options.work_limit {
            Some(limit) => slice.min(limit.saturating_sub(self.work)),
            None => slice,
        }
    }

    pub fn is_report_due(&self) -> bool {
        self.options.progress.is_some() && self.elapsed() >= self.next_report
    }

    /// Notes, for the statistics, that an engine has searched.
    pub fn credit(&mut self, engine: &'static str) {
        if !self.engines.contains(&engine) {
            self.engines.push(engine);
        }
    }

    /// The statistics of this run, added to those of `earlier` ones.
    pub fn stats(&self, earlier: &Stats) -> Stats {
        let mut stats = earlier.clone();
        stats.add(self.work, self.elapsed(), self.engines.iter().copied());
        stats
    }

    /// Counts work that was done, reports if it is time to, and halts at any limit.
    pub fn spend(&mut self, steps: u64) -> Result<(), Halt> {
        self.work += steps;
        let elapsed = self.elapsed();
        if let Some(report) = &self.options.progress
            && elapsed >= self.next_report
        {
            self.next_report = elapsed + REPORT_EVERY;
            self.progress.elapsed = elapsed;
            report(&self.progress);
        }
        if self.options.cancel.is_cancelled() {
            Err(Halt::Stopped(INTERRUPTED))
        } else if self.options.time_limit.is_some_and(|limit| elapsed >= limit) {
            Err(Halt::Stopped("the time limit was reached"))
        } else if self.options.work_limit.is_some_and(|limit| self.work >= limit) {
            Err(Halt::Stopped("the work limit was reached"))
        } else {
            Ok(())
        }
    }
}
