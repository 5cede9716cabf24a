//! Sets of residues, for the moduli that the exact search handles.

/// The largest modulus of the exact search: a residue is a byte, and a set of them is one vector.
pub const MAX_EXACT_MODULUS: u8 = u8::MAX;

/// Bit r stands for the residue r.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(align(32))]
pub struct Residues(pub [u64; 4]);

impl Residues {
    pub const EMPTY: Self = Self([0; 4]);

    #[inline(always)]
    pub fn insert(&mut self, residue: u8) {
        self.0[usize::from(residue / 64)] |= 1 << (residue % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, residue: u8) {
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

    /// The least residue, or 256 if there is none. It does not branch.
    #[inline(always)]
    pub fn first(&self) -> u32 {
        self.0.iter().rev().fold(0, |above, &word| {
            std::hint::select_unpredictable(word == 0, 64 + above, word.trailing_zeros())
        })
    }

    /// The residues, ascending.
    pub fn iter(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || u8::try_from(self.first()).ok().inspect(|&first| self.remove(first)))
    }
}

impl FromIterator<u8> for Residues {
    fn from_iter<I: IntoIterator<Item = u8>>(residues: I) -> Self {
        let mut set = Self::EMPTY;
        residues.into_iter().for_each(|residue| set.insert(residue));
        set
    }
}
