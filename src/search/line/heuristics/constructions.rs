//! The construction that fits a list: one that measures every length up to the longest.

use std::ops::RangeInclusive;

use super::Witnesses;
use super::arrays::{self, ArrayRules};
use crate::search::constructions::{combs, product, sorted_set, wichmann};
use crate::search::line::problem::instance::Instance;

/// Up to this many marks, auditing a ruler pair by pair is quick.
const MAX_AUDITED_MARKS: i64 = 3_000;
/// The longest lengths for which formulas are repaired to fit the rules. Below them the exact search is
/// as quick, and above them one repair would take too long.
const REPAIRED_LENGTHS: RangeInclusive<i64> = 24..=250_000;

/// The fewest marks that a formula has for 1..L within the limit on the length. Of equals, the shortest.
fn complete(instance: &Instance, to_beat: usize) -> Vec<i64> {
    let mut best = wichmann::of_length(instance.longest());
    if instance.limit > instance.longest() {
        let fits = |ruler: &Vec<i64>| ruler[ruler.len() - 1] <= instance.limit;
        let longer = wichmann::reaching(instance.longest());
        if longer.len() < best.len() && fits(&longer) {
            best = longer;
        }
        best = product::reaching(instance.longest(), best.len().min(to_beat)).filter(fits).unwrap_or(best);
    }
    best
}

/// Each length as a coarse mark minus a fine one. It has a sixth more marks than Wichmann's ruler,
/// but names its pairs at once.
fn comb(instance: &Instance) -> (Vec<i64>, Witnesses) {
    let (longest, step) = (instance.longest(), instance.longest().isqrt());
    let coarse = |length: i64| longest - (longest - length) / step * step;
    let pairs = || instance.lengths.iter().map(|&length| (coarse(length) - length, coarse(length)));
    let witnesses = pairs().map(|(left, right)| (left as u64 * instance.unit, right as u64 * instance.unit));
    (pairs().flat_map(<[i64; 2]>::from).collect(), witnesses.collect())
}

/// A construction with fewer than `to_beat` marks. It may break a rule, so audit it.
pub fn build(instance: &Instance, to_beat: usize) -> Option<(Vec<i64>, Witnesses)> {
    let (length, about) = (instance.floor, (3 * instance.longest()).isqrt());
    // No product has fewer marks than the root of 2.6 times its reach.
    let fewest = (13 * instance.longest() / 5).isqrt() as usize;
    if instance.copies.iter().any(|&copies| copies > 1) || fewest >= to_beat {
        return None;
    }
    let (ruler, witnesses) = if instance.robust {
        ((8 * length).isqrt() <= MAX_AUDITED_MARKS).then(|| (combs::of_length(length), Vec::new()))?
    } else if about <= MAX_AUDITED_MARKS {
        (complete(instance, to_beat), Vec::new())
    } else {
        comb(instance)
    };
    let ruler = sorted_set(ruler.into_iter().chain(instance.keep.iter().copied()));
    // A sparse list does better with a pair of marks for each length.
    let is_dense = fewest < 2 * instance.lengths.len();
    if !instance.is_plain() && is_dense && REPAIRED_LENGTHS.contains(&instance.longest()) {
        let rules = ArrayRules::of_instance(instance);
        if let Some(repaired) = arrays::fewest(&rules, instance.longest(), &ruler, to_beat) {
            return Some((repaired, Vec::new()));
        }
    }
    (ruler.len() < to_beat).then_some((ruler, witnesses))
}
