//! Judges a ruler for lengths with tolerances, by the pair that is said to measure each.

use std::collections::BTreeSet;

use crate::model::decimal::Grid;
use crate::model::message::Message;
use crate::model::ruler::Ruler;
use crate::model::tolerance::interval::Tolerances;

/// The first interval that is not measured by its entry in `pairs`, in words.
pub fn fault(
    tolerances: &Tolerances,
    grid: Grid,
    ruler: &Ruler,
    pairs: &[Option<(u64, u64)>],
) -> Option<Message> {
    let mut used = BTreeSet::new();
    for (number, interval) in tolerances.intervals.iter().enumerate() {
        let is_measured = match pairs.get(number) {
            Some(&Some((left, right))) => {
                let is_pair = left < right && ruler.has_mark(left) && ruler.has_mark(right);
                let is_free = !tolerances.repeats || used.insert((left, right));
                is_pair && is_free && interval.contains(right - left)
            }
            _ => false,
        };
        if !is_measured {
            return Some(format!("length {} is not measured", interval.length(grid)).into());
        }
    }
    None
}
