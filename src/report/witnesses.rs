//! A pair of marks for each length.

use rustc_hash::FxHashMap;

use super::figure::Figure;
use crate::model::audit::pairs;

/// A length, and the marks from the first of which it is that far to the second. A check may find none.
pub struct Witness {
    pub length: u64,
    pub pair: Option<(u64, u64)>,
}

/// One for each pair that a length needs, in ascending order. On a ring without lengths, one for each residue but 0.
pub fn of(figure: &Figure) -> Vec<Witness> {
    let mut witnesses = Vec::new();
    for measurement in &figure.measurements {
        witnesses.push(Witness { length: measurement.length(), pair: measurement.pair() });
    }
    let lengths = match figure.modulus {
        Some(modulus) if figure.lengths.is_empty() => (1..modulus).map(|residue| (residue, 1)).collect(),
        _ => figure.lengths.clone(),
    };
    // There are fewer marks than lengths in a complete ruler or a cover, which makes their pairs the shorter way.
    if figure.marks.len() <= lengths.len() {
        witnesses.extend(from_all_pairs(figure, &lengths));
        return witnesses;
    }
    for (length, copies) in lengths {
        let mut pairs = figure.pairs(length);
        witnesses.extend((0..copies).map(|_| Witness { length, pair: pairs.next() }));
    }
    witnesses
}

/// Takes the pairs of each length in the order of [`Figure::pairs`].
fn from_all_pairs(figure: &Figure, lengths: &[(u64, u32)]) -> Vec<Witness> {
    let mut witnesses = Vec::new();
    // By length: the indexes of its witnesses that have no pair yet.
    let mut open = FxHashMap::default();
    for &(length, copies) in lengths {
        open.insert(length, witnesses.len()..witnesses.len() + copies as usize);
        witnesses.extend((0..copies).map(|_| Witness { length, pair: None }));
    }
    let mut offer = |length, pair| {
        if let Some(index) = open.get_mut(&length).and_then(Iterator::next) {
            witnesses[index].pair = Some(pair);
        }
    };
    let longest = lengths.last().map_or(0, |&(length, _)| length);
    for (left, right) in pairs::within(&figure.marks, longest) {
        offer(right - left, (left, right));
    }
    if let Some(modulus) = figure.modulus {
        for (left, right) in pairs::within(&figure.marks, modulus) {
            offer(modulus - (right - left), (right, left));
        }
    }
    witnesses
}
