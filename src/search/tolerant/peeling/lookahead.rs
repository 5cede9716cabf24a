//! Whether any finished shape peels down to a given one, whatever the intervals.

use rustc_hash::FxHashMap;

use super::shape::{Goal, Shape};

/// With so many verdicts, which take 9 MB, it starts afresh.
const MAX_VERDICTS: usize = 200_000;

pub struct Lookahead {
    goal: Goal,
    /// By [`Shape::key`], since no verdict depends on how the marks are numbered.
    verdicts: FxHashMap<u128, bool>,
}

impl Lookahead {
    pub fn new(goal: Goal) -> Self {
        Self { goal, verdicts: FxHashMap::default() }
    }

    /// False only if none does. When the trials run out it says true, which costs time but changes no ruler.
    pub fn may_finish(&mut self, shape: &Shape, trials_left: &mut usize) -> bool {
        if shape.is_finished(self.goal) {
            return true;
        }
        let key = shape.key();
        if let Some(&verdict) = self.verdicts.get(&key) {
            return verdict;
        }
        let verdict = self.has_child_that_may_finish(shape, trials_left);
        if self.verdicts.len() == MAX_VERDICTS {
            self.verdicts.clear();
        }
        if *trials_left > 0 {
            self.verdicts.insert(key, verdict);
        }
        verdict
    }

    fn has_child_that_may_finish(&mut self, shape: &Shape, trials_left: &mut usize) -> bool {
        for neighbours in shape.next_neighbours(self.goal) {
            if *trials_left == 0 {
                return true;
            }
            *trials_left -= 1;
            let child = shape.with_mark(neighbours);
            if child.rivals().is_some() && self.may_finish(&child, trials_left) {
                return true;
            }
        }
        false
    }
}
