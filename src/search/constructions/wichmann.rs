//! Complete rulers from Wichmann's pattern of gaps and others like it.
//!
//! Each has about 4r marks at its ends, which take every residue modulo a stride of about 4r, and any
//! number of strides between them.
//!
//! Only Wichmann's own patterns come with a proof. How the others were found is not recorded, so `longest` and
//! `of_length` check each ruler, and pass over one that misses a length.

use std::cmp::Reverse;

use super::pattern::{ANY, Pattern, Run, near};
use super::reach_of;
use crate::model::cast::to_usize;

#[rustfmt::skip]
const FORMULAS: [fn(i64) -> Vec<Run>; 14] = [
    // Wichmann's own two.
    |r| vec![(1, r), (r+1, 1), (2*r+1, r), (4*r+3, ANY), (2*r+2, r+1), (1, r)],
    |r| vec![(1, r), (r+1, 1), (2*r+1, r+1), (4*r+3, ANY), (2*r+2, r), (1, r)],
    // With these and `split_run`, no length has needed more than Pegg's round(sqrt(3L + 9/4)) + 1 marks.
    |r| vec![(1, r), (r, 1), (2*r, r-1), (4*r+1, ANY), (2*r+1, r), (1, r)],
    |r| vec![(1, r), (2*r+1, r-1), (4*r+1, ANY), (2*r, r), (r, 1), (1, r)],
    // These spare the + 1 more often.
    |r| vec![(1, r-1), (2*r+1, r), (4*r+1, ANY), (2*r, r+1), (r, 1), (1, r)],
    |r| vec![(1, r-1), (r, 1), (r+1, 1), (2*r+1, r-2), (4*r+1, ANY), (2*r, r-1), (2*r-1, 1), (1, 1), (r, 1), (1, r-1)],
    |r| vec![(1, r-2), (r, 1), (r+1, 1), (2*r+1, r-2), (4*r+1, ANY), (2*r, r-1), (2*r-2, 1), (1, 2), (r, 1), (1, r-1)],
    |r| vec![(r+1, 1), (1, r+1), (2*r+2, r), (4*r+3, ANY), (2*r+1, r-1), (r+1, 1), (1, r)],
    |r| vec![(1, 1), (2, r), (2*r+1, r-1), (4*r, ANY), (2*r-1, r-1), (1, 1), (2, r-1)],
    |r| vec![(2, r-1), (2*r+1, 1), (2, 1), (2*r+1, r-2), (4*r, ANY), (2*r-1, r-1), (1, 1), (2, r-2), (1, 2)],
    |r| vec![(2, r-1), (1, 1), (2*r-1, r), (4*r, ANY), (2*r+1, r), (2, r-2), (1, 2)],
    |r| vec![(2, r-1), (2*r+1, r-1), (4*r, ANY), (2*r-1, r+1), (1, 1), (2, r-1), (1, 1)],
    |r| vec![(2, r-1), (2*r+1, r-1), (4*r, ANY), (2*r-1, r+1), (1, 1), (2, r-2), (1, 2)],
    |r| vec![(2, r-1), (1, 1), (2*r-1, r), (4*r, ANY), (2*r+1, r-2), (2, r), (1, 1)],
];

/// Moves t of the last gaps of 1 inwards, for t from 1 to r. That gives r lengths in a row.
#[rustfmt::skip]
fn split_run(r: i64, t: i64) -> Vec<Run> {
    vec![(1, r), (2*r+2, r), (4*r+3, ANY), (2*r+1, r-1), (2*r+1-t, 1), (1, t), (2*r+1-t, 1), (t, 1), (r+1, 1), (1, r-t)]
}

/// The patterns of one parameter, with r near `best`.
pub fn plain_patterns_near(best: i64) -> impl Iterator<Item = Pattern> {
    FORMULAS.iter().flat_map(move |formula| near(best).map(formula)).filter_map(Pattern::new)
}

fn patterns_near(best: i64) -> impl Iterator<Item = Pattern> {
    let split = near(best).flat_map(|r| (1..=r).map(move |t| split_run(r, t)));
    plain_patterns_near(best).chain(split.filter_map(Pattern::new))
}

/// Some patterns miss a length while r or the middle run is small.
fn is_complete(marks: &[i64]) -> bool {
    reach_of(marks, 1) == marks[marks.len() - 1]
}

/// The longest complete ruler of so many marks, at least 2.
pub fn longest(marks: usize) -> Vec<i64> {
    let mut fitting = Vec::new();
    // N marks reach about 4r(N - 3r), which is greatest at r = N/6.
    for pattern in patterns_near(marks as i64 / 6) {
        if let Some(length) = pattern.length_with(marks) {
            fitting.push((length, pattern));
        }
    }
    fitting.sort_by_key(|&(length, _)| Reverse(length));
    for (_, pattern) in fitting {
        let ruler = pattern.marks(marks as i64 - pattern.least_marks);
        if is_complete(&ruler) {
            return ruler;
        }
    }
    (0..marks as i64).collect()
}

/// A complete ruler of exactly this length.
pub fn of_length(length: i64) -> Vec<i64> {
    // At r = N/6 the length is about N²/3, or 12r².
    let fitting = patterns_near((length / 12).isqrt()).filter(|pattern| pattern.least_length <= length);
    let mut patterns: Vec<Pattern> = fitting.map(Pattern::with_ones_first).collect();
    patterns.sort_by_cached_key(|pattern| marks_when_extended(pattern, length));
    for pattern in &patterns {
        let ruler = extended(pattern, length);
        if is_complete(&ruler) {
            return ruler;
        }
    }
    (0..=length).collect()
}

/// A pattern with all the strides that fit, and then marks up to `length`. Each new mark measures the new
/// lengths with the solid run at the start, so it may lie as far on as that run has marks.
fn extended(pattern: &Pattern, length: i64) -> Vec<i64> {
    let mut ruler = pattern.marks((length - pattern.least_length) / pattern.stride);
    let mut last = ruler[ruler.len() - 1];
    while last < length {
        last = length.min(last + pattern.leading_ones() + 1);
        ruler.push(last);
    }
    ruler
}

/// How many marks `extended` gives.
fn marks_when_extended(pattern: &Pattern, length: i64) -> i64 {
    let rest = length - pattern.least_length;
    let strides = rest / pattern.stride;
    let ones = pattern.leading_ones();
    let added = (rest % pattern.stride + ones) / (ones + 1);
    pattern.least_marks + strides + added
}

/// A complete ruler of at least this length. A longer one can have fewer marks.
pub fn reaching(length: i64) -> Vec<i64> {
    // No pattern reaches (marks + 1)²/3.
    let mut marks = to_usize((3 * length).isqrt().max(2));
    loop {
        let ruler = longest(marks);
        if ruler[marks - 1] >= length {
            return ruler;
        }
        marks += 1;
    }
}
