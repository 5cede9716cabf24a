//! From marks to a ruler: names a pair for each interval, and drops the marks that are not needed.

use crate::search::meter::Meter;
use crate::search::tolerant::instance::{Instance, Witnessed};

const STEPS_PER_PAIR: usize = 8;
const STEPS_PER_INTERVAL: usize = 2;

/// The ruler with these marks, which must ascend from 0, if it obeys the rules and measures every interval.
/// It looks at all pairs.
pub fn witness(instance: &Instance, marks: &[i64], meter: &mut Meter) -> Option<Witnessed> {
    let intervals = &instance.tolerances.intervals;
    meter.spend(STEPS_PER_PAIR * (marks.len() * marks.len() / 2) + STEPS_PER_INTERVAL * intervals.len());
    if obeys_rules(instance, marks) { instance.witnessed(marks) } else { None }
}

fn obeys_rules(instance: &Instance, marks: &[i64]) -> bool {
    marks.windows(2).all(|pair| pair[1] - pair[0] >= instance.min_gap)
        && instance.max_length.is_none_or(|limit| marks[marks.len() - 1] <= limit)
        && instance.keep.iter().all(|kept| marks.binary_search(kept).is_ok())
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
