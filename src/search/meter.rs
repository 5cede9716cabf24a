//! Counts an engine's steps against the budget of a slice, or turns its walk into a probe.

use super::control::tuning::SLICE_STEPS;
use crate::model::cast::to_u32;

/// A probe is cut off after this, so that it cannot delay a stop.
const PROBE_STEPS: u64 = 10 * SLICE_STEPS;
/// What a probe costs beside its walk.
const PROBE_OVERHEAD: u64 = 20;
/// Keeps sums of estimates finite.
const MAX_ESTIMATE: f64 = 1e100;

pub struct Meter {
    pub budget: u64,
    pub work: u64,
    probe: Option<Probe>,
}

/// Knuth's estimate of the size of a tree: follow one random branch at each fork, and weigh the work
/// below it by the number of branches.
struct Probe {
    random: fastrand::Rng,
    /// The product of the numbers of branches at the forks so far.
    weight: f64,
    /// The weighed sum of the steps up to the last fork.
    estimate_at_fork: f64,
    /// The meter's count at the last fork.
    work_at_fork: u64,
}

impl Probe {
    /// The weighed sum of all steps, now that the meter has counted `work`.
    #[inline(always)]
    fn estimate(&self, work: u64) -> f64 {
        self.estimate_at_fork + self.weight * (work - self.work_at_fork) as f64
    }
}

/// What one probe makes of a subproblem.
#[derive(Clone, Copy)]
pub struct Estimate {
    /// The steps that the whole subproblem would take.
    pub work: f64,
    /// The steps that the probe took.
    pub cost: u64,
}

impl Meter {
    pub fn new(budget: u64) -> Self {
        Self { budget, work: 0, probe: None }
    }

    pub fn probe(seed: u64) -> Self {
        let random = fastrand::Rng::with_seed(seed);
        let probe = Probe { random, weight: 1.0, estimate_at_fork: 0.0, work_at_fork: 0 };
        Self { probe: Some(probe), ..Self::new(PROBE_STEPS) }
    }

    #[inline(always)]
    pub fn is_probe(&self) -> bool {
        self.probe.is_some()
    }

    /// In a probe: which one of the `listed` branches to follow, of `total` in all.
    #[inline(always)]
    pub fn pick(&mut self, listed: usize, total: u64) -> Option<usize> {
        let probe = self.probe.as_mut()?;
        if listed == 0 {
            return None;
        }
        probe.estimate_at_fork = probe.estimate(self.work);
        probe.work_at_fork = self.work;
        probe.weight *= total as f64;
        Some(probe.random.u32(..to_u32(listed)) as usize)
    }

    pub fn estimate(&self) -> Estimate {
        let work = match &self.probe {
            Some(probe) => probe.estimate(self.work),
            None => self.work as f64,
        };
        Estimate { work: work.min(MAX_ESTIMATE), cost: self.work + PROBE_OVERHEAD }
    }

    #[inline(always)]
    pub fn spend(&mut self, steps: usize) {
        self.work += steps as u64;
    }

    #[inline(always)]
    pub fn is_spent(&self) -> bool {
        self.work >= self.budget
    }
}
