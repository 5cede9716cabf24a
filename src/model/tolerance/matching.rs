//! Gives intervals the pairs of a ruler. No proof rests on it: the audit verifies what it gives.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::interval::{Interval, Share, Tolerances};
use crate::model::error::Error;

/// So many pairs take 64 MB.
const MAX_PAIRS: usize = 4_000_000;
/// Under repeats, the least worst share is found to one part in so many.
const SHARE_PARTS: u64 = 1 << 32;

/// For each interval, the positions of its pair among ascending `marks`. As many intervals as can be have one,
/// and then the worst share is least.
pub fn closest_pairs(marks: &[u64], tolerances: &Tolerances) -> Result<Vec<Option<(u64, u64)>>, Error> {
    Ok(Pairs::new(marks, tolerances)?.closest(tolerances))
}

/// As [`closest_pairs`], whatever the shares, and sooner.
pub fn any_pairs(marks: &[u64], tolerances: &Tolerances) -> Result<Vec<Option<(u64, u64)>>, Error> {
    let pairs = Pairs::new(marks, tolerances)?;
    Ok(if tolerances.repeats {
        pairs.ends(pairs.assign(&tolerances.intervals))
    } else {
        pairs.closest(tolerances)
    })
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair {
    pub distance: u64,
    pub left: u64,
}

impl Pair {
    pub fn right(self) -> u64 {
        self.left + self.distance
    }
}

/// The pairs of a ruler that lie in some interval, by their distance.
pub struct Pairs(pub Vec<Pair>);

impl Pairs {
    pub fn new(marks: &[u64], tolerances: &Tolerances) -> Result<Self, Error> {
        let stretches = stretches(&tolerances.intervals);
        let mut pairs = Vec::new();
        let highest = tolerances.highest();
        for (index, &left) in marks.iter().enumerate() {
            let mut stretch = 0;
            for right in &marks[index + 1..] {
                let distance = right - left;
                if distance > highest {
                    break;
                }
                while stretches[stretch].end <= distance {
                    stretch += 1;
                }
                if stretches[stretch].contains(&distance) {
                    pairs.push(Pair { distance, left });
                }
            }
            if pairs.len() > MAX_PAIRS {
                return Err(Error::input(
                    "more than the limit of 4,000,000 pairs of marks lie within the tolerances",
                ));
            }
        }
        pairs.sort_unstable();
        Ok(Self(pairs))
    }

    /// The indices of the pairs whose distances are from `low` to `high`.
    pub fn between(&self, low: u64, high: u64) -> Range<usize> {
        let start = self.0.partition_point(|pair| pair.distance < low);
        let end = self.0.partition_point(|pair| pair.distance <= high);
        start..end
    }

    /// As [`closest_pairs`].
    pub fn closest(&self, tolerances: &Tolerances) -> Vec<Option<(u64, u64)>> {
        let intervals = &tolerances.intervals;
        let indices = if tolerances.repeats {
            self.closest_of_their_own(intervals)
        } else {
            intervals.iter().map(|&interval| self.closest_among(0..self.0.len(), interval)).collect()
        };
        self.ends(indices)
    }

    fn ends(&self, indices: Vec<Option<usize>>) -> Vec<Option<(u64, u64)>> {
        let ends = |index: usize| (self.0[index].left, self.0[index].right());
        indices.into_iter().map(|index| index.map(ends)).collect()
    }

    /// Of the pairs with these indices, the one that measures the interval best.
    fn closest_among(&self, indices: Range<usize>, interval: Interval) -> Option<usize> {
        let shorter = self.0[indices.clone()].partition_point(|pair| pair.distance < interval.nominal);
        let first_longer = indices.start + shorter;
        let nearest = first_longer.saturating_sub(1).max(indices.start)..indices.end.min(first_longer + 1);
        let within = nearest.filter(|&index| interval.contains(self.0[index].distance));
        within.min_by_key(|&index| interval.share(self.0[index].distance))
    }

    fn closest_of_their_own(&self, intervals: &[Interval]) -> Vec<Option<usize>> {
        let mut best = self.assign(intervals);
        let most_served = best.iter().flatten().count();
        // The tolerances shrink for as long as no interval loses by it.
        let mut least = 0;
        let mut enough = SHARE_PARTS;
        while least < enough {
            let middle = least.midpoint(enough);
            let share = Share::new(middle, SHARE_PARTS);
            let narrowed: Vec<Interval> = intervals.iter().map(|interval| interval.narrowed(share)).collect();
            let assigned = self.assign(&narrowed);
            if assigned.iter().flatten().count() == most_served {
                best = assigned;
                enough = middle;
            } else {
                least = middle + 1;
            }
        }
        self.move_closer(&mut best, intervals);
        best
    }

    /// An assignment prefers short pairs. So each interval may do better among the idle ones just above its own.
    fn move_closer(&self, assigned: &mut [Option<usize>], intervals: &[Interval]) {
        let mut order: Vec<usize> = (0..intervals.len()).collect();
        order.sort_unstable_by_key(|&number| Reverse(assigned[number]));
        let mut next_used = self.0.len();
        for number in order {
            let Some(index) = assigned[number] else { break };
            next_used = self.closest_among(index..next_used, intervals[number]).unwrap_or(index);
            assigned[number] = Some(next_used);
        }
    }

    /// The index of a pair of its own for as many intervals as can have one. The pairs come in ascending order,
    /// and each goes to the waiting interval that ends first, which has the fewest chances left.
    pub fn assign(&self, intervals: &[Interval]) -> Vec<Option<usize>> {
        let mut to_come: Vec<usize> = (0..intervals.len()).collect();
        to_come.sort_unstable_by_key(|&number| Reverse(intervals[number].low));
        let mut assigned = vec![None; intervals.len()];
        let mut waiting = BinaryHeap::new();
        let mut index = 0;
        loop {
            if waiting.is_empty() {
                let Some(&next) = to_come.last() else { break };
                index += self.0[index..].partition_point(|pair| pair.distance < intervals[next].low);
            }
            let Some(pair) = self.0.get(index) else { break };
            while let Some(number) = to_come.pop_if(|number| intervals[*number].low <= pair.distance) {
                waiting.push(Reverse((intervals[number].high, number)));
            }
            while let Some(Reverse((high, number))) = waiting.pop() {
                if pair.distance <= high {
                    assigned[number] = Some(index);
                    index += 1;
                    break;
                }
            }
        }
        assigned
    }
}

/// The distances that lie in some interval, as ascending ranges that do not overlap.
pub fn stretches(intervals: &[Interval]) -> Vec<Range<u64>> {
    let mut stretches: Vec<Range<u64>> = Vec::new();
    // The intervals ascend by their upper ends.
    for interval in intervals {
        let mut start = interval.low;
        while let Some(overlapped) = stretches.pop_if(|stretch| stretch.end > start) {
            start = start.min(overlapped.start);
        }
        stretches.push(start..interval.high + 1);
    }
    stretches
}
