//! The proof behind `longest`: the best array, the bound on its reach, and which reach is tried next.
//!
//! The fewest marks for 1..L does not grow steadily with L, so a refuted reach settles nothing above it,
//! unless the ruler may be longer: a ruler for 1..L+1 is a longer ruler for 1..L.

mod advice;
mod conclusion;
mod first;

use std::sync::Arc;

use first::{array_rules, audited, first_array, first_bound, obstacle, passes_audit};

use super::heuristics::Incumbent;
use super::heuristics::arrays::{self, Annealing};
use super::problem::found::Found;
use super::problem::instance::Instance;
use super::problem::target::Target;
use super::request::{ArrayRequest, Question};
use super::solve::{Phase, SolveProof};
use super::space::Line;
use crate::model::cast::to_i32;
use crate::model::error::Error;
use crate::model::outcome::Longest;
use crate::search::constructions::Array;
use crate::search::control::progress::{Progress, Reach};
use crate::search::control::tuning::Tuning;
use crate::search::control::{Control, Halt};
use crate::search::proof::{Ending, Job, Polished, Proof};
use crate::search::stage::Stage;

/// About what each lower reach multiplies the work by.
const GROWTH_PER_REACH: f64 = 1.2;

/// From which side the gap between the best array and the upper bound is closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Try one beyond the array's reach.
    Up,
    /// Try the upper bound. If a climb came first, `refuted` is the reach at which it failed.
    Down { refuted: Option<u64> },
}

#[derive(Clone, Debug)]
pub struct LongestProof {
    pub request: Arc<ArrayRequest>,
    pub array: Option<Array>,
    pub upper_bound: u64,
    pub direction: Direction,
    /// The search for the next reach. The one that has counted the best arrays stays.
    pub attempt: Option<SolveProof>,
    /// The best array from any source. It may depend on timing, so it is never a finished search's answer.
    /// If it meets the bound, a stopped search reports it as optimal.
    pub interim: Option<Array>,
    /// The local search behind the interim array. It is not stored.
    pub annealing: Option<Annealing>,
}

impl LongestProof {
    pub fn new(request: &ArrayRequest, start: Option<Array>) -> Self {
        let mut proof = Self {
            request: Arc::new(request.clone()),
            array: None,
            upper_bound: 0,
            direction: Direction::Down { refuted: None },
            attempt: None,
            interim: None,
            annealing: Some(Annealing::new(0)),
        };
        if obstacle(request).is_none() {
            proof.upper_bound = first_bound(request).0;
            proof.array = first_array(request);
        }
        // Wichmann's construction is hard to beat, so under the default rule the bound comes down first.
        if request.longer || request.rules.robust {
            proof.direction = Direction::Up;
        }
        if let Some(array) = start {
            proof.adopt(array);
        }
        proof
    }

    pub fn descending(self) -> Self {
        Self { direction: Direction::Down { refuted: None }, ..self }
    }

    /// Takes a user's audited array, if it is better. True if that ends the attempt under way.
    pub fn adopt(&mut self, array: Array) -> bool {
        let reach = array.reach as u64;
        if reach <= self.reach() {
            return false;
        }
        let ends_search = reach == self.upper_bound && !self.counts();
        let ends_attempt = self.is_climbing() || ends_search;
        self.array = Some(array);
        if ends_attempt {
            self.attempt = None;
        }
        ends_attempt
    }

    /// One short of the first length, while there is no array.
    fn reach(&self) -> u64 {
        match &self.array {
            Some(array) => array.reach as u64,
            None => self.request.shortest() - 1,
        }
    }

    fn counts(&self) -> bool {
        self.request.question.needs_every_ruler()
    }

    fn is_climbing(&self) -> bool {
        self.direction == Direction::Up && self.reach() < self.upper_bound
    }

    pub fn next_reach(&self) -> u64 {
        if self.is_climbing() { self.reach() + 1 } else { self.upper_bound }
    }

    /// What the attempt asks. At the upper bound any ruler is a best one, so there they can be counted.
    pub fn next_question(&self) -> Question {
        if self.is_climbing() { Question::default() } else { self.request.question }
    }

    fn open_attempt(&self) -> SolveProof {
        let reach = self.next_reach();
        let question = self.next_question();
        let instance = Instance::new(&self.request.problem(reach));
        let mut attempt = SolveProof::at_phase(instance, question, Phase::Fits);
        if question.needs_every_ruler() {
            attempt.start_level();
            if let Some(array) = &self.array
                && array.reach as u64 == reach
            {
                attempt.interim = Some(array.marks.clone());
            }
        } else if self.is_climbing() && !attempt.is_finished() {
            attempt.incumbent = Incumbent::construct(&attempt.instance).0;
        }
        attempt
    }

    fn take_attempt(&mut self) -> SolveProof {
        self.attempt.take().unwrap_or_else(|| self.open_attempt())
    }

    /// Takes in the answer of a finished attempt.
    fn settle(&mut self, attempt: SolveProof) {
        if let Phase::Solved(Found { best: Some(ruler), .. }) = &attempt.phase {
            self.array = Some(array_of(&attempt.instance, ruler));
            if attempt.question.needs_every_ruler() {
                self.attempt = Some(attempt);
            }
        } else {
            self.refute(self.next_reach());
        }
    }

    fn refute(&mut self, reach: u64) {
        if self.request.longer || reach == self.upper_bound {
            self.upper_bound = reach - 1;
        } else {
            // A greater reach may still have a ruler, so each of them needs its own refutation.
            self.direction = Direction::Down { refuted: Some(reach) };
        }
        if self.direction == (Direction::Down { refuted: Some(self.upper_bound) }) {
            self.upper_bound -= 1;
        }
    }

    fn note(&mut self, array: Array) {
        if self.best().is_none_or(|best| array.reach > best.reach) {
            self.interim = Some(array);
        }
    }

    /// Of two that reach as far, the one that does not depend on timing.
    fn best(&self) -> Option<&Array> {
        match (&self.array, &self.interim) {
            (Some(array), Some(interim)) if interim.reach > array.reach => Some(interim),
            (Some(array), _) => Some(array),
            (None, interim) => interim.as_ref(),
        }
    }

    /// Without an array it is 0.
    fn best_reach(&self) -> u64 {
        self.best().map_or(0, |array| array.reach as u64)
    }
}

fn array_of(instance: &Instance, ruler: &[i64]) -> Array {
    let unit = instance.unit as i64;
    Array { marks: ruler.iter().map(|mark| mark * unit).collect(), reach: instance.longest() * unit }
}

impl Job for LongestProof {
    type Space = Line;

    fn is_finished(&self) -> bool {
        if self.reach() != self.upper_bound {
            return self.reach() > self.upper_bound;
        }
        let must_count = self.counts() && self.array.is_some();
        !must_count || self.attempt.as_ref().is_some_and(SolveProof::is_finished)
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
        let searched_reach = stage.space.instance.problem.lengths.last().map(|&(length, _)| length);
        if self.is_finished() || searched_reach != Some(self.next_reach()) {
            return;
        }
        let mut attempt = self.take_attempt();
        attempt.record(stage);
        if attempt.is_finished() {
            self.settle(attempt);
        } else {
            self.attempt = Some(attempt);
        }
    }

    fn offer(&mut self, space: &Line, ruler: &[i64]) {
        self.note(array_of(&space.instance, ruler));
    }

    fn polish(&mut self, _: Tuning) -> Option<Polished> {
        let reach = self.best_reach();
        if reach >= self.upper_bound {
            return None;
        }
        let rules = array_rules(&self.request);
        let marks = self.request.marks;
        let best = self.best().cloned();
        let (found, steps) = match &mut self.annealing {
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
        if let Some(array) = found
            && passes_audit(&self.request, &array)
        {
            self.note(array);
        }
        Some(Polished { steps, is_better: self.best_reach() > reach })
    }

    fn stages_ahead(&self) -> f64 {
        let reach = self.best_reach().max(self.reach());
        GROWTH_PER_REACH.powi(to_i32(self.upper_bound.saturating_sub(reach)))
    }

    fn show(&self, progress: &mut Progress) {
        let reach = self.best_reach();
        if progress.reach() != Some(reach) {
            progress.best = self.best().and_then(|array| audited(&self.request, array).ok());
        }
        progress.reach = Some(Reach { best: reach, upper_bound: self.upper_bound });
    }
}

impl Proof for LongestProof {
    type Outcome = Longest;

    fn has_ruler_for(&self, space: &Line) -> bool {
        self.attempt.as_ref().is_some_and(|attempt| attempt.has_ruler_for(space))
    }

    fn learn_from(&mut self, ahead: &Self) {
        if let Some(array) = ahead.best() {
            self.note(array.clone());
        }
    }

    fn conclude(self, unfinished: Option<Stage<Line>>, ending: Ending) -> Result<Longest, Error> {
        self.outcome(unfinished, ending)
    }
}
