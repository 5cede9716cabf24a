//! The positions without a gain, where the first mark of a floating group may go.

use super::board::Board;
use crate::search::line::engines::walk::{Branch, MAX_LISTED};
use crate::search::line::problem::needs::Needs;
use crate::search::line::problem::slice::Slice;
use crate::search::line::problem::subproblem::skip_ranges;

/// Testing a resting position against this many marks costs a step.
const TESTED_MARKS_PER_STEP: usize = 2;

/// One node of the growth engine, as far as floating groups care.
pub struct Floating<'a, B> {
    pub board: &'a B,
    pub needs: &'a Needs<'a>,
    pub ruled_out_ranges: &'a [(i64, i64)],
    pub window: (i64, i64),
}

impl<B: Board> Floating<'_, B> {
    /// Appends the positions to try. Returns about how many more there are.
    #[cold]
    pub fn list(&self, branches: &mut Vec<Branch>, slice: &mut Slice) -> u64 {
        if slice.target.goal.needs_every_ruler() {
            return self.list_all(branches, slice);
        }
        self.list_resting(branches, slice);
        0
    }

    /// A group can slide, without lengthening the ruler, until a placed mark, a cap or a zone stops it.
    /// The smallest optimal ruler is one whose groups all rest.
    fn list_resting(&self, branches: &mut Vec<Branch>, slice: &mut Slice) {
        let marks = &self.needs.marks;
        let mut resting: Vec<i64> = self.needs.instance.resting_positions(marks).collect();
        resting.sort_unstable();
        resting.dedup();
        slice.spend(resting.len().saturating_mul(marks.len()) / TESTED_MARKS_PER_STEP);
        let (lowest, highest) = self.window;
        for at in resting {
            if (lowest..=highest).contains(&at) && self.is_free_without_gain(at) {
                branches.push(Branch { at, gain: 0 });
            }
        }
    }

    /// A count needs every position. Returns about how many did not fit the list.
    fn list_all(&self, branches: &mut Vec<Branch>, slice: &mut Slice) -> u64 {
        let gap = self.needs.instance.gap;
        let start = branches.len();
        let (lowest, highest) = self.window;
        let mut at = skip_ranges(self.ruled_out_ranges, lowest);
        while at <= highest {
            if branches.len() - start == MAX_LISTED {
                return (highest - at + 1) as u64;
            }
            slice.spend(self.needs.marks.len());
            if self.is_free_without_gain(at) {
                branches.push(Branch { at, gain: 0 });
            }
            let next = match self.needs.marks.iter().find(|&&mark| (at - mark).abs() < gap) {
                Some(too_close) => too_close + gap,
                None => at + 1,
            };
            at = skip_ranges(self.ruled_out_ranges, next);
        }
        0
    }

    /// The positions with a gain are in the list already.
    fn is_free_without_gain(&self, at: i64) -> bool {
        self.needs.has_room(at) && !self.board.is_taken(at) && self.needs.gain(at) == 0
    }
}
