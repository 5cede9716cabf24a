//! Good rulers without a proof. They give a stopped search its answer, and often spare the last stage.

pub mod constructions;
mod greedy;
mod local;

use super::space::instance::{Instance, pairs_among};
use crate::model::audit::audit;

/// Pairs of marks that measure the lengths, in grid steps, for a quick audit of a huge ruler.
pub type Witnesses = Vec<(u64, u64)>;

/// One move of the local search takes time in the square of the marks.
const MAX_LOCAL_MARKS: usize = 400;
/// A search for so few marks can be as quick as building a greedy ruler.
const QUICK_MARKS: usize = 8;

/// The best ruler after a number of seeded rounds of local search.
#[derive(Clone, Debug, Default)]
pub struct Incumbent {
    /// Ascending from 0.
    pub ruler: Option<Vec<i64>>,
    pub rounds: u64,
    pub work: u64,
}

impl Incumbent {
    /// Where even the counting bound is within `smallest_up_to`, the answer will most likely come from
    /// a search that no ruler shortens. A mark for each length is then start enough.
    pub fn first(instance: &Instance, smallest_up_to: usize) -> (Self, Witnesses) {
        if instance.is_plain()
            && instance.lengths.len() as i64 <= pairs_among(smallest_up_to.min(QUICK_MARKS))
        {
            let ruler: Vec<i64> = std::iter::once(0).chain(instance.lengths.iter().copied()).collect();
            return (Self { ruler: Some(instance.oriented(&ruler)), ..Self::default() }, Vec::new());
        }
        Self::construct(instance)
    }

    /// The better of a greedy ruler and a classical construction, at once.
    pub fn construct(instance: &Instance) -> (Self, Witnesses) {
        let knows_rules = instance.caps.is_empty() && instance.zones.is_empty();
        let greedy = greedy::build(instance)
            .filter(|(ruler, pairs)| knows_rules || audit_any_size(instance, ruler, pairs));
        let to_beat = greedy.as_ref().map_or(usize::MAX, |(ruler, _)| ruler.len());
        let is_valid = |(ruler, pairs): &(Vec<i64>, Witnesses)| audit_any_size(instance, ruler, pairs);
        match constructions::build(instance, to_beat).filter(is_valid).or(greedy) {
            Some((ruler, mut witnesses)) => {
                let (oriented, end) =
                    (instance.oriented(&ruler), ruler[ruler.len() - 1] as u64 * instance.unit);
                if oriented != ruler {
                    witnesses.iter_mut().for_each(|pair| *pair = (end - pair.1, end - pair.0));
                }
                (Self { ruler: Some(oriented), ..Self::default() }, witnesses)
            }
            None => Default::default(),
        }
    }

    /// On 1..L no local search gets near Wichmann's rulers.
    pub fn can_improve(&self, instance: &Instance) -> bool {
        self.ruler.is_some() && !(instance.is_plain() && instance.limit == instance.lengths.len() as i64)
    }

    /// Whether a round may help, where a ruler of `enough` marks will do.
    pub fn can_beat(&self, instance: &Instance, enough: usize) -> bool {
        let is_in_range = |ruler: &Vec<i64>| ruler.len() > enough && ruler.len() <= MAX_LOCAL_MARKS;
        self.can_improve(instance) && self.ruler.as_ref().is_some_and(is_in_range)
    }

    /// Runs one round, in proportion to all before it. Returns the steps taken.
    pub fn improve(&mut self, instance: &Instance) -> u64 {
        let Some(ruler) = &self.ruler else { return 0 };
        let budget = (self.work / 2).clamp(6_000, 3_000_000);
        let (better, steps) = local::drop_a_mark(instance, ruler, self.rounds, budget);
        if let Some(better) = better.filter(|better| audit_any_size(instance, better, &Vec::new())) {
            self.ruler = Some(instance.oriented(&better));
        }
        (self.rounds, self.work) = (self.rounds + 1, self.work + steps);
        steps
    }
}

/// Whether the ruler obeys every rule but the cap on marks.
fn audit_any_size(instance: &Instance, ruler: &[i64], witnesses: &Witnesses) -> bool {
    let problem = crate::model::problem::Problem { max_marks: None, ..instance.problem.clone() };
    audit(&problem, instance.to_grid(ruler), witnesses).is_ok()
}
