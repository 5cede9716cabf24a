//! Brings a beam back to its [`BeamProgress`], by building its tables again and repeating the table or pass
//! that was under way. None of this counts as work, so a resumed search goes on exactly as the first would.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::partial::PassContext;
use super::schedule::{self, TableOrPass, UnderWay};
use super::{Beam, BeamProgress};

/// A clone shares the tables and catches up with the rest when it is first used.
impl Clone for Beam {
    fn clone(&self) -> Self {
        Self { tables: self.tables.clone(), under_way: None, ..*self }
    }
}

impl Beam {
    /// A beam that catches up with `progress` when it is first used.
    pub fn at(progress: BeamProgress) -> Self {
        Self { progress, ..Self::default() }
    }

    /// Lets a clone go on at once. This beam then has to catch up in its place, if it is ever used again.
    pub fn hand_over(&mut self, clone: &mut Self) {
        clone.under_way = self.under_way.take();
    }

    /// If the beam is behind its progress, catches up for about `budget` steps. Returns whether it was.
    pub(super) fn catch_up(&mut self, context: &PassContext, budget: u64) -> bool {
        if self.tables.len() < self.progress.tables
            && let Some(sizes) = schedule::sizes_of_next_table(context)
        {
            self.rebuild_table(context, sizes, budget);
            return true;
        }
        let steps_done = self.under_way.as_ref().map_or(0, |under_way| under_way.steps);
        if steps_done < self.progress.steps {
            self.repeat_steps(context, budget);
            return true;
        }
        false
    }

    fn rebuild_table(&mut self, context: &PassContext, sizes: RangeInclusive<usize>, budget: u64) {
        let mut under_way = self.under_way.take().unwrap_or_else(|| UnderWay::table(context, sizes));
        let has_ended = under_way.run_until(under_way.steps + budget, context);
        match under_way.what {
            TableOrPass::Table(builder) if has_ended => self.tables.push(Arc::new(builder.table)),
            _ => self.under_way = Some(under_way),
        }
    }

    fn repeat_steps(&mut self, context: &PassContext, budget: u64) {
        let progress = self.progress;
        let under_way = self.under_way.get_or_insert_with(|| UnderWay::next(context, progress));
        if under_way.run_until(progress.steps.min(under_way.steps + budget), context) {
            // It ended too early, so the progress came from another build. There is no more to repeat.
            under_way.steps = progress.steps;
        }
    }
}
