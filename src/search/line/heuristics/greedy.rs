//! A first ruler under any rules: take the longest open length, and add the mark that measures it
//! along with the most others. It also finishes the partial rulers of the other heuristics.

use std::cmp::Reverse;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::Witnesses;
use super::hashed_marks::Room;
use crate::search::line::problem::instance::Instance;
use crate::search::line::problem::needs::Needs;

/// Up to this many marks every position for a length is weighed; after that, only the first two.
const THOROUGH_MARKS: usize = 100;
/// Past this many marks, lengths that a new mark measures by chance go unnoticed.
pub const WATCHFUL_MARKS: usize = 1_200;
/// Bounds the time where the rules leave little room.
pub const MAX_STEPS: u64 = 12_000_000;
const MAX_RESTING_POSITIONS: usize = 5_000;
/// For so many turns an unwatched length tries only to share a mark.
const SHARING_TURNS: usize = 16;
/// A try that gets stuck is followed by others with random choices, while they are this cheap.
const MAX_RETRIES: u64 = 100;
const MAX_RETRY_STEPS: u64 = 200_000;

struct Greedy<'a> {
    instance: &'a Instance,
    limit: i64,
    room: Room<'a>,
    needs: Needs<'a>,
    /// In the order in which they were placed.
    marks: Vec<i64>,
    extent: (i64, i64),
    pairs: Vec<(i64, i64)>,
    /// The first try has none.
    random: Option<Rng>,
    steps: &'a mut u64,
    until: u64,
}

/// A ruler within `limit`, ascending from 0, unless the rules leave too little room for this method.
pub fn build(instance: &Instance, limit: i64, steps: &mut u64) -> Option<(Vec<i64>, Witnesses)> {
    let retries_until = *steps + MAX_RETRY_STEPS;
    for retry in 0..=MAX_RETRIES {
        let built = Greedy::new(instance, limit, (retry > 0).then(|| Rng::with_seed(retry)), steps)?.run();
        if built.is_some() || *steps > retries_until {
            return built;
        }
    }
    None
}

/// As [`build`], from those of `marks` that the rules allow beside the root.
pub fn finish(instance: &Instance, limit: i64, marks: &[i64], steps: &mut u64) -> Option<Vec<i64>> {
    // The root has the longest length, or the last kept mark, at 0.
    let has_root = |at: &&i64| marks.contains(&(*at + instance.floor));
    let origin = marks.iter().find(has_root).or(marks.iter().min()).filter(|_| instance.is_symmetric());
    let mut greedy = Greedy::new(instance, limit, None, steps)?;
    for at in marks.iter().map(|mark| mark - origin.unwrap_or(&0)) {
        if greedy.has_room(at) {
            greedy.place_watchfully(at);
        }
    }
    greedy.run().map(|(ruler, _)| ruler)
}

impl<'a> Greedy<'a> {
    fn new(instance: &'a Instance, limit: i64, random: Option<Rng>, steps: &'a mut u64) -> Option<Self> {
        *steps += 50 + instance.lengths.len() as u64;
        let (room, needs, until) = (Room::new(instance), Needs::new(instance), *steps + MAX_STEPS);
        let mut greedy = Self {
            instance,
            limit,
            room,
            needs,
            marks: Vec::new(),
            extent: (0, 0),
            pairs: Vec::new(),
            random,
            steps,
            until,
        };
        for mark in instance.root(limit) {
            greedy.has_room(mark).then(|| greedy.place_watchfully(mark))?;
        }
        Some(greedy)
    }

    fn run(mut self) -> Option<(Vec<i64>, Witnesses)> {
        let instance = self.instance;
        let mut order: Vec<usize> = (0..instance.lengths.len()).rev().collect();
        if let Some(random) = &mut self.random {
            // Long lengths have the fewest places, so they still tend to come first.
            order.sort_by_cached_key(|&index| Reverse(random.u64(index as u64 / 2..=index as u64 + 2)));
        }
        for index in order {
            let length = instance.lengths[index];
            while self.needs.remaining[index] > 0 && self.marks.len() < WATCHFUL_MARKS {
                let at = self.next_mark(length).filter(|_| *self.steps < self.until)?;
                self.place_watchfully(at);
            }
            if self.needs.remaining[index] > 0 {
                self.measure_blindly(length, instance.demand(index) as usize)?;
            }
        }
        self.marks.sort_unstable();
        let first = self.marks[0];
        let on_grid = |mark: i64| (mark - first) as u64 * instance.unit;
        let witnesses = self.pairs.iter().map(|&(left, right)| (on_grid(left), on_grid(right))).collect();
        Some((self.marks.iter().map(|mark| mark - first).collect(), witnesses))
    }

    fn has_room(&mut self, at: i64) -> bool {
        let (low, high) = self.instance.window(self.extent, self.limit);
        *self.steps += self.room.steps_to_ask();
        (low..=high).contains(&at) && self.room.admits(at)
    }

    fn place(&mut self, at: i64) {
        *self.steps += 8 + self.room.steps_to_ask();
        self.room.insert(at);
        self.extent = (self.extent.0.min(at), self.extent.1.max(at));
        self.marks.push(at);
    }

    fn place_watchfully(&mut self, at: i64) {
        *self.steps += self.marks.len() as u64;
        self.needs.add(at, |mark, _, _| self.pairs.push((mark.min(at), mark.max(at))));
        self.place(at);
    }

    fn next_mark(&mut self, length: i64) -> Option<i64> {
        // Where room is scarce, a pair of its own may leave more than a mark shared with another.
        if self.random.as_mut().is_some_and(|random| random.u32(..4) == 0) {
            return self.start_of_new_pair(length).or_else(|| self.best_partner(length));
        }
        self.best_partner(length).or_else(|| self.start_of_new_pair(length))
    }

    fn best_partner(&mut self, length: i64) -> Option<i64> {
        let (first, last) = self.extent;
        let mut to_weigh = if self.marks.len() <= THOROUGH_MARKS { usize::MAX } else { 2 };
        let mut best = None;
        for turn in 0..2 * self.marks.len() {
            let at = self.marks[turn / 2] + if turn % 2 == 0 { length } else { -length };
            if self.has_room(at) {
                *self.steps += self.marks.len() as u64;
                let overhang = (first - at).max(at - last).max(0);
                let doubt = self.random.as_mut().map_or(overhang, |random| random.i64(..));
                best = best.max(Some((self.needs.gain(at), Reverse((doubt, turn)), at)));
                to_weigh -= 1;
                if to_weigh == 0 {
                    break;
                }
            }
        }
        best.map(|(_, _, at)| at)
    }

    /// A pair that floats can slide until one of its marks rests against something.
    fn start_of_new_pair(&mut self, length: i64) -> Option<i64> {
        let resting = self.instance.resting_positions(&self.marks).take(MAX_RESTING_POSITIONS);
        let mut starts: Vec<i64> = resting.flat_map(|at| [at, at - length]).collect();
        *self.steps += starts.len() as u64;
        if let Some(random) = &mut self.random {
            let skipped = random.u32(..starts.len() as u32);
            starts.rotate_left(skipped as usize);
        }
        starts.into_iter().chain([self.beyond_all()]).find(|&at| self.has_room_for_pair(at, length))
    }

    fn has_room_for_pair(&mut self, at: i64, length: i64) -> bool {
        let (first, last) = self.extent;
        last.max(at + length) - first.min(at) <= self.limit && self.has_room(at) && {
            self.room.insert(at);
            let has_room = self.has_room(at + length);
            self.room.remove(at);
            has_room
        }
    }

    /// From here on only the limit stands in the way of a pair.
    fn beyond_all(&self) -> i64 {
        let Instance { caps, zones, gap, .. } = self.instance;
        let last = self.extent.1.max(zones.last().map_or(0, |&(_, last)| last));
        last + caps.last().map_or(0, |&(distance, _)| distance + 1).max(*gap)
    }

    fn measure_blindly(&mut self, length: i64, pairs: usize) -> Option<()> {
        let (mut lefts, mut is_chained) = (FxHashSet::default(), false);
        let mut turn = 0;
        while *self.steps < self.until {
            // The first marks serve most lengths. The last has room after it, or there is room further on.
            if turn % 2 == 1 && turn > SHARING_TURNS && !self.has_room(self.extent.1 + length) {
                let at = self.beyond_all();
                if self.has_room_for_pair(at, length) {
                    self.place(at);
                }
            }
            let anchor = if turn % 2 == 0 { *self.marks.get(turn / 2)? } else { self.extent.1 };
            for at in [anchor + length, anchor - length] {
                let is_mark = self.room.is_mark(at);
                *self.steps += 2;
                if (is_mark || self.has_room(at)) && lefts.insert(anchor.min(at)) {
                    *self.steps += 10;
                    self.pairs.push((anchor.min(at), anchor.max(at)));
                    if !is_mark {
                        self.place(at);
                    }
                    // Two pairs that share a mark fall together, so a robust ruler needs one more.
                    is_chained |= self.instance.robust
                        && [-length, length].iter().any(|shift| lefts.contains(&(anchor.min(at) + shift)));
                    if lefts.len() >= pairs + usize::from(is_chained) {
                        return Some(());
                    }
                }
            }
            turn += 1;
        }
        None
    }
}
