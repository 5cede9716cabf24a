//! Good rulers without a proof. They give a stopped search its answer, and often spare the last stage.

pub mod arrays;
pub mod beam;
pub mod constructions;
pub mod digest;
pub mod greedy;
pub mod hashed_marks;
pub mod local;
pub mod portfolio;
mod unspaced;

use super::problem::instance::{Instance, pairs_among, size};
use portfolio::Portfolio;

/// Pairs of marks that measure the lengths, in steps of the grid, for a quick audit of a huge ruler.
pub type Witnesses = Vec<(u64, u64)>;

/// A search for so few marks can be as quick as building a greedy ruler.
const QUICK_MARKS: usize = 8;
/// With more pairs to place, a second greedy ruler would delay a stop.
const MAX_TIGHT_DEMAND: u64 = 30_000;
/// The tight portfolio gets one step for this many of the other, until it has had the most.
const STEPS_PER_TIGHT_STEP: u64 = 3;
const MAX_TIGHT_STEPS: u64 = 50_000_000;
/// Where it applies, the portfolio without spacing rules gets so many steps for each of the other.
const UNSPACED_STEPS_PER_STEP: u64 = 2;

/// A ruler that ascends from 0, with the witnesses that its maker knows.
#[derive(Debug, PartialEq, Eq)]
pub struct WitnessedRuler {
    pub ruler: Vec<i64>,
    pub witnesses: Witnesses,
}

impl WitnessedRuler {
    fn is_valid(&self, instance: &Instance) -> bool {
        // The quick test comes first: an audit that fails goes through all pairs, which takes seconds for a
        // huge ruler.
        instance.admits(&self.ruler, instance.limit) && instance.is_solved_with(&self.ruler, &self.witnesses)
    }

    /// As [`Instance::oriented`], with the witnesses turned to match.
    fn oriented(mut self, instance: &Instance) -> Self {
        let oriented = instance.oriented(&self.ruler);
        if oriented != self.ruler {
            let end = oriented[oriented.len() - 1] as u64 * instance.unit;
            for pair in &mut self.witnesses {
                let (left, right) = *pair;
                *pair = (end - right, end - left);
            }
        }
        Self { ruler: oriented, witnesses: self.witnesses }
    }
}

/// The best ruler of the least length, and the work on it.
#[derive(Clone, Debug)]
pub struct Tight {
    pub ruler: Vec<i64>,
    pub portfolio: Portfolio,
}

impl Tight {
    fn is_over(&self, instance: &Instance) -> bool {
        self.portfolio.work() >= MAX_TIGHT_STEPS || !self.portfolio.can_beat(instance, &self.ruler)
    }
}

/// The best ruler after a number of seeded pieces of work.
#[derive(Clone, Debug, Default)]
pub struct Incumbent {
    /// Ascending from 0.
    pub ruler: Option<Vec<i64>>,
    /// The steps of all pieces.
    pub work: u64,
    pub portfolio: Portfolio,
    /// Only where the rules allow a longer ruler. With it, whatever the default rule finds quickly, the
    /// looser rule finds too.
    pub tight: Option<Tight>,
    /// Only under spacing rules. It ignores them, and its rulers are then laid out anew.
    pub unspaced: Portfolio,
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
        let mut tight = None;
        let mut greedy = None;
        if instance.limit > instance.floor && instance.total_demand() <= MAX_TIGHT_DEMAND {
            greedy = greedy::build(instance, instance.floor, &mut 0);
            if let Some(built) = &greedy {
                tight = Some(Tight { ruler: built.ruler.clone(), portfolio: Portfolio::default() });
            }
        }
        if let Some(built) = greedy::build(instance, instance.limit, &mut 0)
            && greedy.as_ref().is_none_or(|tight| size(&built.ruler) < size(&tight.ruler))
        {
            greedy = Some(built);
        }
        // A ruler tightens the limits of later stages, so a wrong one could make a proof wrong.
        debug_assert!(greedy.as_ref().is_none_or(|built| built.is_valid(instance)));

        let to_beat = greedy.as_ref().map_or(usize::MAX, |built| built.ruler.len());
        let constructed = constructions::build(instance, to_beat).filter(|built| built.is_valid(instance));
        let Some(best) = constructed.or(greedy) else { return Default::default() };
        let WitnessedRuler { ruler, witnesses } = best.oriented(instance);
        (Self { ruler: Some(ruler), tight, ..Self::default() }, witnesses)
    }

    /// A copy to go on with for the sake of a stopped search. It is never saved, so its beam may grow wide.
    pub fn polisher(&mut self) -> Self {
        let mut polisher = self.clone();
        self.portfolio.beam.hand_over(&mut polisher.portfolio.beam);
        polisher.portfolio.beam.widens_freely = true;
        polisher.unspaced.beam.widens_freely = true;
        polisher
    }

    /// On 1..L no heuristic gets near the constructions.
    pub fn can_improve(&self, instance: &Instance) -> bool {
        let is_complete = instance.is_plain() && instance.limit == instance.lengths.len() as i64;
        self.ruler.is_some() && !is_complete
    }

    /// Whether more work may help, where a ruler of `enough` marks will do.
    pub fn can_beat(&self, instance: &Instance, enough: usize) -> bool {
        let Some(ruler) = &self.ruler else { return false };
        self.can_improve(instance) && ruler.len() > enough && self.portfolio.can_beat(instance, ruler)
    }

    /// Does one piece of work, in proportion to all before it, and returns its steps. A piece in which a
    /// copy or a resumed search only catches up counts for none, so that it changes nothing.
    pub fn improve(&mut self, instance: &Instance) -> u64 {
        let Some(best) = &mut self.ruler else { return 0 };
        if self.tight.as_ref().is_some_and(|tight| tight.is_over(instance)) {
            self.tight = None;
        }
        let mut steps = 0;
        if let Some(Tight { ruler, portfolio }) = &mut self.tight
            && STEPS_PER_TIGHT_STEP * portfolio.work() < self.portfolio.work()
            && !self.portfolio.awaits_first_pass(instance)
        {
            portfolio.improve(instance, instance.floor, ruler, &mut steps);
            if size(ruler) < size(best) {
                *best = instance.oriented(ruler);
            }
        } else if unspaced::applies(instance)
            && self.unspaced.work() < UNSPACED_STEPS_PER_STEP * self.portfolio.work()
        {
            unspaced::improve(&mut self.unspaced, instance, best, &mut steps);
        } else {
            self.portfolio.improve(instance, instance.limit, best, &mut steps);
        }
        self.work += steps;
        steps
    }
}

/// The two positions that lie `length` away from `mark`.
#[inline(always)]
fn partners(mark: i64, length: i64) -> [i64; 2] {
    [mark + length, mark - length]
}
