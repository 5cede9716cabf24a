//! Random instances: small ones under random rules for the brute force, and planted maps.

use fastrand::Rng;
use minruler::internals::model::tolerance::interval::{Interval, Tolerances};
use minruler::internals::search::tolerant::instance::Instance;

/// The brute force is quick on a small instance up to so many marks.
pub fn most_marks(instance: &Instance) -> usize {
    if instance.max_length.is_some() { 7 } else { 5 }
}

/// Intervals that may nest, repeat or be single lengths, under any rules. It may have no ruler.
pub fn small_instance(random: &mut Rng) -> Instance {
    let is_unlimited = random.u8(..5) == 0;
    let longest = if is_unlimited { random.u64(3..=9) } else { random.u64(4..=18) };
    let widest = random.u64(..=3);
    let repeats = random.bool();
    let count = random.usize(1..=if is_unlimited { 7 } else { 13 });
    let min_gap = if random.u8(..4) == 0 { random.i64(2..=3) } else { 1 };
    let shortest = if random.u8(..8) == 0 { 1 } else { min_gap as u64 };
    let mut intervals = Vec::new();
    for _ in 0..count {
        let nominal = random.u64(shortest..=longest);
        let low = nominal.saturating_sub(random.u64(..=widest)).max(1);
        let high = nominal + random.u64(..=widest);
        let is_exact = random.u8(..4) == 0;
        intervals.push(if is_exact { around(nominal, 0) } else { Interval { low, nominal, high } });
    }
    let tolerances = Tolerances::new(intervals, repeats);
    let highest = tolerances.highest() as i64;
    let max_length = match random.u8(..4) {
        _ if is_unlimited => None,
        0 => Some((highest + random.i64(-2..=4)).max(1)),
        _ => Some(highest),
    };
    let mut keep = Vec::new();
    if random.u8(..4) == 0 {
        keep.extend((0..random.usize(1..=3)).map(|_| random.i64(1..=max_length.unwrap_or(highest + 3))));
        keep.sort_unstable();
        keep.dedup();
    }
    Instance { tolerances, max_length, min_gap, keep }
}

pub fn around(nominal: u64, tolerance: u64) -> Interval {
    Interval { low: nominal - tolerance, nominal, high: nominal + tolerance }
}

/// The same instance on a grid that is `factor` times as fine. It needs as many marks: whole bounds on
/// differences that real positions meet are met by whole positions.
pub fn scaled(instance: &Instance, factor: i64) -> Instance {
    let mut tolerances = instance.tolerances.clone();
    for interval in &mut tolerances.intervals {
        interval.low *= factor as u64;
        interval.nominal *= factor as u64;
        interval.high *= factor as u64;
    }
    Instance {
        tolerances,
        max_length: instance.max_length.map(|limit| limit * factor),
        min_gap: instance.min_gap * factor,
        keep: instance.keep.iter().map(|kept| kept * factor).collect(),
    }
}

/// A map with so many sites, and a digest of it: its distances, each off by up to `per_mille` thousandths,
/// and `lost_percent` of them left out. The whole length is never lost.
pub fn planted(random: &mut Rng, sites: usize, per_mille: u64, lost_percent: u8) -> (Instance, Vec<i64>) {
    const LENGTH: i64 = 1_000_000;
    let mut map = vec![0, LENGTH];
    while map.len() < sites {
        map.push(random.i64(1..LENGTH));
        map.sort_unstable();
        map.dedup();
    }
    let mut intervals = Vec::new();
    for (index, right) in map.iter().enumerate() {
        for left in &map[..index] {
            let distance = (right - left) as u64;
            let tolerance = distance * per_mille / 1000;
            if right - left == LENGTH || random.u8(..100) >= lost_percent {
                intervals.push(around(distance - tolerance + random.u64(..=2 * tolerance), tolerance));
            }
        }
    }
    let tolerances = Tolerances::new(intervals, true);
    let max_length = Some(tolerances.highest() as i64);
    (Instance { tolerances, max_length, min_gap: 1, keep: Vec::new() }, map)
}
