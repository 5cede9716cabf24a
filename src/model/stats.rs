//! What a search cost, and how it came by its bound.

use std::time::Duration;

/// The statistics of a search, over all its runs and parts.
#[derive(Clone, Debug, Default)]
pub struct Stats {
    pub(crate) steps: u64,
    pub(crate) elapsed: Duration,
    pub(crate) engines: Vec<String>,
    pub(crate) bound_source: &'static str,
}

impl Stats {
    /// The steps taken, in the unit of [`Options::work_limit`](crate::Options::work_limit).
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The time by the clock, summed over runs and parts.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The exact engines that searched, in order of first use. Their names may change between releases.
    pub fn engines(&self) -> &[String] {
        &self.engines
    }

    /// For people: what gave the proved bound, such as "exhaustive search" or "counting pairs".
    pub fn bound_source(&self) -> &str {
        self.bound_source
    }

    pub(crate) fn add<'a>(&mut self, steps: u64, elapsed: Duration, engines: impl Iterator<Item = &'a str>) {
        self.steps += steps;
        self.elapsed += elapsed;
        for engine in engines {
            if !self.engines.iter().any(|known| known == engine) {
                self.engines.push(engine.to_owned());
            }
        }
    }
}
