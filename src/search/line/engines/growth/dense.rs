//! Gains as one byte for each position, for small values. Each depth has its own row, so taking a
//! mark back costs nothing.

use std::ops::Range;

use super::board::Board;
use crate::search::line::engines::walk::Branch;
use crate::search::line::problem::instance::Instance;
use crate::search::line::problem::needs::Needs;
use crate::search::line::problem::subproblem::Placement;
use crate::search::simd::bytes::{LANES, Simd, block};

/// Subtracted from the gain of a position that is taken. Gains stay below it, so the byte stays negative.
const TAKEN: u8 = 64;

pub struct Dense<S> {
    simd: S,
    longest: i64,
    /// The index of position 0 in a row.
    origin: i64,
    width: usize,
    /// Row d has the gains after d marks; row 0 only has what the subproblem rules out.
    rows: Vec<u8>,
    /// The part of each row that is up to date, in whole blocks.
    valid: Vec<Range<usize>>,
    /// 0xFF at `width ± length` for each open length.
    open: Vec<u8>,
}

impl<S: Simd> Dense<S> {
    /// Whether a pass over all positions is cheaper than a pass over all lengths with a hash table.
    pub fn suits(instance: &Instance, marks: usize, limit: i64) -> bool {
        let positions = (2 * limit - instance.floor).min(4 * instance.floor);
        let is_bounded = !instance.floats || limit <= 8 * instance.floor;
        marks < TAKEN as usize && is_bounded && positions <= 256 + 64 * instance.lengths.len().min(256) as i64
    }

    pub fn new(simd: S, instance: &Instance, marks: usize, limit: i64) -> Self {
        let longest = instance.longest();
        // A mark that does not float lies within one length of another.
        let reach = if instance.floats { limit } else { limit.min(instance.floor + marks as i64 * longest) };
        let origin = reach + longest;
        let width = (2 * origin as usize + 1).next_multiple_of(LANES);
        let (rows, open) = (vec![0; width * (marks + 1)], vec![0; 2 * width + LANES]);
        Self { simd, longest, origin, width, rows, valid: Vec::new(), open }
    }

    #[inline(always)]
    fn set_open(&mut self, length: i64, byte: u8) {
        self.open[self.width + length as usize] = byte;
        self.open[self.width - length as usize] = byte;
    }

    /// The whole blocks that cover these positions.
    #[inline(always)]
    fn blocks(&self, first: i64, last: i64) -> Range<usize> {
        let block = |at: i64| (at + self.origin).clamp(0, self.width as i64 - 1) as usize / LANES;
        block(first) * LANES..(block(last.max(first)) + 1) * LANES
    }

    #[inline(always)]
    fn depth(&self) -> usize {
        self.valid.len() - 1
    }

    /// Brings blocks into the current row that no mark has reached yet.
    #[inline(always)]
    fn extend_row(&mut self, blocks: &Range<usize>) {
        let depth = self.depth();
        let (valid, row) = (&mut self.valid[depth], depth * self.width);
        if blocks.start < valid.start {
            self.rows.copy_within(blocks.start..valid.start, row + blocks.start);
            valid.start = blocks.start;
        }
        if blocks.end > valid.end {
            self.rows.copy_within(valid.end..blocks.end, row + valid.end);
            valid.end = blocks.end;
        }
    }
}

#[inline(always)]
fn take(gain: &mut u8) {
    *gain |= TAKEN.wrapping_neg();
}

impl<S: Simd> Board for Dense<S> {
    const GAINS_ARE_RARE: bool = false;

    fn reset(&mut self, needs: &Needs, placement: &Placement, window: (i64, i64)) {
        for (&length, &remaining) in needs.instance.lengths.iter().zip(&needs.remaining) {
            self.set_open(length, if remaining > 0 { 0xFF } else { 0 });
        }
        self.rows[..self.width].fill(0);
        for &(first, last) in
            [(i64::MIN / 2, window.0 - 1), (window.1 + 1, i64::MAX / 2)].iter().chain(&placement.ruled_out)
        {
            let index = |at: i64| (at + self.origin).clamp(0, self.width as i64) as usize;
            let range = index(first)..index(last + 1);
            self.rows[range].iter_mut().for_each(take);
        }
        self.valid.clear();
        self.valid.push(0..self.width);
    }

    #[inline(always)]
    fn add(&mut self, needs: &Needs, closed: &[usize], window: (i64, i64)) -> usize {
        let (simd, width, lengths) = (self.simd, self.width, &needs.instance.lengths);
        closed.iter().for_each(|&index| self.set_open(lengths[index], 0));
        let Some((&at, earlier)) = needs.marks.split_last() else { return 0 };
        let (first, last) = needs.extent();
        let reach = if needs.instance.floats { window } else { (first - self.longest, last + self.longest) };
        let blocks = self.blocks(reach.0.max(window.0), reach.1.min(window.1));
        self.extend_row(&blocks);

        let (parents, children) = self.rows.split_at_mut(needs.marks.len() * width);
        let parent = &parents[earlier.len() * width..][blocks.clone()];
        let child = &mut children[..width];
        let index = (at + self.origin) as usize;
        let open = &self.open[width - index..][blocks.clone()];
        let sources = parent.as_chunks().0.iter().zip(open.as_chunks().0);
        for (gains, (before, open)) in child[blocks.clone()].as_chunks_mut().0.iter_mut().zip(sources) {
            *gains = simd.store(simd.sub(simd.load(before), simd.load(open)));
        }
        for &length in closed {
            for &mark in earlier {
                for position in [mark - lengths[length], mark + lengths[length]] {
                    let gain = &mut child[(position + self.origin) as usize];
                    *gain = gain.wrapping_sub(1);
                }
            }
        }
        take(&mut child[index]);
        let steps = 6 + blocks.len() / (3 * LANES) + closed.len() * earlier.len() / 4;
        self.valid.push(blocks);
        steps
    }

    #[inline(always)]
    fn undo(&mut self, needs: &Needs, reopened: &[usize]) {
        reopened.iter().for_each(|&index| self.set_open(needs.instance.lengths[index], 0xFF));
        self.valid.pop();
    }

    #[inline(always)]
    fn rule_out(&mut self, at: i64) {
        self.extend_row(&self.blocks(at, at));
        let index = self.depth() * self.width + (at + self.origin) as usize;
        take(&mut self.rows[index]);
    }

    fn is_taken(&self, at: i64) -> bool {
        let index = (at + self.origin) as usize;
        let row = if self.valid[self.depth()].contains(&index) { self.depth() } else { 0 };
        (self.rows[row * self.width + index] as i8) < 0
    }

    #[inline(always)]
    fn collect(&self, least_gain: i32, window: (i64, i64), branches: &mut Vec<Branch>) {
        let valid = self.valid[self.depth()].clone();
        let first = valid.start as i64 - self.origin;
        let row = &self.rows[self.depth() * self.width..][valid];
        for (number, gains) in row.as_chunks().0.iter().enumerate() {
            let mut lanes = self.simd.above(self.simd.load(gains), least_gain as i8 - 1);
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize;
                lanes &= lanes - 1;
                let at = first + (number * LANES + lane) as i64;
                if at >= window.0 && at <= window.1 {
                    branches.push(Branch { at, gain: i32::from(gains[lane]) });
                }
            }
        }
    }

    #[inline(always)]
    fn neighbours(&self, _: &Needs, at: i64, least_gain: i32, _: i64) -> (i64, usize) {
        let (simd, valid) = (self.simd, &self.valid[self.depth()]);
        let near = self.blocks(at - self.longest, at + self.longest);
        let (start, end) = (near.start.max(valid.start), near.end.min(valid.end));
        let row = &self.rows[self.depth() * self.width..];
        let open = &self.open[self.width - (at + self.origin) as usize..];
        let mut count = 0;
        for start in (start..end).step_by(LANES) {
            let gains = simd.and(simd.load(block(row, start)), simd.load(block(open, start)));
            count += simd.above(gains, least_gain as i8 - 1).count_ones();
        }
        (i64::from(count), 1 + end.saturating_sub(start) / (6 * LANES))
    }
}
