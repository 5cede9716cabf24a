//! Local search for a ruler with one mark fewer.
//!
//! Each move takes away the mark that is missed least and puts one where it measures an open length
//! and the most weight besides. Lengths that stay open grow heavier, which drives the search out of
//! local optima.

use fastrand::Rng;

use super::hashed_marks::Room;
use crate::search::line::problem::instance::Instance;

struct Search<'a> {
    instance: &'a Instance,
    limit: i64,
    /// The first `fixed` stay.
    marks: Vec<i64>,
    fixed: usize,
    room: Room<'a>,
    /// Pairs beyond the demand of each length; negative while it is open.
    surplus: Vec<i32>,
    weights: Vec<u32>,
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
    let count = instance.lengths.len();
    let mut search = Search {
        instance,
        limit,
        marks: Vec::new(),
        fixed: 0,
        room: Room::new(instance),
        surplus: (0..count).map(|index| -(instance.demand(index) as i32)).collect(),
        weights: vec![1; count],
        open: Vec::new(),
        random: Rng::with_seed(seed),
        steps: (100 + count + ruler.len().pow(2)) as u64,
    };
    let is_fixed = |&mark: &i64| {
        let is_end = limit == instance.floor && (mark == 0 || mark == instance.floor);
        is_end || !instance.is_symmetric() && (mark == 0 || instance.keep.binary_search(&mark).is_ok())
    };
    let (fixed, free): (Vec<i64>, Vec<i64>) = ruler.iter().copied().partition(is_fixed);
    search.fixed = fixed.len();
    fixed.into_iter().chain(free).for_each(|mark| search.add(mark));
    let found = search.run(search.steps + budget).map(|()| {
        let first = search.marks.iter().copied().min().unwrap_or(0);
        let mut ruler: Vec<i64> = search.marks.iter().map(|mark| mark - first).collect();
        ruler.sort_unstable();
        ruler
    });
    (found, search.steps)
}

impl Search<'_> {
    fn run(&mut self, until: u64) -> Option<()> {
        self.remove_least_missed(0)?;
        let mut newcomers = 0;
        while !self.open.is_empty() {
            if self.steps >= until {
                return None;
            }
            let removed = self.remove_least_missed(newcomers)?;
            let at = self.best_position(removed).unwrap_or(removed);
            self.add(at);
            self.open.retain(|&index| self.surplus[index] < 0);
            self.open.iter().for_each(|&index| self.weights[index] += 1);
            newcomers = 1;
        }
        Some(())
    }

    fn add(&mut self, at: i64) {
        for &mark in &self.marks {
            if let Some(index) = self.instance.index_of((at - mark).abs()) {
                self.surplus[index] += 1;
            }
        }
        self.marks.push(at);
        self.room.insert(at);
        self.steps += 2 * self.room.steps_to_ask();
    }

    /// The weight of the lengths between `at` and the marks whose surplus is below `threshold`.
    #[inline(always)]
    fn weight_at(&self, at: i64, threshold: i32) -> u32 {
        let weight = |index: usize| if self.surplus[index] < threshold { self.weights[index] } else { 0 };
        self.marks.iter().map(|&mark| self.instance.index_of((at - mark).abs()).map_or(0, weight)).sum()
    }

    /// Spares the last `newcomers` marks. Of equals, the oldest goes.
    fn remove_least_missed(&mut self, newcomers: usize) -> Option<i64> {
        self.steps += 4 + self.marks.len().pow(2) as u64 / 3;
        let movable = self.fixed..self.marks.len().checked_sub(newcomers).filter(|_| self.marks.len() > 1)?;
        let at = self.marks.remove(movable.min_by_key(|&index| self.weight_at(self.marks[index], 1))?);
        self.room.remove(at);
        for &mark in &self.marks {
            if let Some(index) = self.instance.index_of((at - mark).abs()) {
                self.surplus[index] -= 1;
                self.open.extend((self.surplus[index] == -1).then_some(index));
            }
        }
        Some(at)
    }

    fn best_position(&mut self, forbidden: i64) -> Option<i64> {
        let instance = self.instance;
        let extent =
            self.marks.iter().fold((i64::MAX, i64::MIN), |(low, high), &at| (low.min(at), high.max(at)));
        let (low, high) = instance.window(extent, self.limit);
        let length =
            instance.lengths[*self.open.get(self.random.u32(..self.open.len().max(1) as u32) as usize)?];
        let mut best = None;
        for index in 0..2 * self.marks.len() {
            let at = self.marks[index / 2] + if index % 2 == 0 { length } else { -length };
            if at >= low && at <= high && at != forbidden {
                self.steps += 1 + self.marks.len() as u64 / 3;
                let score = Some((self.weight_at(at, 0), self.random.u32(..), at));
                if score > best {
                    self.steps += self.room.steps_to_ask();
                    best = if self.room.admits(at) { score } else { best };
                }
            }
        }
        best.map(|(_, _, at)| at)
    }
}
