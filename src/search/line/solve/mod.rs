//! The proof behind `solve`: what is known of the fewest marks, and which question comes next.
//!
//! The number of marks climbs from a lower bound, so each stage may assume that fewer will not do.

mod climb;
mod conclusion;
mod existence;
pub mod looser;

use std::sync::Arc;

use existence::{Existence, Verdict};
use looser::{Loosening, Looser};

use super::heuristics::{Incumbent, Witnesses};
use super::problem::found::Found;
use super::problem::instance::{Instance, size};
use super::problem::target::{Goal, Target};
use super::problem::{bounds, infeasibility};
use super::request::{Question, Request};
use super::select::preparation::Preparation;
use super::select::{self, thresholds};
use super::space::Line;
use crate::model::audit::audit;
use crate::model::cast::to_i32;
use crate::model::error::Error;
use crate::model::outcome::Outcome;
use crate::model::ruler::Ruler;
use crate::search::control::progress::Progress;
use crate::search::control::tuning::Tuning;
use crate::search::control::{Control, Halt};
use crate::search::ears::sums::cache::TableCache;
use crate::search::proof::{Ending, Job, Polished, Proof};
use crate::search::stage::Stage;

/// About what each further mark multiplies the work by.
const GROWTH_PER_MARK: f64 = 8.0;

#[derive(Clone, Debug)]
pub enum Phase {
    /// Is there any ruler at all?
    Exists,
    /// Is there any within the cap on marks? That is all that `longest` asks.
    Fits,
    /// Has this looser problem any ruler with `lower_bound` marks?
    Looser(Box<Looser>),
    /// With `lower_bound` marks, is there one of the least length?
    Shortest,
    /// If not, how short does a longer one get?
    Longer,
    Solved(Found),
    Impossible,
}

#[derive(Clone, Debug)]
pub struct SolveProof {
    pub instance: Arc<Instance>,
    pub question: Question,
    pub lower_bound: usize,
    /// The bound before any search, and the argument that gave it.
    first_bound: (usize, &'static str),
    /// Set while the bound is one that a looser problem gave.
    pub bound_from: Option<Loosening>,
    pub phase: Phase,
    pub incumbent: Incumbent,
    pub preparation: Option<Preparation>,
    /// The best ruler from any source. It may depend on timing, so it is never a finished search's answer.
    pub interim: Option<Vec<i64>>,
    pub witnesses: Arc<Witnesses>,
    /// A copy of the incumbent that goes on by the clock.
    polisher: Option<Incumbent>,
    existence: Option<Existence>,
    table_cache: TableCache,
}

impl SolveProof {
    /// At the bound that counting gives, and in this phase unless the problem is plainly impossible.
    pub fn at_phase(instance: Instance, question: Question, phase: Phase) -> Self {
        let first_bound = bounds::fewest_marks(&instance);
        let is_impossible = infeasibility::find(&instance.problem).is_some();
        Self {
            lower_bound: first_bound.0,
            first_bound,
            bound_from: None,
            phase: if is_impossible { Phase::Impossible } else { phase },
            instance: Arc::new(instance),
            question,
            incumbent: Incumbent::default(),
            preparation: None,
            interim: None,
            witnesses: Arc::default(),
            polisher: None,
            existence: None,
            table_cache: TableCache::default(),
        }
    }

    /// With a first ruler, if one is quickly found.
    pub fn new(request: &Request, start: Option<&Ruler>, control: &mut Control) -> Self {
        let mut instance = Instance::new(&request.problem);
        if start.is_some_and(|ruler| in_units(&instance, ruler).is_none()) {
            instance = Instance::with_unit(&request.problem, 1);
        }
        let mut proof = Self::at_phase(instance, request.question, Phase::Exists);
        if matches!(proof.phase, Phase::Impossible) {
            return proof;
        }
        let (incumbent, witnesses) = Incumbent::first(&proof.instance, request.question.smallest_up_to);
        proof.incumbent = incumbent;
        proof.witnesses = Arc::new(witnesses);
        proof.start_level();
        if let Some(ruler) = start {
            proof.adopt(ruler);
        }
        if proof.incumbent.ruler.is_none() {
            control.work += proof.seek_any_ruler(thresholds::PATIENT_STEPS, control.tuning()).unwrap_or(0);
            proof.incumbent.ruler = proof.interim.take();
        }
        proof.start_looser();
        proof
    }

    /// Takes a user's audited ruler as the incumbent, if it is better. True if it answers the current stage.
    pub fn adopt(&mut self, ruler: &Ruler) -> bool {
        let Some(ruler) = in_units(&self.instance, ruler) else { return false };
        let ruler = self.instance.oriented(&ruler);
        if self.incumbent.ruler.as_deref().is_some_and(|known| size(known) <= size(&ruler)) {
            return false;
        }
        let answers = self.target().is_some_and(|target| target.is_answered_by(&ruler));
        self.incumbent.ruler = Some(ruler);
        answers
    }

    /// Goes to the first question for `lower_bound` marks.
    pub fn start_level(&mut self) {
        let is_exhausted = self.lower_bound > bounds::most_marks(&self.instance);
        self.phase = if matches!(self.phase, Phase::Impossible) || is_exhausted {
            Phase::Impossible
        } else if self.question.marks_only && self.may_be_longer() {
            Phase::Longer
        } else {
            Phase::Shortest
        };
    }

    fn may_be_longer(&self) -> bool {
        self.instance.limit > self.instance.floor
    }

    fn is_past_cap(&self) -> bool {
        self.instance.problem.max_marks.is_some_and(|marks| self.lower_bound > marks)
    }

    /// The next question, unless the answer is known.
    pub fn target(&self) -> Option<Target> {
        if self.is_past_cap() {
            return None;
        }
        let instance = &self.instance;
        let marks = self.lower_bound;
        match &self.phase {
            Phase::Exists => Some(Target::any(instance, bounds::most_marks(instance))),
            Phase::Fits => Some(Target::any(instance, instance.problem.max_marks?)),
            Phase::Looser(looser) => Some(Target::any(&looser.instance, marks)),
            Phase::Shortest => Some(Target { marks, limit: instance.floor, goal: self.goal() }),
            Phase::Longer => Some(Target { goal: self.goal(), ..Target::any(instance, marks) }),
            Phase::Solved(_) | Phase::Impossible => None,
        }
    }

    /// What is wanted of the rulers with `lower_bound` marks.
    fn goal(&self) -> Goal {
        let Question { all, count, distinct, marks_only, smallest_up_to } = self.question;
        let wants_smallest = self.lower_bound <= smallest_up_to;
        let wants_shortest = matches!(self.phase, Phase::Longer) && !marks_only;
        if all {
            if distinct { Goal::AllDistinct } else { Goal::All }
        } else if count {
            if distinct { Goal::CountDistinct } else { Goal::Count }
        } else if wants_smallest || wants_shortest {
            Goal::Best
        } else {
            Goal::First
        }
    }

    /// Whether a finished search of `space` settles the current question.
    fn is_answered_by(&self, space: &Line, found: &Found) -> bool {
        let Some(mut asked) = self.target() else { return false };
        if space.is_looser != self.is_looser() {
            return false;
        }
        if space.is_looser {
            // Any looser problem will do, and a stored stage may have another than this release would choose.
            asked = Target::any(&space.instance, self.lower_bound);
        }
        let searched = space.target;
        if searched.marks != asked.marks || searched.goal != asked.goal {
            return false;
        }
        // A stage may stop at the length of a known ruler, but then it finds one.
        match found.length() {
            Some(length) => length <= asked.limit,
            None => searched.limit >= asked.limit,
        }
    }

    /// Goes on from a question that has no ruler.
    fn refute(&mut self) {
        match &self.phase {
            Phase::Exists | Phase::Fits => self.phase = Phase::Impossible,
            Phase::Shortest if self.may_be_longer() => self.phase = Phase::Longer,
            Phase::Looser(looser) => {
                self.bound_from = Some(looser.loosening);
                self.lower_bound += 1;
                if self.lower_bound > bounds::most_marks(&self.instance) {
                    self.phase = Phase::Impossible;
                }
            }
            _ => {
                self.bound_from = None;
                self.lower_bound += 1;
                self.start_level();
            }
        }
    }

    /// Goes on from a question that has a ruler.
    fn accept(&mut self, found: Found) {
        match &self.phase {
            Phase::Exists => {
                self.incumbent.ruler = found.best;
                self.start_level();
            }
            Phase::Looser(looser) => {
                if looser.loosening == Loosening::Counting {
                    self.incumbent.ruler = found.best;
                }
                self.start_level();
            }
            _ => self.phase = Phase::Solved(found),
        }
    }

    /// Searches on for some ruler, where the heuristics have none. Returns the steps, unless that is futile.
    fn seek_any_ruler(&mut self, budget: u64, tuning: Tuning) -> Option<u64> {
        if self.existence.is_none() && !self.is_finished() {
            self.existence = Existence::new(&self.instance);
        }
        let (verdict, steps) = self.existence.as_mut()?.advance(budget, tuning);
        match verdict {
            Verdict::Open => {}
            Verdict::Exists(ruler) => self.note(&ruler),
            Verdict::Impossible => self.phase = Phase::Impossible,
        }
        Some(steps)
    }

    fn note(&mut self, ruler: &[i64]) {
        if self.interim.as_deref().is_none_or(|best| size(ruler) < size(best)) {
            self.interim = Some(ruler.to_vec());
        }
    }

    /// The best ruler so far, whatever the cap on marks.
    fn best(&self) -> Option<&[i64]> {
        match (&self.interim, &self.incumbent.ruler) {
            (Some(interim), Some(incumbent)) if size(incumbent) < size(interim) => Some(incumbent),
            (Some(interim), _) => Some(interim),
            (None, incumbent) => incumbent.as_deref(),
        }
    }

    fn best_allowed(&self) -> Option<&[i64]> {
        let most = self.instance.problem.max_marks.unwrap_or(usize::MAX);
        self.best().filter(|ruler| ruler.len() <= most)
    }
}

/// Rounding every mark down to the unit keeps the distances that are multiples of it.
fn in_units(instance: &Instance, ruler: &Ruler) -> Option<Vec<i64>> {
    let mut marks: Vec<i64> = ruler.marks().iter().map(|mark| (mark / instance.unit) as i64).collect();
    marks.dedup();
    (instance.unit == 1 || instance.is_solved_by(&marks)).then_some(marks)
}

impl Job for SolveProof {
    type Space = Line;

    fn is_finished(&self) -> bool {
        self.target().is_none()
    }

    fn prepare(&mut self, control: &mut Control) -> Result<Option<Stage<Line>>, Halt> {
        let Some(target) = self.target() else { return Ok(None) };
        if self.is_looser() {
            return self.prepare_looser(target, control);
        }
        select::advance(
            &self.instance,
            target,
            &mut self.preparation,
            &mut self.incumbent,
            &self.table_cache,
            control,
        )
    }

    fn record(&mut self, Stage { space, frontier }: Stage<Line>) {
        debug_assert!(frontier.is_finished());
        let found = frontier.found;
        if !self.is_answered_by(&space, &found) {
            return;
        }
        self.preparation = None;
        if found.best.is_some() {
            self.accept(found);
        } else {
            self.refute();
        }
    }

    fn offer(&mut self, space: &Line, ruler: &[i64]) {
        if space.instance.problem == self.instance.problem {
            self.note(ruler);
        }
    }

    fn polish(&mut self, tuning: Tuning) -> Option<Polished> {
        let Some(best) = self.best().map(<[i64]>::to_vec) else {
            let steps = self.seek_any_ruler(tuning.slice, tuning)?;
            return Some(Polished { steps, is_better: self.interim.is_some() });
        };
        let before = size(&best);
        let polisher = self.polisher.get_or_insert_with(|| self.incumbent.polisher());
        polisher.ruler = Some(best);
        if !polisher.can_beat(&self.instance, self.lower_bound) {
            return None;
        }
        let steps = polisher.improve(&self.instance);
        let polished = polisher.ruler.clone()?;
        let is_better = size(&polished) < before;
        if is_better {
            self.note(&polished);
        }
        Some(Polished { steps, is_better })
    }

    fn stages_ahead(&self) -> f64 {
        let gap = self.best_allowed().map_or(0, <[i64]>::len).saturating_sub(self.lower_bound + 1);
        GROWTH_PER_MARK.powi(to_i32(gap))
    }

    fn show(&self, progress: &mut Progress) {
        let problem = &self.instance.problem;
        progress.grid = problem.grid;
        progress.lower_bound = Some(self.lower_bound);
        let best = self.best_allowed().map(|ruler| self.instance.to_grid(ruler));
        if best.as_deref() != progress.best.as_ref().map(Ruler::marks) {
            progress.best = best.and_then(|marks| audit(problem, marks, &self.witnesses).ok());
        }
    }
}

impl Proof for SolveProof {
    type Outcome = Outcome;

    fn has_ruler_for(&self, space: &Line) -> bool {
        self.best().is_some_and(|ruler| space.target.admits(ruler))
    }

    fn learn_from(&mut self, ahead: &Self) {
        if let Some(ruler) = ahead.best() {
            self.note(ruler);
        }
    }

    fn conclude(self, unfinished: Option<Stage<Line>>, ending: Ending) -> Result<Outcome, Error> {
        self.outcome(unfinished, ending)
    }
}
