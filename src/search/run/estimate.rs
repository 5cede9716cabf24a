//! Estimates the work that a frontier has left, by random probes.

use std::time::{Duration, Instant};

use crate::search::frontier::{Entry, Frontier};
use crate::search::space::{Searcher, Space};

/// Shorter stages need no estimate.
const PATIENCE: Duration = Duration::from_millis(200);
const PROBING_TIME: Duration = Duration::from_millis(1);
/// After each round of probes the search goes on for this many times as long.
const PAUSE: u32 = 100;

/// The steps that an entry will take, by the mean of its probes.
pub fn estimate<Record>(entry: &Entry<Record>) -> f64 {
    entry.probes.0 / f64::from(entry.probes.1.max(1))
}

pub struct Estimator {
    started: Instant,
    next_round: Instant,
    work_at_start: u64,
    probes: u64,
}

#[derive(Clone, Copy)]
pub struct Outlook {
    pub share_done: f64,
    pub time_left: Duration,
}

impl Estimator {
    pub fn new<S: Space>(frontier: &Frontier<S>) -> Self {
        let started = Instant::now();
        Self { started, next_round: started + PATIENCE, work_at_start: frontier.work, probes: 0 }
    }

    /// The time that this run has spent on the stage.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// A new estimate, if one is due.
    pub fn update<S: Space>(
        &mut self,
        frontier: &mut Frontier<S>,
        searcher: &mut dyn Searcher<S>,
    ) -> Option<Outlook> {
        let round = Some(Instant::now()).filter(|&now| now >= self.next_round)?;
        let (cutoff, count) = (frontier.cutoff(), frontier.open.len());
        while round.elapsed() < PROBING_TIME {
            // The last entries are the largest, so they get the most probes.
            let hunger = |index: &usize| (frontier.open[*index].probes.1 as usize + 1) * (count - index);
            let index = (0..count).min_by_key(hunger)?;
            let entry = &mut frontier.open[index];
            self.probes += 1;
            entry.probes.0 += searcher.probe(&entry.record, cutoff, self.probes).work;
            entry.probes.1 += 1;
        }
        self.next_round = round + round.elapsed() * PAUSE;
        let left: f64 = frontier.open.iter().map(estimate).sum();
        let speed = (frontier.work - self.work_at_start) as f64 / self.elapsed().as_secs_f64();
        Some(Outlook {
            share_done: frontier.work as f64 / (frontier.work as f64 + left).max(1.0),
            time_left: Duration::try_from_secs_f64(left / speed).unwrap_or(Duration::MAX),
        })
    }
}
