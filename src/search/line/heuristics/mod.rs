//! Good rulers without a proof. They give a stopped search its answer, and often spare the last stage.

pub mod arrays;
pub mod beam;
pub mod constructions;
pub mod digest;
pub mod greedy;
mod hashed_marks;
pub mod local;
mod logarithm;
pub mod portfolio;

use super::problem::instance::{Instance, pairs_among, size};
use crate::model::audit::audit;
use crate::model::problem::Problem;
use portfolio::Portfolio;

/// Pairs of marks that measure the lengths, in grid steps, for a quick audit of a huge ruler.
pub type Witnesses = Vec<(u64, u64)>;

/// A search for so few marks can be as quick as building a greedy ruler.
const QUICK_MARKS: usize = 8;
/// With more pairs to place, a second greedy ruler would delay a stop.
const MAX_TIGHT_DEMAND: u64 = 30_000;
/// The tight portfolio gets one step for this many of the other, until it has had the most.
const STEPS_PER_TIGHT_STEP: u64 = 3;
const MAX_TIGHT_STEPS: u64 = 50_000_000;

/// The best ruler after a number of seeded pieces of work.
#[derive(Clone, Debug, Default)]
pub struct Incumbent {
    /// Ascending from 0.
    pub ruler: Option<Vec<i64>>,
    pub work: u64,
    pub portfolio: Portfolio,
    /// Where the rules allow a longer ruler: the best one of the least length, and the work on it. So
    /// whatever the default rule finds quickly, the looser rule finds too.
    pub tight: Option<(Vec<i64>, Portfolio)>,
}

impl Incumbent {
    /// Where even the counting bound is within `smallest_up_to`, the answer will most likely come from
    /// a search that no ruler shortens. A mark for each length is then start enough.
    pub fn first(instance: &Instance, smallest_up_to: usize) -> (Self, Witnesses) {
        if instance.is_plain()
            && instance.lengths.len() as i64 <= pairs_among(smallest_up_to.min(QUICK_MARKS))
        {
            let ruler: Vec<i64> = std::iter::once(0).chain(instance.lengths.iter().copied()).collect();
            debug_assert!(instance.is_solved_by(&ruler));
            return (Self { ruler: Some(instance.oriented(&ruler)), ..Self::default() }, Vec::new());
        }
        Self::construct(instance)
    }

    /// The best of the greedy rulers and the constructions, at once.
    pub fn construct(instance: &Instance) -> (Self, Witnesses) {
        let wants_tight = instance.limit > instance.floor && instance.total_demand() <= MAX_TIGHT_DEMAND;
        let tight = wants_tight.then(|| greedy::build(instance, instance.floor, &mut 0)).flatten();
        let mut incumbent = Self {
            tight: tight.as_ref().map(|(ruler, _)| (ruler.clone(), Portfolio::default())),
            ..Self::default()
        };
        let greedy = tight.into_iter().chain(greedy::build(instance, instance.limit, &mut 0));
        let greedy = greedy.min_by_key(|(ruler, _)| size(ruler));

        let to_beat = greedy.as_ref().map_or(usize::MAX, |(ruler, _)| ruler.len());
        let is_valid = |(ruler, witnesses): &(Vec<i64>, Witnesses)| {
            let problem = Problem { max_marks: None, ..instance.problem.clone() };
            // An audit that fails goes through all pairs, which takes seconds for a huge ruler.
            instance.admits(ruler, instance.limit)
                && audit(&problem, instance.to_grid(ruler), witnesses).is_ok()
        };
        // A ruler tightens the limits of later stages, so a wrong one could make a proof wrong.
        debug_assert!(greedy.as_ref().is_none_or(is_valid));
        let Some((ruler, mut witnesses)) =
            constructions::build(instance, to_beat).filter(is_valid).or(greedy)
        else {
            return Default::default();
        };
        let (oriented, end) = (instance.oriented(&ruler), ruler[ruler.len() - 1] as u64 * instance.unit);
        if oriented != ruler {
            witnesses.iter_mut().for_each(|pair| *pair = (end - pair.1, end - pair.0));
        }
        incumbent.ruler = Some(oriented);
        (incumbent, witnesses)
    }

    /// A copy to go on with for the sake of a stopped search. It is never saved, so its beam may grow wide.
    pub fn polisher(&self) -> Self {
        let mut polisher = self.clone();
        polisher.portfolio.beam.widens_freely = true;
        polisher
    }

    /// On 1..L no heuristic gets near the constructions.
    pub fn can_improve(&self, instance: &Instance) -> bool {
        self.ruler.is_some() && !(instance.is_plain() && instance.limit == instance.lengths.len() as i64)
    }

    /// Whether more work may help, where a ruler of `enough` marks will do.
    pub fn can_beat(&self, instance: &Instance, enough: usize) -> bool {
        let is_beatable = |ruler: &Vec<i64>| ruler.len() > enough && self.portfolio.can_beat(instance, ruler);
        self.can_improve(instance) && self.ruler.as_ref().is_some_and(is_beatable)
    }

    /// Does one piece of work, in proportion to all before it, and returns its steps. A piece in which a
    /// copy or a resumed search only catches up counts for none, so that it changes nothing.
    pub fn improve(&mut self, instance: &Instance) -> u64 {
        let Some(best) = &mut self.ruler else { return 0 };
        self.tight.take_if(|(ruler, portfolio)| {
            portfolio.work() >= MAX_TIGHT_STEPS || !portfolio.can_beat(instance, ruler)
        });
        let mut steps = 0;
        match self
            .tight
            .as_mut()
            .filter(|(_, portfolio)| STEPS_PER_TIGHT_STEP * portfolio.work() < self.portfolio.work())
        {
            Some((ruler, portfolio)) => {
                portfolio.improve(instance, instance.floor, ruler, &mut steps);
                if size(ruler) < size(best) {
                    *best = instance.oriented(ruler);
                }
            }
            None => self.portfolio.improve(instance, instance.limit, best, &mut steps),
        }
        self.work += steps;
        steps
    }
}
