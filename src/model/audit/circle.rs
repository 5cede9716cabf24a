//! Judges a ruler on a circle. Each ordered pair of marks measures the arc from its first mark to its second.

use rustc_hash::FxHashMap;

/// The first length that these distinct pairs of marks measure too seldom, taken in both directions.
pub fn first_missing(
    pairs: impl Iterator<Item = (u64, u64)>,
    lengths: &[(u64, u32)],
    modulus: u64,
) -> Option<u64> {
    let mut lacking: FxHashMap<u64, u32> = lengths.iter().copied().collect();
    for (left, right) in pairs {
        for arc in [right - left, modulus - (right - left)] {
            if let Some(pairs) = lacking.get_mut(&arc) {
                *pairs = pairs.saturating_sub(1);
            }
        }
    }
    lengths.iter().map(|&(length, _)| length).find(|length| lacking[length] > 0)
}
