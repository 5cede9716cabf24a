//! A set of distances that may hold some others too, and answers from one word of memory.

use crate::model::cast::to_usize;

/// The golden ratio's fraction of 2⁶⁴, an odd multiplier that spreads consecutive values well.
pub const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
const WORD_BITS: usize = u64::BITS as usize;

/// Where there is a bit for each distance, it is exact. Elsewhere a distance is hashed to two bits of a word.
#[derive(Default)]
pub struct Filter {
    words: Vec<u64>,
    /// A distance is multiplied by this. The product, shifted down, gives its first and its second bit.
    multiplier: u64,
    shift: u32,
    second_shift: u32,
}

impl Filter {
    /// Empties the set. It gets about `bits` bits, or one for each distance up to `largest` if that is less.
    pub fn reset(&mut self, bits: usize, largest: i64) {
        let bits = (bits as u64).min(largest as u64 + 1).next_power_of_two().max(WORD_BITS as u64);
        self.shift = u64::BITS - bits.ilog2();
        if bits as i64 > largest {
            // Both bits are the distance itself.
            self.multiplier = 1 << self.shift;
            self.second_shift = self.shift;
        } else {
            self.multiplier = GOLDEN_RATIO;
            self.second_shift = self.shift - WORD_BITS.ilog2();
        }
        self.words.clear();
        self.words.resize(to_usize(bits) / WORD_BITS, 0);
    }

    pub fn bits(&self) -> usize {
        WORD_BITS * self.words.len()
    }

    #[inline(always)]
    fn hash(&self, distance: i64) -> u64 {
        distance.unsigned_abs().wrapping_mul(self.multiplier)
    }

    #[inline(always)]
    pub fn first_bit(&self, distance: i64) -> usize {
        to_usize(self.hash(distance) >> self.shift)
    }

    #[inline(always)]
    fn word_and_mask(&self, distance: i64) -> (usize, u64) {
        let first = self.first_bit(distance);
        let second = self.hash(distance) >> self.second_shift;
        (first / WORD_BITS, 1 << (first % WORD_BITS) | 1 << (second % WORD_BITS as u64))
    }

    #[inline(always)]
    pub fn insert(&mut self, distance: i64) {
        let (word, mask) = self.word_and_mask(distance);
        self.words[word] |= mask;
    }

    #[inline(always)]
    pub fn may_hold(&self, distance: i64) -> bool {
        let (word, mask) = self.word_and_mask(distance);
        self.words[word] & mask == mask
    }
}
