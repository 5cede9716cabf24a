//! Estimates the work that a frontier has left, by random probes.

use std::time::Duration;

use web_time::Instant;

use crate::search::frontier::Frontier;
use crate::search::space::{Searcher, Space};

/// Shorter stages need no estimate.
const FIRST_ROUND_AFTER: Duration = Duration::from_millis(200);
/// The length of a round of probes.
const PROBING_TIME: Duration = Duration::from_millis(1);
/// After each round of probes the search goes on for this many times as long.
const SEARCH_PER_PROBING: u32 = 100;

pub struct Estimator {
    started: Instant,
    next_round: Instant,
    work_at_start: u64,
    /// The number of probes so far, which seeds the next one.
    probes: u64,
}

/// How far a stage has got.
#[derive(Clone, Copy)]
pub struct StageEstimate {
    pub share_done: f64,
    pub time_left: Duration,
}

impl Estimator {
    pub fn new<S: Space>(frontier: &Frontier<S>) -> Self {
        let started = Instant::now();
        Self { started, next_round: started + FIRST_ROUND_AFTER, work_at_start: frontier.work, probes: 0 }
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
    ) -> Option<StageEstimate> {
        let round_started = Instant::now();
        if round_started < self.next_round {
            return None;
        }
        let cutoff = frontier.cutoff();
        while round_started.elapsed() < PROBING_TIME {
            let index = next_to_probe(frontier)?;
            let entry = &mut frontier.open[index];
            self.probes += 1;
            entry.probes.add(searcher.probe(&entry.record, cutoff, self.probes).work);
        }
        self.next_round = round_started + round_started.elapsed() * SEARCH_PER_PROBING;

        let done = frontier.work as f64;
        let left = frontier.estimated_work();
        let steps_per_second = (frontier.work - self.work_at_start) as f64 / self.elapsed().as_secs_f64();
        Some(StageEstimate {
            share_done: done / (done + left).max(1.0),
            time_left: Duration::try_from_secs_f64(left / steps_per_second).unwrap_or(Duration::MAX),
        })
    }
}

/// The last entries are the largest, so the nth from the end gets 1/n as many probes as the last.
fn next_to_probe<S: Space>(frontier: &Frontier<S>) -> Option<usize> {
    let count = frontier.open.len();
    (0..count)
        .min_by_key(|&index| (u64::from(frontier.open[index].probes.count) + 1) * (count - index) as u64)
}
