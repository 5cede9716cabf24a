//! The construction that fits a list: one that measures every length up to the longest.

use std::ops::RangeInclusive;

use super::WitnessedRuler;
use super::arrays::{self, ArrayRules};
use crate::model::cast::to_usize;
use crate::search::constructions::{combs, product, sorted_set, wichmann};
use crate::search::line::problem::instance::Instance;

/// Up to this many marks, auditing a ruler pair by pair is quick.
const MAX_AUDITED_MARKS: i64 = 3_000;
/// The longest lengths for which formulas are repaired to fit the rules. Below them the exact search is
/// as quick, and above them one repair would take too long.
const REPAIRED_LENGTHS: RangeInclusive<i64> = 24..=250_000;

// The formulas take about the square root of a multiple of the length, in marks.
const WICHMANN_FACTOR: i64 = 3;
const ROBUST_COMB_FACTOR: i64 = 8;
/// No product has a smaller factor than 2.6.
const LEAST_FACTOR_IN_TENTHS: i64 = 26;

/// A construction with fewer than `to_beat` marks. It may break a rule, so audit it.
pub fn build(instance: &Instance, to_beat: usize) -> Option<WitnessedRuler> {
    let longest = instance.longest();
    let fewest = to_usize((LEAST_FACTOR_IN_TENTHS * longest / 10).isqrt());
    if instance.copies.iter().any(|&copies| copies > 1) || fewest >= to_beat {
        return None;
    }
    let mut built = from_formula(instance, to_beat)?;
    built.ruler = sorted_set(built.ruler.into_iter().chain(instance.keep.iter().copied()));
    // A sparse list does better with a pair of marks for each length.
    let is_dense = fewest < 2 * instance.lengths.len();
    if !instance.is_plain() && is_dense && REPAIRED_LENGTHS.contains(&longest) {
        let rules = ArrayRules::of_instance(instance);
        if let Some(repaired) = arrays::reaching(&rules, longest, &built.ruler, to_beat) {
            return Some(without_witnesses(repaired));
        }
    }
    (built.ruler.len() < to_beat).then_some(built)
}

/// Its marks may come in any order, and more than once.
fn from_formula(instance: &Instance, to_beat: usize) -> Option<WitnessedRuler> {
    if instance.robust {
        if (ROBUST_COMB_FACTOR * instance.floor).isqrt() > MAX_AUDITED_MARKS {
            return None;
        }
        Some(without_witnesses(combs::of_length(instance.floor)))
    } else if (WICHMANN_FACTOR * instance.longest()).isqrt() <= MAX_AUDITED_MARKS {
        Some(without_witnesses(complete(instance, to_beat)))
    } else {
        Some(comb(instance))
    }
}

fn without_witnesses(ruler: Vec<i64>) -> WitnessedRuler {
    WitnessedRuler { ruler, witnesses: Vec::new() }
}

/// The fewest marks that a formula has for 1..L within the limit on the length. Of equals, the shortest.
fn complete(instance: &Instance, to_beat: usize) -> Vec<i64> {
    let longest = instance.longest();
    let mut best = wichmann::of_length(longest);
    if instance.limit <= longest {
        return best;
    }
    let fits = |ruler: &[i64]| ruler[ruler.len() - 1] <= instance.limit;
    let longer = wichmann::reaching(longest);
    if longer.len() < best.len() && fits(&longer) {
        best = longer;
    }
    if let Some(product) = product::reaching(longest, best.len().min(to_beat))
        && fits(&product)
    {
        best = product;
    }
    best
}

/// Each length as a coarse mark minus a fine one. It has a sixth more marks than Wichmann's ruler,
/// but names its pairs at once.
fn comb(instance: &Instance) -> WitnessedRuler {
    let longest = instance.longest();
    let coarse_gap = longest.isqrt();
    let mut ruler = Vec::with_capacity(2 * instance.lengths.len());
    let mut witnesses = Vec::with_capacity(instance.lengths.len());
    for &length in &instance.lengths {
        let coarse = longest - (longest - length) / coarse_gap * coarse_gap;
        let fine = coarse - length;
        ruler.extend([fine, coarse]);
        witnesses.push((fine as u64 * instance.unit, coarse as u64 * instance.unit));
    }
    WitnessedRuler { ruler, witnesses }
}
