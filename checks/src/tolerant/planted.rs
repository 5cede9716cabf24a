//! Instances that are made from a ruler, so that one is known, and a judge of rulers with their pairs.

use std::collections::BTreeSet;

use fastrand::Rng;
use minruler::internals::model::tolerance::interval::{Interval, Tolerances};
use minruler::internals::search::tolerant::instance::{Instance, Witnessed};

pub fn assert_valid(instance: &Instance, Witnessed { marks, pairs }: &Witnessed) {
    assert_eq!(marks[0], 0);
    assert!(obeys_rules(instance, marks), "{instance:?} {marks:?}");
    assert_eq!(pairs.len(), instance.tolerances.intervals.len());
    for (interval, &(left, right)) in instance.tolerances.intervals.iter().zip(pairs) {
        assert!(
            left < right && interval.contains((marks[right] - marks[left]) as u64),
            "{instance:?} {marks:?}"
        );
    }
    if instance.tolerances.repeats {
        assert_eq!(pairs.iter().collect::<BTreeSet<_>>().len(), pairs.len(), "{instance:?} {marks:?}");
    }
}

pub fn obeys_rules(instance: &Instance, marks: &[i64]) -> bool {
    marks.windows(2).all(|pair| pair[1] - pair[0] >= instance.min_gap)
        && instance.max_length.is_none_or(|limit| marks[marks.len() - 1] <= limit)
        && instance.keep.iter().all(|kept| marks.contains(kept))
}

/// With the default limit, and no other rule.
pub fn plain(intervals: Vec<Interval>, repeats: bool) -> Instance {
    let tolerances = Tolerances::new(intervals, repeats);
    Instance { max_length: Some(tolerances.highest() as i64), tolerances, min_gap: 1, keep: Vec::new() }
}

/// A ruler with gaps of up to `widest`, and lopsided intervals round some of its distances, under random rules.
pub fn under_rules(random: &mut Rng, count: usize, widest: i64) -> (Instance, Witnessed) {
    let min_gap = if random.bool() { 1 } else { random.i64(1..=widest / 2) };
    let mut marks = vec![0];
    while marks.len() < count {
        marks.push(marks[marks.len() - 1] + random.i64(min_gap..=widest));
    }
    let slack = widest as u64 / random.u64(1..=widest.min(30) as u64);
    let mut measured = Vec::new();
    for right in 1..count {
        for left in 0..right {
            if measured.is_empty() || random.bool() {
                let distance = (marks[right] - marks[left]) as u64;
                let low = distance - random.u64(..=slack.min(distance - 1));
                let high = distance + random.u64(..=slack);
                measured.push((Interval { low, nominal: random.u64(low..=high), high }, (left, right)));
            }
        }
    }
    let tolerances = Tolerances::new(measured.iter().map(|&(interval, _)| interval).collect(), random.bool());
    let mut pairs = Vec::new();
    for interval in &tolerances.intervals {
        let index = measured.iter().position(|(other, _)| other == interval).unwrap();
        pairs.push(measured.remove(index).1);
    }
    let max_length = (random.u8(..3) > 0).then(|| marks[count - 1] + random.i64(0..=widest));
    let keeps = random.bool();
    let keep = marks[1..].iter().copied().filter(|_| keeps && random.u8(..3) == 0).collect();
    (Instance { tolerances, max_length, min_gap, keep }, Witnessed { marks, pairs })
}
