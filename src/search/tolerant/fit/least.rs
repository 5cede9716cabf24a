//! The positions whose worst error is least.

use super::bounds::{Bound, lower};
use super::demands::Demands;
use crate::model::tolerance::interval::Share;
use crate::search::meter::Meter;

/// Bisection takes shares with this denominator.
const WHOLE: u64 = 1 << 62;
/// So many halvings come between two tests of whether the error can shrink at all.
const HALVINGS_PER_TEST: usize = 4;
const STEPS_TO_NARROW: usize = 4;

/// Improves positions that meet the demands, until none are better or the meter runs out.
pub fn minimise_error(demands: &Demands, positions: &mut Vec<i64>, meter: &mut Meter) {
    if try_bounds(&demands.within(Share::NONE), positions, meter) {
        return;
    }
    // No positions have an error of at most so many parts of `WHOLE`. So the worst error is never zero.
    let mut too_few = 0;
    // This test alone makes the result exact. The halvings make it quick.
    while try_bounds(&demands.below(demands.worst(positions)), positions, meter) {
        let mut enough = demands.worst(positions).of(WHOLE);
        for _ in 0..HALVINGS_PER_TEST {
            let middle = u64::midpoint(too_few, enough);
            if try_bounds(&demands.within(Share::new(middle, WHOLE)), positions, meter) {
                enough = demands.worst(positions).of(WHOLE);
            } else {
                too_few = middle;
            }
        }
    }
}

/// Moves the positions to obey the bounds, with the first at 0, or leaves them as they are.
fn try_bounds(bounds: &[Bound], positions: &mut Vec<i64>, meter: &mut Meter) -> bool {
    meter.spend(STEPS_TO_NARROW * bounds.len());
    let mut moved = positions.clone();
    let is_possible = lower(bounds, &mut moved, meter);
    if is_possible {
        *positions = moved.iter().map(|position| position - moved[0]).collect();
    }
    is_possible
}
