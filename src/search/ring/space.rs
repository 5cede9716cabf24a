//! The engine, as the machinery sees it.

use fastrand::Rng;

use super::engine::{Engine, Explored, STEPS_PER_NODE, STEPS_PER_RECORD};
use super::found::{Found, Goal, Target};
use super::subproblem::Subproblem;
use crate::model::cast::to_u32;
use crate::search::control::tuning::Tuning;
use crate::search::meter::Estimate;
use crate::search::space::{MAX_LISTED_MARKS, Searcher, SliceResult, Space};

/// What a forbidden pattern of three marks takes from a search, in placed marks.
const MARKS_PER_THIRD: usize = 3;
/// So many forbidden patterns of four take as much as one placed mark.
const FOURTHS_PER_MARK: usize = 32;
/// Where a record splits on its fourth mark, a probe takes the part with that mark once in so many times,
/// since that is about its share of the work.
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
        let thirds = forbidden.thirds.iter().count();
        let fourths = forbidden.fourths.iter().count();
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
        let mut random = Rng::with_seed(seed);
        let mut estimate = Estimate { work: 0.0, cost: 0 };
        let mut record = record.clone();
        let mut weight = 1.0;
        loop {
            let Explored { mut left, work, nodes, .. } = self.explore(&record, 0);
            estimate.cost += work + STEPS_PER_RECORD * left.len() as u64;
            // Only nodes count: a whole search makes few records, and builds each table of patterns once.
            estimate.work += weight * (STEPS_PER_NODE * nodes) as f64;
            if left.is_empty() {
                return estimate;
            }
            let (index, odds) = pick_part(&record, left.len(), &mut random);
            record = left.swap_remove(index);
            weight *= odds;
        }
    }
}

/// A random one of the `parts` that a record has split into, and 1 over the chance that it had.
fn pick_part(record: &Subproblem, parts: usize, random: &mut Rng) -> (usize, f64) {
    let splits_on_fourth_mark = record.marks.len() == 3 && record.lacks_seed();
    if !splits_on_fourth_mark {
        (random.u32(..to_u32(parts)) as usize, parts as f64)
    } else if random.u32(..SEED_ODDS) == 0 {
        (0, f64::from(SEED_ODDS))
    } else {
        (1, f64::from(SEED_ODDS) / f64::from(SEED_ODDS - 1))
    }
}
