//! Local search for a ruler with one mark fewer.
//!
//! Each move takes away the mark that is missed least and puts one where it measures an open length
//! and the most weight besides. Lengths that stay open grow heavier, which drives the search out of
//! local optima.

use fastrand::Rng;

use super::hashed_marks::HashedMarks;
use super::partners;
use crate::model::cast::{squared, to_u32};
use crate::search::line::problem::instance::{Instance, extent_of};

const STEPS_TO_START: usize = 100;
const STEPS_PER_REMOVAL: u64 = 4;
/// Weighing a position looks up its pair with each mark, so many to a step.
const PAIRS_PER_STEP: u64 = 3;

struct LocalSearch<'a> {
    instance: &'a Instance,
    limit: i64,
    /// The first `fixed` stay. The others follow from the oldest to the newest.
    marks: Vec<i64>,
    fixed: usize,
    /// The same marks.
    hashed: HashedMarks<'a>,
    /// Pairs beyond the demand of each length; negative while it is open.
    surplus: Vec<i32>,
    weights: Vec<u32>,
    /// The indices of the open lengths.
    open: Vec<usize>,
    random: Rng,
    steps: u64,
}

/// A ruler with fewer marks than `ruler` if one turns up within `budget`, and the steps taken.
/// It takes no account of pairs that share a mark, so audit the result.
pub fn drop_a_mark(
    instance: &Instance,
    limit: i64,
    ruler: &[i64],
    seed: u64,
    budget: u64,
) -> (Option<Vec<i64>>, u64) {
    let mut search = LocalSearch::new(instance, limit, ruler, seed);
    let found = search.run(budget);
    (found, search.steps)
}

/// Whether every ruler within `limit` has this mark.
fn is_fixed(instance: &Instance, limit: i64, mark: i64) -> bool {
    let is_end = limit == instance.floor && (mark == 0 || mark == instance.floor);
    let is_kept = !instance.is_symmetric() && (mark == 0 || instance.keep.binary_search(&mark).is_ok());
    is_end || is_kept
}

impl<'a> LocalSearch<'a> {
    fn new(instance: &'a Instance, limit: i64, ruler: &[i64], seed: u64) -> Self {
        let count = instance.lengths.len();
        let (fixed, free): (Vec<i64>, Vec<i64>) =
            ruler.iter().partition(|&&mark| is_fixed(instance, limit, mark));
        let mut search = Self {
            instance,
            limit,
            marks: Vec::new(),
            fixed: fixed.len(),
            hashed: HashedMarks::new(instance),
            surplus: (0..count).map(|index| -(instance.demand(index) as i32)).collect(),
            weights: vec![1; count],
            open: Vec::new(),
            random: Rng::with_seed(seed),
            steps: (STEPS_TO_START + count) as u64 + squared(ruler.len()),
        };
        for mark in fixed.into_iter().chain(free) {
            search.add(mark);
        }
        search
    }

    fn run(&mut self, budget: u64) -> Option<Vec<i64>> {
        let until = self.steps + budget;
        let mut spared = 0;
        self.remove_least_missed(spared)?;
        while !self.open.is_empty() {
            if self.steps >= until {
                return None;
            }
            let removed = self.remove_least_missed(spared)?;
            let at = self.best_position(removed).unwrap_or(removed);
            self.add(at);
            self.open.retain(|&index| self.surplus[index] < 0);
            for &index in &self.open {
                self.weights[index] += 1;
            }
            // The next move must not undo this one.
            spared = 1;
        }
        let (first, _) = extent_of(&self.marks);
        let mut ruler: Vec<i64> = self.marks.iter().map(|mark| mark - first).collect();
        ruler.sort_unstable();
        Some(ruler)
    }

    fn add(&mut self, at: i64) {
        for &mark in &self.marks {
            if let Some(index) = self.instance.index_of((at - mark).abs()) {
                self.surplus[index] += 1;
            }
        }
        // This pays for the mark's removal too.
        self.steps += 2 * self.hashed.steps_at(at);
        self.marks.push(at);
        self.hashed.insert(at);
    }

    /// Spares the newest `spared` marks. Of equals, the oldest goes.
    fn remove_least_missed(&mut self, spared: usize) -> Option<i64> {
        self.steps += STEPS_PER_REMOVAL + squared(self.marks.len()) / PAIRS_PER_STEP;
        if self.marks.len() <= 1 {
            return None;
        }
        let movable = self.fixed..self.marks.len() - spared;
        let least_missed = movable.min_by_key(|&index| self.weight_lost_without(self.marks[index]))?;
        let at = self.marks.remove(least_missed);
        self.hashed.remove(at);
        for &mark in &self.marks {
            if let Some(index) = self.instance.index_of((at - mark).abs()) {
                self.surplus[index] -= 1;
                if self.surplus[index] == -1 {
                    self.open.push(index);
                }
            }
        }
        Some(at)
    }

    /// Of the positions that measure a random open length, the one that gains the most weight. Ties fall
    /// at random.
    fn best_position(&mut self, forbidden: i64) -> Option<i64> {
        let (low, high) = self.instance.window(extent_of(&self.marks), self.limit);
        let drawn = self.random.u32(..to_u32(self.open.len())) as usize;
        let length = self.instance.lengths[self.open[drawn]];
        let mut best = None;
        for &mark in &self.marks {
            for at in partners(mark, length) {
                if at < low || at > high || at == forbidden {
                    continue;
                }
                self.steps += 1 + self.marks.len() as u64 / PAIRS_PER_STEP;
                let ranked = Some((self.weight_gained_with(at), self.random.u32(..), at));
                if ranked > best {
                    self.steps += self.hashed.steps_at(at);
                    if self.hashed.admits(at) {
                        best = ranked;
                    }
                }
            }
        }
        best.map(|(_, _, at)| at)
    }

    /// The weight of the open lengths that a new mark would measure.
    #[inline(always)]
    fn weight_gained_with(&self, at: i64) -> u32 {
        self.weight_of_pairs(at, |surplus| surplus < 0)
    }

    /// The weight of the lengths that a mark measures and that have no pair to spare.
    #[inline(always)]
    fn weight_lost_without(&self, at: i64) -> u32 {
        self.weight_of_pairs(at, |surplus| surplus <= 0)
    }

    #[inline(always)]
    fn weight_of_pairs(&self, at: i64, counts: impl Fn(i32) -> bool) -> u32 {
        let weight = |index: usize| if counts(self.surplus[index]) { self.weights[index] } else { 0 };
        self.marks.iter().map(|&mark| self.instance.index_of((at - mark).abs()).map_or(0, weight)).sum()
    }
}
