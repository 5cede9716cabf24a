//! One question of a proof, with what is left of its search.

use super::control::{Control, Halt};
use super::frontier::{Entry, Frontier, LAST_RANK};
use super::space::{Findings, Searcher, Space};

#[derive(Clone)]
pub struct Stage<S: Space> {
    pub space: S,
    pub frontier: Frontier<S>,
}

impl<S: Space> Stage<S> {
    /// A search of all that `root` describes.
    pub fn new(space: S, root: S::Record) -> Self {
        let frontier = Frontier::new(&space, vec![Entry::new(0, root)], S::Found::default());
        Self { space, frontier }
    }

    pub fn finished(space: S, found: S::Found) -> Self {
        let frontier = Frontier::new(&space, Vec::new(), found);
        Self { space, frontier }
    }

    /// The tables cost no steps. Every run builds them anew, so a run with a small work limit would
    /// otherwise never get beyond them.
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
        let mut searcher = self.space.searcher(control.tuning());
        while !self.frontier.is_finished() && self.frontier.open.len() < count {
            split_shallowest(&mut self.frontier, searcher.as_mut(), count, control)?;
        }
        Ok(())
    }
}

/// Splits each entry of the least depth once, unless there are more than `count` entries by then.
fn split_shallowest<S: Space>(
    frontier: &mut Frontier<S>,
    searcher: &mut dyn Searcher<S>,
    count: usize,
    control: &mut Control,
) -> Result<(), Halt> {
    let least_depth = frontier.open.iter().map(|entry| S::depth(&entry.record)).min().unwrap_or(0);
    let mut waiting = std::mem::take(&mut frontier.open).into_iter();
    while let Some(entry) = waiting.next() {
        let others = frontier.open.len() + waiting.len();
        if S::depth(&entry.record) > least_depth || others >= count {
            frontier.open.push(entry);
            continue;
        }
        let result = searcher.search(&entry.record, frontier.cutoff(), 0);
        if frontier.wants_first && result.found.best().is_some() {
            // The waiting entries come after this ruler and are dropped, so it ranks after all that stay.
            frontier.set_first(result.found, LAST_RANK);
            break;
        }
        frontier.found.merge(result.found);
        frontier.open.extend(result.left.into_iter().map(|record| Entry::new(entry.rank, record)));
        if let Err(halt) = control.spend(result.work) {
            frontier.open.extend(waiting);
            return Err(halt);
        }
    }
    Ok(())
}
