//! Where the next mark of a greedy ruler goes.

use super::{Choice, Greedy, MAX_TRACKED_MARKS, Placement, STEPS_PER_LOOKUP, STEPS_PER_POSITION};
use crate::model::cast::{to_u32, to_usize};
use crate::model::tolerance::interval::Interval;

/// The distances that one ruler may look up to weigh positions.
const WEIGHING_LOOKUPS: usize = 150_000;
/// The same for one mark that is placed with care.
const CAREFUL_LOOKUPS: usize = 25_000;
/// A new mark is measured from an old one, its anchor. So many are tried while the marks are tracked.
const TRACKED_ANCHORS: usize = 64;
const UNTRACKED_ANCHORS: usize = 2;
/// Tries to find room for two new marks, when no anchor will do.
const NEW_PAIR_TRIES: usize = 30;

impl Greedy<'_> {
    /// One new mark that measures the interval.
    pub(super) fn beside_old_mark(&mut self, interval: Interval) -> Option<Placement> {
        let lookups = match self.choice {
            Choice::Best if self.is_tracking() => WEIGHING_LOOKUPS / self.pairs.len().min(MAX_TRACKED_MARKS),
            Choice::Careful => CAREFUL_LOOKUPS,
            _ => 0,
        };
        let mut to_weigh = lookups / self.marks.len();
        let mut best = None;
        let mut best_gain = 0;
        for anchor in self.anchors() {
            for aim in self.aims(interval) {
                let Some(position) = self.partner(anchor, aim, interval) else { continue };
                let placement = Placement { anchor, position };
                if to_weigh == 0 {
                    return best.or(Some(placement));
                }
                to_weigh -= 1;
                let gain = self.gain(position);
                if gain > best_gain {
                    best = Some(placement);
                    best_gain = gain;
                }
            }
        }
        best
    }

    fn anchors(&mut self) -> Vec<i64> {
        let count = self.marks.len();
        let mut anchors = Vec::new();
        if self.choice == Choice::FromZero {
            anchors.push(0);
        }
        if count <= TRACKED_ANCHORS {
            let start = self.below(count);
            anchors.extend(self.marks[start..].iter().chain(&self.marks[..start]));
            return anchors;
        }
        let random_anchors = if self.is_tracking() { TRACKED_ANCHORS } else { UNTRACKED_ANCHORS };
        for _ in 0..random_anchors {
            let index = self.below(count);
            anchors.push(self.marks[index]);
        }
        anchors.extend(self.room.ends());
        anchors.push(self.marks[count - 1]);
        anchors
    }

    fn below(&mut self, count: usize) -> usize {
        to_usize(self.random.u32(..to_u32(count)))
    }

    /// The distances to try, of which those to the left are negative.
    fn aims(&mut self, interval: Interval) -> Vec<i64> {
        let mut distances = vec![interval.nominal, interval.low, interval.high];
        if self.choice == Choice::Random {
            distances.push(self.random.u64(interval.low..=interval.high));
            distances = vec![distances[self.below(distances.len())]];
        } else if !self.is_tracking() {
            distances.truncate(1);
        }
        distances.dedup();
        let side = if self.choice == Choice::FromZero || self.random.bool() { 1 } else { -1 };
        distances.into_iter().flat_map(|distance| [side * distance as i64, -side * distance as i64]).collect()
    }

    /// A free position that measures the interval with the anchor, close to `aim` from it.
    fn partner(&mut self, anchor: i64, aim: i64, interval: Interval) -> Option<i64> {
        self.meter.spend(STEPS_PER_POSITION);
        let low = self.instance.min_gap.max(interval.low as i64);
        let high = interval.high as i64;
        let range = if aim > 0 { anchor + low..=anchor + high } else { anchor - high..=anchor - low };
        self.room.free_near(anchor + aim, range)
    }

    /// How many pairs of a mark at this position would lie in open intervals.
    fn gain(&mut self, position: i64) -> usize {
        self.meter.spend(STEPS_PER_LOOKUP * self.marks.len());
        self.marks.iter().filter(|&&mark| self.open.containing(position.abs_diff(mark)).is_some()).count()
    }

    /// Two free positions that measure the interval.
    pub(super) fn new_pair(&mut self, interval: Interval) -> Option<Placement> {
        let [first, last] = self.room.ends();
        let reach = last + self.instance.widest_useful_gap();
        let last_anchor = reach.min(self.room.window().end() - interval.low as i64);
        if last_anchor < first {
            return None;
        }
        for _ in 0..NEW_PAIR_TRIES {
            self.meter.spend(STEPS_PER_POSITION);
            let aim = self.random.i64(first..=last_anchor);
            if let Some(anchor) = self.room.free_near(aim, first..=last_anchor)
                && let Some(position) = self.partner(anchor, interval.nominal as i64, interval)
            {
                return Some(Placement { anchor, position });
            }
        }
        None
    }
}
