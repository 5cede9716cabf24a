//! The proof behind `longest`: the best array, the bound on its reach, and which reach is tried next.
//!
//! The fewest marks for 1..L does not grow steadily with L, so a refuted reach settles nothing above it,
//! unless the ruler may be longer: a ruler for 1..L+1 is a longer ruler for 1..L.

mod conclusion;

use std::sync::Arc;

use super::heuristics::Incumbent;
use super::heuristics::arrays::{self, Annealing, ArrayRules};
use super::problem::found::Found;
use super::problem::instance::{Instance, pairs_among};
use super::problem::target::Target;
use super::problem::{bounds, infeasibility};
use super::request::{Array, ArrayRequest, Question};
use super::solve::{Phase, SolveProof};
use super::space::Line;
use crate::model::audit::audit;
use crate::model::error::Error;
use crate::model::message::Message;
use crate::model::outcome::Longest;
use crate::model::problem::Problem;
use crate::model::ruler::Ruler;
use crate::search::constructions;
use crate::search::control::progress::Progress;
use crate::search::control::tuning::Tuning;
use crate::search::control::{Control, Halt};
use crate::search::proof::{Ending, Job, Polished, Proof};
use crate::search::stage::Stage;

/// About what each step down from the bound multiplies the work by.
const GROWTH_PER_REACH: f64 = 1.2;

#[derive(Clone, Debug)]
pub struct LongestProof {
    pub request: Arc<ArrayRequest>,
    pub array: Option<Array>,
    pub upper_bound: u64,
    /// Whether to try one beyond the array, rather than the upper bound.
    pub climbs: bool,
    /// A reach below the upper bound that is known to fail.
    pub refuted: Option<u64>,
    /// The search for the next reach. The one that has counted the best arrays stays.
    pub attempt: Option<SolveProof>,
    /// The best array from any source. It may depend on timing, so it is never a finished search's answer.
    pub interim: Option<Array>,
    /// The local search behind the interim array. It is not stored.
    pub annealing: Option<Annealing>,
}

impl LongestProof {
    pub fn new(request: &ArrayRequest, start: Option<Array>) -> Self {
        let upper_bound = if obstacle(request).is_some() { 0 } else { first_bound(request).0 };
        let mut proof = Self {
            request: Arc::new(request.clone()),
            array: first_array(request).filter(|_| upper_bound > 0),
            upper_bound,
            // Wichmann's construction is hard to beat, so under the default rule the bound comes down first.
            climbs: request.longer || request.rules.robust,
            refuted: None,
            attempt: None,
            interim: None,
            annealing: Some(Annealing::new(0)),
        };
        start.map(|array| proof.adopt(array));
        proof
    }

    pub fn descending(self) -> Self {
        Self { climbs: false, ..self }
    }

    /// Takes a user's audited array, if it is better. True if that ends the attempt under way.
    pub fn adopt(&mut self, array: Array) -> bool {
        if array.reach <= self.reach() {
            return false;
        }
        let ends_attempt = self.is_climbing() || array.reach == self.upper_bound && !self.counts();
        self.array = Some(array);
        self.attempt.take_if(|_| ends_attempt);
        ends_attempt
    }

    /// One short of the first length, while there is no array.
    fn reach(&self) -> u64 {
        self.array.as_ref().map_or(self.request.shortest() - 1, |array| array.reach)
    }

    fn counts(&self) -> bool {
        self.request.question.needs_every_ruler()
    }

    fn is_climbing(&self) -> bool {
        self.climbs && self.reach() < self.upper_bound
    }

    pub fn next_reach(&self) -> u64 {
        if self.is_climbing() { self.reach() + 1 } else { self.upper_bound }
    }

    /// What the attempt asks. At the upper bound any ruler is a best one, so there they can be counted.
    pub fn next_question(&self) -> Question {
        if self.is_climbing() { Question::default() } else { self.request.question }
    }

    fn open_attempt(&self) -> SolveProof {
        let (reach, question) = (self.next_reach(), self.next_question());
        let mut attempt =
            SolveProof::at_phase(Instance::new(&self.request.problem(reach)), question, Phase::Fits);
        if question.needs_every_ruler() {
            attempt.start_level();
            attempt.interim =
                self.array.clone().filter(|array| array.reach == reach).map(|array| array.marks);
        } else if self.is_climbing() && !attempt.is_finished() {
            attempt.incumbent = Incumbent::construct(&attempt.instance).0;
        }
        attempt
    }

    fn take_attempt(&mut self) -> SolveProof {
        self.attempt.take().unwrap_or_else(|| self.open_attempt())
    }

    fn settle(&mut self, attempt: SolveProof) {
        let reach = self.next_reach();
        match &attempt.phase {
            Phase::Solved(Found { best: Some(ruler), .. }) => {
                self.array = Some(array_of(&attempt.instance, ruler));
                self.attempt = attempt.question.needs_every_ruler().then_some(attempt);
            }
            _ if self.request.longer || reach == self.upper_bound => self.upper_bound = reach - 1,
            _ => (self.climbs, self.refuted) = (false, Some(reach)),
        }
        if self.refuted == Some(self.upper_bound) {
            self.upper_bound -= 1;
        }
    }

    fn note(&mut self, array: Array) {
        if self.best().is_none_or(|best| array.reach > best.reach) {
            self.interim = Some(array);
        }
    }

    fn best(&self) -> Option<&Array> {
        // Of equals the last is taken.
        [&self.interim, &self.array].into_iter().flatten().max_by_key(|array| array.reach)
    }

    fn audited(&self, array: &Array) -> Result<Ruler, Error> {
        audit(&self.request.problem(array.reach), array.marks.iter().map(|&mark| mark as u64).collect(), &[])
    }
}

fn array_of(instance: &Instance, ruler: &[i64]) -> Array {
    let marks = ruler.iter().map(|mark| mark * instance.unit as i64).collect();
    Array { marks, reach: instance.longest() as u64 * instance.unit }
}

fn array_rules(request: &ArrayRequest) -> ArrayRules {
    ArrayRules::of_stated(&request.rules, request.longer)
}

fn first_array(request: &ArrayRequest) -> Option<Array> {
    accepted(request, arrays::farthest(&array_rules(request), request.marks)?)
}

/// The array, if it passes its audit.
fn accepted(
    request: &ArrayRequest,
    constructions::Array { marks, reach }: constructions::Array,
) -> Option<Array> {
    let verdict = audit(&request.problem(reach as u64), marks.iter().map(|&mark| mark as u64).collect(), &[]);
    debug_assert!(verdict.is_ok(), "{verdict:?}");
    verdict.ok().map(|_| Array { marks, reach: reach as u64 })
}

/// Why not even the first length can be measured, however long the ruler.
fn obstacle(request: &ArrayRequest) -> Option<Message> {
    let first = request.problem(request.shortest());
    infeasibility::find(&Problem { max_length: request.rules.max_length, ..first })
}

/// No array reaches farther, by the argument that is named.
fn first_bound(request: &ArrayRequest) -> (u64, &'static str) {
    let (marks, shortest) = (request.marks, request.shortest());
    let bounds = [
        Some((shortest - 1 + pairs_among(marks) as u64, "counting pairs")),
        request.rules.robust.then(|| (bounds::farthest_robust_reach(marks), "counting pairs")),
        (shortest == 1).then(|| (bounds::farthest_reach(marks), bounds::LEECH)),
        request.rules.max_length.map(|length| (length, "the limit on the length")),
    ];
    bounds.into_iter().flatten().min_by_key(|&(bound, _)| bound).unwrap_or_default()
}

impl Job for LongestProof {
    type Space = Line;

    fn is_finished(&self) -> bool {
        let is_counted = self.attempt.as_ref().is_some_and(SolveProof::is_finished);
        self.reach() > self.upper_bound
            || self.reach() == self.upper_bound && (!self.counts() || self.array.is_none() || is_counted)
    }

    fn prepare(&mut self, control: &mut Control) -> Result<Option<Stage<Line>>, Halt> {
        // With no time at all, the answer is the construction.
        control.spend(0)?;
        let mut attempt = self.take_attempt();
        control.work += attempt.instance.lengths.len() as u64;
        if attempt.is_finished() {
            // Even a reach that fails at a glance gets a stage, so that a merge can follow the stages alone.
            let target = Target::any(&attempt.instance, self.request.marks);
            return Ok(Some(Line::answered(&attempt.instance, target, Found::default())));
        }
        let stage = attempt.prepare(control);
        self.attempt = Some(attempt);
        stage
    }

    fn record(&mut self, stage: Stage<Line>) {
        if self.is_finished() || stage.space.instance.problem.lengths.last() != Some(&(self.next_reach(), 1))
        {
            return;
        }
        let mut attempt = self.take_attempt();
        attempt.record(stage);
        if attempt.is_finished() { self.settle(attempt) } else { self.attempt = Some(attempt) }
    }

    fn offer(&mut self, space: &Line, ruler: &[i64]) {
        self.note(array_of(&space.instance, ruler));
    }

    fn polish(&mut self, _: Tuning) -> Option<Polished> {
        let (rules, marks) = (array_rules(&self.request), self.request.marks);
        let best = self.best().map(|Array { marks, reach }| constructions::Array {
            marks: marks.clone(),
            reach: *reach as i64,
        });
        let reach = best.as_ref().map_or(0, |array| array.reach as u64);
        let (found, steps) = match &mut self.annealing {
            _ if reach >= self.upper_bound => return None,
            Some(annealing) if Annealing::can_help(&rules, marks) => {
                annealing.turn(&rules, marks, best.as_ref())
            }
            Some(_) => return None,
            // A resumed search may come from a release with weaker formulas.
            None => {
                self.annealing = Some(Annealing::new(reach + self.upper_bound));
                (arrays::farthest(&rules, marks), 0)
            }
        };
        let better =
            found.and_then(|array| accepted(&self.request, array)).filter(|array| array.reach > reach);
        Some(Polished { steps, is_better: better.map(|array| self.note(array)).is_some() })
    }

    fn stages_ahead(&self) -> f64 {
        let reach = self.best().map_or(self.reach(), |array| array.reach);
        GROWTH_PER_REACH.powi(self.upper_bound.saturating_sub(reach) as i32)
    }

    fn show(&self, progress: &mut Progress) {
        let reach = self.best().map_or(0, |array| array.reach);
        if progress.reach() != Some(reach) {
            progress.best = self.best().and_then(|array| self.audited(array).ok());
        }
        progress.reach = Some((reach, self.upper_bound));
    }
}

impl Proof for LongestProof {
    type Outcome = Longest;

    fn has_ruler_for(&self, space: &Line) -> bool {
        self.attempt.as_ref().is_some_and(|attempt| attempt.has_ruler_for(space))
    }

    fn learn_from(&mut self, ahead: &Self) {
        ahead.best().inspect(|&array| self.note(array.clone()));
    }

    fn conclude(self, unfinished: Option<Stage<Line>>, ending: Ending) -> Result<Longest, Error> {
        self.outcome(unfinished, ending)
    }
}
