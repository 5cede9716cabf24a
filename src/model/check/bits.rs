//! Counts the pairs of a dense ruler, which is held as a set with a bit for each position.

use crate::model::audit::coverage::Coverage;
use crate::model::cast::{saturating_usize, to_usize};
use crate::model::ruler::{common_divisor, gaps_of};

pub const WORD_BITS: u64 = u64::BITS as u64;

/// The marks drawn together, with the same pairs at every length up to `longest`.
///
/// A gap that no length can span shrinks to just that, and the others are divided by their common unit.
pub struct Packing {
    unit: u64,
    /// One for each mark, ascending from 0.
    positions: Vec<u64>,
}

impl Packing {
    pub fn new(marks: &[u64], longest: u64) -> Self {
        let unit = common_divisor(gaps_of(marks).filter(|&gap| gap <= longest)).max(1);
        let mut position = 0;
        let mut positions = vec![position];
        for gap in gaps_of(marks) {
            position += if gap <= longest { gap / unit } else { longest / unit + 1 };
            positions.push(position);
        }
        Self { unit, positions }
    }

    pub fn length(&self) -> u64 {
        self.positions[self.positions.len() - 1]
    }

    /// The set of the positions, moved down by `shift`.
    fn shifted_set(&self, shift: u64) -> Vec<u64> {
        let mut words = vec![0; to_usize(self.length() / WORD_BITS) + 1];
        for position in &self.positions {
            if let Some(at) = position.checked_sub(shift) {
                words[to_usize(at / WORD_BITS)] |= 1 << (at % WORD_BITS);
            }
        }
        words
    }
}

pub fn count(marks: &[u64], lengths: &[(u64, u32)], longest: u64) -> Vec<Coverage> {
    let mut coverage = Coverage::blank(lengths);
    let packing = Packing::new(marks, longest);
    let unit = packing.unit;
    let lefts = packing.shifted_set(0);
    let processor = pulp::Arch::new();

    // A length shifts the set by whole words and some bits. Those with the same bits share one copy.
    let bit_shift = |entry: &Coverage| entry.length / unit % WORD_BITS;
    let mut entries: Vec<_> = coverage.iter_mut().filter(|entry| entry.length.is_multiple_of(unit)).collect();
    entries.sort_by_key(|entry| bit_shift(entry));
    for group in entries.chunk_by_mut(|one, other| bit_shift(one) == bit_shift(other)) {
        let shifted = packing.shifted_set(bit_shift(group[0]));
        for entry in group {
            let word_shift = saturating_usize(entry.length / unit / WORD_BITS);
            let rights = shifted.get(word_shift..).unwrap_or_default();
            let pairs = processor.dispatch(
                #[inline(always)]
                || count_common(&lefts, rights),
            );
            // Which marks they are matters only where the pairs are few.
            if (1..entry.ample()).contains(&pairs) {
                for position in list_common(&lefts, rights) {
                    let index = packing.positions.partition_point(|&other| other < position);
                    entry.add(marks[index]);
                }
            }
            entry.pairs = pairs;
        }
    }
    coverage
}

#[inline(always)]
fn count_common(one: &[u64], other: &[u64]) -> usize {
    one.iter().zip(other).map(|(one, other)| (one & other).count_ones() as usize).sum()
}

fn list_common(one: &[u64], other: &[u64]) -> Vec<u64> {
    let mut positions = Vec::new();
    for (index, (one, other)) in one.iter().zip(other).enumerate() {
        let mut common = one & other;
        while common != 0 {
            positions.push(index as u64 * WORD_BITS + u64::from(common.trailing_zeros()));
            common &= common - 1;
        }
    }
    positions
}
