//! The lengths as the beam sees them: one slot for each pair that is needed, in ascending order.

use crate::model::cast::to_u16;
use crate::search::line::problem::instance::Instance;
use crate::search::modulus::Modulus;

/// One length of an ear: a slot with a direction. Twice the slot goes right, and one more goes left.
pub type Leg = u16;

pub struct Slots {
    /// By leg. One slot more than the lengths fill is empty and always open; it pads short sums.
    shifts: Vec<i64>,
    /// The first slot of each distinct length.
    firsts: Vec<usize>,
    pub modulus: Modulus,
}

impl Slots {
    pub fn new(instance: &Instance, modulus: Modulus) -> Self {
        let mut shifts = Vec::new();
        let mut firsts = Vec::new();
        for (index, &length) in instance.lengths.iter().enumerate() {
            firsts.push(shifts.len() / 2);
            for _ in 0..instance.demand(index) {
                shifts.extend([length, -length]);
            }
        }
        shifts.extend([0, 0]);
        Self { shifts, firsts, modulus }
    }

    pub fn count(&self) -> usize {
        self.shifts.len() / 2 - 1
    }

    pub fn padding(&self) -> Leg {
        rightward(self.count())
    }

    #[inline(always)]
    pub fn shift(&self, leg: Leg) -> i64 {
        self.shifts[usize::from(leg)]
    }

    /// Where a leg leads from a reduced position.
    #[inline(always)]
    pub fn after(&self, at: i64, leg: Leg) -> i64 {
        self.modulus.wrap(at + self.shift(leg))
    }

    /// The reduced way from one position to another.
    #[inline(always)]
    pub fn between(&self, from: i64, to: i64) -> i64 {
        self.modulus.wrap(to - from)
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

    /// Visits each way to extend `path` by `more` legs from the ascending, rightward legs of `pool`, in
    /// descending slots and either direction. At least `spare` legs of the pool stay below the last.
    /// Stops once `visit` returns false, and returns whether it got through.
    pub fn each_path(
        &self,
        pool: &[Leg],
        more: usize,
        spare: usize,
        path: &mut Vec<Leg>,
        covered: i64,
        visit: &mut dyn FnMut(Path) -> bool,
    ) -> bool {
        if more == 0 {
            return visit(Path { legs: path, covered, pool_below: pool.len() });
        }
        for index in (more - 1 + spare..pool.len()).rev() {
            for leg in [pool[index], reversed(pool[index])] {
                path.push(leg);
                let covered = self.after(covered, leg);
                let goes_on = self.each_path(&pool[..index], more - 1, spare, path, covered, visit);
                path.pop();
                if !goes_on {
                    return false;
                }
            }
        }
        true
    }
}

/// What [`Slots::each_path`] visits.
pub struct Path<'a> {
    pub legs: &'a [Leg],
    /// The signed distance from its start to its end.
    pub covered: i64,
    /// The legs of the pool that lie below its last.
    pub pool_below: usize,
}

#[inline(always)]
pub fn rightward(slot: usize) -> Leg {
    2 * to_u16(slot)
}

#[inline(always)]
pub fn reversed(leg: Leg) -> Leg {
    leg ^ 1
}

#[inline(always)]
pub fn slot_of(leg: Leg) -> usize {
    usize::from(leg / 2)
}

/// The ways to take `size` legs from `slots` slots, each in either direction.
pub fn count_paths(slots: usize, size: usize) -> f64 {
    (0..size).map(|taken| 2.0 * slots.saturating_sub(taken) as f64 / (taken + 1) as f64).product()
}
