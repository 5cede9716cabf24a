//! The start of the search for one number of marks, in which the annealer takes turns with the exact engine.
//!
//! Either may be far quicker to find a ruler. The turns are counted in steps and taken on one thread, so which
//! of the two wins does not depend on timing. What is then left of the exact search becomes a stage.

use super::incumbent::Incumbent;
use super::peeling::Subproblem;
use super::space::{Found, Target};
use crate::model::cast::floor_u64;
use crate::search::control::tuning::SLICE_STEPS;
use crate::search::control::{Control, Halt};
use crate::search::frontier::{Entry, Frontier};
use crate::search::space::{Findings, Searcher, Space};
use crate::search::stage::Stage;

/// The exact search takes turns for so many steps, and then needs the other threads.
const STEPS_IN_TURNS: u64 = 40_000_000;
/// The annealer's steps for each slice of the exact search. It does best where nearly every pair is needed.
const TURN_UNDER_REPEATS: u64 = SLICE_STEPS;
const TURN_OTHERWISE: u64 = SLICE_STEPS / 4;
/// Before the stage, the annealer gets one step for so many that the stage is estimated to take.
const STAGE_STEPS_PER_ANNEALED: f64 = 16.0;
const MAX_STEPS_BEFORE_STAGE: u64 = 2_000_000_000;
/// The estimate spends so many steps on probes.
const PROBING_STEPS: u64 = 10 * SLICE_STEPS;
/// The driver gets a chance to save after so many turns.
const TURNS_AT_A_TIME: usize = 16;

#[derive(Clone)]
pub struct Attempt {
    /// What is left of the exact search, last first.
    pub open: Vec<Subproblem>,
    pub exact_steps: u64,
    /// Once the turns are over: the steps that the annealer still gets.
    pub steps_to_anneal: Option<u64>,
}

impl Attempt {
    pub fn new(target: &Target) -> Self {
        Self { open: target.root().into_iter().collect(), exact_steps: 0, steps_to_anneal: None }
    }

    /// Does a short piece of the work, and after the last piece returns the stage. It returns none if the
    /// annealer has found a ruler that answers the question.
    pub fn advance(
        &mut self,
        target: &Target,
        incumbent: &mut Incumbent,
        control: &mut Control,
    ) -> Result<Option<Stage<Target>>, Halt> {
        let mut searcher = target.searcher(control.tuning());
        for _ in 0..TURNS_AT_A_TIME {
            let is_over =
                self.open.is_empty() || self.steps_to_anneal == Some(0) || control.tuning().engine.is_some();
            if is_over {
                return Ok(Some(stage_of(target, &self.open)));
            }
            let mut turn = SLICE_STEPS;
            if self.steps_to_anneal.is_none() {
                control.credit(target.engine());
                let found = self.search_a_slice(searcher.as_mut(), control);
                if found.best().is_some() || self.open.is_empty() {
                    return Ok(Some(Stage::finished(target.clone(), found)));
                }
                turn = if target.instance.tolerances.repeats { TURN_UNDER_REPEATS } else { TURN_OTHERWISE };
            }
            let annealed = incumbent.improve(&target.instance, target.marks, turn, control.tuning());
            control.work += annealed.as_ref().map_or(0, |annealed| annealed.steps);
            if incumbent.marks() <= target.marks {
                return Ok(None);
            }
            self.steps_to_anneal = match (annealed, self.steps_to_anneal) {
                (None, _) => Some(0),
                (Some(annealed), Some(steps)) => Some(steps.saturating_sub(annealed.steps.max(1))),
                (Some(_), None) if self.exact_steps < STEPS_IN_TURNS => None,
                (Some(_), None) => Some(self.steps_before_stage(searcher.as_mut(), control)),
            };
            control.spend(0)?;
        }
        Ok(None)
    }

    /// The size of a slice is fixed here, since the turns must not depend on any limit.
    fn search_a_slice(&mut self, searcher: &mut dyn Searcher<Target>, control: &mut Control) -> Found {
        let end = self.exact_steps + SLICE_STEPS;
        while self.exact_steps < end
            && let Some(record) = self.open.pop()
        {
            let result = searcher.search(&record, None, end - self.exact_steps);
            self.exact_steps += result.work;
            control.work += result.work;
            if result.found.best().is_some() {
                return result.found;
            }
            self.open.extend(result.left.into_iter().rev());
        }
        Found::default()
    }

    fn steps_before_stage(&self, searcher: &mut dyn Searcher<Target>, control: &mut Control) -> u64 {
        let mut sum = 0.0;
        let mut probes = 0;
        let mut cost = 0;
        // The records that come last are the largest, and the probes start with them.
        for record in self.open.iter().cycle() {
            probes += 1;
            let estimate = searcher.probe(record, None, probes);
            sum += estimate.work;
            cost += estimate.cost;
            if cost >= PROBING_STEPS {
                break;
            }
        }
        control.work += cost;
        let rounds = (probes as f64 / self.open.len() as f64).max(1.0);
        floor_u64(sum / rounds / STAGE_STEPS_PER_ANNEALED).min(MAX_STEPS_BEFORE_STAGE)
    }
}

/// A stage for the `open` records, which come last first.
pub fn stage_of(target: &Target, open: &[Subproblem]) -> Stage<Target> {
    let entries = open.iter().rev().map(|record| Entry::new(0, record.clone())).collect();
    Stage { frontier: Frontier::new(target, entries, Found::default()), space: target.clone() }
}
