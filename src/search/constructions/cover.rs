//! Difference covers: marks modulo n such that every residue is a difference of two.

use super::singer::{self, Singer};
use super::{is_coprime, product, sorted_set, wichmann};
use crate::model::cast::{to_u32, to_usize};

/// Covers modulo n with up to about this many residues are tried as a factor beside a Singer set. Larger
/// ones that waste little are Singer sets themselves, and are then tried as such.
const MAX_COFACTOR: i64 = 1_000;

/// The smallest cover that a formula gives, ascending from 0.
pub fn cover(modulus: u32) -> Vec<u32> {
    residues(&smallest(i64::from(modulus)), i64::from(modulus))
}

/// The distinct residues of marks that include 0, ascending.
pub(super) fn residues(marks: &[i64], modulus: i64) -> Vec<u32> {
    sorted_set(marks.iter().map(|mark| to_u32(mark % modulus)))
}

fn smallest(modulus: i64) -> Vec<i64> {
    let order = modulus.isqrt();
    if singer::modulus_of(order) == modulus
        && let Some(set) = Singer::new(order)
    {
        return set.starting_at(0);
    }
    // A length stands for two residues, so a ruler need only reach halfway round.
    let complete = wichmann::reaching(modulus / 2);
    let mut best = product::reaching(modulus / 2, complete.len()).unwrap_or(complete);
    for order in singer::orders(order) {
        if let Some(smaller) = direct_product(modulus, order, best.len()) {
            best = smaller;
        }
    }
    best
}

/// If the modulus is that of a Singer set times a coprime cofactor, a residue is a pair of residues, and
/// the pairs of marks from two covers are a cover.
fn direct_product(modulus: i64, order: i64, to_beat: usize) -> Option<Vec<i64>> {
    let factor = singer::modulus_of(order);
    let cofactor = modulus / factor;
    if modulus % factor != 0 || !is_coprime(factor, cofactor) || cofactor > MAX_COFACTOR {
        return None;
    }
    let other = smallest(cofactor);
    if other.len() * (to_usize(order) + 1) >= to_beat {
        return None;
    }
    let set = Singer::new(order)?.starting_at(0);
    Some(set.iter().flat_map(|a| other.iter().map(move |b| a * cofactor + b * factor)).collect())
}
