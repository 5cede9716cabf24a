//! One target's search, as an ordered list of the subproblems that are still open.
//!
//! Threads, checkpoints, parts and clusters all work on this list: take a subproblem, run a slice,
//! and put what is left in its place.

use serde::{Deserialize, Serialize};

use super::control::{Control, Halt};
use super::line::engines::{self, Engine, Method, Prepared, cycles};
use super::line::space::found::{Found, Goal, Target};
use super::line::space::instance::Instance;
use super::line::space::slice::Slice;
use super::line::space::subproblem::Subproblem;
use crate::model::error::Error;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stage {
    pub target: Target,
    pub engine: Prepared,
    pub open: Vec<Entry>,
    pub found: Found,
    /// For the goal `First`: the rank of the entry that gave the ruler.
    pub found_rank: usize,
    pub work: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    /// Orders the entries of different parts.
    pub rank: usize,
    pub rulers: Subproblem,
    /// Who is working on it; 0 for nobody.
    #[serde(skip)]
    pub ticket: u64,
    /// The sum and the number of the estimates of its work.
    #[serde(skip)]
    pub probes: (f64, u32),
}

impl Entry {
    fn new(rank: usize, rulers: Subproblem) -> Self {
        Self { rank, rulers, ticket: 0, probes: (0.0, 0) }
    }
}

/// What came of some work on claimed entries.
#[derive(Serialize, Deserialize)]
pub struct SliceResult {
    pub found: Found,
    pub left: Vec<Subproblem>,
    pub work: u64,
}

pub fn harvest(
    engine: &mut dyn Engine,
    instance: &Instance,
    target: Target,
    rulers: &Subproblem,
    budget: u64,
) -> SliceResult {
    let mut slice = Slice::new(instance, target, budget);
    engines::explore(engine, instance, rulers, &mut slice);
    SliceResult { found: slice.found, left: slice.left, work: slice.work + 1 }
}

impl Stage {
    pub fn new(instance: &Instance, target: Target, engine: Prepared) -> Self {
        let open = vec![Entry::new(0, engine.method.root(instance, target))];
        Self { open, engine, ..Self::finished(target, Found::default()) }
    }

    pub fn finished(target: Target, found: Found) -> Self {
        Self { target, engine: Prepared::new(Method::Pairs), open: Vec::new(), found, found_rank: 0, work: 0 }
    }

    /// The same search with only these entries, and nothing found yet.
    pub fn share(&self, open: Vec<Entry>) -> Self {
        Self { open, engine: self.engine.clone(), ..Self::finished(self.current_target(), Found::default()) }
    }

    /// Rebuilds the tables that files do not hold.
    pub fn revive(&mut self, instance: &Instance, control: &mut Control) -> Result<(), Halt> {
        let wants_cycles = self.engine.method == Method::Cycles;
        let is_foreign = |entry: &Entry| matches!(entry.rulers, Subproblem::Cycles(_)) != wants_cycles;
        if self.open.iter().any(is_foreign) || !self.engine.method.applies(instance, self.target) {
            return Err(Error::input("the stored search does not fit its problem").into());
        }
        if wants_cycles && self.engine.cycles.is_none() {
            let mut listing = cycles::Listing::default();
            while !listing.is_finished() {
                control.spend(listing.advance(&instance.lengths))?;
            }
            self.engine.cycles =
                Some(listing.cycles().ok_or_else(|| Error::input("the stored search has too many cycles"))?);
        }
        Ok(())
    }

    /// The target, less what is longer than a ruler already found.
    pub fn current_target(&self) -> Target {
        let shortest = self.found.length().filter(|_| self.target.goal != Goal::First);
        Target { limit: shortest.unwrap_or(self.target.limit), ..self.target }
    }

    /// Marks the first free entry, and up to `most` in a row, with `ticket`, and returns them.
    pub fn claim(&mut self, ticket: u64, most: usize) -> &[Entry] {
        let start = self.open.iter().position(|entry| entry.ticket == 0).unwrap_or(self.open.len());
        let in_row = |entry: &&Entry| entry.ticket == 0 && entry.rank == self.open[start].rank;
        let count = self.open[start..].iter().take(most).take_while(in_row).count();
        let claimed = &mut self.open[start..start + count];
        claimed.iter_mut().for_each(|entry| entry.ticket = ticket);
        claimed
    }

    pub fn release_claims(&mut self) {
        self.open.iter_mut().for_each(|entry| entry.ticket = 0);
    }

    /// Replaces the entries with this ticket by what is left of them.
    pub fn settle(&mut self, ticket: u64, harvest: SliceResult) {
        self.work += harvest.work;
        // They are gone if an earlier entry has given the first ruler.
        let Some(start) = self.open.iter().position(|entry| entry.ticket == ticket) else { return };
        let rank = self.open[start].rank;
        if self.target.goal == Goal::First && harvest.found.best.is_some() {
            self.open.truncate(start);
            (self.found, self.found_rank) = (harvest.found, rank);
        } else {
            let count = self.open[start..].iter().take_while(|entry| entry.ticket == ticket).count();
            self.open
                .splice(start..start + count, harvest.left.into_iter().map(|left| Entry::new(rank, left)));
            self.found.merge(harvest.found);
        }
    }

    /// Takes in the state of another part of the same search.
    pub fn join(&mut self, part: Self) {
        self.work += part.work;
        self.open.extend(part.open);
        if self.target.goal != Goal::First {
            self.found.merge(part.found);
        } else if part.found.best.is_some()
            && (self.found.best.is_none() || part.found_rank < self.found_rank)
        {
            (self.found, self.found_rank) = (part.found, part.found_rank);
        }
    }

    /// Splits the shallowest entries until there are `count`, keeping their order.
    pub fn spread(&mut self, instance: &Instance, count: usize, control: &mut Control) -> Result<(), Halt> {
        let prepared = self.engine.clone();
        let mut engine = engines::build(instance, self.target, &prepared, control.tuning());
        while let Some(depth) = self.open.iter().map(|entry| entry.rulers.depth()).min()
            && self.open.len() < count
        {
            let mut waiting = std::mem::take(&mut self.open).into_iter();
            while let Some(entry) = waiting.next() {
                if entry.rulers.depth() > depth || self.open.len() + waiting.len() >= count {
                    self.open.push(entry);
                    continue;
                }
                let harvest = harvest(engine.as_mut(), instance, self.current_target(), &entry.rulers, 0);
                if self.target.goal == Goal::First && harvest.found.best.is_some() {
                    (self.found, self.found_rank) = (harvest.found, u32::MAX as usize);
                    break;
                }
                self.found.merge(harvest.found);
                self.open.extend(harvest.left.into_iter().map(|left| Entry::new(entry.rank, left)));
                if let Err(halt) = control.spend(harvest.work) {
                    self.open.extend(waiting);
                    return Err(halt);
                }
            }
        }
        Ok(())
    }
}
