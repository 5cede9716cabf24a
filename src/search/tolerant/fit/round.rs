//! Of all positions that obey some bounds, those that are the easiest to read.

use super::bounds::{Bound, lower, negated};
use crate::search::meter::Meter;

/// Gives each mark in turn the roundest position that the earlier ones leave it. If the meter runs out, the
/// rest lie in the middle of what is possible. The bounds must hold the length to `limit`.
pub fn round_positions(bounds: &[Bound], marks: usize, limit: i64, meter: &mut Meter) -> Option<Vec<i64>> {
    let negated_bounds = negated(bounds);
    // The greatest positions that obey the bounds, and the least ones with their signs changed.
    let mut greatest = vec![limit; marks];
    let mut negated_least = vec![0; marks];
    greatest[0] = 0;
    if !lower(bounds, &mut greatest, meter) || !lower(&negated_bounds, &mut negated_least, meter) {
        return None;
    }
    for mark in 1..marks {
        if -negated_least[mark] == greatest[mark] {
            continue;
        }
        // Every position between a mark's least and its greatest is possible.
        let position = roundest(-negated_least[mark], greatest[mark]);
        let mut next_greatest = greatest.clone();
        let mut next_negated_least = negated_least.clone();
        next_greatest[mark] = position;
        next_negated_least[mark] = -position;
        if !lower(bounds, &mut next_greatest, meter)
            || !lower(&negated_bounds, &mut next_negated_least, meter)
        {
            break;
        }
        greatest = next_greatest;
        negated_least = next_negated_least;
    }
    Some(greatest.iter().zip(&negated_least).map(|(high, negated_low)| (high - negated_low) / 2).collect())
}

/// Of the positive numbers in the range with the most trailing zeros, the nearest to its middle.
fn roundest(low: i64, high: i64) -> i64 {
    let mut unit = 1;
    while unit <= high / 10 && high - high % (10 * unit) >= low {
        unit *= 10;
    }
    // No multiple is nearer to the middle than this one, so it lies in the range if any does.
    (low + high + unit) / (2 * unit) * unit
}
