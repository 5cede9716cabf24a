//! Rulers that are longer than their reach: a small ruler times a Singer set (Leech 1956, Golay 1972).
//!
//! Let B measure 1..=b, and let s(0) < … < s(q) be a Singer set modulo m. The marks m·B + s, with t more
//! at (b + 1)·m + s(0), …, s(t − 1), measure every length below (b + 1)·m − (s(q) − s(t)). So the set is
//! multiplied and turned until its last q + 1 − t marks lie as close as they can.

use std::cmp::Reverse;

use super::singer::{self, Singer};
use super::{Array, reach_of, sorted_set};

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

#[derive(Clone, Copy)]
struct Factors {
    base: Base,
    order: i64,
}

impl Factors {
    /// All whose product has at most so many marks.
    fn within(marks: usize) -> impl Iterator<Item = Self> {
        BASES.into_iter().flat_map(move |base| {
            singer::orders((marks / base.marks.len()) as i64 - 1).map(move |order| Self { base, order })
        })
    }

    fn set_size(self) -> usize {
        self.order as usize + 1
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

    fn for_each_set(self, visit: impl FnMut(Singer)) {
        if let Some(set) = Singer::new(self.order) {
            set.multiples().take(MAX_MULTIPLIED / self.set_size()).for_each(visit);
        }
    }

    fn product(self, set: &Singer, extra: usize) -> Vec<i64> {
        let size = self.set_size();
        let first = (set.tightest(size - extra).1 + size - extra) % size;
        self.base.times(&set.starting_at(first), set.modulus, extra)
    }
}

/// The product of exactly so many marks that reaches farthest, if it passes `to_beat`.
pub fn farthest(marks: usize, mut to_beat: i64) -> Option<Array> {
    let extra = |factors: &Factors| marks - factors.least_marks();
    let mut all: Vec<Factors> =
        Factors::within(marks).filter(|factors| extra(factors) < factors.set_size()).collect();
    all.sort_by_key(|factors| Reverse(factors.hoped_reach(extra(factors))));
    let mut best = None;
    for factors in all.into_iter().take(MAX_FACTORS) {
        let extra = extra(&factors);
        if factors.hoped_reach(extra) > to_beat {
            factors.for_each_set(|set| {
                let reach = factors.reach(set.tightest(factors.set_size() - extra).0);
                if reach > to_beat {
                    (to_beat, best) = (reach, Some(factors.product(&set, extra)));
                }
            });
        }
    }
    best.map(|marks| Array { reach: reach_of(&marks, 1), marks })
}

/// The product with the fewest marks that measures 1..=`reach`, if they are fewer than `to_beat`.
pub fn reaching(reach: i64, mut to_beat: usize) -> Option<Vec<i64>> {
    let with_hoped_marks = |factors: Factors| {
        let is_ever_enough = factors.reach(0) >= reach;
        let extra = (0..factors.set_size())
            .take_while(|_| is_ever_enough)
            .find(|&extra| factors.hoped_reach(extra) >= reach)?;
        Some((factors.least_marks() + extra, factors))
    };
    let mut all: Vec<_> = Factors::within(to_beat - 1).filter_map(with_hoped_marks).collect();
    all.sort_by_key(|&(hoped_marks, _)| hoped_marks);
    let mut best = None;
    for (hoped_marks, factors) in all.into_iter().take(MAX_FACTORS) {
        if hoped_marks < to_beat {
            factors.for_each_set(|set| {
                let suffices =
                    |&extra: &usize| factors.reach(set.tightest(factors.set_size() - extra).0) >= reach;
                let fewer = (0..(to_beat - factors.least_marks()).min(factors.set_size())).rev();
                if let Some(extra) = fewer.take_while(suffices).last() {
                    (to_beat, best) = (factors.least_marks() + extra, Some(factors.product(&set, extra)));
                }
            });
        }
    }
    best
}
