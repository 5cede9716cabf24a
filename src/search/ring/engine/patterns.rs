//! Where no mark may go because it would complete an image of a forbidden pattern.

use super::partial::Tables;
use super::vector::{BYTES, Block, Rotations, Vector};
use crate::search::ring::affine::Modular;
use crate::search::ring::residues::Residues;
use crate::search::ring::subproblem::{Forbidden, Subproblem};

/// All images of the forbidden patterns, relative to a mark at 0.
pub struct Patterns {
    forbidden: Forbidden,
    /// The third mark of the patterns of four.
    third: u8,
    /// For a second mark, the third marks.
    thirds: Vec<Block>,
    /// For a pair of further marks, the fourth marks.
    fourths: Vec<Block>,
}

/// Numbers the unordered pairs.
#[inline(always)]
fn pair(one: u8, other: u8) -> usize {
    let (low, high) = (usize::from(one.min(other)), usize::from(one.max(other)));
    high * (high + 1) / 2 + low
}

impl Patterns {
    pub fn new(modular: &Modular) -> Self {
        let thirds = vec![Block::default(); modular.modulus().into()];
        let fourths = vec![Block::default(); pair(0, modular.modulus())];
        Self { forbidden: Forbidden::default(), third: 0, thirds, fourths }
    }

    /// Makes the tables those of `record`, and returns the steps that it took: at most two million, and
    /// few for a record that follows the last one.
    pub fn set(&mut self, modular: &Modular, record: &Subproblem) -> u64 {
        let (wanted, mut steps) = (record.forbidden.unwrap_or_default(), 0);
        let third = record.marks.get(2).copied().unwrap_or(0);
        if !self.forbidden.thirds.is_within(&wanted.thirds) {
            self.thirds.fill(Block::default());
            self.forbidden.thirds = Residues::EMPTY;
        }
        let keeps_fourths = third == self.third && self.forbidden.fourths.is_within(&wanted.fourths);
        if !keeps_fourths && self.forbidden.fourths != Residues::EMPTY {
            self.fourths.fill(Block::default());
            self.forbidden.fourths = Residues::EMPTY;
            steps += self.fourths.len() / 4;
        }
        for new in wanted.thirds.without(&self.forbidden.thirds).iter() {
            for image in modular.units().map(|unit| [0, unit, modular.times(new, unit)]) {
                for [second, last] in seen_from_each(modular, image) {
                    self.thirds[usize::from(second)].insert(last);
                    self.thirds[usize::from(last)].insert(second);
                    steps += 2;
                }
            }
        }
        for new in wanted.fourths.without(&self.forbidden.fourths).iter() {
            for image in
                modular.units().map(|unit| [0, unit, modular.times(third, unit), modular.times(new, unit)])
            {
                for [a, b, c] in seen_from_each(modular, image) {
                    self.fourths[pair(a, b)].insert(c);
                    self.fourths[pair(a, c)].insert(b);
                    self.fourths[pair(b, c)].insert(a);
                    steps += 3;
                }
            }
        }
        (self.forbidden, self.third) = (wanted, third);
        steps as u64
    }

    /// The residues that make a forbidden pattern with `last` and one or two earlier marks, given by their
    /// starts. Bits from the modulus on mean nothing.
    #[inline(always)]
    pub fn completions<V: Vector>(&self, empty: V, tables: &Tables, earlier: &[u8], last: u8) -> V {
        let mut offsets = [0; super::MAX_MARKS];
        let mut found = empty;
        for (index, &start) in earlier.iter().enumerate() {
            let offset = tables.modular.minus(tables.start(last), start);
            found = found | empty.load(&self.thirds[usize::from(offset)]);
            for &other in &offsets[..index] {
                found = found | empty.load(&self.fourths[pair(offset, other)]);
            }
            offsets[index] = offset;
        }
        // What stays below the modulus moves up, and the rest comes round.
        shifted(found, -i32::from(last)) | shifted(found, tables.start(last).into())
    }
}

/// The set that has y where `set` has y + `by`, with no wrapping round.
#[inline(always)]
fn shifted<V: Vector>(set: V, by: i32) -> V {
    let (bits, start) = (by.div_euclid(32), by.rem_euclid(32) as usize);
    let (bytes, mut both) = (set.store().0, Rotations::<{ 2 * BYTES }>::EMPTY);
    for (index, byte) in bytes.into_iter().enumerate() {
        let wide = u16::from(byte) << 8;
        both.0[index] = (wide >> (8 + bits)) as u8;
        both.0[index + BYTES] = (wide >> (8 + bits) >> 1) as u8;
    }
    both.at(set, start)
}

/// For each of the marks, the offsets of the others from it.
fn seen_from_each<const ALL: usize, const OTHERS: usize>(
    modular: &Modular,
    marks: [u8; ALL],
) -> [[u8; OTHERS]; ALL] {
    std::array::from_fn(|from| {
        std::array::from_fn(|step| modular.minus(marks[(from + step + 1) % ALL], marks[from]))
    })
}
