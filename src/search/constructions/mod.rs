//! Rulers and covers from formulas. They are functions of a few numbers and know nothing of a problem's rules.
//!
//! They prove nothing, and their callers audit what they give.

pub mod combs;
pub mod cover;
mod field;
pub mod patch;
pub mod pattern;
pub mod product;
pub mod singer;
pub mod uncoupled;
pub mod wichmann;

use crate::model::cast::{lookup_index, squared, to_usize};
use crate::model::ruler::gcd;

/// A ruler that measures every length up to its reach.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Array {
    /// Ascending from 0.
    pub marks: Vec<i64>,
    pub reach: i64,
}

impl Array {
    /// Takes a ruler that measures every length up to its own.
    pub fn complete(marks: Vec<i64>) -> Self {
        Self { reach: marks[marks.len() - 1], marks }
    }
}

/// The greatest L such that the ascending `marks` measure `first`..=L, or `first` - 1.
pub fn reach_of(marks: &[i64], first: i64) -> i64 {
    // There is an entry for each pair. A length below `first` wraps round to an index beyond them.
    let mut is_measured = vec![false; to_usize(squared(marks.len()) / 2) + 1];
    for (index, left) in marks.iter().enumerate() {
        for right in &marks[index + 1..] {
            if let Some(entry) = is_measured.get_mut(lookup_index(right - left - first)) {
                *entry = true;
            }
        }
    }
    first - 1 + is_measured.iter().take_while(|&&is_measured| is_measured).count() as i64
}

/// Of marks that ascend from 0.
pub fn mirror_image(marks: &[i64]) -> impl Iterator<Item = i64> {
    marks.iter().rev().map(|mark| marks[marks.len() - 1] - mark)
}

pub fn sorted_set<T: Ord>(marks: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut marks: Vec<T> = marks.into_iter().collect();
    marks.sort_unstable();
    marks.dedup();
    marks
}

fn is_coprime(a: i64, b: i64) -> bool {
    gcd(a.unsigned_abs(), b.unsigned_abs()) == 1
}
