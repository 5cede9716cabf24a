//! Gains in a hash table, for large values. Positions leave the table in the reverse order of their
//! arrival, so linear probing needs no tombstones.

use super::board::Board;
use crate::model::cast::{to_u32, to_usize};
use crate::search::line::engines::walk::{Branch, MAX_LISTED};
use crate::search::line::problem::filter::GOLDEN_RATIO;
use crate::search::line::problem::instance::Instance;
use crate::search::line::problem::needs::Needs;
use crate::search::line::problem::subproblem::{Placement, skip_ranges};
use crate::search::meter::Meter;

/// Bounds the memory of a thread, and the time of one node.
const MAX_POSITIONS: usize = 1 << 18;
const EMPTY: i64 = i64::MIN;
/// Subtracted from the gain of a position that is taken.
const TAKEN: i32 = 1 << 20;
/// A table for fewer positions is kept a quarter full, and a larger one half full.
const FEW_POSITIONS: usize = 4096;
/// Enough that a short search seldom grows its stacks.
const USUAL_POSITIONS: usize = 256;
const USUAL_COINCIDENCES: usize = 64;
const USUAL_RULED_OUT: usize = 64;

// What the work costs in steps.
const STEPS_PER_MARK: usize = 12;
const STEPS_PER_OPEN_LENGTH: usize = 2;
const LOWERED_GAINS_PER_STEP: usize = 4;
const READ_COINCIDENCES_PER_STEP: usize = 3;

#[derive(Clone, Copy)]
struct Slot {
    at: i64,
    gain: i32,
    /// Whether it is in `coincidences`.
    is_listed: bool,
    /// Whether another position may have had to move on from this slot.
    is_passed: bool,
}

const VACANT: Slot = Slot { at: EMPTY, gain: 0, is_listed: false, is_passed: false };

/// The sizes of the stacks before a mark was added.
#[derive(Clone, Copy)]
struct StackSizes {
    filled: usize,
    coincidences: usize,
    ruled_out: usize,
    touched: usize,
}

pub struct Sparse {
    /// The last slot is no part of the table. It stands for every position outside the window.
    slots: Vec<Slot>,
    /// Turns a hash into the index of a slot.
    shift: u32,
    /// The slots that are not vacant, in the order of their arrival.
    filled: Vec<u32>,
    /// The slots that have had a gain of two or more.
    coincidences: Vec<u32>,
    ruled_out: Vec<u32>,
    /// The slots that gained from each mark when it was added.
    touched: Vec<u32>,
    length_count: usize,
    /// Ruled-out ranges that are too wide to enter position by position.
    ranges: Vec<(i64, i64)>,
    /// For each mark and length: the slots on its two sides.
    beside: Vec<[u32; 2]>,
    /// For each number of marks: the open lengths, with their indexes.
    open: Vec<Vec<(i64, u32)>>,
    /// One for each mark.
    stack_sizes: Vec<StackSizes>,
}

impl Sparse {
    pub fn fits(instance: &Instance, marks: usize) -> bool {
        (2 * marks).saturating_mul(instance.lengths.len()) <= MAX_POSITIONS
    }

    pub fn new(instance: &Instance, marks: usize) -> Self {
        Self {
            slots: vec![VACANT; 1],
            shift: 0,
            filled: Vec::with_capacity(USUAL_POSITIONS),
            coincidences: Vec::with_capacity(USUAL_COINCIDENCES),
            ruled_out: Vec::with_capacity(USUAL_RULED_OUT),
            touched: Vec::with_capacity(USUAL_POSITIONS),
            length_count: instance.lengths.len(),
            ranges: Vec::new(),
            beside: vec![[0; 2]; marks * instance.lengths.len()],
            open: vec![Vec::new(); marks + 1],
            stack_sizes: Vec::with_capacity(marks),
        }
    }

    /// The slot for every position outside the window. Its index is also the size of the table.
    #[inline(always)]
    fn outside(&self) -> usize {
        self.slots.len() - 1
    }

    /// The first slot to try for `at`, by Fibonacci hashing.
    #[inline(always)]
    fn home(&self, at: i64) -> usize {
        to_usize((at as u64).wrapping_mul(GOLDEN_RATIO) >> self.shift)
    }

    /// The slot that holds `at`, or the vacant one where it belongs.
    #[inline(always)]
    fn find(&self, at: i64) -> usize {
        let mut index = self.home(at);
        while self.slots[index].at != at && self.slots[index].at != EMPTY {
            index = (index + 1) & (self.outside() - 1);
        }
        index
    }

    #[inline(always)]
    fn enter(&mut self, at: i64) -> usize {
        let home = self.home(at);
        let index = self.find(at);
        if index != home {
            self.slots[home].is_passed = true;
        }
        if self.slots[index].at == EMPTY {
            self.slots[index].at = at;
            self.filled.push(to_u32(index));
        }
        index
    }

    /// Changes the gains that each earlier mark gives through these lengths.
    #[inline(always)]
    fn shift_gains(&mut self, lengths: &[usize], marks: usize, change: i32) {
        for &length in lengths {
            for mark in 0..marks {
                for slot in self.beside[mark * self.length_count + length] {
                    self.slots[slot as usize].gain += change;
                }
            }
        }
    }

    /// Empties the table, and makes it large enough for every position that a walk from `placement` can enter.
    fn clear_table(&mut self, instance: &Instance, placement: &Placement) {
        for slot in self.filled.drain(..) {
            self.slots[slot as usize] = VACANT;
        }
        let depths = self.open.len();
        let floating = if instance.floats { depths * (2 * depths).max(MAX_LISTED) } else { 0 };
        let positions = 2 * self.beside.len() + depths + placement.ruled_out.len() + floating;
        let slots_per_position = if positions < FEW_POSITIONS { 4 } else { 2 };
        let size = (slots_per_position * positions).next_power_of_two();
        if size > self.outside() {
            self.slots = vec![VACANT; size + 1];
            self.shift = u64::BITS - size.ilog2();
        }
        let outside = self.outside();
        self.slots[outside] = Slot { at: 0, gain: -TAKEN, is_listed: true, is_passed: false };
    }

    /// Adds one to the gain of `at`, and returns its slot.
    #[inline(always)]
    fn raise_gain(&mut self, at: i64) -> u32 {
        let index = self.enter(at);
        self.touched.push(to_u32(index));
        let slot = &mut self.slots[index];
        slot.gain += 1;
        if slot.gain >= 2 && !slot.is_listed {
            slot.is_listed = true;
            self.coincidences.push(to_u32(index));
        }
        to_u32(index)
    }

    /// [`Board::neighbours`] for a least gain of two or more.
    #[inline(always)]
    fn neighbours_among_coincidences(&self, needs: &Needs, at: i64, least_gain: i32) -> i64 {
        let mut count = 0;
        for &slot in &self.coincidences {
            let slot = &self.slots[slot as usize];
            count += i64::from(slot.gain >= least_gain && needs.is_open((slot.at - at).abs()));
        }
        count
    }
}

impl Board for Sparse {
    const GAINS_ARE_RARE: bool = true;

    fn reset(&mut self, needs: &Needs, placement: &Placement, _: (i64, i64)) {
        self.clear_table(needs.instance, placement);
        self.coincidences.clear();
        self.ruled_out.clear();
        self.touched.clear();
        self.stack_sizes.clear();
        self.ranges.clear();
        for &(first, last) in &placement.ruled_out {
            if first == last {
                self.rule_out(first);
            } else {
                self.ranges.push((first, last));
            }
        }
        self.open[0].clear();
        for (index, &length) in needs.instance.lengths.iter().enumerate() {
            if needs.remaining[index] > 0 {
                self.open[0].push((length, to_u32(index)));
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, needs: &Needs, closed: &[usize], (lowest, highest): (i64, i64), meter: &mut Meter) {
        let depth = self.stack_sizes.len();
        let at = needs.marks[depth];
        self.stack_sizes.push(StackSizes {
            filled: self.filled.len(),
            coincidences: self.coincidences.len(),
            ruled_out: self.ruled_out.len(),
            touched: self.touched.len(),
        });
        self.rule_out(at);
        self.shift_gains(closed, depth, -1);

        let mut open = std::mem::take(&mut self.open[depth + 1]);
        open.clear();
        open.reserve(self.length_count);
        open.extend(self.open[depth].iter().filter(|&&(_, index)| needs.remaining[index as usize] > 0));
        let row = depth * self.length_count;
        let outside = to_u32(self.outside());
        self.beside[row..row + self.length_count].fill([outside; 2]);
        for (side, (sign, reach)) in [(-1, at - lowest), (1, highest - at)].into_iter().enumerate() {
            for &(length, index) in &open {
                if length > reach {
                    break;
                }
                self.beside[row + index as usize][side] = self.raise_gain(at + sign * length);
            }
        }
        let lowered = 2 * closed.len() * depth;
        meter.spend(STEPS_PER_MARK + STEPS_PER_OPEN_LENGTH * open.len() + lowered / LOWERED_GAINS_PER_STEP);
        self.open[depth + 1] = open;
    }

    #[inline(always)]
    fn undo(&mut self, _: &Needs, reopened: &[usize]) {
        let Some(before) = self.stack_sizes.pop() else { return };
        for slot in self.touched.drain(before.touched..) {
            self.slots[slot as usize].gain -= 1;
        }
        self.shift_gains(reopened, self.stack_sizes.len(), 1);
        for slot in self.ruled_out.drain(before.ruled_out..) {
            self.slots[slot as usize].gain += TAKEN;
        }
        for slot in self.coincidences.drain(before.coincidences..) {
            self.slots[slot as usize].is_listed = false;
        }
        for slot in self.filled.drain(before.filled..) {
            self.slots[slot as usize] = VACANT;
        }
    }

    #[inline(always)]
    fn rule_out(&mut self, at: i64) {
        let slot = self.enter(at);
        self.slots[slot].gain -= TAKEN;
        self.ruled_out.push(to_u32(slot));
    }

    fn is_taken(&self, at: i64) -> bool {
        self.slots[self.find(at)].gain < 0 || skip_ranges(&self.ranges, at) != at
    }

    #[inline(always)]
    fn collect(&self, least_gain: i32, (lowest, highest): (i64, i64), branches: &mut Vec<Branch>) {
        let slots = if least_gain >= 2 { &self.coincidences } else { &self.filled };
        let start = branches.len();
        // Writing each one and keeping it by arithmetic avoids a branch that no processor could predict.
        branches.resize(start + slots.len(), Branch { at: 0, gain: 0 });
        let mut end = start;
        for &slot in slots {
            let Slot { at, gain, .. } = self.slots[slot as usize];
            branches[end] = Branch { at, gain };
            let is_free = self.ranges.is_empty() || skip_ranges(&self.ranges, at) == at;
            end += usize::from((gain >= least_gain) & (at >= lowest) & (at <= highest) & is_free);
        }
        branches.truncate(end);
    }

    #[inline(always)]
    fn neighbours(&self, needs: &Needs, at: i64, least_gain: i32, enough: i64, meter: &mut Meter) -> i64 {
        if least_gain >= 2 {
            meter.spend(1 + self.coincidences.len() / READ_COINCIDENCES_PER_STEP);
            return self.neighbours_among_coincidences(needs, at, least_gain);
        }
        let open = &self.open[self.stack_sizes.len()];
        meter.spend(1 + open.len());
        // A table that is mostly vacant answers most questions in its first slot.
        let mut count = 0;
        let mut is_unsure = false;
        for &(length, _) in open {
            for position in [at - length, at + length] {
                let slot = &self.slots[self.home(position)];
                count += i64::from((slot.at == position) & (slot.gain >= least_gain));
                is_unsure |= (slot.at != position) & slot.is_passed;
            }
        }
        if is_unsure && count < enough {
            count = 0;
            for &(length, _) in open {
                for position in [at - length, at + length] {
                    count += i64::from(self.slots[self.find(position)].gain >= least_gain);
                }
            }
        }
        count
    }
}
