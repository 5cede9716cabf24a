//! Finds where the next mark may go. It scores many positions at once, and keeps a few too many.

use super::board::{Board, CHUNK, Node, set_bits};
use crate::model::cast::{to_i32, to_u8};
use crate::search::simd::bytes::{LANES, Simd};

/// What a pair with a weak mark scores on top of its gain. The lookahead asks for no gain above ten, and
/// allows no more weak marks than that, so a score fits a signed byte.
const BONUS: u8 = 8;
/// Scoring a chunk against this many marks costs a step.
const SCORED_MARKS_PER_STEP: usize = 3;

/// The search for the children of one node.
///
/// A child's new mark gains at least `least_gain`, and no other mark may be left with a smaller loss.
/// A loss rises by one at most, and only at an open distance from the new mark. So the new mark must lie
/// at such a distance from each *weak* mark, one whose loss is below `least_gain`.
pub struct Scan<'a, S> {
    pub simd: S,
    pub board: &'a Board<S>,
    pub node: &'a Node,
    pub least_gain: u8,
}

impl<S: Simd> Scan<'_, S> {
    /// Appends, in ascending order, the positions in `window` that may give a child. Returns the steps taken.
    #[inline(always)]
    pub fn run(&self, window: (i32, i32), candidates: &mut Vec<i32>) -> usize {
        let weak = self.node.losses_below(self.simd, self.least_gain);
        let (first, last) = self.within_reach(window, weak);
        let least_score = self.least_gain + BONUS * to_u8(weak.count_ones());
        // `array::map` is not inlined, and would run without the vector instructions.
        let mut weights = [1; LANES];
        for (weight, &loss) in weights.iter_mut().zip(&self.node.losses) {
            *weight += BONUS * u8::from(loss < self.least_gain);
        }
        let begin = candidates.len();
        let mut start = first;
        let mut steps = 0;
        while start <= last {
            let past_window = (start + to_i32(CHUNK) - 1 - last).max(0);
            let in_window = u128::MAX >> past_window;
            let mut scoring = self.scoring(start, &weights, least_score) & in_window;
            while scoring != 0 {
                candidates.push(start + scoring.trailing_zeros() as i32);
                scoring &= scoring - 1;
            }
            start += to_i32(CHUNK);
            steps += 1 + self.node.marks / SCORED_MARKS_PER_STEP;
        }
        let kept = self.drop_lost_ties(&mut candidates[begin..]);
        candidates.truncate(begin + kept);
        steps
    }

    /// The part of `window` where a mark can gain enough and pair with all the `weak` marks.
    #[inline(always)]
    fn within_reach(&self, (mut first, mut last): (i32, i32), weak: u32) -> (i32, i32) {
        let longest = self.board.longest;
        if self.least_gain > 0 {
            first = first.max(self.node.first - longest);
            last = last.min(self.node.last + longest);
        }
        for mark in set_bits(weak) {
            let at = self.board.position(mark);
            first = first.max(at - longest);
            last = last.min(at + longest);
        }
        (first, last)
    }

    /// A bit for each position of a chunk where the marks at an open distance weigh `least_score` or more.
    #[inline(always)]
    fn scoring(&self, start: i32, weights: &[u8], least_score: u8) -> u128 {
        let simd = self.simd;
        let mut scores = [simd.splat(0); CHUNK / LANES];
        for (&mark, &weight) in self.board.positions(self.node).iter().zip(weights) {
            for (score, open) in scores.iter_mut().zip(self.board.open_from(start - mark)) {
                *score = simd.add(*score, simd.and(simd.load(open), simd.splat(weight)));
            }
        }
        let mut bits = 0;
        for (block, &score) in scores.iter().enumerate() {
            bits |= u128::from(simd.above(score, least_score as i8 - 1)) << (block * LANES);
        }
        bits
    }

    /// Drops each position where peeling would take another mark first: one whose loss stays below
    /// `least_gain`, or reaches no more than that and lies farther from the centroid. Moves the other positions
    /// to the front, and returns their number.
    #[inline(always)]
    fn drop_lost_ties(&self, candidates: &mut [i32]) -> usize {
        let node = self.node;
        let mut kept = 0;
        let rivals = node.losses_below(self.simd, self.least_gain + 1);
        for index in 0..candidates.len() {
            let at = candidates[index];
            let mut may_be_peeled = true;
            let child = Node { marks: node.marks + 1, sum: node.sum + at, ..*node };
            for mark in set_bits(rivals) {
                let rival = self.board.position(mark);
                let most_loss = node.losses[mark] + u8::from(self.board.is_open(at - rival));
                let is_farther = child.off_centre(rival) > child.off_centre(at);
                may_be_peeled &= most_loss >= self.least_gain + u8::from(is_farther);
            }
            // No branch here, since it could not be predicted.
            candidates[kept] = at;
            kept += usize::from(may_be_peeled);
        }
        kept
    }
}
