//! Lists every signed subset of the lengths that sums to zero, by meeting in the middle.

use crate::search::control::{Control, Halt};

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

/// About the steps that [`list`] takes; `None` if there would be too many cycles.
pub fn cost(lengths: &[i64]) -> Option<f64> {
    if lengths.len() > MAX_LENGTHS {
        return None;
    }
    // The signed sums are about normally distributed.
    let spread = (lengths.iter().map(|&length| (length as f64).powi(2)).sum::<f64>() * 2.0 / 3.0).sqrt();
    let cycles = 3f64.powi(lengths.len() as i32) / (5.0 * spread);
    let larger_half = lengths.len() - (lengths.len() / 2).min(MAX_HALF);
    (cycles < MAX_CYCLES as f64 / 2.0).then(|| 3.0 * 3f64.powi(larger_half as i32) + 8.0 * cycles)
}

/// All signed sums of the lengths with these indexes, ascending.
fn sums(lengths: &[i64], indexes: std::ops::Range<usize>) -> Vec<(i64, Signed)> {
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

/// The cycles in order of rank, each with its longest length positive; `None` if there are too many.
pub fn list(lengths: &[i64], control: &mut Control) -> Result<Option<Vec<Signed>>, Halt> {
    let middle = (lengths.len() / 2).min(MAX_HALF);
    let end = lengths.len().min(middle + MAX_HALF);
    let (low, high) = (sums(lengths, 0..middle), sums(lengths, middle..end));
    control.spend(2 * (low.len() + high.len()) as u64)?;
    let mut cycles = Vec::new();
    // A cycle and its reverse are one, so the rest need only sum to zero or more.
    for (offset, rest) in sums(lengths, end..lengths.len()).into_iter().filter(|&(offset, _)| offset >= 0) {
        let mut start = 0;
        for &(sum, upper) in high.iter().rev() {
            start += low[start..].iter().take_while(|&&(lower, _)| lower + sum + offset < 0).count();
            for &(_, lower) in low[start..].iter().take_while(|&&(lower, _)| lower + sum + offset == 0) {
                let cycle = rest.joined(upper).joined(lower);
                if cycle.negative < cycle.reversed().negative {
                    cycles.push(cycle);
                } else if offset > 0 {
                    cycles.push(cycle.reversed());
                }
            }
            if cycles.len() > MAX_CYCLES {
                return Ok(None);
            }
        }
        control.spend((low.len() + high.len()) as u64 / 2)?;
    }
    cycles.sort_unstable_by_key(|cycle| cycle.rank());
    control.spend(8 * cycles.len() as u64)?;
    Ok(Some(cycles))
}
