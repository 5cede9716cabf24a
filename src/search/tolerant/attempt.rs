//! The start of the search for one number of marks, in which the annealer takes turns with the exact engine.
//!
//! Either may be far quicker to find a ruler. The turns are counted in steps and taken on one thread, so which
//! of the two wins does not depend on timing. What is then left of the exact search becomes a stage.

use super::incumbent::Incumbent;
use super::peeling::Subproblem;
use super::space::{Found, Target};
use crate::model::cast::floor_u64;
use crate::search::control::Control;
use crate::search::frontier::{Entry, Frontier};
use crate::search::space::{Findings, Searcher, Space};
use crate::search::stage::Stage;

/// The turns go on for at least so many slices. Under repeats the exact engine is slow to meet a ruler, and its
/// probes see too little of its work.
const LEAST_SLICES_UNDER_REPEATS: u64 = 3_000;
const LEAST_SLICES_OTHERWISE: u64 = 200;
/// Then they get one step for so many that the whole search is estimated to take, and at most so many slices.
const ESTIMATED_STEPS_PER_STEP: f64 = 16.0;
const MOST_SLICES: u64 = 6_000;
const PROBING_SLICES: u64 = 6;
/// Turns grow from one slice to so many, since an engine starts each without its tables.
const SLICES_IN_LONGEST_TURN: u64 = 12;
/// The annealer's steps for a hundred of the exact engine's. It does best where nearly every pair is needed, and
/// is the only hope where the estimate is beyond all turns.
const PERCENT_UNDER_REPEATS: u64 = 100;
const PERCENT_OTHERWISE: u64 = 20;
const PERCENT_IF_HOPELESS: u64 = 200;

#[derive(Clone)]
pub struct Attempt {
    /// What is left of the exact search, last first.
    pub open: Vec<Subproblem>,
    /// Of all turns so far.
    pub steps: u64,
    /// What the annealer gets before the next turn of the exact engine.
    pub steps_owed: u64,
    /// When the turns end, once that is estimated.
    pub last_step: Option<u64>,
}

impl Attempt {
    pub fn new(target: &Target) -> Self {
        Self { open: target.root().into_iter().collect(), steps: 0, steps_owed: 0, last_step: None }
    }

    /// Takes one turn, whose length depends on no limit. After the last it returns the stage.
    pub fn advance(
        &mut self,
        target: &Target,
        incumbent: &mut Incumbent,
        control: &mut Control,
    ) -> Option<Stage<Target>> {
        let is_forced = control.tuning().engine.is_some();
        if is_forced || self.open.is_empty() || self.last_step.is_some_and(|last| self.steps >= last) {
            return Some(stage_of(target, &self.open));
        }
        if self.steps_owed > 0 {
            self.anneal(target, incumbent, control);
            return None;
        }
        control.credit(target.engine());
        let mut searcher = target.searcher(control.tuning());
        let slice = control.tuning().slice;
        let steps_before = self.steps;
        let found = self.search(searcher.as_mut(), slice);
        let steps = self.steps - steps_before;
        control.work += steps;
        if found.best().is_some() || self.open.is_empty() {
            return Some(Stage::finished(target.clone(), found));
        }
        let repeats = target.instance.tolerances.repeats;
        let least_slices = if repeats { LEAST_SLICES_UNDER_REPEATS } else { LEAST_SLICES_OTHERWISE };
        if self.steps >= least_slices * slice && self.last_step.is_none() {
            let estimate = self.estimate(searcher.as_mut(), control);
            self.last_step = Some(floor_u64(estimate / ESTIMATED_STEPS_PER_STEP).min(MOST_SLICES * slice));
        }
        let is_hopeless = self.last_step == Some(MOST_SLICES * slice);
        let percent = match (is_hopeless, repeats) {
            (true, _) => PERCENT_IF_HOPELESS,
            (false, true) => PERCENT_UNDER_REPEATS,
            (false, false) => PERCENT_OTHERWISE,
        };
        self.steps_owed = steps * percent / 100;
        None
    }

    fn anneal(&mut self, target: &Target, incumbent: &mut Incumbent, control: &mut Control) {
        let budget = self.steps_owed.min(control.tuning().slice);
        let Some(annealed) = incumbent.improve(&target.instance, target.marks, budget, control.tuning())
        else {
            self.last_step = Some(0);
            return;
        };
        control.work += annealed.steps;
        self.steps += annealed.steps;
        self.steps_owed = self.steps_owed.saturating_sub(annealed.steps.max(budget));
    }

    fn search(&mut self, searcher: &mut dyn Searcher<Target>, slice: u64) -> Found {
        let end = self.steps + (self.steps / 2).clamp(slice, SLICES_IN_LONGEST_TURN * slice);
        while self.steps < end
            && let Some(record) = self.open.pop()
        {
            let result = searcher.search(&record, None, end - self.steps);
            self.steps += result.work;
            if result.found.best().is_some() {
                return result.found;
            }
            self.open.extend(result.left.into_iter().rev());
        }
        Found::default()
    }

    /// The steps that the open records will take.
    fn estimate(&self, searcher: &mut dyn Searcher<Target>, control: &mut Control) -> f64 {
        let mut sum = 0.0;
        let mut probes = 0;
        let mut cost = 0;
        // The records that are searched last are the largest, and the probes start with them.
        for record in self.open.iter().cycle() {
            probes += 1;
            let estimate = searcher.probe(record, None, probes);
            sum += estimate.work;
            cost += estimate.cost;
            if cost >= PROBING_SLICES * control.tuning().slice {
                break;
            }
        }
        control.work += cost;
        let rounds = (probes as f64 / self.open.len() as f64).max(1.0);
        sum / rounds
    }
}

/// A stage for the `open` records, which come last first.
pub fn stage_of(target: &Target, open: &[Subproblem]) -> Stage<Target> {
    let entries = open.iter().rev().map(|record| Entry::new(0, record.clone())).collect();
    Stage { frontier: Frontier::new(target, entries, Found::default()), space: target.clone() }
}
