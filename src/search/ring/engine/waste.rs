//! The waste of every residue at once, and the bound that rests on it.
//!
//! The *waste* of a residue is the number of its pairs with placed marks that would measure no new
//! distance. It only grows as marks are added, so the least wastes of as many residues as there are marks
//! to come must together fit the slack. An underestimate weakens this bound and loses no cover.
//!
//! *Level* w is the set of the free residues whose waste is at most w.

use super::sets::Set;
use crate::model::cast::to_i16;
use crate::search::simd::bytes::Simd;

/// Wastes above this are not told apart from it.
pub const MAX_WASTE: usize = 15;

/// A counter for each residue, a bit of it in each set. The top bit sticks, so an overflow underestimates.
#[derive(Clone, Copy)]
pub struct Wastes([Set; 4]);

impl Wastes {
    pub const NONE: Self = Self([Set::EMPTY; 4]);

    /// Counts for each residue how many sets have it, among the `row` of `first` and those of the `others`.
    #[inline(always)]
    pub fn count<S: Simd>(simd: S, first: u8, others: &[u8], row: impl Fn(u8) -> S::Vector) -> Self {
        let mut ones = row(first);
        let mut twos = simd.splat(0);
        let mut fours = simd.splat(0);
        let mut eights = simd.splat(0);
        let (pairs, odd) = others.as_chunks();
        if let &[odd] = odd {
            let odd = row(odd);
            twos = ones & odd;
            ones = ones ^ odd;
        }
        for &[one, other] in pairs {
            let one = row(one);
            let other = row(other);
            let just_one = one ^ other;
            let to_twos = (one & other) | (ones & just_one);
            let to_fours = twos & to_twos;
            eights = eights | (fours & to_fours);
            ones = ones ^ just_one;
            twos = twos ^ to_twos;
            fours = fours ^ to_fours;
        }
        Self([
            Set::store(simd, ones),
            Set::store(simd, twos),
            Set::store(simd, fours),
            Set::store(simd, eights),
        ])
    }

    /// The levels 0, 1, 2 and 3.
    ///
    /// A midpoint of two marks measures one distance twice. That is a waste which the counters miss, unless
    /// the distance is closed, and then they have reached 2.
    #[inline(always)]
    pub fn low_levels<S: Simd>(&self, simd: S, free: S::Vector, midpoints: S::Vector) -> [S::Vector; 4] {
        let [ones, twos, fours, eights] = &self.0;
        let ones = ones.load(simd);
        let twos = twos.load(simd);
        let below_four = free & !(fours.load(simd) | eights.load(simd));
        let below_two = below_four & !twos;
        [
            below_two & !(ones | midpoints),
            below_two & !(ones & midpoints),
            below_four & !(ones & twos),
            below_four,
        ]
    }

    /// Any level, by the counters alone.
    #[inline(always)]
    pub fn level<S: Simd>(&self, simd: S, free: S::Vector, level: usize) -> S::Vector {
        // The residues whose counter exceeds `level` in the bits that have been compared, from the lowest up.
        let mut above = simd.splat(0);
        for (bit, set) in self.0.iter().enumerate() {
            above = if level >> bit & 1 == 1 { above & set.load(simd) } else { above | set.load(simd) };
        }
        free & !above
    }
}

/// The sum of the `wanted` least wastes after the `skipped` least, given the size of each level.
#[inline(always)]
pub fn least_sum<const LEVELS: usize>(sizes: [u8; LEVELS], skipped: u8, wanted: u8) -> i16 {
    // Each level adds 1 for each of the wanted residues that lie above it.
    let mut sum = 0u32;
    for size in sizes {
        sum += u32::from(wanted.saturating_sub(size.saturating_sub(skipped)));
    }
    to_i16(sum)
}
