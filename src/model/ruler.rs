//! Marks, gaps, and who measures what.

use super::cast::to_u32;

/// A set of marks, in steps of a [`Grid`](crate::Grid).
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Ruler {
    // Ascending, distinct and never empty.
    marks: Vec<u64>,
}

impl Ruler {
    pub(crate) fn new(marks: Vec<u64>) -> Self {
        Self { marks }
    }

    /// The positions of the marks, ascending.
    pub fn marks(&self) -> &[u64] {
        &self.marks
    }

    /// The distance from the first mark to the last.
    pub fn length(&self) -> u64 {
        self.marks[self.marks.len() - 1] - self.marks[0]
    }

    /// The distances between neighbouring marks.
    pub fn gaps(&self) -> impl Iterator<Item = u64> + '_ {
        gaps_of(&self.marks)
    }

    /// The pairs of marks that lie `length` apart, from left to right.
    pub fn pairs(&self, length: u64) -> impl Iterator<Item = (u64, u64)> + '_ {
        pairs_at(&self.marks, length)
    }

    pub(crate) fn has_mark(&self, position: u64) -> bool {
        self.marks.binary_search(&position).is_ok()
    }
}

/// The distances between neighbours among ascending `marks`.
pub(crate) fn gaps_of(marks: &[u64]) -> impl Iterator<Item = u64> + '_ {
    marks.windows(2).map(|pair| pair[1] - pair[0])
}

/// The pairs of ascending `marks` that lie `length` apart.
pub(crate) fn pairs_at(marks: &[u64], length: u64) -> impl Iterator<Item = (u64, u64)> + '_ {
    // The index of the first mark that is far enough from the left one. It only ever moves on.
    let mut right = 1;
    marks.iter().enumerate().filter_map(move |(index, &left)| {
        right = right.max(index + 1);
        while *marks.get(right)? - left < length {
            right += 1;
        }
        if marks[right] - left == length { Some((left, marks[right])) } else { None }
    })
}

/// The distinct lengths in ascending order, each with the pairs that it needs.
pub(crate) fn with_copies(mut lengths: Vec<u64>, repeats: bool) -> Vec<(u64, u32)> {
    lengths.sort_unstable();
    let mut distinct = Vec::new();
    for copies in lengths.chunk_by(u64::eq) {
        let pairs = if repeats { to_u32(copies.len()) } else { 1 };
        distinct.push((copies[0], pairs));
    }
    distinct
}

pub(crate) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The greatest common divisor; 0 of no values.
pub(crate) fn common_divisor(values: impl IntoIterator<Item = u64>) -> u64 {
    values.into_iter().fold(0, gcd)
}
