//! Gains as one byte for each position, for small values. Each depth has its own row, so taking a
//! mark back costs nothing.

use std::ops::Range;

use super::board::Board;
use crate::model::cast::{to_i8, to_usize};
use crate::search::line::engines::walk::Branch;
use crate::search::line::problem::instance::Instance;
use crate::search::line::problem::needs::Needs;
use crate::search::line::problem::subproblem::Placement;
use crate::search::meter::Meter;
use crate::search::simd::bytes::{LANES, Simd, block};

/// Subtracted from the gain of a position that is taken. Gains stay below it, so the byte stays negative.
const TAKEN: u8 = 64;
/// In the table of open lengths. As a signed byte it is -1, so subtracting it counts it.
const OPEN: u8 = 0xFF;
const CLOSED: u8 = 0;

/// However loose the limit, a row is mostly no wider than this many times the least length.
const USUAL_WIDTH: i64 = 4;
/// Where groups float, rows span the whole limit, which may be at most this many times the least length.
const MAX_FLOATING_WIDTH: i64 = 8;
/// A hash table costs as much as a pass over this many positions, and so many more for each length.
const POSITIONS_PER_TABLE: i64 = 256;
const POSITIONS_PER_LENGTH: i64 = 64;
/// Further lengths buy no wider rows, which bounds the memory.
const MAX_COUNTED_LENGTHS: usize = 256;

// What the work costs in steps.
const STEPS_PER_MARK: usize = 6;
const UPDATED_POSITIONS_PER_STEP: usize = 3 * LANES;
const LOWERED_GAINS_PER_STEP: usize = 8;
const READ_POSITIONS_PER_STEP: usize = 6 * LANES;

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
    /// [`OPEN`] at `width ± length` for each open length.
    open: Vec<u8>,
}

impl<S: Simd> Dense<S> {
    /// Whether a pass over all positions is cheaper than a pass over all lengths with a hash table.
    pub fn suits(instance: &Instance, marks: usize, limit: i64) -> bool {
        let positions = (2 * limit - instance.floor).min(USUAL_WIDTH * instance.floor);
        let is_bounded = !instance.floats || limit <= MAX_FLOATING_WIDTH * instance.floor;
        let lengths = instance.lengths.len().min(MAX_COUNTED_LENGTHS) as i64;
        let is_cheaper = positions <= POSITIONS_PER_TABLE + POSITIONS_PER_LENGTH * lengths;
        marks < TAKEN as usize && is_bounded && is_cheaper
    }

    pub fn new(simd: S, instance: &Instance, marks: usize, limit: i64) -> Self {
        let longest = instance.longest();
        // A mark that does not float lies within one length of another.
        let reach = if instance.floats { limit } else { limit.min(instance.floor + marks as i64 * longest) };
        let origin = reach + longest;
        let width = (2 * to_usize(origin) + 1).next_multiple_of(LANES);
        let rows = vec![0; width * (marks + 1)];
        let open = vec![CLOSED; 2 * width + LANES];
        Self { simd, longest, origin, width, rows, valid: Vec::new(), open }
    }

    #[inline(always)]
    fn set_open(&mut self, length: i64, byte: u8) {
        self.open[self.width + to_usize(length)] = byte;
        self.open[self.width - to_usize(length)] = byte;
    }

    /// The whole blocks that cover these positions.
    #[inline(always)]
    fn blocks(&self, first: i64, last: i64) -> Range<usize> {
        let block = |at: i64| to_usize((at + self.origin).clamp(0, self.width as i64 - 1)) / LANES;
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
        let valid = &mut self.valid[depth];
        let row = depth * self.width;
        if blocks.start < valid.start {
            self.rows.copy_within(blocks.start..valid.start, row + blocks.start);
            valid.start = blocks.start;
        }
        if blocks.end > valid.end {
            self.rows.copy_within(valid.end..blocks.end, row + valid.end);
            valid.end = blocks.end;
        }
    }

    /// Takes these positions in row 0, as far as it has them.
    fn rule_out_for_good(&mut self, first: i64, last: i64) {
        let start = to_usize((first + self.origin).clamp(0, self.width as i64));
        let end = to_usize((last + 1 + self.origin).clamp(0, self.width as i64));
        for gain in &mut self.rows[start..end] {
            take(gain);
        }
    }

    /// The blocks where a further mark may be tried.
    #[inline(always)]
    fn blocks_in_reach(&self, needs: &Needs, (lowest, highest): (i64, i64)) -> Range<usize> {
        if needs.instance.floats {
            return self.blocks(lowest, highest);
        }
        let (first, last) = needs.extent();
        self.blocks(lowest.max(first - self.longest), highest.min(last + self.longest))
    }
}

#[inline(always)]
fn take(gain: &mut u8) {
    *gain |= TAKEN.wrapping_neg();
}

impl<S: Simd> Board for Dense<S> {
    const GAINS_ARE_RARE: bool = false;

    fn reset(&mut self, needs: &Needs, placement: &Placement, (lowest, highest): (i64, i64)) {
        for (&length, &remaining) in needs.instance.lengths.iter().zip(&needs.remaining) {
            self.set_open(length, if remaining > 0 { OPEN } else { CLOSED });
        }
        self.rows[..self.width].fill(0);
        self.rule_out_for_good(i64::MIN / 2, lowest - 1);
        self.rule_out_for_good(highest + 1, i64::MAX / 2);
        for &(first, last) in &placement.ruled_out {
            self.rule_out_for_good(first, last);
        }
        self.valid.clear();
        self.valid.push(0..self.width);
    }

    #[inline(always)]
    fn add(&mut self, needs: &Needs, closed: &[usize], window: (i64, i64), meter: &mut Meter) {
        let simd = self.simd;
        let width = self.width;
        let lengths = &needs.instance.lengths;
        for &length in closed {
            self.set_open(lengths[length], CLOSED);
        }
        let Some((&at, earlier)) = needs.marks.split_last() else { return };
        let blocks = self.blocks_in_reach(needs, window);
        self.extend_row(&blocks);

        // Each position at an open distance from the new mark gains one.
        let (parents, children) = self.rows.split_at_mut(needs.marks.len() * width);
        let parent = &parents[earlier.len() * width..][blocks.clone()];
        let child = &mut children[..width];
        let index = to_usize(at + self.origin);
        let open = &self.open[width - index..][blocks.clone()];
        let sources = parent.as_chunks().0.iter().zip(open.as_chunks().0);
        for (gains, (before, open)) in child[blocks.clone()].as_chunks_mut().0.iter_mut().zip(sources) {
            *gains = simd.store(simd.sub(simd.load(before), simd.load(open)));
        }
        // The lengths that it closed no longer count for the earlier marks.
        for &length in closed {
            for &mark in earlier {
                for position in [mark - lengths[length], mark + lengths[length]] {
                    let gain = &mut child[to_usize(position + self.origin)];
                    *gain = gain.wrapping_sub(1);
                }
            }
        }
        take(&mut child[index]);
        let lowered = 2 * closed.len() * earlier.len();
        meter.spend(
            STEPS_PER_MARK + blocks.len() / UPDATED_POSITIONS_PER_STEP + lowered / LOWERED_GAINS_PER_STEP,
        );
        self.valid.push(blocks);
    }

    #[inline(always)]
    fn undo(&mut self, needs: &Needs, reopened: &[usize]) {
        for &length in reopened {
            self.set_open(needs.instance.lengths[length], OPEN);
        }
        self.valid.pop();
    }

    #[inline(always)]
    fn rule_out(&mut self, at: i64) {
        self.extend_row(&self.blocks(at, at));
        let index = self.depth() * self.width + to_usize(at + self.origin);
        take(&mut self.rows[index]);
    }

    fn is_taken(&self, at: i64) -> bool {
        let index = to_usize(at + self.origin);
        let row = if self.valid[self.depth()].contains(&index) { self.depth() } else { 0 };
        (self.rows[row * self.width + index] as i8) < 0
    }

    #[inline(always)]
    fn collect(&self, least_gain: i32, (lowest, highest): (i64, i64), branches: &mut Vec<Branch>) {
        let valid = self.valid[self.depth()].clone();
        let first = valid.start as i64 - self.origin;
        let row = &self.rows[self.depth() * self.width..][valid];
        for (number, gains) in row.as_chunks().0.iter().enumerate() {
            let mut lanes = self.simd.above(self.simd.load(gains), to_i8(least_gain) - 1);
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize;
                lanes &= lanes - 1;
                let at = first + (number * LANES + lane) as i64;
                if at >= lowest && at <= highest {
                    branches.push(Branch { at, gain: i32::from(gains[lane]) });
                }
            }
        }
    }

    #[inline(always)]
    fn neighbours(&self, _: &Needs, at: i64, least_gain: i32, _: i64, meter: &mut Meter) -> i64 {
        let simd = self.simd;
        let valid = &self.valid[self.depth()];
        let near = self.blocks(at - self.longest, at + self.longest);
        let start = near.start.max(valid.start);
        let end = near.end.min(valid.end);
        let row = &self.rows[self.depth() * self.width..];
        let open = &self.open[self.width - to_usize(at + self.origin)..];
        let mut count = 0;
        for start in (start..end).step_by(LANES) {
            let gains = simd.and(simd.load(block(row, start)), simd.load(block(open, start)));
            count += simd.above(gains, to_i8(least_gain) - 1).count_ones();
        }
        meter.spend(1 + end.saturating_sub(start) / READ_POSITIONS_PER_STEP);
        i64::from(count)
    }
}
