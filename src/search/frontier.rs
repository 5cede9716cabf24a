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
    /// In a share of a larger search: the cutoff that that had reached.
    pub inherited_cutoff: Option<i64>,
    pub wants_first: bool,
}

#[derive(Clone, Debug)]
pub struct Entry<Record> {
    /// Orders the entries of different parts.
    pub rank: usize,
    pub record: Record,
    /// Who is working on it; 0 for nobody.
    pub ticket: u64,
    /// The sum and the number of the estimates of its work.
    pub probes: (f64, u32),
}

impl<Record> Entry<Record> {
    pub fn new(rank: usize, record: Record) -> Self {
        Self { rank, record, ticket: 0, probes: (0.0, 0) }
    }
}

impl<S: Space> Frontier<S> {
    pub fn new(space: &S, open: Vec<Entry<S::Record>>, found: S::Found) -> Self {
        Self { open, found, found_rank: 0, work: 0, inherited_cutoff: None, wants_first: space.wants_first() }
    }

    pub fn is_finished(&self) -> bool {
        self.open.is_empty()
    }

    /// The same search with only these entries, and nothing found yet.
    pub fn share(&self, open: Vec<Entry<S::Record>>) -> Self {
        let (found, inherited_cutoff) = (S::Found::default(), self.cutoff());
        Self { open, found, found_rank: 0, work: 0, inherited_cutoff, wants_first: self.wants_first }
    }

    /// A first ruler cuts nothing off, since an earlier entry may have a costlier one.
    pub fn cutoff(&self) -> Option<i64> {
        self.found.cutoff().filter(|_| !self.wants_first).or(self.inherited_cutoff)
    }

    /// Marks the first free entry, and up to `most` in a row, with `ticket`, and returns them.
    pub fn claim(&mut self, ticket: u64, most: usize) -> &[Entry<S::Record>] {
        let start = self.open.iter().position(|entry| entry.ticket == 0).unwrap_or(self.open.len());
        let in_row = |entry: &&Entry<_>| entry.ticket == 0 && entry.rank == self.open[start].rank;
        let count = self.open[start..].iter().take(most).take_while(in_row).count();
        let claimed = &mut self.open[start..start + count];
        claimed.iter_mut().for_each(|entry| entry.ticket = ticket);
        claimed
    }

    pub fn release_claims(&mut self) {
        self.open.iter_mut().for_each(|entry| entry.ticket = 0);
    }

    /// Replaces the entries with this ticket by what is left of them.
    pub fn settle(&mut self, ticket: u64, result: SliceResult<S>) {
        self.work += result.work;
        // They are gone if an earlier entry has given the first ruler.
        let Some(start) = self.open.iter().position(|entry| entry.ticket == ticket) else { return };
        let rank = self.open[start].rank;
        if self.wants_first && result.found.best().is_some() {
            self.open.truncate(start);
            (self.found, self.found_rank) = (result.found, rank);
        } else {
            let count = self.open[start..].iter().take_while(|entry| entry.ticket == ticket).count();
            let left = result.left.into_iter().map(|record| Entry::new(rank, record));
            self.open.splice(start..start + count, left);
            self.found.merge(result.found);
        }
    }

    /// Takes in the state of another part of the same search.
    pub fn join(&mut self, part: Self) {
        self.work += part.work;
        self.open.extend(part.open);
        if !self.wants_first {
            self.found.merge(part.found);
        } else if part.found.best().is_some()
            && (self.found.best().is_none() || part.found_rank < self.found_rank)
        {
            (self.found, self.found_rank) = (part.found, part.found_rank);
        }
    }
}
