//! What a modulus makes of lengths and rules.

use std::cmp::Reverse;

use super::decimal::{Decimal, Grid};
use super::error::Error;
use super::message::{LIBRARY, Names};
use super::rules::Rules;
use super::tolerance::length::Length;

/// The lengths that ask for a pair. Spectra list 0 and the whole circle too, which any mark measures.
pub fn proper_arcs(mut lengths: Vec<Length>, modulus: Decimal) -> Result<Vec<Length>, Error> {
    if modulus == Decimal::from(0) {
        return Err(Error::naming(|names| format!("{} must be positive", names.modulo)));
    }
    if let Some(length) = lengths.iter().find(|length| length.value() > modulus) {
        return Err(Error::naming(|Names { modulo, .. }| {
            format!("length {length} is above {modulo} {modulus}; no arc is longer than its circle")
        }));
    }
    lengths.retain(|length| length.value() != Decimal::from(0) && length.value() != modulus);
    if lengths.is_empty() {
        return Err(Error::input(format!("no length lies between 0 and {modulus}")));
    }
    Ok(lengths)
}

/// The size of the circle in steps, up to 10^`power`, if there is one and the rules go with it.
pub fn modulus_on_grid(
    lengths: &[Length],
    rules: &Rules,
    grid: Grid,
    power: u32,
) -> Result<Option<u64>, Error> {
    let Some(modulus) = rules.modulus else { return Ok(None) };
    refuse_other_rules(lengths, rules)?;
    if let Some(mark) = rules.keep.iter().find(|&&mark| mark >= modulus) {
        return Err(Error::naming(|Names { keep, modulo, .. }| {
            format!("{keep}: with {modulo} {modulus}, each mark must be below {modulus}, and {mark} is not")
        }));
    }
    grid.steps("the circle's size", modulus, power).map(Some)
}

fn refuse_other_rules(lengths: &[Length], rules: &Rules) -> Result<(), Error> {
    // Every field is named, so that a new rule cannot pass unnoticed.
    let Rules {
        longer,
        max_length,
        min_gap,
        robust,
        max_pairs,
        avoid,
        tolerance: _,
        modulus: _,
        max_marks: _,
        repeats: _,
        keep: _,
    } = rules;
    let first_given = |names: Names| {
        let others = [
            (*longer, names.longer),
            (max_length.is_some(), names.max_length),
            (min_gap.is_some(), names.min_gap),
            (*robust, names.robust),
            (!max_pairs.is_empty(), names.max_pairs),
            (!avoid.is_empty(), names.avoid),
            (lengths.iter().any(|length| !length.is_exact()), "tolerances"),
        ];
        others.into_iter().find_map(|(is_given, name)| is_given.then_some(name))
    };
    if first_given(LIBRARY).is_none() {
        return Ok(());
    }
    Err(Error::naming(|names| {
        format!("{} cannot be combined with {}", names.modulo, first_given(names).unwrap_or_default())
    }))
}

/// The distinct arcs up to half the circle, ascending, each with the pairs of marks that it needs. `lengths` come
/// with their ordered pairs, and a pair of marks is one of those in each direction.
pub fn arcs(lengths: &[(u64, u32)], modulus: u64) -> Vec<(u64, u32)> {
    let mut arcs = Vec::with_capacity(lengths.len());
    for &(length, ordered_pairs) in lengths {
        let rest = modulus - length;
        let pairs = if length == rest { ordered_pairs.div_ceil(2) } else { ordered_pairs };
        arcs.push((length.min(rest), pairs));
    }
    arcs.sort_unstable_by_key(|&(arc, pairs)| (arc, Reverse(pairs)));
    arcs.dedup_by_key(|&mut (arc, _)| arc);
    arcs
}
