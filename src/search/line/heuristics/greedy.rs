//! A first ruler under any rules: take the longest open length, and add the mark that measures it
//! along with the most others. It also finishes the partial rulers of the other heuristics.
//!
//! The first marks are *tracked*: all their pairs are counted. That takes time in the square of the marks,
//! so later marks count only for the length that they were placed for.

use std::cmp::Reverse;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::hashed_marks::HashedMarks;
use super::{WitnessedRuler, partners};
use crate::model::cast::to_u32;
use crate::search::line::problem::instance::Instance;
use crate::search::line::problem::needs::Needs;

pub const MAX_TRACKED_MARKS: usize = 1_200;
/// Up to this many marks every position for a length is weighed, and after that only the first few.
const MAX_THOROUGH_MARKS: usize = 100;
const FEW_POSITIONS: usize = 2;
/// Bounds the time where the rules leave little room.
pub const MAX_STEPS: u64 = 12_000_000;
const MAX_RESTING_POSITIONS: usize = 5_000;
/// For so many turns an untracked length tries only to share a mark.
const SHARING_TURNS: usize = 16;
/// A try that gets stuck is followed by others with random choices, while they are this cheap.
const MAX_RETRIES: u64 = 100;
const MAX_RETRY_STEPS: u64 = 200_000;
/// A retry starts a new pair for one mark in so many, even if the length could share a mark.
const MARKS_PER_NEW_PAIR: u32 = 4;
/// A retry takes the lengths in the order of a random index, from half their own to this much above it.
const MAX_INDEX_RISE: u64 = 2;

/// With more caps than this, holding each mark against them all is most of the work.
const MANY_CAPS: usize = 16;
/// So many rulers are built under some of the caps, before one is built under all.
const ROUNDS_WITH_SOME_CAPS: usize = 3;

const STEPS_TO_START: u64 = 50;
const STEPS_PER_MARK: u64 = 8;
const STEPS_PER_LOOKUP: u64 = 2;
const STEPS_PER_UNTRACKED_PAIR: u64 = 10;
/// A finished ruler is held against the caps far more quickly than a growing one.
const CAP_LOOKUPS_PER_STEP: u64 = 16;

struct Greedy<'a> {
    instance: &'a Instance,
    limit: i64,
    /// In the order in which they were placed.
    marks: Vec<i64>,
    /// The same marks.
    hashed: HashedMarks<'a>,
    /// Of the tracked marks.
    needs: Needs<'a>,
    /// The first and the last mark.
    extent: (i64, i64),
    /// The pairs that measure the lengths, each with its left mark first.
    pairs: Vec<(i64, i64)>,
    /// The first try has none.
    random: Option<Rng>,
    steps: &'a mut u64,
    /// The try gives up once the steps reach this.
    until: u64,
}

/// A ruler within `limit`, unless the rules leave too little room for this method.
pub fn build(instance: &Instance, limit: i64, steps: &mut u64) -> Option<WitnessedRuler> {
    if instance.caps.len() > MANY_CAPS
        && let Some(built) = build_with_some_caps(instance, limit, steps)
    {
        return Some(built);
    }
    build_with_retries(instance, limit, steps)
}

/// Most of many caps may never be in the way. So each round heeds only those that an earlier ruler broke,
/// until a ruler breaks none.
fn build_with_some_caps(instance: &Instance, limit: i64, steps: &mut u64) -> Option<WitnessedRuler> {
    let mut heeded = Vec::new();
    for _ in 0..ROUNDS_WITH_SOME_CAPS {
        let built = build_with_retries(&instance.with_caps(&heeded), limit, steps)?;
        let broken = instance.spacing_rules().broken_caps(&built.ruler);
        *steps += built.ruler.len() as u64 * instance.caps.len() as u64 / CAP_LOOKUPS_PER_STEP;
        if broken.is_empty() {
            return Some(built);
        }
        heeded.extend(broken);
        heeded.sort_unstable();
    }
    None
}

fn build_with_retries(instance: &Instance, limit: i64, steps: &mut u64) -> Option<WitnessedRuler> {
    let retries_until = *steps + MAX_RETRY_STEPS;
    for retry in 0..=MAX_RETRIES {
        let random = if retry == 0 { None } else { Some(Rng::with_seed(retry)) };
        let built = Greedy::at_root(instance, limit, random, steps)?.run();
        if built.is_some() || *steps > retries_until {
            return built;
        }
    }
    None
}

/// As [`build`], from those of `marks` that the rules allow beside the root.
pub fn finish(instance: &Instance, limit: i64, marks: &[i64], steps: &mut u64) -> Option<Vec<i64>> {
    let origin = origin_of(instance, marks);
    let mut greedy = Greedy::at_root(instance, limit, None, steps)?;
    for mark in marks {
        let at = mark - origin;
        if greedy.has_room(at) {
            greedy.place_tracked(at);
        }
    }
    Some(greedy.run()?.ruler)
}

/// The position among `marks` that belongs at 0.
fn origin_of(instance: &Instance, marks: &[i64]) -> i64 {
    if !instance.is_symmetric() {
        return 0;
    }
    // The root is a pair that measures the longest length, from 0.
    let start_of_root = marks.iter().find(|&&mark| marks.contains(&(mark + instance.floor)));
    start_of_root.or(marks.iter().min()).copied().unwrap_or(0)
}

impl<'a> Greedy<'a> {
    /// With the marks that every ruler has, if the rules admit them.
    fn at_root(instance: &'a Instance, limit: i64, random: Option<Rng>, steps: &'a mut u64) -> Option<Self> {
        *steps += STEPS_TO_START + instance.lengths.len() as u64;
        let mut greedy = Self {
            instance,
            limit,
            marks: Vec::new(),
            hashed: HashedMarks::new(instance),
            needs: Needs::new(instance),
            extent: (0, 0),
            pairs: Vec::new(),
            random,
            until: *steps + MAX_STEPS,
            steps,
        };
        for mark in instance.root(limit) {
            if !greedy.has_room(mark) {
                return None;
            }
            greedy.place_tracked(mark);
        }
        Some(greedy)
    }

    fn run(mut self) -> Option<WitnessedRuler> {
        for index in self.order_of_lengths() {
            let length = self.instance.lengths[index];
            while self.needs.remaining[index] > 0 && self.marks.len() < MAX_TRACKED_MARKS {
                let at = self.next_mark(length)?;
                if self.is_spent() {
                    return None;
                }
                self.place_tracked(at);
            }
            let demand = self.instance.demand(index) as usize;
            if self.needs.remaining[index] > 0 && !self.measure_untracked(length, demand) {
                return None;
            }
        }
        Some(self.into_ruler())
    }

    /// Long lengths have the fewest places, so they come first. In a retry they only tend to.
    fn order_of_lengths(&mut self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.instance.lengths.len()).rev().collect();
        if let Some(random) = &mut self.random {
            order.sort_by_cached_key(|&index| {
                let index = index as u64;
                Reverse(random.u64(index / 2..=index + MAX_INDEX_RISE))
            });
        }
        order
    }

    fn into_ruler(mut self) -> WitnessedRuler {
        self.marks.sort_unstable();
        let first = self.marks[0];
        let on_grid = |mark: i64| (mark - first) as u64 * self.instance.unit;
        WitnessedRuler {
            ruler: self.marks.iter().map(|mark| mark - first).collect(),
            witnesses: self.pairs.iter().map(|&(left, right)| (on_grid(left), on_grid(right))).collect(),
        }
    }

    fn is_spent(&self) -> bool {
        *self.steps >= self.until
    }

    fn last_mark(&self) -> i64 {
        self.extent.1
    }

    fn has_room(&mut self, at: i64) -> bool {
        let (low, high) = self.instance.window(self.extent, self.limit);
        *self.steps += self.hashed.steps_at(at);
        (low..=high).contains(&at) && self.hashed.admits(at)
    }

    fn place(&mut self, at: i64) {
        let (first, last) = self.extent;
        *self.steps += STEPS_PER_MARK + self.hashed.steps_at(at);
        self.hashed.insert(at);
        self.extent = (first.min(at), last.max(at));
        self.marks.push(at);
    }

    fn place_tracked(&mut self, at: i64) {
        *self.steps += self.marks.len() as u64;
        self.needs.add(at, |mark, _, _| self.pairs.push((mark.min(at), mark.max(at))));
        self.place(at);
    }

    fn next_mark(&mut self, length: i64) -> Option<i64> {
        // Where room is scarce, a pair of its own may leave more than a mark shared with another.
        if let Some(random) = &mut self.random
            && random.u32(..MARKS_PER_NEW_PAIR) == 0
        {
            return self.start_of_new_pair(length).or_else(|| self.best_partner(length));
        }
        self.best_partner(length).or_else(|| self.start_of_new_pair(length))
    }

    /// Of the positions `length` away from a mark, the one that measures the most open lengths. Ties go to
    /// the one that lengthens the ruler least, or in a retry to any.
    fn best_partner(&mut self, length: i64) -> Option<i64> {
        let (first, last) = self.extent;
        let mut to_weigh = if self.marks.len() <= MAX_THOROUGH_MARKS { usize::MAX } else { FEW_POSITIONS };
        let mut best = None;
        let mut best_rank = None;
        for index in 0..self.marks.len() {
            for at in partners(self.marks[index], length) {
                if !self.has_room(at) {
                    continue;
                }
                *self.steps += self.marks.len() as u64;
                let penalty = match &mut self.random {
                    Some(random) => random.i64(..),
                    None => (first - at).max(at - last).max(0),
                };
                let rank = Some((self.needs.gain(at), Reverse(penalty)));
                if rank > best_rank {
                    best = Some(at);
                    best_rank = rank;
                }
                to_weigh -= 1;
                if to_weigh == 0 {
                    return best;
                }
            }
        }
        best
    }

    /// A pair that floats can slide until one of its marks rests against something.
    fn start_of_new_pair(&mut self, length: i64) -> Option<i64> {
        let resting = self.instance.resting_positions(&self.marks).take(MAX_RESTING_POSITIONS);
        let mut starts: Vec<i64> = resting.flat_map(|at| [at, at - length]).collect();
        *self.steps += starts.len() as u64;
        if let Some(random) = &mut self.random {
            let skipped = random.u32(..to_u32(starts.len()));
            starts.rotate_left(skipped as usize);
        }
        starts.push(self.first_clear_position());
        starts.into_iter().find(|&at| self.has_room_for_pair(at, length))
    }

    fn has_room_for_pair(&mut self, at: i64, length: i64) -> bool {
        let (first, last) = self.extent;
        if last.max(at + length) - first.min(at) > self.limit || !self.has_room(at) {
            return false;
        }
        self.hashed.insert(at);
        let has_room = self.has_room(at + length);
        self.hashed.remove(at);
        has_room
    }

    /// From here on only the limit stands in the way of a pair.
    fn first_clear_position(&self) -> i64 {
        self.instance.spacing_rules().first_clear_position(self.last_mark())
    }

    /// Finds or makes `demand` pairs for `length`, whatever else they measure. Returns whether it did.
    fn measure_untracked(&mut self, length: i64, demand: usize) -> bool {
        let mut left_marks = FxHashSet::default();
        let mut needed = demand;
        let mut turn = 0;
        while !self.is_spent() {
            let Some(anchor) = self.anchor(turn, length) else { return false };
            for at in partners(anchor, length) {
                let left = anchor.min(at);
                let is_mark = self.hashed.contains(at);
                *self.steps += STEPS_PER_LOOKUP;
                if !is_mark && !self.has_room(at) {
                    continue;
                }
                if !left_marks.insert(left) {
                    continue;
                }
                *self.steps += STEPS_PER_UNTRACKED_PAIR;
                self.pairs.push((left, left + length));
                if !is_mark {
                    self.place(at);
                }
                // Two pairs that share a mark fall together, so a robust ruler needs one more.
                if self.instance.robust && partners(left, length).iter().any(|at| left_marks.contains(at)) {
                    needed = demand + 1;
                }
                if left_marks.len() >= needed {
                    return true;
                }
            }
            turn += 1;
        }
        false
    }

    /// The mark from which an untracked length tries to make a pair. The oldest marks, which serve most
    /// lengths, take turns with the last mark, which tends to have room after it.
    fn anchor(&mut self, turn: usize, length: i64) -> Option<i64> {
        if turn.is_multiple_of(2) {
            return self.marks.get(turn / 2).copied();
        }
        if turn > SHARING_TURNS && !self.has_room(self.last_mark() + length) {
            // There may be room further on, for a new last mark.
            let at = self.first_clear_position();
            if self.has_room_for_pair(at, length) {
                self.place(at);
            }
        }
        Some(self.last_mark())
    }
}
