//! Rulers that are longer than their reach: a small ruler times a Singer set (Leech 1956, Golay 1972).
//!
//! Let B measure 1..=b, and let s(0) < … < s(q) be a Singer set modulo m. The marks m·B + s, with t more
//! at (b + 1)·m + s(0), …, s(t − 1), measure every length below (b + 1)·m − (s(q) − s(t)). So the set is
//! multiplied and turned until its last q + 1 − t marks lie as close as they can.

use std::cmp::Reverse;

use super::singer::{self, Singer};
use super::{Array, reach_of, sorted_set};
use crate::model::cast::to_usize;

/// A small ruler and its reach.
#[derive(Clone, Copy)]
pub(super) struct Base {
    pub marks: &'static [i64],
    pub reach: i64,
}

/// The ruler of 4 marks is the best factor. The others fill in between prime powers.
pub(super) const BASES: [Base; 6] = [
    Base { marks: &[0, 1, 4, 6], reach: 6 },
    Base { marks: &[0, 1, 3], reach: 3 },
    Base { marks: &[0, 1, 4, 7, 9], reach: 9 },
    Base { marks: &[0, 1, 6, 9, 11, 13], reach: 13 },
    Base { marks: &[0, 6, 9, 10, 17, 22, 24], reach: 18 },
    Base { marks: &[0, 8, 15, 17, 20, 21, 31, 39], reach: 24 },
];

/// The marks that are multiplied and sorted for one Singer set, in some 15 ms. Up to q = 180 that is
/// every multiple.
const MAX_MULTIPLIED: usize = 1_000_000;
/// The Singer sets that are tried, the most promising first. Later ones have hardly ever won.
const MAX_FACTORS: usize = 5;

impl Base {
    /// `set` ascends from 0, and its first `extra` marks are used once more.
    pub fn times(self, set: &[i64], modulus: i64, extra: usize) -> Vec<i64> {
        let copies = self.marks.iter().flat_map(|mark| set.iter().map(move |offset| mark * modulus + offset));
        sorted_set(copies.chain(set[..extra].iter().map(|offset| (self.reach + 1) * modulus + offset)))
    }
}

/// A small ruler, and the order of a Singer set.
#[derive(Clone, Copy)]
pub(super) struct Factors {
    pub base: Base,
    pub order: i64,
}

impl Factors {
    /// All whose product has at most so many marks.
    fn within(marks: usize) -> impl Iterator<Item = Self> {
        BASES.into_iter().flat_map(move |base| {
            singer::orders((marks / base.marks.len()) as i64 - 1).map(move |order| Self { base, order })
        })
    }

    pub fn set(self) -> Singer {
        Singer::new(self.order).expect("the order is a prime power")
    }

    pub fn set_size(self) -> usize {
        to_usize(self.order) + 1
    }

    fn least_marks(self) -> usize {
        self.base.marks.len() * self.set_size()
    }

    /// If the marks of the set that are not used once more lie within `span`.
    fn reach(self, span: i64) -> i64 {
        (self.base.reach + 1) * singer::modulus_of(self.order) - span - 1
    }

    /// Those marks are a Golomb ruler, and none of j marks is known to be shorter than j² − 2j√j.
    fn hoped_reach(self, extra: usize) -> i64 {
        let rest = (self.set_size() - extra) as i64;
        self.reach((rest * rest - (4 * rest.pow(3)).isqrt()).max(0))
    }

    /// The fewest extra marks with which there is hope of this reach.
    fn hoped_extra(self, reach: i64) -> Option<usize> {
        if self.reach(0) < reach {
            return None;
        }
        (0..self.set_size()).find(|&extra| self.hoped_reach(extra) >= reach)
    }

    fn most_multiples(self) -> usize {
        MAX_MULTIPLIED / self.set_size()
    }

    /// What `product` is sure to reach.
    fn reach_with(self, set: &Singer, extra: usize) -> i64 {
        self.reach(set.tightest(self.set_size() - extra).span)
    }

    /// The set is turned so that its tightest marks come last.
    fn product(self, set: &Singer, extra: usize) -> Vec<i64> {
        let size = self.set_size();
        let first = (set.tightest(size - extra).first + size - extra) % size;
        self.base.times(&set.starting_at(first), set.modulus, extra)
    }
}

/// Factors, and how many marks of the set are used once more.
struct Candidate {
    factors: Factors,
    extra: usize,
}

/// The product of exactly so many marks that reaches farthest, if it passes `to_beat`.
pub fn farthest(marks: usize, mut to_beat: i64) -> Option<Array> {
    let mut candidates = Vec::new();
    for factors in Factors::within(marks) {
        let extra = marks - factors.least_marks();
        if extra < factors.set_size() {
            candidates.push(Candidate { factors, extra });
        }
    }
    candidates.sort_by_key(|candidate| Reverse(candidate.factors.hoped_reach(candidate.extra)));
    let mut best = None;
    for Candidate { factors, extra } in candidates.into_iter().take(MAX_FACTORS) {
        if factors.hoped_reach(extra) <= to_beat {
            continue;
        }
        for set in factors.set().multiples().take(factors.most_multiples()) {
            let reach = factors.reach_with(&set, extra);
            if reach > to_beat {
                to_beat = reach;
                best = Some(factors.product(&set, extra));
            }
        }
    }
    best.map(|marks| Array { reach: reach_of(&marks, 1), marks })
}

/// The product with the fewest marks that measures 1..=`reach`, if they are fewer than `to_beat`.
pub fn reaching(reach: i64, mut to_beat: usize) -> Option<Vec<i64>> {
    let mut candidates = Vec::new();
    for factors in Factors::within(to_beat - 1) {
        if let Some(extra) = factors.hoped_extra(reach) {
            candidates.push(Candidate { factors, extra });
        }
    }
    candidates.sort_by_key(|candidate| candidate.factors.least_marks() + candidate.extra);
    let mut best = None;
    for Candidate { factors, extra: hoped_extra } in candidates.into_iter().take(MAX_FACTORS) {
        if factors.least_marks() + hoped_extra >= to_beat {
            continue;
        }
        for set in factors.set().multiples().take(factors.most_multiples()) {
            let too_many = (to_beat - factors.least_marks()).min(factors.set_size());
            let mut extra = too_many;
            while extra > 0 && factors.reach_with(&set, extra - 1) >= reach {
                extra -= 1;
            }
            if extra < too_many {
                to_beat = factors.least_marks() + extra;
                best = Some(factors.product(&set, extra));
            }
        }
    }
    best
}
