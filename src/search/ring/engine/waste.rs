//! The waste of every residue at once, and the bound that rests on it.
//!
//! The *waste* of a residue is the number of its pairs with placed marks that would measure no new
//! distance. It only grows as marks are added, so the least wastes of as many residues as there are marks
//! to come must together fit the slack. An underestimate weakens this bound and loses no cover.

use super::vector::{Block, Vector};

/// Wastes above this are not told apart from it.
pub const MAX_WASTE: usize = 15;

/// A counter for each residue, a bit of it in each set. The top bit sticks, so an overflow underestimates.
#[derive(Clone, Copy, Default)]
pub struct Wastes([Block; 4]);

impl Wastes {
    /// Counts the `row`s that have each residue.
    #[inline(always)]
    pub fn count<V: Vector>(empty: V, first: u8, others: &[u8], row: impl Fn(u8) -> V) -> Self {
        let [mut ones, mut twos, mut fours, mut eights] = [row(first), empty, empty, empty];
        let (pairs, odd) = others.as_chunks();
        if let &[odd] = odd {
            let odd = row(odd);
            (ones, twos) = (ones ^ odd, ones & odd);
        }
        for &[one, other] in pairs {
            let (one, other) = (row(one), row(other));
            let either = one ^ other;
            let to_twos = (one & other) | (ones & either);
            let to_fours = twos & to_twos;
            eights = eights | (fours & to_fours);
            [ones, twos, fours] = [ones ^ either, twos ^ to_twos, fours ^ to_fours];
        }
        Self([ones.store(), twos.store(), fours.store(), eights.store()])
    }

    /// The residues of `free` whose waste is at most 0, 1, 2 and 3.
    ///
    /// A midpoint of two marks measures one distance twice. That is a waste which the counters miss, unless
    /// the distance is closed, and then they have reached 2.
    #[inline(always)]
    pub fn low_levels<V: Vector>(&self, free: V, midpoints: V) -> [V; 4] {
        let [ones, twos, fours, eights] = &self.0;
        let (ones, twos) = (free.load(ones), free.load(twos));
        let three = free.without(free.load(fours) | free.load(eights));
        let one = three.without(twos);
        [one.without(ones | midpoints), one.without(ones & midpoints), three.without(ones & twos), three]
    }

    /// The residues of `free` whose counter is at most `level`.
    #[inline(always)]
    pub fn at_most<V: Vector>(&self, free: V, level: usize) -> V {
        let mut above = free.load(&Block::default());
        for (bit, set) in self.0.iter().enumerate() {
            above = if level >> bit & 1 == 1 { above & free.load(set) } else { above | free.load(set) };
        }
        free.without(above)
    }
}

/// The sum of the `wanted` least wastes after the `skipped` least, given how many are at most each level.
#[inline(always)]
pub fn least_sum<const LEVELS: usize>(counts: [u8; LEVELS], skipped: u8, wanted: u8) -> i16 {
    // Each level adds 1 for each of the wanted residues that lie above it.
    let mut sum = 0u32;
    for count in counts {
        sum += u32::from(wanted.saturating_sub(count.saturating_sub(skipped)));
    }
    sum as i16
}
