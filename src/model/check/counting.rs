//! Counts the pairs of marks at given lengths. Four methods give the same answer; the cheapest is taken.

use rustc_hash::FxHashMap;

use crate::model::audit::coverage::Coverage;
use crate::model::ruler::{common_divisor, pairs_at};

/// A table with a counter for every distance takes 16 MB at this length.
const MAX_TABLE_LENGTH: u64 = 1 << 22;
/// Two sets with a bit for every position take 64 MB at this length.
const MAX_BITS_LENGTH: u64 = 1 << 28;
/// With so many bits for each length, the filter passes few distances that are no length.
const FILTER_BITS_PER_LENGTH: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// One pass over the marks for each length.
    Passes,
    /// Each pair is looked up among the lengths.
    Lookups,
    /// Each pair is counted in a table of all distances.
    Table,
    /// The set of marks is intersected with itself, shifted by each length.
    Bits,
}

/// The coverage of ascending, distinct `lengths`, each with the pairs it needs, by ascending `marks`.
pub fn cover(marks: &[u64], lengths: &[(u64, u32)]) -> Vec<Coverage> {
    cover_by(cheapest(marks, lengths), marks, lengths)
}

/// The coverage by these distinct pairs alone.
pub(crate) fn cover_with(pairs: &[(u64, u64)], lengths: &[(u64, u32)]) -> Vec<Coverage> {
    let mut coverage: Vec<Coverage> = lengths.iter().map(Coverage::blank).collect();
    for &(left, right) in pairs {
        if let Ok(at) = lengths.binary_search_by_key(&(right - left), |entry| entry.0) {
            coverage[at].add(left);
        }
    }
    coverage
}

/// As [`cover`], on a circle. Marks and lengths are below `modulus`, and a pair is ordered.
pub fn cover_ring(marks: &[u64], lengths: &[(u64, u32)], modulus: u64) -> Vec<Coverage> {
    // A pair that passes 0 lies the rest of the circle apart on the line.
    let rests: Vec<_> = lengths.iter().rev().map(|&(length, wanted)| (modulus - length, wanted)).collect();
    let mut coverage = cover(marks, lengths);
    let around = if rests == lengths { coverage.clone() } else { cover(marks, &rests) };
    for (entry, around) in coverage.iter_mut().zip(around.into_iter().rev()) {
        entry.join(around);
    }
    coverage
}

/// The costs are rough times, in quarters of a nanosecond.
pub fn cheapest(marks: &[u64], lengths: &[(u64, u32)]) -> Method {
    let (longest, count) = (lengths.last().map_or(0, |entry| entry.0), lengths.len() as u64);
    let pairs: u64 = neighbours(marks, longest).map(|(_, rights)| rights.len() as u64).sum();
    let packed = Packing::new(marks, longest);
    let costs = [
        Some((Method::Passes, 16 * count * marks.len() as u64)),
        Some((Method::Lookups, 12 * pairs + 64 * count)),
        (longest <= MAX_TABLE_LENGTH).then(|| (Method::Table, 4 * pairs + longest)),
        (packed.length() <= MAX_BITS_LENGTH)
            .then(|| (Method::Bits, (count + 256) * (packed.length() / 64 + 32))),
    ];
    costs.into_iter().flatten().min_by_key(|&(_, cost)| cost).map_or(Method::Lookups, |(method, _)| method)
}

pub fn cover_by(method: Method, marks: &[u64], lengths: &[(u64, u32)]) -> Vec<Coverage> {
    let mut coverage: Vec<Coverage> = lengths.iter().map(Coverage::blank).collect();
    let Some(&(longest, _)) = lengths.last() else { return coverage };
    match method {
        Method::Passes => coverage.iter_mut().for_each(|entry| {
            pairs_at(marks, entry.length).for_each(|(left, _)| entry.add(left));
        }),
        Method::Lookups => count_by_lookups(marks, longest, &mut coverage),
        Method::Table => count_in_table(marks, longest, &mut coverage),
        Method::Bits => count_by_bits(marks, longest, &mut coverage),
    }
    coverage
}

/// Each mark, with the later ones that are at most `longest` away.
fn neighbours(marks: &[u64], longest: u64) -> impl Iterator<Item = (u64, &[u64])> {
    let mut end = 0;
    marks.iter().enumerate().map(move |(index, &left)| {
        end += marks[end..].iter().take_while(|&&right| right - left <= longest).count();
        (left, &marks[index + 1..end])
    })
}

fn count_by_lookups(marks: &[u64], longest: u64, coverage: &mut [Coverage]) {
    let index: FxHashMap<u64, usize> = coverage.iter().map(|entry| entry.length).zip(0..).collect();
    let power = (FILTER_BITS_PER_LENGTH * coverage.len()).next_power_of_two().ilog2();
    let bit = |length: u64| (length.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - power)) as usize;
    let mut filter = vec![0u64; 1 << (power - 6)];
    coverage.iter().map(|entry| bit(entry.length)).for_each(|bit| filter[bit / 64] |= 1 << (bit % 64));
    for (left, rights) in neighbours(marks, longest) {
        for length in rights.iter().map(|right| right - left) {
            if filter[bit(length) / 64] >> (bit(length) % 64) & 1 == 1
                && let Some(&at) = index.get(&length)
            {
                coverage[at].add(left);
            }
        }
    }
}

fn count_in_table(marks: &[u64], longest: u64, coverage: &mut [Coverage]) {
    // The counter of a length starts below zero, and stays there while its pairs are worth noting.
    let mut table = vec![0i32; longest as usize + 1];
    coverage.iter().for_each(|entry| table[entry.length as usize] = -(entry.ample() as i32));
    let mut noted = Vec::new();
    for (left, rights) in neighbours(marks, longest) {
        for &right in rights {
            let counter = &mut table[(right - left) as usize];
            *counter += 1;
            if *counter < 0 {
                noted.push((right - left, left));
            }
        }
    }
    noted.sort_unstable();
    let mut noted = noted.into_iter().peekable();
    for entry in coverage {
        while let Some((_, left)) = noted.next_if(|&(length, _)| length == entry.length) {
            entry.add(left);
        }
        entry.pairs = (table[entry.length as usize] + entry.ample() as i32) as usize;
    }
}

/// The marks drawn together, with the same pairs at every length up to `longest`.
struct Packing {
    unit: u64,
    positions: Vec<u64>,
}

impl Packing {
    fn new(marks: &[u64], longest: u64) -> Self {
        let gaps = || marks.windows(2).map(|pair| pair[1] - pair[0]);
        let unit = common_divisor(gaps().filter(|&gap| gap <= longest)).max(1);
        let mut position = 0;
        let later = gaps().map(|gap| {
            position += if gap <= longest { gap / unit } else { longest / unit + 1 };
            position
        });
        Self { unit, positions: std::iter::once(0).chain(later).collect() }
    }

    fn length(&self) -> u64 {
        self.positions[self.positions.len() - 1]
    }
}

fn count_by_bits(marks: &[u64], longest: u64, coverage: &mut [Coverage]) {
    let packed = Packing::new(marks, longest);
    let bits_from = |start: u64| {
        let mut words = vec![0u64; packed.length() as usize / 64 + 1];
        let positions = packed.positions.iter().filter_map(|position| position.checked_sub(start));
        positions.for_each(|at| words[at as usize / 64] |= 1 << (at % 64));
        words
    };
    let mut entries: Vec<_> =
        coverage.iter_mut().filter(|entry| entry.length.is_multiple_of(packed.unit)).collect();
    // Lengths that agree modulo 64 share one shifted copy.
    let shift = |entry: &Coverage| entry.length / packed.unit % 64;
    entries.sort_by_key(|entry| shift(entry));
    let (lefts, processor) = (bits_from(0), pulp::Arch::new());
    for group in entries.chunk_by_mut(|one, other| shift(one) == shift(other)) {
        let shifted = bits_from(shift(group[0]));
        for entry in group {
            let rights = shifted.get((entry.length / packed.unit / 64) as usize..).unwrap_or_default();
            let both = || lefts.iter().zip(rights).map(|(left, right)| left & right);
            let pairs = processor.dispatch(
                #[inline(always)]
                || both().map(|word| word.count_ones() as usize).sum(),
            );
            if (1..entry.ample()).contains(&pairs) {
                for (index, word) in both().enumerate().filter(|&(_, word)| word != 0) {
                    for at in (0..64).filter(|bit| word >> bit & 1 == 1).map(|bit| 64 * index as u64 + bit) {
                        entry.add(marks[packed.positions.partition_point(|&position| position < at)]);
                    }
                }
            }
            entry.pairs = pairs;
        }
    }
}
