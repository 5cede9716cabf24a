//! From marks to a ruler: names a pair for each interval, and drops the marks that are not needed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::search::meter::Meter;
use crate::search::tolerant::instance::{Instance, Witnessed};

const STEPS_PER_PAIR: usize = 8;
const STEPS_PER_INTERVAL: usize = 2;

/// The ruler with these marks, which must ascend from 0, if it obeys the rules and measures every interval.
/// It looks at all pairs.
pub fn witness(instance: &Instance, marks: &[i64], meter: &mut Meter) -> Option<Witnessed> {
    let intervals = &instance.tolerances.intervals;
    meter.spend(STEPS_PER_PAIR * (marks.len() * marks.len() / 2) + STEPS_PER_INTERVAL * intervals.len());
    if !obeys_rules(instance, marks) {
        return None;
    }
    let distances = sorted_distances(marks);
    let mut by_low: Vec<usize> = (0..intervals.len()).collect();
    by_low.sort_by_key(|&index| intervals[index].low);
    let mut by_low = by_low.into_iter().peekable();
    // Each distance serves the waiting interval that ends first, which loses no matching.
    let mut waiting = BinaryHeap::new();
    let mut pairs = vec![(0, 0); intervals.len()];
    for (distance, pair) in distances {
        while let Some(index) = by_low.next_if(|&index| intervals[index].low <= distance) {
            waiting.push(Reverse(index));
        }
        while let Some(Reverse(index)) = waiting.pop() {
            if intervals[index].high < distance {
                return None;
            }
            pairs[index] = pair;
            if instance.tolerances.repeats {
                break;
            }
        }
    }
    (waiting.is_empty() && by_low.peek().is_none()).then(|| Witnessed { marks: marks.to_vec(), pairs })
}

fn obeys_rules(instance: &Instance, marks: &[i64]) -> bool {
    marks.windows(2).all(|pair| pair[1] - pair[0] >= instance.min_gap)
        && instance.max_length.is_none_or(|limit| marks[marks.len() - 1] <= limit)
        && instance.keep.iter().all(|kept| marks.binary_search(kept).is_ok())
}

fn sorted_distances(marks: &[i64]) -> Vec<(u64, (usize, usize))> {
    let mut distances = Vec::with_capacity(marks.len() * marks.len() / 2);
    for right in 0..marks.len() {
        for left in 0..right {
            distances.push((marks[right].abs_diff(marks[left]), (left, right)));
        }
    }
    distances.sort_by_key(|&(distance, _)| distance);
    distances
}

/// The ruler less the marks that it can spare, as far as the meter allows.
pub fn thinned(instance: &Instance, mut ruler: Witnessed, meter: &mut Meter) -> Witnessed {
    for index in (0..ruler.marks.len()).rev() {
        if meter.is_spent() || ruler.marks.len() <= 2 {
            break;
        }
        let mut marks = ruler.marks.clone();
        marks.remove(index);
        if let Some(thinner) = witness(instance, &from_zero(&marks), meter) {
            ruler = thinner;
        }
    }
    ruler
}

/// Ascending marks, moved so that the first is 0.
pub fn from_zero(marks: &[i64]) -> Vec<i64> {
    marks.iter().map(|mark| mark - marks[0]).collect()
}
