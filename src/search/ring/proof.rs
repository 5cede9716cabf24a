//! What is proved about a modulus, and which question comes next.
//!
//! The bound rises a mark at a time, until a stage finds a cover or the bound meets a known one.

use super::found::{Found, Goal, Target};
use super::incumbent::CoverIncumbent;
use super::request::CoverRequest;
use super::selection::MARKS_IN_ANY_SHAPE;
use crate::model::cast::{to_i32, to_u32};
use crate::model::cover::Cover;
use crate::model::error::Error;
use crate::model::ruler::Ruler;
use crate::search::control::progress::Progress;
use crate::search::control::tuning::Tuning;
use crate::search::control::{Control, Halt};
use crate::search::proof::{Ending, Job, Polished, Proof};
use crate::search::stage::Stage;

/// The steps of the heuristics before a stage with this many marks: about a tenth of the quickest such stage.
fn heuristic_steps(marks: usize) -> u64 {
    match marks {
        ..12 => 0,
        12 => 1_000_000,
        13 => 10_000_000,
        14 => 100_000_000,
        15.. => 1_000_000_000,
    }
}

/// The steps of the heuristics where there is neither an exact search nor a limit.
const STEPS_WITHOUT_PROOF: u64 = 400_000_000;
/// How many times the work of a stage the next one takes, very roughly.
const STAGE_GROWTH: f64 = 300.0;

#[derive(Clone)]
pub enum Phase {
    Searching,
    /// What the stage with `lower_bound` marks found.
    Solved(Found),
    /// The modulus is beyond the exact search, and this run has spent enough on the heuristics.
    GivenUp,
}

#[derive(Clone)]
pub struct CoverProof {
    pub request: CoverRequest,
    pub lower_bound: usize,
    /// Goes on only between stages, so its cover may be the answer.
    pub incumbent: CoverIncumbent,
    /// Goes on by the clock, so its cover serves a stopped search only. There it is optimal if it meets the
    /// bound, though a finished search may return another.
    pub interim: CoverIncumbent,
    pub phase: Phase,
}

impl CoverProof {
    pub fn new(request: CoverRequest) -> Self {
        let incumbent = CoverIncumbent::new(request.kept());
        let lower_bound = request.counting_bound();
        Self { request, lower_bound, interim: incumbent.clone(), incumbent, phase: Phase::Searching }
    }

    /// Takes the user's cover, if it is smaller.
    pub fn adopt(&mut self, start: Option<Vec<u32>>) {
        if let Some(start) = start {
            self.incumbent.offer(start);
        }
    }

    pub(super) fn goal(&self) -> Goal {
        if self.request.all {
            Goal::All
        } else if self.request.count || self.lower_bound <= self.request.smallest_up_to {
            // Counting meets every class of covers, and so the smallest cover too.
            Goal::Count
        } else {
            Goal::First
        }
    }

    /// The question of the next stage, if the exact search can ask it.
    pub(super) fn target(&self) -> Option<Target> {
        let modulus = self.request.exact_modulus()?;
        Some(Target {
            modulus,
            marks: self.lower_bound,
            goal: self.goal(),
            selection: self.request.selection(),
        })
    }

    /// Whether the incumbent is the answer.
    fn has_met_bound(&self) -> bool {
        self.is_answered_by(&self.incumbent.cover)
    }

    /// Whether this cover meets the bound, and no count, list or smallest cover is asked for.
    pub(super) fn is_answered_by(&self, cover: &[u32]) -> bool {
        cover.len() == self.lower_bound && self.target().is_none_or(|target| target.goal == Goal::First)
    }

    pub(super) fn best(&self) -> &[u32] {
        if self.interim.cover.len() < self.incumbent.cover.len() {
            &self.interim.cover
        } else {
            &self.incumbent.cover
        }
    }
}

impl Job for CoverProof {
    type Space = Target;

    fn is_finished(&self) -> bool {
        !matches!(self.phase, Phase::Searching)
            || self.has_met_bound()
            || !self.request.allows(self.lower_bound)
    }

    fn prepare(&mut self, control: &mut Control) -> Result<Option<Stage<Target>>, Halt> {
        let has_limit = control.options.time_limit.is_some() || control.options.work_limit.is_some();
        // A stage does not grow with the marks that it is given.
        let given = self.request.keep.len().saturating_sub(MARKS_IN_ANY_SHAPE);
        let allowed = match self.target() {
            Some(target) => heuristic_steps(target.marks - given),
            None if has_limit => u64::MAX,
            None => STEPS_WITHOUT_PROOF,
        };
        if self.incumbent.steps < allowed
            && let Some(round) = self.incumbent.round(self.request.kept(), self.lower_bound, control.tuning())
        {
            // The caller looks at the limits, unless this round has ended the search.
            control.work += round.steps;
            return Ok(None);
        }
        let Some(target) = self.target() else {
            self.phase = Phase::GivenUp;
            return Ok(None);
        };
        Ok(Some(Stage::new(target, target.root())))
    }

    fn record(&mut self, Stage { space, frontier }: Stage<Target>) {
        if matches!(self.phase, Phase::Solved(_)) || Some(space) != self.target() {
            return;
        }
        match frontier.found.best {
            Some(_) => self.phase = Phase::Solved(frontier.found),
            None => self.lower_bound += 1,
        }
    }

    fn offer(&mut self, _: &Target, cover: &[i64]) {
        self.interim.offer(cover.iter().map(|&mark| to_u32(mark)).collect());
    }

    fn polish(&mut self, tuning: Tuning) -> Option<Polished> {
        self.interim.offer(self.incumbent.cover.clone());
        self.interim.rounds = self.interim.rounds.max(self.incumbent.rounds);
        self.interim.round(self.request.kept(), self.lower_bound, tuning)
    }

    fn stages_ahead(&self) -> f64 {
        let last = (self.best().len() - 1).min(self.request.max_marks.unwrap_or(usize::MAX));
        STAGE_GROWTH.powi(to_i32(last.saturating_sub(self.lower_bound)))
    }

    fn show(&self, progress: &mut Progress) {
        let best = Some(self.best()).filter(|cover| self.request.allows(cover.len()));
        progress.best = best.map(|cover| Ruler::new(cover.iter().map(|&mark| mark.into()).collect()));
        progress.lower_bound = Some(self.lower_bound);
    }
}

impl Proof for CoverProof {
    type Outcome = Cover;

    fn has_ruler_for(&self, target: &Target) -> bool {
        self.best().len() <= target.marks
    }

    /// The stages of a plan end where the incumbent meets the bound, so the incumbent itself is needed.
    fn learn_from(&mut self, ahead: &Self) {
        self.incumbent = ahead.incumbent.clone();
        self.interim = ahead.interim.clone();
    }

    fn conclude(self, unfinished: Option<Stage<Target>>, ending: Ending) -> Result<Cover, Error> {
        self.outcome(unfinished, ending)
    }
}
