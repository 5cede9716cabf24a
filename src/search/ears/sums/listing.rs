//! Lists every signed set of lengths that sums to zero, by meeting in the middle.
//!
//! The lengths fall into a low half, a high half and, in a long list, some others. Each *pass* takes one sum of
//! the others, and matches the sorted sums of the two halves against it.

use crate::model::cast::{floor_u64, saturating_usize, to_i32, to_u32};
use crate::search::ears::signed::Signed;
use crate::search::modulus::Modulus;

/// A set is half a word here.
const MAX_LENGTHS: usize = u32::BITS as usize;
/// A slice may have to sift the whole list.
const MAX_CYCLES: usize = 400_000;
/// The share of that which may be expected. The real number scatters.
const EXPECTED_SHARE: f64 = 0.75;
/// Each half holds 3^12 sums at most.
const MAX_HALF: usize = 12;

/// In a set, a length points right, points left or is absent.
const STATES: u64 = 3;
/// About twice the root of 2 pi: once for the normal density, and twice since a cycle and its reverse are one.
const DENSITY_DIVISOR: f64 = 5.0;

/// To merge a sum into its part, and to go past sums in a pass.
const MERGE_STEPS: usize = 2;
const PASSED_SUMS_PER_STEP: usize = 2;
/// For the estimate: to build both halves, by the sums of the larger, and to keep a cycle.
const HALVES_STEPS: u64 = 6;
const CYCLE_STEPS: u64 = 8;

/// About how many cycles random lengths like these have.
pub fn expected_cycles(lengths: &[i64], modulus: Modulus) -> f64 {
    // The signed sums are about normally distributed, and each length is in two thirds of them.
    let squares: f64 = lengths.iter().map(|&length| (length as f64).powi(2)).sum();
    let deviation = (squares * 2.0 / 3.0).sqrt();
    let mut sets_per_cycle = DENSITY_DIVISOR * deviation;
    if let Some(size) = modulus.size() {
        // Sums that wind around a circle are about evenly distributed.
        sets_per_cycle = sets_per_cycle.min(2.0 * size as f64);
    }
    (STATES as f64).powi(to_i32(lengths.len())) / sets_per_cycle
}

/// About the steps that a [`Listing`] takes; `None` if it would be too long.
pub fn listing_cost(lengths: &[i64], modulus: Modulus) -> Option<u64> {
    let cycles = expected_cycles(lengths, modulus);
    if lengths.len() > MAX_LENGTHS || cycles > EXPECTED_SHARE * MAX_CYCLES as f64 {
        return None;
    }
    let beyond_low_half = lengths.len() - low_half(lengths);
    let high_sums = STATES.pow(to_u32(beyond_low_half.min(MAX_HALF)));
    let all_passes = STATES.pow(to_u32(beyond_low_half)) / 2 * zeros(modulus).len() as u64;
    Some(HALVES_STEPS * high_sums + all_passes + CYCLE_STEPS * floor_u64(cycles))
}

/// The totals of three reduced sums that close a cycle.
fn zeros(modulus: Modulus) -> Vec<i64> {
    modulus.size().map_or(vec![0], |size| vec![-size, 0, size])
}

/// The number of lengths in the low half.
fn low_half(lengths: &[i64]) -> usize {
    (lengths.len() / 2).min(MAX_HALF)
}

/// A signed set with its reduced sum.
#[derive(Clone, Copy, Default)]
struct Sum {
    value: i64,
    members: u32,
    negative: u32,
}

impl Sum {
    fn plus(self, other: Self, modulus: Modulus) -> Self {
        Self {
            value: modulus.wrap(self.value + other.value),
            members: self.members | other.members,
            negative: self.negative | other.negative,
        }
    }

    /// Whether its reverse has the same sum: 0, or half a circle.
    fn is_own_negative(self, modulus: Modulus) -> bool {
        modulus.wrap(-self.value) == self.value
    }

    fn set(self) -> Signed {
        Signed { members: self.members.into(), negative: self.negative.into() }
    }
}

pub struct Listing {
    /// All sums of the lengths taken so far, ascending, for each of the three parts.
    low: Vec<Sum>,
    high: Vec<Sum>,
    others: Vec<Sum>,
    taken: usize,
    passes: usize,
    found: Vec<Signed>,
}

impl Default for Listing {
    fn default() -> Self {
        let empty_set = vec![Sum::default()];
        Self {
            low: empty_set.clone(),
            high: empty_set.clone(),
            others: empty_set,
            taken: 0,
            passes: 0,
            found: Vec::new(),
        }
    }
}

impl Listing {
    /// Works for about `budget` steps, or for one pass. True once it is over.
    pub fn advance(&mut self, lengths: &[i64], modulus: Modulus, budget: u64) -> bool {
        if lengths.len() > MAX_LENGTHS {
            return true;
        }
        let mut steps = 0;
        while steps <= saturating_usize(budget) {
            if self.taken < lengths.len() {
                steps += self.take_length(lengths, modulus);
                continue;
            }
            if self.passes == self.others.len() || self.is_too_long() {
                return true;
            }
            let others = self.others[self.passes];
            self.passes += 1;
            // A cycle and its reverse are one, so of two opposite sums the negative one will do.
            if others.value < 0 || others.is_own_negative(modulus) {
                for zero in zeros(modulus) {
                    steps += self.pass(others, zero, modulus);
                }
            }
        }
        false
    }

    /// All cycles, each pointing forward, unless there are too many of them or of the lengths.
    pub fn finish(mut self) -> Option<Vec<Signed>> {
        if self.passes == 0 || self.is_too_long() {
            return None;
        }
        self.found.sort_unstable();
        Some(self.found)
    }

    fn is_too_long(&self) -> bool {
        self.found.len() > MAX_CYCLES
    }

    /// Adds the next length to its part. Returns the steps.
    fn take_length(&mut self, lengths: &[i64], modulus: Modulus) -> usize {
        let sums = if self.taken < low_half(lengths) {
            &mut self.low
        } else if self.taken < low_half(lengths) + MAX_HALF {
            &mut self.high
        } else {
            &mut self.others
        };
        let bit = 1 << self.taken;
        let right = Sum { value: lengths[self.taken], members: bit, negative: 0 };
        let left = Sum { value: modulus.wrap(-lengths[self.taken]), members: bit, negative: bit };
        let known = sums.len();
        for length in [right, left] {
            let start = sums.len();
            sums.extend_from_within(..known);
            for sum in &mut sums[start..] {
                *sum = sum.plus(length, modulus);
            }
        }
        // A stable sort only has to merge a few runs.
        sums.sort_by_key(|sum| sum.value);
        self.taken += 1;
        MERGE_STEPS * sums.len()
    }

    /// Goes up the low half and down the high one. Returns the steps.
    fn pass(&mut self, others: Sum, zero: i64, modulus: Modulus) -> usize {
        let mut start = 0;
        let mut end = self.high.len();
        while start < self.low.len() && end > 0 && !self.is_too_long() {
            let total = self.low[start].value + self.high[end - 1].value + others.value - zero;
            if total == 0 {
                self.add_cycles(start, self.high[end - 1], others, modulus);
            }
            // No processor could predict which side moves, so both move by arithmetic.
            start += usize::from(total < 0);
            end -= usize::from(total >= 0);
        }
        (self.low.len() + self.high.len()) / PASSED_SUMS_PER_STEP
    }

    /// Adds a cycle for each of the equal low sums from `start` on.
    fn add_cycles(&mut self, start: usize, high: Sum, others: Sum, modulus: Modulus) {
        let value = self.low[start].value;
        for low in self.low[start..].iter().take_while(|low| low.value == value) {
            let cycle = low.plus(high, modulus).plus(others, modulus).set();
            // Where the sum of the others is its own negative, the reverse comes up too.
            if others.value < 0 || cycle.is_forward() {
                self.found.push(cycle.forward());
            }
        }
    }
}
