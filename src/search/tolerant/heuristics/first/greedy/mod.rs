//! Takes the open interval that ends last, and adds the mark that measures it along with the most others.
//!
//! The first marks are *tracked*: all their pairs are counted. That takes time in the square of the marks, so
//! a later mark counts only for the interval that it was placed for, and those that come right after it.

mod placing;

use fastrand::Rng;

use super::open::OpenIntervals;
use super::room::Room;
use crate::model::tolerance::interval::Interval;
use crate::search::constructions::sorted_set;
use crate::search::meter::Meter;
use crate::search::tolerant::heuristics::witness::{from_zero, witness};
use crate::search::tolerant::instance::{Instance, Witnessed};

pub const MAX_TRACKED_MARKS: usize = 1_400;
/// A ruler of up to so many marks that gets stuck is matched anew, which may serve more intervals.
const MAX_REMATCHED_MARKS: usize = 500;

const STEPS_PER_LOOKUP: usize = 6;
const STEPS_PER_POSITION: usize = 15;

/// How a position is chosen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    /// The one that measures the most open intervals.
    Best,
    /// The same, of more positions, for a ruler that lacks only a few marks.
    Careful,
    /// The one measured from 0, as the teeth of a comb need. No mark is tracked.
    FromZero,
    /// Any one, for another try where the rules leave little room.
    Random,
}

pub struct Greedy<'a> {
    instance: &'a Instance,
    choice: Choice,
    /// In the order in which they were placed.
    marks: Vec<i64>,
    room: Room<'a>,
    open: OpenIntervals,
    /// The two positions that measure each closed interval.
    pairs: Vec<(i64, i64)>,
    /// The last pair that an untracked mark was placed for or found to have.
    latest: Option<Placement>,
    random: &'a mut Rng,
    meter: &'a mut Meter,
}

/// A new mark, which measures an interval with its anchor.
#[derive(Clone, Copy)]
struct Placement {
    anchor: i64,
    position: i64,
}

impl<'a> Greedy<'a> {
    pub fn new(instance: &'a Instance, choice: Choice, random: &'a mut Rng, meter: &'a mut Meter) -> Self {
        let intervals = &instance.tolerances.intervals;
        meter.spend(intervals.len());
        Self {
            instance,
            choice,
            marks: Vec::new(),
            room: Room::new(instance),
            open: OpenIntervals::new(intervals),
            pairs: vec![(0, 0); intervals.len()],
            latest: None,
            random,
            meter,
        }
    }

    /// A ruler with fewer than `to_beat` marks, among which are the `seeds` that the rules allow.
    pub fn complete(mut self, seeds: &[i64], to_beat: usize) -> Option<Witnessed> {
        for &kept in [0].iter().chain(&self.instance.keep) {
            if !self.room.is_free(kept) {
                return None;
            }
            self.add(kept, None);
        }
        for &seed in seeds {
            if self.room.is_free(seed) {
                self.add(seed, None);
            }
        }
        while self.marks.len() < to_beat && !self.meter.is_spent() {
            let Some(index) = self.open.last() else { return Some(self.finish()) };
            let interval = self.instance.tolerances.intervals[index];
            if let Some(placement) = self.with_latest_mark(interval) {
                self.serve(index, placement);
                self.latest = Some(placement);
            } else if let Some(placement) = self.beside_old_mark(interval) {
                self.latest = if self.is_tracking() { None } else { Some(placement) };
                self.serve(index, placement);
                self.add(placement.position, Some(placement.anchor));
            } else if let Some(placement) = self.new_pair(interval) {
                self.latest = None;
                self.serve(index, placement);
                self.add(placement.anchor, None);
                self.add(placement.position, Some(placement.anchor));
            } else if self.marks.len() <= MAX_REMATCHED_MARKS {
                return witness(self.instance, &from_zero(&self.room.ascending()), self.meter);
            } else {
                break;
            }
        }
        None
    }

    fn is_tracking(&self) -> bool {
        self.choice != Choice::FromZero && self.marks.len() < MAX_TRACKED_MARKS
    }

    fn serve(&mut self, index: usize, placement: Placement) {
        self.open.close(index);
        self.pairs[index] = (placement.anchor, placement.position);
    }

    /// Adds a mark, and closes the intervals that its pairs serve. Its pair with `used` already serves one.
    fn add(&mut self, position: i64, used: Option<i64>) {
        let tracked = if self.is_tracking() { self.marks.len() } else { 0 };
        self.meter.spend(STEPS_PER_LOOKUP * tracked);
        for old in 0..tracked {
            let anchor = self.marks[old];
            let mut is_used = used == Some(anchor);
            while !(is_used && self.instance.tolerances.repeats)
                && let Some(index) = self.open.containing(position.abs_diff(anchor))
            {
                self.serve(index, Placement { anchor, position });
                is_used = true;
            }
        }
        self.marks.push(position);
        self.room.add(position);
    }

    /// A pair of the latest untracked mark with one to its left. Such pairs get ever shorter, so none comes twice.
    fn with_latest_mark(&mut self, interval: Interval) -> Option<Placement> {
        let Placement { anchor, position } = self.latest?;
        self.meter.spend(STEPS_PER_POSITION);
        let unused = anchor + i64::from(self.instance.tolerances.repeats);
        let anchor = self.room.first_from(unused.max(position - interval.high as i64))?;
        (position - anchor >= interval.low as i64).then_some(Placement { anchor, position })
    }

    /// Leaves out the seeds that serve nothing.
    fn finish(self) -> Witnessed {
        let mut marks: Vec<i64> = self.pairs.iter().flat_map(|&(a, b)| [a, b]).collect();
        if !self.instance.keep.is_empty() {
            marks.extend([0].iter().chain(&self.instance.keep));
        }
        let marks = sorted_set(marks);
        let index_of = |position: i64| marks.partition_point(|&mark| mark < position);
        let pairs = self.pairs.iter().map(|&(a, b)| (index_of(a.min(b)), index_of(a.max(b)))).collect();
        Witnessed { marks: from_zero(&marks), pairs }
    }
}
