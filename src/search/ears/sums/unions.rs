//! For each sum, the lengths of all sets that make it. One word then shows for most sums that the unused lengths
//! cannot make them. Unlike a sieve it serves every graph, but it fills up unless the sets are small.

use crate::model::cast::to_usize;
use crate::search::ears::chords::LONGEST_SHORT_EAR;

/// Few sums share a word, unless that would take more words than the cache holds.
const WORDS_PER_SET: usize = 8;
const MAX_WORDS: usize = 1 << 15;

pub struct Unions {
    /// Of the sets.
    size: usize,
    /// By the low bits of a sum's absolute value. Small sums so take few cache lines.
    words: Vec<u64>,
}

impl Unions {
    /// With room for so many sets.
    pub fn new(size: usize, sets: usize) -> Self {
        let words = (sets * WORDS_PER_SET).next_power_of_two().min(MAX_WORDS);
        Self { size, words: vec![0; words] }
    }

    #[inline(always)]
    fn index(&self, distance: u64) -> usize {
        to_usize(distance & (self.words.len() as u64 - 1))
    }

    pub fn insert(&mut self, sum: i64, members: u64) {
        let index = self.index(sum.unsigned_abs());
        self.words[index] |= members;
    }

    /// False only if no set within `allowed` sums to this distance or to its negative.
    #[inline(always)]
    pub fn may_have(&self, distance: u64, allowed: u64) -> bool {
        let mut members = self.words[self.index(distance)] & allowed;
        // Takes away one length fewer than a set has. A loop of a fixed length needs no jump.
        for taken in 1..LONGEST_SHORT_EAR {
            members &= members.wrapping_sub(u64::from(taken < self.size));
        }
        members != 0
    }
}
