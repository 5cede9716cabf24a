//! Counts all the pairs at given lengths, for checks, pictures and starting rulers. No result of a search
//! rests on it.
//!
//! A user's ruler may have billions of pairs, so the audit's method has three others beside it.

use super::bits::{self, Packing};
use crate::model::audit;
use crate::model::audit::coverage::Coverage;
use crate::model::audit::pairs::{self, Until};
use crate::model::cast::{to_u32, to_usize};
use crate::model::message::Message;
use crate::model::problem::Problem;
use crate::model::ruler::{Ruler, pairs_at};

// Rough times, in quarters of a nanosecond.
const COST_PER_LOOKUP: u64 = 16;
const COST_PER_PAIR_IN_A_TABLE: u64 = 8;
const COST_PER_MARK_IN_A_PASS: u64 = 16;
const COST_PER_WORD: u64 = 1;
/// Beyond its words, an intersection costs as much as this many more.
const EXTRA_WORDS: u64 = 32;
/// Making the shifted sets costs as much as this many intersections.
const EXTRA_INTERSECTIONS: u64 = 256;

/// The two tables with an entry for every distance take 48 MB at this length.
const MAX_TABLE_LENGTH: u64 = 1 << 22;
/// Two sets with a bit for every position take 64 MB at this length.
const MAX_BITS_LENGTH: u64 = 1 << 28;

/// All give the same answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// That of the audit: each pair is looked up among the lengths.
    Plain,
    /// For few lengths: one pass over the marks for each.
    Passes,
    /// For short lengths, which most pairs may hit: a counter for every distance.
    Table,
    /// For dense marks: their set is intersected with itself, shifted by each length.
    Bits,
}

/// The coverage of ascending, distinct `lengths`, each with the pairs it needs, by ascending `marks`.
pub fn on_line(marks: &[u64], lengths: &[(u64, u32)]) -> Vec<Coverage> {
    count_by(cheapest(marks, lengths), marks, lengths)
}

/// As [`on_line`], on a circle. Marks and lengths are below `modulus`, and a pair is ordered.
pub fn on_ring(marks: &[u64], lengths: &[(u64, u32)], modulus: u64) -> Vec<Coverage> {
    // A pair that passes 0 lies the rest of the circle apart on the line.
    let rests: Vec<_> = lengths.iter().rev().map(|&(length, wanted)| (modulus - length, wanted)).collect();
    let mut coverage = on_line(marks, lengths);
    let around = if rests == lengths { coverage.clone() } else { on_line(marks, &rests) };
    for (entry, around) in coverage.iter_mut().zip(around.into_iter().rev()) {
        entry.join(around);
    }
    coverage
}

/// What a user's ruler lacks or breaks, on the circle of `problem`. Its marks must lie below the modulus.
pub fn fault_on_circle(problem: &Problem, ruler: &Ruler) -> Option<Message> {
    let coverage = on_ring(ruler.marks(), &problem.lengths, problem.modulus?);
    audit::fault_in(&coverage, problem, ruler)
}

pub fn cheapest(marks: &[u64], lengths: &[(u64, u32)]) -> Method {
    let longest = longest(lengths);
    let count = lengths.len() as u64;
    let pairs: u64 = pairs::neighbours(marks, longest).map(|(_, rights)| rights.len() as u64).sum();
    let mut costs = vec![
        (Method::Plain, COST_PER_LOOKUP * pairs),
        (Method::Passes, COST_PER_MARK_IN_A_PASS * count * marks.len() as u64),
    ];
    if longest <= MAX_TABLE_LENGTH {
        costs.push((Method::Table, COST_PER_PAIR_IN_A_TABLE * pairs + longest));
    }
    let packed_length = Packing::new(marks, longest).length();
    if packed_length <= MAX_BITS_LENGTH {
        let words = packed_length / bits::WORD_BITS + EXTRA_WORDS;
        costs.push((Method::Bits, COST_PER_WORD * words * (count + EXTRA_INTERSECTIONS)));
    }
    costs.sort_by_key(|&(_, cost)| cost);
    costs[0].0
}

pub fn count_by(method: Method, marks: &[u64], lengths: &[(u64, u32)]) -> Vec<Coverage> {
    let longest = longest(lengths);
    match method {
        Method::Plain => pairs::count(pairs::within(marks, longest), lengths, Until::LastPair),
        Method::Passes => count_in_passes(marks, lengths),
        Method::Table => count_in_table(marks, lengths, longest),
        Method::Bits => bits::count(marks, lengths, longest),
    }
}

fn count_in_passes(marks: &[u64], lengths: &[(u64, u32)]) -> Vec<Coverage> {
    let mut coverage = Coverage::blank(lengths);
    for entry in &mut coverage {
        for (left, _) in pairs_at(marks, entry.length) {
            entry.add(left);
        }
    }
    coverage
}

fn count_in_table(marks: &[u64], lengths: &[(u64, u32)], longest: u64) -> Vec<Coverage> {
    let mut counts = vec![0u32; to_usize(longest) + 1];
    for (left, rights) in pairs::neighbours(marks, longest) {
        for right in rights {
            counts[to_usize(right - left)] += 1;
        }
    }
    // Which marks they are matters only where the pairs are few. A second round adds those one by one.
    let mut coverage = Coverage::blank(lengths);
    let mut index_if_few = vec![None; counts.len()];
    for (index, entry) in coverage.iter_mut().enumerate() {
        let pairs = counts[to_usize(entry.length)] as usize;
        if pairs < entry.ample() {
            index_if_few[to_usize(entry.length)] = Some(to_u32(index));
        } else {
            entry.pairs = pairs;
        }
    }
    for (left, rights) in pairs::neighbours(marks, longest) {
        for right in rights {
            if let Some(index) = index_if_few[to_usize(right - left)] {
                coverage[index as usize].add(left);
            }
        }
    }
    coverage
}

fn longest(lengths: &[(u64, u32)]) -> u64 {
    lengths.last().map_or(0, |&(length, _)| length)
}
