//! Estimates the entries of a frontier by probes, and divides the large ones.

use crate::search::control::tuning::Tuning;
use crate::search::control::{Control, Halt};
use crate::search::frontier::Frontier;
use crate::search::run::estimate::estimate;
use crate::search::space::{Searcher, Space};

/// A survey may take this many slices, however short its task.
const LEAST_SLICES: u64 = 4;
/// The budget is meant for this many new pieces, and no more are made.
const PIECES: u64 = 96;
/// Estimates get little better beyond this.
const MOST_PROBES: u32 = 64;
/// The client divides a stage into about this many pieces, and leaves the rest to the workers.
const FIRST_PIECES: f64 = 64.0;

pub struct Survey<'a, S> {
    searcher: &'a mut dyn Searcher<S>,
    budget: u64,
    spent: u64,
    splits: u64,
}

impl<'a, S: Space> Survey<'a, S> {
    pub fn new(searcher: &'a mut dyn Searcher<S>, budget: u64, tuning: Tuning) -> Self {
        Self { searcher, budget: budget.max(LEAST_SLICES * tuning.slice), spent: 0, splits: 0 }
    }

    /// Gives an estimate to each entry that has none.
    pub fn probe_new(&mut self, frontier: &mut Frontier<S>) {
        (0..frontier.open.len()).for_each(|index| self.probe(frontier, index));
    }

    fn probe(&mut self, frontier: &mut Frontier<S>, index: usize) {
        let (cutoff, until) = (frontier.cutoff(), self.budget.min(self.spent + self.budget / PIECES));
        let entry = &mut frontier.open[index];
        let is_new = entry.probes.1 == 0;
        while entry.probes.1 == 0 || is_new && self.spent < until && entry.probes.1 < MOST_PROBES {
            let probe = self.searcher.probe(&entry.record, cutoff, self.spent);
            entry.probes = (entry.probes.0 + probe.work, entry.probes.1 + 1);
            self.spent += probe.cost;
        }
    }

    /// Splits the largest entry if it is above `grain`. True if it did, and can afford to go on.
    pub fn divide(&mut self, frontier: &mut Frontier<S>, grain: f64) -> bool {
        let large = frontier.open.iter().map(estimate).enumerate().filter(|&(_, work)| work > grain);
        let Some((index, _)) = large.max_by(|a, b| a.1.total_cmp(&b.1)) else { return false };
        self.spent += search_entry(frontier, index, self.searcher, 0);
        self.splits += 1;
        self.probe_new(frontier);
        self.spent < self.budget && self.splits < PIECES
    }
}

/// Searches one entry, puts what is left in its place, and returns the steps. No entry may be claimed.
pub fn search_entry<S: Space>(
    frontier: &mut Frontier<S>,
    index: usize,
    searcher: &mut dyn Searcher<S>,
    budget: u64,
) -> u64 {
    let result = searcher.search(&frontier.open[index].record, frontier.cutoff(), budget);
    let work = result.work;
    frontier.open[index].ticket = 1;
    frontier.settle(1, result);
    work
}

/// The client's survey at the start of a stage. It halts between any two entries.
pub fn begin<S: Space>(
    frontier: &mut Frontier<S>,
    searcher: &mut dyn Searcher<S>,
    control: &mut Control,
) -> Result<(), Halt> {
    let mut survey = Survey::new(searcher, 0, control.tuning());
    for index in 0..frontier.open.len() {
        survey.probe(frontier, index);
        control.spend(0)?;
    }
    let grain = frontier.open.iter().map(estimate).sum::<f64>() / FIRST_PIECES;
    loop {
        let work_before = frontier.work;
        let goes_on = survey.divide(frontier, grain.max(control.tuning().slice as f64));
        control.work += frontier.work - work_before;
        if !goes_on || frontier.is_finished() {
            return Ok(());
        }
        control.spend(0)?;
    }
}
