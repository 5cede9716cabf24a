//! Bounds on the distances between marks, and the positions that obey them.
//!
//! If two lists of positions obey such bounds, then so do their minimum, their maximum, and their mean rounded
//! down. So below any list lies a greatest one that obeys them, if any does, and Bellman and Ford's method
//! finds it.

use crate::search::meter::Meter;

/// The distance from mark `left` to the later mark `right` lies from `low` to `high`.
#[derive(Clone, Copy)]
pub struct Bound {
    pub left: usize,
    pub right: usize,
    pub low: i64,
    pub high: i64,
}

/// Lowers positions no more than the bounds demand. False if none obey them, or the meter runs out.
/// It is quickest if the bounds ascend by their left marks.
pub fn lower(bounds: &[Bound], positions: &mut [i64], meter: &mut Meter) -> bool {
    // For each mark, the one that last pulled it down.
    let mut causes = vec![None; positions.len()];
    while !meter.is_spent() {
        meter.spend(bounds.len() + positions.len());
        let mut has_moved = false;
        for bound in bounds {
            if positions[bound.right] > positions[bound.left] + bound.high {
                positions[bound.right] = positions[bound.left] + bound.high;
                causes[bound.right] = Some(bound.left);
                has_moved = true;
            }
        }
        for bound in bounds.iter().rev() {
            if positions[bound.left] > positions[bound.right] - bound.low {
                positions[bound.left] = positions[bound.right] - bound.low;
                causes[bound.left] = Some(bound.right);
                has_moved = true;
            }
        }
        if !has_moved {
            return true;
        }
        // Marks that pull each other down in a circle never rest. Without a circle no mark can sink for ever.
        if has_circle(&causes) {
            return false;
        }
    }
    false
}

/// The same bounds, for the positions with their signs changed.
pub fn negated(bounds: &[Bound]) -> Vec<Bound> {
    bounds.iter().map(|&bound| Bound { low: -bound.high, high: -bound.low, ..bound }).collect()
}

fn has_circle(causes: &[Option<usize>]) -> bool {
    let mut reached_from = vec![None; causes.len()];
    for start in 0..causes.len() {
        let mut next = Some(start);
        while let Some(mark) = next {
            match reached_from[mark] {
                Some(earlier) if earlier == start => return true,
                Some(_) => break,
                None => reached_from[mark] = Some(start),
            }
            next = causes[mark];
        }
    }
    false
}
