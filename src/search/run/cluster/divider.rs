//! Estimates the entries of a frontier by probes, and divides the large ones.

use crate::search::control::tuning::Tuning;
use crate::search::control::{Control, Halt};
use crate::search::frontier::{Entry, Frontier};
use crate::search::space::{Searcher, Space};

/// A divider may take this many slices, however short its task.
const LEAST_SLICES: u64 = 4;
/// The budget is meant for the probes of this many new pieces, and no more entries than this are split.
const PIECES: u64 = 96;
/// Estimates get little better beyond this.
const MOST_PROBES: u32 = 64;
/// The client divides a stage into about this many pieces, and leaves the rest to the workers.
const FIRST_PIECES: f64 = 64.0;

pub struct Divider<'a, S> {
    searcher: &'a mut dyn Searcher<S>,
    budget: u64,
    spent: u64,
    splits: u64,
}

impl<'a, S: Space> Divider<'a, S> {
    pub fn new(searcher: &'a mut dyn Searcher<S>, budget: u64, tuning: Tuning) -> Self {
        Self { searcher, budget: budget.max(LEAST_SLICES * tuning.slice), spent: 0, splits: 0 }
    }

    /// Gives an estimate to each entry that has none.
    pub fn probe_new(&mut self, frontier: &mut Frontier<S>) {
        for index in 0..frontier.open.len() {
            self.probe_if_new(frontier, index);
        }
    }

    /// A new entry gets one probe, and more while its part of the budget lasts.
    fn probe_if_new(&mut self, frontier: &mut Frontier<S>, index: usize) {
        if frontier.open[index].probes.count > 0 {
            return;
        }
        let cutoff = frontier.cutoff();
        let until = self.budget.min(self.spent + self.budget / PIECES);
        let entry = &mut frontier.open[index];
        loop {
            let seed = self.spent;
            let estimate = self.searcher.probe(&entry.record, cutoff, seed);
            entry.probes.add(estimate.work);
            self.spent += estimate.cost;
            if self.spent >= until || entry.probes.count >= MOST_PROBES {
                break;
            }
        }
    }

    /// Splits the largest entry if it is above `largest_piece`. True if it did, and can afford to go on.
    pub fn divide_largest(&mut self, frontier: &mut Frontier<S>, largest_piece: f64) -> bool {
        let estimates = frontier.open.iter().map(Entry::estimated_work).enumerate();
        let Some((index, work)) = estimates.max_by(|(_, a), (_, b)| a.total_cmp(b)) else { return false };
        if work <= largest_piece {
            return false;
        }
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
    frontier.settle(index, result);
    work
}

/// Makes the first pieces of a stage, on the client. It can halt between any two entries.
pub fn divide_stage<S: Space>(
    frontier: &mut Frontier<S>,
    searcher: &mut dyn Searcher<S>,
    control: &mut Control,
) -> Result<(), Halt> {
    let mut divider = Divider::new(searcher, 0, control.tuning());
    for index in 0..frontier.open.len() {
        divider.probe_if_new(frontier, index);
        control.spend(0)?;
    }
    let largest_piece = (frontier.estimated_work() / FIRST_PIECES).max(control.tuning().slice as f64);
    loop {
        let work_before = frontier.work;
        let goes_on = divider.divide_largest(frontier, largest_piece);
        control.work += frontier.work - work_before;
        if !goes_on || frontier.is_finished() {
            return Ok(());
        }
        control.spend(0)?;
    }
}
