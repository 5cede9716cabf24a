//! Counts pairs of marks. Throughout, marks ascend, and a pair is its left mark and its right one.

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::coverage::Coverage;
use crate::model::cast::to_usize;

/// A hash table is quick to say that it lacks a key if it has room for this many times its keys.
const ROOM_PER_KEY: usize = 4;
/// The low bits of a position are its *ending*. So many times as many endings as marks are told apart.
const ENDINGS_PER_MARK: usize = 16;

/// How long to go on counting.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Until {
    LastPair,
    /// Enough to tell whether a length is missing, but not how many pairs it has.
    AllMet,
}

/// Each mark, with the later ones that are at most `longest` away.
pub fn neighbours(marks: &[u64], longest: u64) -> impl Iterator<Item = (u64, &[u64])> {
    marks.iter().enumerate().map(move |(index, &left)| {
        let later = &marks[index + 1..];
        let near = later.partition_point(|&right| right - left <= longest);
        (left, &later[..near])
    })
}

/// Every pair of marks that are at most `longest` apart.
pub fn within(marks: &[u64], longest: u64) -> impl Iterator<Item = (u64, u64)> {
    neighbours(marks, longest).flat_map(|(left, rights)| rights.iter().map(move |&right| (left, right)))
}

/// How these distinct pairs measure distinct `lengths`, each of which comes with the pairs that it needs.
pub fn count(pairs: impl Iterator<Item = (u64, u64)>, lengths: &[(u64, u32)], until: Until) -> Vec<Coverage> {
    let mut coverage = Coverage::blank(lengths);
    let mut index_of = FxHashMap::with_capacity_and_hasher(ROOM_PER_KEY * lengths.len(), FxBuildHasher);
    for (index, entry) in coverage.iter().enumerate() {
        index_of.insert(entry.length, index);
    }
    let mut unmet = lengths.len();
    for (left, right) in pairs {
        let Some(&index) = index_of.get(&(right - left)) else { continue };
        let entry = &mut coverage[index];
        entry.add(left);
        if entry.pairs == entry.wanted {
            unmet -= 1;
        }
        if until == Until::AllMet && unmet == 0 {
            break;
        }
    }
    coverage
}

/// The number of pairs at the distance of each cap. The distances ascend.
pub fn at_caps(marks: &[u64], caps: &[(u64, u32)]) -> Vec<usize> {
    if caps.is_empty() {
        return Vec::new();
    }
    let is_mark: FxHashSet<u64> = marks.iter().copied().collect();
    // Most positions differ from every mark in their low bits, which is quicker to see.
    let mut is_ending = vec![false; (ENDINGS_PER_MARK * marks.len()).next_power_of_two()];
    let low_bits = is_ending.len() as u64 - 1;
    for mark in marks {
        is_ending[to_usize(mark & low_bits)] = true;
    }
    let last = marks[marks.len() - 1];
    let mut counts = vec![0; caps.len()];
    for (&left, &next) in marks.iter().zip(&marks[1..]) {
        // The right mark of a pair lies from the next mark to the last.
        let start = caps.partition_point(|&(distance, _)| distance < next - left);
        let end = caps.partition_point(|&(distance, _)| distance <= last - left);
        for index in start..end {
            let (distance, _) = caps[index];
            let right = left + distance;
            if is_ending[to_usize(right & low_bits)] && is_mark.contains(&right) {
                counts[index] += 1;
            }
        }
    }
    counts
}
