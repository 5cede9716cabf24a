//! One question of a proof, with what is left of its search.

use super::control::{Control, Halt};
use super::frontier::{Entry, Frontier, LAST_RANK};
use super::space::{Findings, Space};

#[derive(Clone)]
pub struct Stage<S: Space> {
    pub space: S,
    pub frontier: Frontier<S>,
}

impl<S: Space> Stage<S> {
    /// A search of all that `root` describes.
    pub fn new(space: S, root: S::Record) -> Self {
        Self { frontier: Frontier::new(&space, vec![Entry::new(0, root)], S::Found::default()), space }
    }

    pub fn finished(space: S, found: S::Found) -> Self {
        Self { frontier: Frontier::new(&space, Vec::new(), found), space }
    }

    /// Their steps do not count: every run builds them anew, so under a work limit none might get further.
    pub fn build_tables(&mut self, control: &mut Control) -> Result<(), Halt> {
        while !self.space.build_tables() {
            control.spend(0)?;
        }
        Ok(())
    }

    /// Splits the shallowest entries until there are `count`, keeping their order.
    pub fn spread(&mut self, count: usize, control: &mut Control) -> Result<(), Halt> {
        if self.frontier.is_finished() {
            return Ok(());
        }
        self.build_tables(control)?;
        let (mut searcher, frontier) = (self.space.searcher(control.tuning()), &mut self.frontier);
        while let Some(depth) = frontier.open.iter().map(|entry| S::depth(&entry.record)).min()
            && frontier.open.len() < count
        {
            let mut waiting = std::mem::take(&mut frontier.open).into_iter();
            while let Some(entry) = waiting.next() {
                if S::depth(&entry.record) > depth || frontier.open.len() + waiting.len() >= count {
                    frontier.open.push(entry);
                    continue;
                }
                let result = searcher.search(&entry.record, frontier.cutoff(), 0);
                if frontier.wants_first && result.found.best().is_some() {
                    (frontier.found, frontier.found_rank) = (result.found, LAST_RANK);
                    break;
                }
                frontier.found.merge(result.found);
                frontier.open.extend(result.left.into_iter().map(|record| Entry::new(entry.rank, record)));
                if let Err(halt) = control.spend(result.work) {
                    frontier.open.extend(waiting);
                    return Err(halt);
                }
            }
        }
        Ok(())
    }
}
