//! The engine, as the machinery sees it.

use super::engine::{Engine, Explored, STEPS_PER_NODE, STEPS_PER_RECORD};
use super::found::{Found, Goal, Target};
use super::subproblem::Subproblem;
use crate::search::control::tuning::Tuning;
use crate::search::meter::Estimate;
use crate::search::space::{MAX_LISTED_MARKS, Searcher, SliceResult, Space};

/// What a forbidden pattern of three marks takes from a search, in placed marks.
const MARKS_PER_THIRD: usize = 3;
/// So many forbidden patterns of four take as much as one placed mark.
const FOURTHS_PER_MARK: usize = 32;
/// A probe takes the first seed of a record once in so many times, since that has about this share of it.
const SEED_ODDS: u32 = 12;

impl Space for Target {
    type Record = Subproblem;
    type Found = Found;

    fn engine(&self) -> &'static str {
        "ring"
    }

    fn wants_first(&self) -> bool {
        self.goal == Goal::First
    }

    fn for_first(&self) -> Self {
        Self { goal: Goal::First, ..*self }
    }

    fn depth(record: &Subproblem) -> usize {
        let forbidden = record.forbidden.unwrap_or_default();
        let (thirds, fourths) = (forbidden.thirds.iter().count(), forbidden.fourths.iter().count());
        record.marks.len() + thirds * MARKS_PER_THIRD + fourths / FOURTHS_PER_MARK
    }

    fn searcher(&self, tuning: Tuning) -> Box<dyn Searcher<Self> + '_> {
        Box::new(Engine::new(*self, tuning.vector_bits))
    }

    fn overflows(&self, found: &Found) -> bool {
        self.goal == Goal::All && found.count.saturating_mul(self.marks as u64) > MAX_LISTED_MARKS as u64
    }
}

impl Searcher<Target> for Engine {
    fn search(&mut self, record: &Subproblem, _: Option<i64>, budget: u64) -> SliceResult<Target> {
        let Explored { found, left, work, .. } = self.explore(record, budget);
        SliceResult { found, left, work }
    }

    /// Knuth's estimate, along one random path of records.
    fn probe(&mut self, record: &Subproblem, _: Option<i64>, seed: u64) -> Estimate {
        let (mut random, mut estimate) = (fastrand::Rng::with_seed(seed), Estimate { work: 0.0, cost: 0 });
        let (mut record, mut weight) = (record.clone(), 1.0);
        loop {
            let Explored { mut left, work, nodes, .. } = self.explore(&record, 0);
            estimate.cost += work + STEPS_PER_RECORD * left.len() as u64;
            // Only nodes count: a whole search makes few records, and builds each table of patterns once.
            estimate.work += weight * (STEPS_PER_NODE * nodes) as f64;
            if left.is_empty() {
                return estimate;
            }
            let (index, odds) = match record.marks.len() {
                3 if record.lacks_seed() && random.u32(..SEED_ODDS) == 0 => (0, f64::from(SEED_ODDS)),
                3 if record.lacks_seed() => (1, f64::from(SEED_ODDS) / f64::from(SEED_ODDS - 1)),
                _ => (random.u32(..left.len() as u32) as usize, left.len() as f64),
            };
            (record, weight) = (left.swap_remove(index), weight * odds);
        }
    }
}
