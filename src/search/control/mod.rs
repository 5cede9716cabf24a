//! Limits, cancellation and progress. Every loop of the search reports its work here between slices.

pub mod options;
pub mod progress;

use std::time::{Duration, Instant};

use super::Tuning;
use crate::model::error::Error;
use options::Options;
use progress::Progress;

const REPORT_EVERY: Duration = Duration::from_millis(100);
/// With the slice that is under way, a kill loses less than two seconds.
const SAVE_EVERY: Duration = Duration::from_millis(1500);
const MAX_THREADS: usize = 1024;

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
pub fn stop_reason(result: Result<(), Halt>) -> Result<Option<String>, Error> {
    match result {
        Ok(()) => Ok(None),
        Err(Halt::Stopped(reason)) => Ok(Some(reason.to_owned())),
        Err(Halt::Failed(error)) => Err(error),
    }
}

pub struct Control<'a> {
    pub options: &'a Options,
    pub work: u64,
    /// What the next report will say.
    pub progress: Progress,
    started: Instant,
    next_report: Duration,
    next_save: Duration,
}

impl<'a> Control<'a> {
    pub fn new(options: &'a Options) -> Self {
        let (progress, started) = (Progress::default(), Instant::now());
        Self { options, work: 0, progress, started, next_report: Duration::ZERO, next_save: SAVE_EVERY }
    }

    pub fn tuning(&self) -> Tuning {
        self.options.tuning
    }

    pub fn threads(&self) -> usize {
        match self.options.threads {
            _ if self.options.work_limit.is_some() => 1,
            0 => std::thread::available_parallelism().map_or(1, usize::from),
            threads => threads.min(MAX_THREADS),
        }
    }

    /// The budget of the next slice.
    pub fn slice_budget(&self) -> u64 {
        let left = self.options.work_limit.map_or(u64::MAX, |limit| limit.saturating_sub(self.work));
        left.min(self.tuning().slice)
    }

    pub fn is_report_due(&self) -> bool {
        self.options.progress.is_some() && self.started.elapsed() >= self.next_report
    }

    /// True once in each saving period.
    pub fn take_save_turn(&mut self) -> bool {
        let elapsed = self.started.elapsed();
        let is_due = elapsed >= self.next_save;
        if is_due {
            self.next_save = elapsed + SAVE_EVERY;
        }
        is_due
    }

    /// Counts work that was done, reports if it is time to, and halts at any limit.
    pub fn spend(&mut self, steps: u64) -> Result<(), Halt> {
        self.work += steps;
        let elapsed = self.started.elapsed();
        if let Some(report) = self.options.progress.as_ref().filter(|_| elapsed >= self.next_report) {
            self.next_report = elapsed + REPORT_EVERY;
            self.progress.elapsed = elapsed;
            report(&self.progress);
        }
        if self.options.cancel.is_cancelled() {
            Err(Halt::Stopped("the search was interrupted"))
        } else if self.options.time_limit.is_some_and(|limit| elapsed >= limit) {
            Err(Halt::Stopped("the time limit was reached"))
        } else if self.options.work_limit.is_some_and(|limit| self.work >= limit) {
            Err(Halt::Stopped("the work limit was reached"))
        } else {
            Ok(())
        }
    }
}
