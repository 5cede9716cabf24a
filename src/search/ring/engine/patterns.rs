//! Where no mark may go because it would complete an image of a forbidden pattern.
//!
//! This loses no class: one that has a forbidden pattern belongs to the record that has it as its seed.

use super::MAX_MARKS;
use super::partial::Tables;
use super::sets::{Set, shifted};
use crate::search::ring::affine::Modular;
use crate::search::ring::residues::Residues;
use crate::search::ring::subproblem::{Forbidden, Subproblem};
use crate::search::simd::bytes::Simd;

const STEPS_PER_INSERTION: usize = 1;
const SETS_CLEARED_PER_STEP: usize = 4;

/// All images of the forbidden patterns, relative to a mark at 0.
pub struct Patterns {
    /// The patterns that the tables hold.
    forbidden: Forbidden,
    /// The third mark of the patterns of four.
    third: u8,
    /// For a second mark, the third marks.
    thirds: Vec<Set>,
    /// For a pair of further marks, the fourth marks.
    fourths: Vec<Set>,
}

/// Numbers the unordered pairs.
#[inline(always)]
fn pair(one: u8, other: u8) -> usize {
    let low = usize::from(one.min(other));
    let high = usize::from(one.max(other));
    high * (high + 1) / 2 + low
}

impl Patterns {
    pub fn new(modulus: u8) -> Self {
        let thirds = vec![Set::EMPTY; modulus.into()];
        let fourths = vec![Set::EMPTY; pair(0, modulus)];
        Self { forbidden: Forbidden::default(), third: 0, thirds, fourths }
    }

    /// Makes the tables those of `record`, and returns the steps that it took: at most two million, and
    /// few for a record that follows the last one.
    pub fn set(&mut self, arithmetic: &Modular, record: &Subproblem) -> u64 {
        let wanted = record.forbidden.unwrap_or_default();
        let third = record.marks.get(2).copied().unwrap_or(0);
        let mut steps = 0;
        if !self.forbidden.thirds.is_within(&wanted.thirds) {
            self.thirds.fill(Set::EMPTY);
            self.forbidden.thirds = Residues::EMPTY;
        }
        let keeps_fourths = third == self.third && self.forbidden.fourths.is_within(&wanted.fourths);
        if !keeps_fourths && self.forbidden.fourths != Residues::EMPTY {
            self.fourths.fill(Set::EMPTY);
            self.forbidden.fourths = Residues::EMPTY;
            steps += self.fourths.len() / SETS_CLEARED_PER_STEP;
        }
        for new in wanted.thirds.without(&self.forbidden.thirds).iter() {
            steps += self.forbid_three(arithmetic, new);
        }
        for new in wanted.fourths.without(&self.forbidden.fourths).iter() {
            steps += self.forbid_four(arithmetic, third, new);
        }
        self.forbidden = wanted;
        self.third = third;
        steps as u64
    }

    /// Enters the images of (0, 1, `third`), and returns the steps.
    fn forbid_three(&mut self, arithmetic: &Modular, third: u8) -> usize {
        let mut steps = 0;
        for unit in arithmetic.units() {
            let image = [0, unit, arithmetic.times(third, unit)];
            for [a, b] in seen_from_each(arithmetic, image) {
                self.thirds[usize::from(a)].insert(b);
                self.thirds[usize::from(b)].insert(a);
                steps += 2 * STEPS_PER_INSERTION;
            }
        }
        steps
    }

    /// Enters the images of (0, 1, `third`, `fourth`), and returns the steps.
    fn forbid_four(&mut self, arithmetic: &Modular, third: u8, fourth: u8) -> usize {
        let mut steps = 0;
        for unit in arithmetic.units() {
            let image = [0, unit, arithmetic.times(third, unit), arithmetic.times(fourth, unit)];
            for [a, b, c] in seen_from_each(arithmetic, image) {
                self.fourths[pair(a, b)].insert(c);
                self.fourths[pair(a, c)].insert(b);
                self.fourths[pair(b, c)].insert(a);
                steps += 3 * STEPS_PER_INSERTION;
            }
        }
        steps
    }

    /// The residues that make a forbidden pattern with `last` and one or two earlier marks, given by their
    /// starts. Bits from the modulus on mean nothing.
    #[inline(always)]
    pub fn completions<S: Simd>(&self, simd: S, tables: &Tables, earlier: &[u8], last: u8) -> S::Vector {
        // The offsets, and the residues that are found, are relative to `last`.
        let mut offsets = [0; MAX_MARKS];
        let mut found = simd.splat(0);
        for (index, &start) in earlier.iter().enumerate() {
            let offset = tables.arithmetic.minus(tables.start_of(last), start);
            found = found | self.thirds[usize::from(offset)].load(simd);
            for &other in &offsets[..index] {
                found = found | self.fourths[pair(offset, other)].load(simd);
            }
            offsets[index] = offset;
        }
        // What stays below the modulus moves up, and the rest comes round.
        shifted(simd, found, -i32::from(last)) | shifted(simd, found, tables.start_of(last).into())
    }
}

/// For each of the marks, the offsets of the others from it.
fn seen_from_each<const ALL: usize, const OTHERS: usize>(
    arithmetic: &Modular,
    marks: [u8; ALL],
) -> [[u8; OTHERS]; ALL] {
    std::array::from_fn(|from| {
        std::array::from_fn(|other| arithmetic.minus(marks[(from + other + 1) % ALL], marks[from]))
    })
}
