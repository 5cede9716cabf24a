//! What is proved about lengths with tolerances, and which question comes next.
//!
//! The bound rises a mark at a time, until a stage finds a ruler or the bound meets a known one. A list of maps,
//! if one is asked for, comes after that.

use std::sync::Arc;

use super::attempt::{Attempt, stage_of};
use super::heuristics::first_ruler;
use super::incumbent::Incumbent;
use super::infeasibility;
use super::instance::{Instance, MAX_EXACT_MARKS, Witnessed};
use super::listing::Listing;
use super::peeling::Subproblem;
use super::request::TolerantRequest;
use super::space::{Engine, Target};
use super::window::{Start, counting_bound};
use crate::model::cast::to_i32;
use crate::model::ruler::Ruler;
use crate::search::control::progress::Progress;
use crate::search::control::tuning::{SLICE_STEPS, Tuning};
use crate::search::control::{Control, Halt};
use crate::search::proof::{Job, Polished};
use crate::search::stage::Stage;

/// The steps of the annealer where there is neither an exact search nor a limit.
const STEPS_WITHOUT_PROOF: u64 = 400_000_000;
/// How many times the work of a stage the next one takes, very roughly.
const STAGE_GROWTH: f64 = 100.0;

#[derive(Clone)]
pub enum Phase {
    /// With the start of the search for `lower_bound` marks, once that has begun.
    Climbing(Option<Attempt>),
    Listing(Listing),
    /// No number of marks will do.
    Impossible,
    /// The exact search cannot go on, and this run has spent enough on the annealer.
    GivenUp,
}

#[derive(Clone)]
pub struct TolerantProof {
    pub request: Arc<TolerantRequest>,
    pub instance: Arc<Instance>,
    pub lower_bound: usize,
    /// Goes on only between stages, so its ruler may be the answer.
    pub incumbent: Incumbent,
    /// Goes on by the clock, so its ruler serves a stopped search only.
    pub interim: Option<Incumbent>,
    pub phase: Phase,
}

impl TolerantProof {
    /// A proof that has no ruler yet.
    pub fn blank(request: &TolerantRequest) -> Self {
        let instance = request.instance();
        let mut proof = Self {
            request: Arc::new(request.clone()),
            lower_bound: 0,
            instance: Arc::new(instance),
            incumbent: Incumbent::new(None),
            interim: None,
            phase: Phase::Climbing(None),
        };
        proof.raise_bound(counting_bound(&proof.instance));
        proof
    }

    pub fn new(request: &TolerantRequest, tuning: Tuning) -> Self {
        let mut proof = Self::blank(request);
        if !proof.is_finished() && tuning.engine.is_none() {
            proof.incumbent.offer(first_ruler(&proof.instance));
        }
        proof
    }

    pub fn raise_bound(&mut self, marks: usize) {
        self.lower_bound = marks;
        let is_impossible = infeasibility::find(&self.request, marks).is_some();
        self.phase = if is_impossible { Phase::Impossible } else { Phase::Climbing(None) };
    }

    /// Whether the incumbent has the fewest marks.
    pub fn has_met_bound(&self) -> bool {
        self.incumbent.marks() <= self.lower_bound
    }

    /// The ruler with the fewest marks so far, whatever the cap on them.
    pub(super) fn best(&self) -> Option<&Witnessed> {
        match &self.interim {
            Some(interim) if interim.marks() < self.incumbent.marks() => interim.ruler.as_ref(),
            _ => self.incumbent.ruler.as_ref(),
        }
    }

    fn interim(&mut self) -> &mut Incumbent {
        self.interim.get_or_insert_with(|| self.incumbent.clone())
    }

    fn target(&self, engine: Engine, listed: &[Vec<i64>]) -> Target {
        Target { instance: self.instance.clone(), marks: self.lower_bound, listed: listed.into(), engine }
    }

    fn climb(&mut self, control: &mut Control) -> Option<Stage<Target>> {
        let target = self.target(Engine::choose(&self.instance, self.lower_bound, control.tuning()), &[]);
        let Phase::Climbing(slot) = &mut self.phase else { return None };
        let attempt = slot.get_or_insert_with(|| Attempt::new(&target));
        let stage = attempt.advance(&target, &mut self.incumbent, control)?;
        // The stage now holds what is open.
        *slot = None;
        Some(stage)
    }

    fn list(&mut self, control: &mut Control) -> Result<Option<Stage<Target>>, Halt> {
        let engine = Engine::Windows(Start::Ordered);
        control.credit(engine.name());
        match &mut self.phase {
            Phase::Listing(listing) if listing.needs_stage(control.tuning()) => {
                let Listing { maps, open, .. } = listing.clone();
                let open: Vec<Subproblem> = open.into_iter().map(Subproblem::Region).collect();
                return Ok(Some(stage_of(&self.target(engine, &maps), &open)));
            }
            Phase::Listing(listing) => listing.advance(&self.instance, control)?,
            phase => {
                let optimal = self.incumbent.ruler.as_ref().expect("it has met the bound");
                *phase = Phase::Listing(Listing::new(&self.instance, optimal));
            }
        }
        Ok(None)
    }

    fn anneal_without_proof(&mut self, control: &mut Control) {
        let has_limit = control.options.time_limit.is_some() || control.options.work_limit.is_some();
        if (has_limit || control.work < STEPS_WITHOUT_PROOF)
            && let Some(annealed) =
                self.incumbent.improve(&self.instance, self.lower_bound, SLICE_STEPS, control.tuning())
        {
            control.work += annealed.steps;
        } else {
            self.phase = Phase::GivenUp;
        }
    }
}

impl Job for TolerantProof {
    type Space = Target;

    fn is_finished(&self) -> bool {
        match &self.phase {
            Phase::Climbing(_) => {
                !self.request.allows(self.lower_bound) || (self.has_met_bound() && !self.request.all)
            }
            Phase::Listing(listing) => listing.is_finished(&self.instance),
            Phase::Impossible | Phase::GivenUp => true,
        }
    }

    fn prepare(&mut self, control: &mut Control) -> Result<Option<Stage<Target>>, Halt> {
        if self.lower_bound > MAX_EXACT_MARKS {
            self.anneal_without_proof(control);
            Ok(None)
        } else if self.has_met_bound() {
            self.list(control)
        } else {
            Ok(self.climb(control))
        }
    }

    fn record(&mut self, Stage { space, frontier }: Stage<Target>) {
        if space.marks != self.lower_bound {
            return;
        }
        match (&mut self.phase, frontier.found.0) {
            (Phase::Climbing(_), Some(ruler)) if space.listed.is_empty() => {
                self.incumbent.offer(self.instance.witnessed(&ruler));
                assert!(self.has_met_bound(), "the exact search gave a ruler that misses a length");
            }
            (Phase::Climbing(_), None) if space.listed.is_empty() => self.raise_bound(self.lower_bound + 1),
            (Phase::Listing(listing), found) if *space.listed == *listing.maps => match found {
                Some(ruler) => listing.add(&self.instance, ruler),
                None => listing.open.clear(),
            },
            _ => {}
        }
    }

    fn offer(&mut self, _: &Target, ruler: &[i64]) {
        let ruler = self.instance.witnessed(ruler);
        self.interim().offer(ruler);
    }

    fn polish(&mut self, tuning: Tuning) -> Option<Polished> {
        let instance = self.instance.clone();
        let lower_bound = self.lower_bound;
        let ruler = self.incumbent.ruler.clone();
        let interim = self.interim();
        interim.offer(ruler);
        interim.improve(&instance, lower_bound, SLICE_STEPS, tuning)
    }

    fn stages_ahead(&self) -> f64 {
        let last = self.best().map_or(MAX_EXACT_MARKS, |ruler| ruler.marks.len() - 1).min(MAX_EXACT_MARKS);
        let last = last.min(self.request.problem.max_marks.unwrap_or(usize::MAX));
        STAGE_GROWTH.powi(to_i32(last.saturating_sub(self.lower_bound)))
    }

    fn show(&self, progress: &mut Progress) {
        let best = self.best().filter(|ruler| self.request.allows(ruler.marks.len()));
        progress.best = best.map(|ruler| Ruler::new(ruler.positions()));
        progress.grid = self.request.problem.grid;
        progress.lower_bound = Some(self.lower_bound);
    }
}
