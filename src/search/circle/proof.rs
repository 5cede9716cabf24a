//! What is proved about arcs on a circle, and which question comes next.
//!
//! The bound rises a mark at a time, until a stage finds a ruler or the bound meets a known one.

use std::sync::Arc;

use super::bounds::{counting_bound, obstacle};
use super::ears::EarSearch;
use super::found::{Found, Goal};
use super::growth::root_marks;
use super::heuristics::first_ruler;
use super::incumbent::{Incumbent, Witnessed};
use super::instance::Instance;
use super::preparation::{Preparation, has_engine};
use super::request::CircleRequest;
use super::space::Target;
use crate::model::cast::to_i32;
use crate::model::ruler::Ruler;
use crate::search::control::progress::Progress;
use crate::search::control::tuning::Tuning;
use crate::search::control::{Control, Halt};
use crate::search::proof::{Job, Polished};
use crate::search::stage::Stage;

/// The steps of the heuristics where there is neither an exact search nor a limit.
const STEPS_WITHOUT_PROOF: u64 = 400_000_000;
/// How many times the work of a stage the next one takes, very roughly.
const STAGE_GROWTH: f64 = 100.0;
/// More stages than these ahead make no difference to anyone.
const MOST_STAGES_AHEAD: usize = 20;

#[derive(Clone)]
pub enum Phase {
    Climbing,
    /// What the stage with `lower_bound` marks found, and the marks that it started from.
    Solved {
        found: Found,
        root: Vec<i64>,
    },
    /// No number of marks will do.
    Impossible,
    /// The exact search cannot go on, and this run has spent enough on the heuristics.
    GivenUp,
}

#[derive(Clone)]
pub struct CircleProof {
    pub request: Arc<CircleRequest>,
    pub instance: Arc<Instance>,
    pub lower_bound: usize,
    /// Goes on only between stages, so its ruler may be the answer.
    pub incumbent: Incumbent,
    /// Goes on by the clock, so its ruler serves a stopped search only.
    pub interim: Incumbent,
    pub preparation: Preparation,
    pub phase: Phase,
    /// The marks that a new stage starts from.
    root: Vec<i64>,
    /// It keeps its tables from stage to stage.
    ears: Option<EarSearch>,
}

impl CircleProof {
    /// A proof that has no ruler yet.
    pub fn blank(request: &CircleRequest) -> Self {
        let instance = Instance::new(&request.problem);
        Self {
            request: Arc::new(request.clone()),
            lower_bound: counting_bound(&instance),
            root: root_marks(&instance),
            ears: EarSearch::of(&instance),
            instance: Arc::new(instance),
            incumbent: Incumbent::default(),
            interim: Incumbent::default(),
            preparation: Preparation::default(),
            phase: if obstacle(&request.problem).is_some() { Phase::Impossible } else { Phase::Climbing },
        }
    }

    pub fn new(request: &CircleRequest, tuning: Tuning) -> Self {
        let mut proof = Self::blank(request);
        if matches!(proof.phase, Phase::Climbing) && tuning.engine.is_none() {
            let (marks, witnesses) = first_ruler(&proof.instance);
            proof.incumbent.offer(Some(Witnessed::new(&proof.instance, marks, witnesses)));
        }
        proof
    }

    /// Takes the user's ruler, if it is smaller.
    pub fn adopt(&mut self, start: Option<Vec<i64>>) {
        self.incumbent.offer(start.map(|marks| Witnessed::new(&self.instance, marks, Vec::new())));
    }

    /// Whether this ruler meets the bound, and no count or list is asked for.
    pub(super) fn is_answered_by(&self, incumbent: &Incumbent) -> bool {
        incumbent.marks() <= self.lower_bound && self.request.goal() == Goal::First
    }

    /// The one with fewer marks, whatever the cap on them.
    pub(super) fn best(&self) -> &Incumbent {
        if self.interim.marks() < self.incumbent.marks() { &self.interim } else { &self.incumbent }
    }

    /// The question of the next stage.
    pub fn target(&self) -> Target {
        Target {
            instance: self.instance.clone(),
            marks: self.lower_bound,
            goal: self.request.goal(),
            distinct: self.request.distinct,
            root: self.root.clone(),
            capacity: self.preparation.capacity.bounds(self.lower_bound),
            ears: None,
        }
    }

    pub(super) fn is_current(&self, target: &Target) -> bool {
        matches!(self.phase, Phase::Climbing)
            && target.marks == self.lower_bound
            && target.goal == self.request.goal()
    }

    /// The ear search, if it is to answer the next stage.
    fn chosen_ears(&self, tuning: Tuning) -> Option<EarSearch> {
        let search = self.ears.as_ref()?;
        let is_chosen = search.applies(self.lower_bound, self.request.goal()) && search.is_preferred(tuning);
        is_chosen.then(|| search.clone())
    }

    fn improve_without_proof(&mut self, control: &mut Control) {
        let has_limit = control.options.time_limit.is_some() || control.options.work_limit.is_some();
        if (has_limit || control.work < STEPS_WITHOUT_PROOF)
            && let Some(round) = self.incumbent.improve(&self.instance, self.lower_bound)
        {
            control.work += round.steps;
        } else {
            self.phase = Phase::GivenUp;
        }
    }
}

impl Job for CircleProof {
    type Space = Target;

    fn is_finished(&self) -> bool {
        !matches!(self.phase, Phase::Climbing)
            || self.is_answered_by(&self.incumbent)
            || !self.request.allows(self.lower_bound)
    }

    fn prepare(&mut self, control: &mut Control) -> Result<Option<Stage<Target>>, Halt> {
        // The ear search needs no preparation: it finds its rulers itself, and its tables grow as it goes.
        if let Some(search) = self.chosen_ears(control.tuning()) {
            if !search.build_tables() {
                return Ok(None);
            }
            let target = Target { ears: Some(search), ..self.target() };
            let whole = target.whole();
            return Ok(Some(Stage::new(target, whole)));
        }
        if !has_engine(&self.instance, self.lower_bound) {
            self.improve_without_proof(control);
            return Ok(None);
        }
        Ok(self.preparation.advance(self.target(), &mut self.incumbent, control))
    }

    fn record(&mut self, Stage { space, frontier }: Stage<Target>) {
        if !self.is_current(&space) {
            return;
        }
        // A resumed stage has brought tables of its own.
        self.ears = space.ears.or(self.ears.take());
        match frontier.found.best {
            Some(_) => self.phase = Phase::Solved { found: frontier.found, root: space.root },
            None => self.lower_bound += 1,
        }
    }

    fn offer(&mut self, _: &Target, ruler: &[i64]) {
        if ruler.len() < self.interim.marks() {
            self.interim.offer(Some(Witnessed::new(&self.instance, ruler.to_vec(), Vec::new())));
        }
    }

    fn polish(&mut self, _: Tuning) -> Option<Polished> {
        self.interim.offer(self.incumbent.ruler.clone());
        self.interim.rounds = self.interim.rounds.max(self.incumbent.rounds);
        self.interim.improve(&self.instance, self.lower_bound)
    }

    fn stages_ahead(&self) -> f64 {
        let last = (self.best().marks() - 1).min(self.request.problem.max_marks.unwrap_or(usize::MAX));
        STAGE_GROWTH.powi(to_i32(last.saturating_sub(self.lower_bound).min(MOST_STAGES_AHEAD)))
    }

    fn show(&self, progress: &mut Progress) {
        let best = self.best().ruler.as_ref().filter(|ruler| self.request.allows(ruler.marks.len()));
        progress.best = best.map(|ruler| Ruler::new(ruler.positions()));
        progress.grid = self.request.problem.grid;
        progress.lower_bound = Some(self.lower_bound);
    }
}
