//! Regular marks from which a ruler for a dense list starts.

use crate::model::ruler::gcd;
use crate::model::tolerance::interval::Tolerances;
use crate::search::constructions::wichmann;
use crate::search::tolerant::instance::Instance;

/// Wichmann's ruler has about the square root of so many times its length, in marks.
const WICHMANN_FACTOR: u64 = 3;

/// For each interval that needs a pair of its own, a pitch: evenly spaced distances that lie so far apart
/// give it one. They ascend.
pub fn pitches(instance: &Instance) -> Vec<u64> {
    let Tolerances { intervals, repeats, .. } = &instance.tolerances;
    // Lengths that differ by multiples of a unit need no finer pitch, however narrow their intervals are.
    let differences = intervals.windows(2).map(|pair| pair[0].nominal.abs_diff(pair[1].nominal));
    let unit = differences.fold(0, gcd).max(1);
    let mut pitches = Vec::new();
    let mut served_up_to = 0;
    for (index, interval) in intervals.iter().enumerate() {
        let mut pitch = interval.high - interval.low + 1;
        if *repeats {
            let rivals = index - intervals.partition_point(|other| other.high < interval.low);
            pitch /= rivals as u64 + 1;
        } else if interval.low <= served_up_to {
            continue;
        }
        served_up_to = interval.high;
        pitches.push((pitch / unit * unit).max(unit).max(instance.min_gap as u64));
    }
    pitches.sort_unstable();
    pitches
}

/// The fine teeth of a comb, with a sample of the pitches as their gaps. One further mark then measures a
/// whole run of intervals with them.
pub fn teeth(pitches: &[u64], count: usize) -> Vec<i64> {
    let mut position = 0;
    let mut teeth = Vec::new();
    for &pitch in pitches.iter().step_by(pitches.len().div_ceil(count)) {
        position += pitch as i64;
        teeth.push(position);
    }
    teeth
}

/// A ruler that measures every multiple of the pitch up to the longest length, if it has under `to_beat` marks.
pub fn complete(tolerances: &Tolerances, pitch: u64, to_beat: usize) -> Option<Vec<i64>> {
    let longest = tolerances.intervals.iter().map(|interval| interval.low).max()?;
    let length = longest.div_ceil(pitch);
    if (WICHMANN_FACTOR * length).isqrt() >= to_beat as u64 {
        return None;
    }
    Some(wichmann::of_length(length as i64).into_iter().map(|mark| mark * pitch as i64).collect())
}
