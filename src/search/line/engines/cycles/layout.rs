//! Orders the lengths along each path of a skeleton so that the block fits within a limit.

use rustc_hash::FxHashSet;

use super::list::Signed;
use super::skeleton::Skeleton;

pub struct Layout<'a> {
    lengths: &'a [i64],
    window: (i64, i64),
    /// The highest position that the current path was refused for lying below the window.
    just_below: Option<i64>,
    /// The position after some of a path's lengths does not depend on their order.
    dead_ends: FxHashSet<u32>,
    marks: Vec<i64>,
    pub steps: usize,
}

impl<'a> Layout<'a> {
    pub fn new(lengths: &'a [i64]) -> Self {
        Self {
            lengths,
            window: (0, 0),
            just_below: None,
            dead_ends: FxHashSet::default(),
            marks: Vec::new(),
            steps: 0,
        }
    }

    /// The marks of the block, shifted to start at 0, if it fits within `limit`.
    pub fn fit(&mut self, skeleton: &Skeleton, limit: i64) -> Option<Vec<i64>> {
        let (mut low, highest) = skeleton.extent();
        'window: while highest <= low + limit {
            self.window = (low, low + limit);
            self.marks.clear();
            for path in &skeleton.paths {
                self.just_below = None;
                self.dead_ends.clear();
                if !self.order(skeleton.points[path.from], path.steps) {
                    // Moving the window down can only help once it admits a position that was refused.
                    // A loop can start at its lowest mark, so there it never helps.
                    low = self.just_below.filter(|_| !skeleton.is_loop())?;
                    continue 'window;
                }
            }
            let first = self.marks.iter().copied().min()?;
            return Some(self.marks.iter().map(|mark| mark - first).collect());
        }
        None
    }

    fn order(&mut self, at: i64, rest: Signed) -> bool {
        self.steps += 2 + rest.size() as usize;
        self.marks.push(at);
        for (member, step) in rest.steps(self.lengths) {
            let (next, after) = (at + step, rest.restricted(!member));
            if next < self.window.0 {
                self.just_below = self.just_below.max(Some(next));
            } else if next <= self.window.1 && self.dead_ends.insert(after.members) && self.order(next, after)
            {
                return true;
            }
        }
        if rest.members != 0 {
            self.marks.pop();
        }
        rest.members == 0
    }
}
