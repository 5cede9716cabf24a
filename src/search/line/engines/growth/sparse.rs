//! Gains in a hash table, for large values. Positions leave the table in the reverse order of their
//! arrival, so linear probing needs no tombstones.

use super::board::Board;
use crate::search::line::engines::walk::{Branch, MAX_LISTED};
use crate::search::line::problem::instance::Instance;
use crate::search::line::problem::needs::Needs;
use crate::search::line::problem::subproblem::{Placement, skip_ranges};

/// Bounds the memory of a thread, and the time of one node.
const MAX_POSITIONS: usize = 1 << 18;
const EMPTY: i64 = i64::MIN;
/// Subtracted from the gain of a position that is taken.
const TAKEN: i32 = 1 << 20;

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
struct Step {
    filled: usize,
    coincidences: usize,
    ruled_out: usize,
    touched: usize,
}

pub struct Sparse {
    /// The last slot is no part of the table. It stands for every position outside the window.
    slots: Vec<Slot>,
    shift: u32,
    filled: Vec<u32>,
    /// The slots that have had a gain of two or more.
    coincidences: Vec<u32>,
    ruled_out: Vec<u32>,
    /// The slots that gained from each mark when it was added.
    touched: Vec<u32>,
    lengths: usize,
    /// Ruled-out ranges that are too wide to enter position by position.
    ranges: Vec<(i64, i64)>,
    /// For each mark and length: the slots on its two sides.
    beside: Vec<[u32; 2]>,
    /// For each number of marks: the open lengths, with their indexes.
    open: Vec<Vec<(i64, u32)>>,
    steps: Vec<Step>,
}

impl Sparse {
    pub fn fits(instance: &Instance, marks: usize) -> bool {
        2 * marks * instance.lengths.len() <= MAX_POSITIONS
    }

    pub fn new(instance: &Instance, marks: usize) -> Self {
        Self {
            slots: vec![VACANT; 1],
            shift: 0,
            filled: Vec::with_capacity(256),
            coincidences: Vec::with_capacity(64),
            ruled_out: Vec::with_capacity(64),
            touched: Vec::with_capacity(256),
            lengths: instance.lengths.len(),
            ranges: Vec::new(),
            beside: vec![[0; 2]; marks * instance.lengths.len()],
            open: vec![Vec::new(); marks + 1],
            steps: Vec::with_capacity(marks),
        }
    }

    #[inline(always)]
    fn home(&self, at: i64) -> usize {
        ((at as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> self.shift) as usize
    }

    /// The slot that holds `at`, or the vacant one where it belongs.
    #[inline(always)]
    fn find(&self, at: i64) -> usize {
        let mut index = self.home(at);
        while self.slots[index].at != at && self.slots[index].at != EMPTY {
            index = (index + 1) & (self.slots.len() - 2);
        }
        index
    }

    #[inline(always)]
    fn enter(&mut self, at: i64) -> usize {
        let (home, index) = (self.home(at), self.find(at));
        if index != home {
            self.slots[home].is_passed = true;
        }
        if self.slots[index].at == EMPTY {
            self.slots[index].at = at;
            self.filled.push(index as u32);
        }
        index
    }

    /// Changes the gains that each earlier mark gives through these lengths.
    #[inline(always)]
    fn shift_gains(&mut self, lengths: &[usize], marks: usize, change: i32) {
        for &length in lengths {
            for mark in 0..marks {
                for slot in self.beside[mark * self.lengths + length] {
                    self.slots[slot as usize].gain += change;
                }
            }
        }
    }
}

impl Board for Sparse {
    const GAINS_ARE_RARE: bool = true;

    fn reset(&mut self, needs: &Needs, placement: &Placement, _: (i64, i64)) {
        for slot in self.filled.drain(..) {
            self.slots[slot as usize] = VACANT;
        }
        let floating =
            if needs.instance.floats { self.open.len() * (2 * self.open.len()).max(MAX_LISTED) } else { 0 };
        let most = 2 * self.beside.len() + self.open.len() + placement.ruled_out.len() + floating;
        let size = (if most < 4096 { 4 * most } else { 2 * most }).next_power_of_two();
        if size >= self.slots.len() {
            self.slots = vec![VACANT; size + 1];
            self.shift = 64 - size.ilog2();
        }
        let outside = self.slots.len() - 1;
        self.slots[outside] = Slot { at: 0, gain: -TAKEN, is_listed: true, is_passed: false };
        self.coincidences.clear();
        self.ruled_out.clear();
        self.touched.clear();
        self.steps.clear();
        self.ranges.clear();
        for &(first, last) in &placement.ruled_out {
            if first == last { self.rule_out(first) } else { self.ranges.push((first, last)) }
        }
        let lengths = needs.instance.lengths.iter().copied().zip(0..);
        self.open[0].clear();
        self.open[0].extend(lengths.filter(|&(_, index)| needs.remaining[index as usize] > 0));
    }

    #[inline(always)]
    fn add(&mut self, needs: &Needs, closed: &[usize], window: (i64, i64)) -> usize {
        let depth = self.steps.len();
        let (at, outside) = (needs.marks[depth], self.slots.len() - 1);
        let (filled, coincidences, ruled_out) =
            (self.filled.len(), self.coincidences.len(), self.ruled_out.len());
        self.steps.push(Step { filled, coincidences, ruled_out, touched: self.touched.len() });
        self.rule_out(at);
        self.shift_gains(closed, depth, -1);

        let mut open = std::mem::take(&mut self.open[depth + 1]);
        open.clear();
        open.reserve(self.lengths);
        open.extend(self.open[depth].iter().filter(|&&(_, index)| needs.remaining[index as usize] > 0));
        let row = depth * self.lengths;
        self.beside[row..row + self.lengths].fill([outside as u32; 2]);
        for (side, (sign, room)) in [(-1, at - window.0), (1, window.1 - at)].into_iter().enumerate() {
            for &(length, index) in open.iter().take_while(|&&(length, _)| length <= room) {
                let number = self.enter(at + sign * length);
                self.beside[row + index as usize][side] = number as u32;
                self.touched.push(number as u32);
                let slot = &mut self.slots[number];
                slot.gain += 1;
                if slot.gain >= 2 && !slot.is_listed {
                    slot.is_listed = true;
                    self.coincidences.push(number as u32);
                }
            }
        }
        let steps = 12 + 2 * open.len() + closed.len() * depth / 2;
        self.open[depth + 1] = open;
        steps
    }

    #[inline(always)]
    fn undo(&mut self, _: &Needs, reopened: &[usize]) {
        let Some(step) = self.steps.pop() else { return };
        let depth = self.steps.len();
        self.touched.drain(step.touched..).for_each(|slot| self.slots[slot as usize].gain -= 1);
        self.shift_gains(reopened, depth, 1);
        self.ruled_out.drain(step.ruled_out..).for_each(|slot| self.slots[slot as usize].gain += TAKEN);
        self.coincidences
            .drain(step.coincidences..)
            .for_each(|slot| self.slots[slot as usize].is_listed = false);
        self.filled.drain(step.filled..).for_each(|slot| self.slots[slot as usize] = VACANT);
    }

    #[inline(always)]
    fn rule_out(&mut self, at: i64) {
        let slot = self.enter(at);
        self.slots[slot].gain -= TAKEN;
        self.ruled_out.push(slot as u32);
    }

    fn is_taken(&self, at: i64) -> bool {
        self.slots[self.find(at)].gain < 0 || skip_ranges(&self.ranges, at) != at
    }

    #[inline(always)]
    fn collect(&self, least_gain: i32, window: (i64, i64), branches: &mut Vec<Branch>) {
        let (slots, start) =
            (if least_gain >= 2 { &self.coincidences } else { &self.filled }, branches.len());
        // Writing each one and keeping it by arithmetic avoids a branch that no processor could predict.
        branches.resize(start + slots.len(), Branch { at: 0, gain: 0 });
        let mut end = start;
        for &slot in slots {
            let Slot { at, gain, .. } = self.slots[slot as usize];
            branches[end] = Branch { at, gain };
            let is_free = self.ranges.is_empty() || skip_ranges(&self.ranges, at) == at;
            end += usize::from((gain >= least_gain) & (at >= window.0) & (at <= window.1) & is_free);
        }
        branches.truncate(end);
    }

    #[inline(always)]
    fn neighbours(&self, needs: &Needs, at: i64, least_gain: i32, enough: i64) -> (i64, usize) {
        let mut count = 0;
        if least_gain >= 2 {
            for &slot in &self.coincidences {
                let slot = &self.slots[slot as usize];
                count += i64::from(slot.gain >= least_gain && needs.is_open((slot.at - at).abs()));
            }
            return (count, 1 + self.coincidences.len() / 3);
        }
        let open = &self.open[self.steps.len()];
        // A table that is mostly vacant answers most questions in its first slot.
        let mut is_unsure = false;
        for position in open.iter().flat_map(|&(length, _)| [at - length, at + length]) {
            let slot = &self.slots[self.home(position)];
            count += i64::from((slot.at == position) & (slot.gain >= least_gain));
            is_unsure |= (slot.at != position) & slot.is_passed;
        }
        if is_unsure && count < enough {
            let positions = open.iter().flat_map(|&(length, _)| [at - length, at + length]);
            count = positions.filter(|&position| self.slots[self.find(position)].gain >= least_gain).count()
                as i64;
        }
        (count, 1 + open.len())
    }
}
