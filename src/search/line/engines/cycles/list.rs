//! Lists every signed subset of the lengths that sums to zero, by meeting in the middle.

use std::sync::Arc;

pub const MAX_LENGTHS: usize = 30;
/// With more cycles than this, growing the ruler is the better way.
const MAX_CYCLES: usize = 400_000;
/// Each half holds 3^12 sums at most. Longer lists try the signs of their other lengths one by one.
const MAX_HALF: usize = 12;

/// Lengths with directions, as bits by index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Signed {
    pub members: u32,
    pub negative: u32,
}

impl Signed {
    pub fn size(self) -> u32 {
        self.members.count_ones()
    }

    /// The order of cycles: by size, then by the longest length in which they differ, then by its sign.
    pub fn rank(self) -> (u32, u32, u32) {
        (self.size(), self.members, self.negative)
    }

    pub fn restricted(self, members: u32) -> Self {
        Self { members: self.members & members, negative: self.negative & members }
    }

    pub fn reversed(self) -> Self {
        Self { negative: self.members & !self.negative, ..self }
    }

    /// Each member's bit and signed length, longest first.
    pub fn steps(self, lengths: &[i64]) -> impl Iterator<Item = (u32, i64)> + '_ {
        let mut rest = self.members;
        std::iter::from_fn(move || {
            let index = rest.checked_ilog2()?;
            rest ^= 1 << index;
            let length = lengths[index as usize];
            Some((1 << index, if self.negative >> index & 1 == 1 { -length } else { length }))
        })
    }

    pub fn sum(self, lengths: &[i64]) -> i64 {
        self.steps(lengths).map(|(_, step)| step).sum()
    }

    fn joined(self, other: Self) -> Self {
        Self { members: self.members | other.members, negative: self.negative | other.negative }
    }
}

/// About the steps that a [`Listing`] takes; `None` if there would be too many cycles.
pub fn cost(lengths: &[i64]) -> Option<u64> {
    if lengths.len() > MAX_LENGTHS {
        return None;
    }
    // The signed sums are about normally distributed.
    let spread = (lengths.iter().map(|&length| (length as f64).powi(2)).sum::<f64>() * 2.0 / 3.0).sqrt();
    let cycles = 3f64.powi(lengths.len() as i32) / (5.0 * spread);
    let larger_half = lengths.len() - (lengths.len() / 2).min(MAX_HALF);
    (cycles < MAX_CYCLES as f64 / 2.0).then(|| 3 * 3u64.pow(larger_half as u32) + 8 * cycles as u64)
}

type Sums = Vec<(i64, Signed)>;

/// All signed sums of the lengths with these indexes, ascending.
fn sums(lengths: &[i64], indexes: std::ops::Range<usize>) -> Sums {
    let mut sums = vec![(0, Signed::default())];
    for index in indexes {
        let (before, members) = (sums.len(), 1 << index);
        for (step, negative) in [(lengths[index], 0), (-lengths[index], members)] {
            sums.extend_from_within(..before);
            for (sum, signed) in sums.iter_mut().rev().take(before) {
                (*sum, *signed) = (*sum + step, signed.joined(Signed { members, negative }));
            }
        }
        // A stable sort only has to merge the three runs.
        sums.sort_by_key(|&(sum, _)| sum);
    }
    sums
}

/// The cycles found so far, each with its longest length positive.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub found: Vec<Signed>,
    /// Each pass matches the two halves for one signed sum of the other lengths.
    pub passes: usize,
    pub is_finished: bool,
    /// The sums of the halves and of the other lengths.
    pub tables: Option<Arc<[Sums; 3]>>,
}

impl Listing {
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Once finished: all cycles in order of rank, unless there are too many.
    pub fn cycles(&self) -> Option<Arc<[Signed]>> {
        (self.found.len() <= MAX_CYCLES).then(|| self.found.as_slice().into())
    }

    /// Makes one pass. Returns the steps taken.
    pub fn advance(&mut self, lengths: &[i64]) -> u64 {
        let [low, high, others] = &**self.tables.get_or_insert_with(|| {
            let middle = (lengths.len() / 2).min(MAX_HALF);
            let end = lengths.len().min(middle + MAX_HALF);
            let mut others = sums(lengths, end..lengths.len());
            // A cycle and its reverse are one, so these need only sum to zero or more.
            others.retain(|&(offset, _)| offset >= 0);
            Arc::new([sums(lengths, 0..middle), sums(lengths, middle..end), others])
        });
        let (offset, rest) = others[self.passes];
        let mut steps = (low.len() + high.len()) * if self.passes == 0 { 5 } else { 1 } / 2;
        let (mut start, mut end) = (0, high.len());
        while start < low.len() && end > 0 && self.found.len() <= MAX_CYCLES {
            let (sum, upper) = high[end - 1];
            let total = low[start].0 + sum + offset;
            if total == 0 {
                for &(_, lower) in low[start..].iter().take_while(|(lower, _)| *lower == low[start].0) {
                    let cycle = rest.joined(upper).joined(lower);
                    if cycle.negative < cycle.reversed().negative {
                        self.found.push(cycle);
                    } else if offset > 0 {
                        self.found.push(cycle.reversed());
                    }
                }
            }
            // No processor could predict which side moves, so both move by arithmetic.
            (start, end) = (start + usize::from(total < 0), end - usize::from(total >= 0));
        }
        self.passes += 1;
        if self.passes == others.len() || self.found.len() > MAX_CYCLES {
            (self.is_finished, self.tables) = (true, None);
            self.found.sort_unstable_by_key(|cycle| cycle.rank());
            steps += 8 * self.found.len();
        }
        steps as u64
    }
}
