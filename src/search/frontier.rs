//! The ordered list of the subproblems that are still open, and what the others gave.
//!
//! Threads, checkpoints, parts and clusters all work on this list: take a subproblem, run a slice,
//! and put what is left in its place.

use super::space::{Findings, SliceResult, Space};

/// Ranks after every entry.
pub const LAST_RANK: usize = u32::MAX as usize;

#[derive(Clone)]
pub struct Frontier<S: Space> {
    pub open: Vec<Entry<S::Record>>,
    pub found: S::Found,
    /// Where the first ruler is wanted: the rank of the entry that gave it.
    pub found_rank: usize,
    pub work: u64,
    /// In a share of a larger search: the cutoff that the larger search had reached.
    pub inherited_cutoff: Option<i64>,
    pub wants_first: bool,
}

#[derive(Clone, Debug)]
pub struct Entry<Record> {
    /// Orders the entries of different parts.
    pub rank: usize,
    pub record: Record,
    /// The number of the slice or task that has claimed it, if any has.
    pub ticket: Option<u64>,
    pub probes: Probes,
}

/// The estimates that probes have made of an entry's work.
#[derive(Clone, Copy, Debug, Default)]
pub struct Probes {
    pub sum: f64,
    pub count: u32,
}

impl Probes {
    pub fn add(&mut self, work: f64) {
        self.sum += work;
        self.count += 1;
    }
}

impl<Record> Entry<Record> {
    pub fn new(rank: usize, record: Record) -> Self {
        Self { rank, record, ticket: None, probes: Probes::default() }
    }

    /// The steps that it will take, by the mean of its probes; 0 before the first probe.
    pub fn estimated_work(&self) -> f64 {
        self.probes.sum / f64::from(self.probes.count.max(1))
    }
}

impl<S: Space> Frontier<S> {
    pub fn new(space: &S, open: Vec<Entry<S::Record>>, found: S::Found) -> Self {
        Self { open, found, found_rank: 0, work: 0, inherited_cutoff: None, wants_first: space.wants_first() }
    }

    pub fn is_finished(&self) -> bool {
        self.open.is_empty()
    }

    pub fn has_ruler(&self) -> bool {
        self.found.best().is_some()
    }

    /// The steps that the open entries will take, by their probes.
    pub fn estimated_work(&self) -> f64 {
        self.open.iter().map(Entry::estimated_work).sum()
    }

    /// The same search with only these entries, and nothing found yet.
    pub fn share(&self, open: Vec<Entry<S::Record>>) -> Self {
        Self {
            open,
            found: S::Found::default(),
            found_rank: 0,
            work: 0,
            inherited_cutoff: self.cutoff(),
            wants_first: self.wants_first,
        }
    }

    pub fn cutoff(&self) -> Option<i64> {
        if self.wants_first {
            // A first ruler cuts nothing off, since an earlier entry may have a costlier one.
            return self.inherited_cutoff;
        }
        self.found.cutoff().or(self.inherited_cutoff)
    }

    /// Gives the first free entry this ticket, and returns its record.
    pub fn claim(&mut self, ticket: u64) -> Option<S::Record> {
        let entry = self.open.iter_mut().find(|entry| entry.ticket.is_none())?;
        entry.ticket = Some(ticket);
        Some(entry.record.clone())
    }

    pub fn release_claims(&mut self) {
        for entry in &mut self.open {
            entry.ticket = None;
        }
    }

    /// As [`Frontier::settle`], for the entry that was claimed with this ticket.
    pub fn settle_claim(&mut self, ticket: u64, result: SliceResult<S>) {
        match self.open.iter().position(|entry| entry.ticket == Some(ticket)) {
            Some(index) => self.settle(index, result),
            // The entry is gone because an earlier one has given the first ruler.
            None => self.work += result.work,
        }
    }

    /// Replaces an entry by what a slice has left of it.
    pub fn settle(&mut self, index: usize, result: SliceResult<S>) {
        self.work += result.work;
        let rank = self.open[index].rank;
        if self.wants_first && result.found.best().is_some() {
            // Only the entries before this one can still give an earlier ruler.
            self.open.truncate(index);
            self.set_first(result.found, rank);
        } else {
            let left = result.left.into_iter().map(|record| Entry::new(rank, record));
            self.open.splice(index..=index, left);
            self.found.merge(result.found);
        }
    }

    /// Keeps the earliest ruler so far, which an entry of this rank gave.
    pub fn set_first(&mut self, found: S::Found, rank: usize) {
        self.found = found;
        self.found_rank = rank;
    }

    /// Takes in the state of another part of the same search.
    pub fn join(&mut self, part: Self) {
        let has_earlier_ruler = part.has_ruler() && (!self.has_ruler() || part.found_rank < self.found_rank);
        self.work += part.work;
        self.open.extend(part.open);
        if !self.wants_first {
            self.found.merge(part.found);
        } else if has_earlier_ruler {
            self.set_first(part.found, part.found_rank);
        }
    }
}
