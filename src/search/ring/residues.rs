//! Sets of residues, for the moduli that the exact search handles.

use crate::model::cast::to_u8;

/// The largest modulus of the exact search: a residue is a byte, and a set of them is one vector.
pub const MAX_EXACT_MODULUS: u8 = u8::MAX;

/// Bit r stands for the residue r.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Residues(pub [u64; 4]);

impl Residues {
    pub const EMPTY: Self = Self([0; 4]);

    #[inline(always)]
    pub fn insert(&mut self, residue: u8) {
        self.0[usize::from(residue / 64)] |= 1 << (residue % 64);
    }

    #[inline(always)]
    fn remove(&mut self, residue: u8) {
        self.0[usize::from(residue / 64)] &= !(1 << (residue % 64));
    }

    pub fn contains(&self, residue: u8) -> bool {
        self.0[usize::from(residue / 64)] >> (residue % 64) & 1 == 1
    }

    pub fn without(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    pub fn is_within(&self, other: &Self) -> bool {
        self.without(other) == Self::EMPTY
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.without(other) != *self
    }

    /// The residues, ascending.
    pub fn iter(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let word = self.0.iter().position(|&word| word != 0)?;
            let least = 64 * to_u8(word) + to_u8(self.0[word].trailing_zeros());
            self.remove(least);
            Some(least)
        })
    }
}

impl FromIterator<u8> for Residues {
    fn from_iter<I: IntoIterator<Item = u8>>(residues: I) -> Self {
        let mut set = Self::EMPTY;
        for residue in residues {
            set.insert(residue);
        }
        set
    }
}
