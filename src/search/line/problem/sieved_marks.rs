//! Counts the pairs at one distance in a ruler that may be huge.

use crate::model::cast::to_usize;

/// So few positions without a mark pass the sieve: one in this many.
const BITS_PER_MARK: usize = 64;
/// 2^64 divided by the golden ratio, which spreads regular positions evenly.
const HASH_FACTOR: u64 = 0x9e37_79b9_7f4a_7c15;

/// Ascending marks behind a *sieve*: a set of bits that rules out most other positions at one look.
pub struct SievedMarks<'a> {
    marks: &'a [i64],
    words: Vec<u64>,
    /// Leaves as many of a hash's top bits as number the bits of the sieve.
    shift: u32,
}

impl<'a> SievedMarks<'a> {
    pub fn new(marks: &'a [i64]) -> Self {
        let bits = BITS_PER_MARK * marks.len().next_power_of_two();
        let mut sieved = Self { marks, words: vec![0; bits / 64], shift: u64::BITS - bits.ilog2() };
        for &mark in marks {
            let bit = sieved.bit_of(mark);
            sieved.words[bit / 64] |= 1 << (bit % 64);
        }
        sieved
    }

    /// Whether more than `most` pairs lie `distance` apart.
    pub fn has_more_pairs(&self, distance: i64, most: u32) -> bool {
        let Some(&last) = self.marks.last() else { return false };
        let lefts = &self.marks[..self.marks.partition_point(|&left| left + distance <= last)];
        if lefts.len() <= most as usize {
            return false;
        }
        let mut pairs = 0;
        for &left in lefts {
            if self.contains(left + distance) {
                pairs += 1;
                if pairs > most {
                    return true;
                }
            }
        }
        false
    }

    #[inline(always)]
    fn contains(&self, at: i64) -> bool {
        let bit = self.bit_of(at);
        self.words[bit / 64] >> (bit % 64) & 1 == 1 && self.marks.binary_search(&at).is_ok()
    }

    #[inline(always)]
    fn bit_of(&self, at: i64) -> usize {
        to_usize((at as u64).wrapping_mul(HASH_FACTOR) >> self.shift)
    }
}
