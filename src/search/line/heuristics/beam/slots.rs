//! The lengths as the beam sees them: one slot for each pair that is needed, in ascending order.

use crate::search::line::problem::instance::Instance;

/// A slot with a direction. Twice the slot goes right, and one more goes left.
pub type Step = u16;

pub struct Slots {
    /// By step. One slot more than the lengths fill is empty and always open; it pads short sums.
    shifts: Vec<i64>,
    /// The first slot of each distinct length.
    firsts: Vec<usize>,
}

impl Slots {
    pub fn new(instance: &Instance) -> Self {
        let (mut shifts, mut firsts) = (Vec::new(), Vec::new());
        for (index, &length) in instance.lengths.iter().enumerate() {
            firsts.push(shifts.len() / 2);
            shifts.extend((0..instance.demand(index)).flat_map(|_| [length, -length]));
        }
        shifts.extend([0, 0]);
        Self { shifts, firsts }
    }

    pub fn count(&self) -> usize {
        self.shifts.len() / 2 - 1
    }

    pub fn padding(&self) -> Step {
        2 * self.count() as Step
    }

    #[inline(always)]
    pub fn shift(&self, step: Step) -> i64 {
        self.shifts[usize::from(step)]
    }

    pub fn length(&self, slot: usize) -> i64 {
        self.shifts[2 * slot]
    }

    pub fn first_of(&self, index: usize) -> usize {
        self.firsts[index]
    }

    /// Whether the slot before this one holds the same length.
    pub fn is_copy(&self, slot: usize) -> bool {
        slot > 0 && self.length(slot - 1) == self.length(slot)
    }

    /// Closes the last open copy of the length in `slot`, and returns it. So the open
    /// copies are always the first ones, and a sum need only be listed with those.
    pub fn close(&self, open: &mut [bool], mut slot: usize) -> usize {
        while self.is_copy(slot + 1) && open[slot + 1] {
            slot += 1;
        }
        open[slot] = false;
        slot
    }

    /// Visits each way to extend `path` by `more` steps from `pool`, in descending slots, with the
    /// distance covered and the number of slots in the pool below the last. At least `spare` stay below.
    /// Stops once `visit` returns false.
    pub fn each_path(
        &self,
        pool: &[Step],
        (more, spare): (usize, usize),
        path: &mut Vec<Step>,
        covered: i64,
        visit: &mut dyn FnMut(&[Step], i64, usize) -> bool,
    ) -> bool {
        if more == 0 {
            return visit(path, covered, pool.len());
        }
        (more - 1 + spare..pool.len()).rev().all(|at| {
            [pool[at], pool[at] + 1].into_iter().all(|step| {
                path.push(step);
                let covered = covered + self.shift(step);
                let goes_on = self.each_path(&pool[..at], (more - 1, spare), path, covered, visit);
                path.pop();
                goes_on
            })
        })
    }
}

#[inline(always)]
pub fn slot_of(step: Step) -> usize {
    usize::from(step / 2)
}

/// The ways to take `size` steps from `slots` slots.
pub fn count_paths(slots: usize, size: usize) -> f64 {
    (0..size).map(|taken| 2.0 * slots.saturating_sub(taken) as f64 / (taken + 1) as f64).product()
}
