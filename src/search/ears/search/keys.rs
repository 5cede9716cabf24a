//! Each branch of a graph has a *key*, a list of numbers, and the branches come in the order of their keys.
//!
//! A key runs: the chords of all blocks but the last, the size of the ear, the last block's chord, the ear's
//! lengths, and how the blocks lie along it. `docs/engines/ears.md` has the details.
//!
//! A stored record keeps a key as a hint, under a name that stands for this order. So whoever changes which
//! branch has which key must also rename `from` in the stored types. Old keys are then dropped, and their graphs
//! are searched from the start, which repeats work but loses no ruler.

use crate::search::ears::landings::Kinds;
use crate::search::ears::signed::Signed;
use crate::search::ears::spots::Spot;

/// The digit for a block that the circuit passes by. A chord starts with the kind of its first end.
pub const NO_CHORD: i64 = -1;
/// Two kinds and two ends.
const CHORD_DIGITS: usize = 4;
/// Few keys are longer.
const USUAL_DIGITS: usize = 24;

/// Orders the spots of one kind.
pub fn spot_digit(spot: Spot) -> i64 {
    if spot.is_branch_point() { spot.at } else { i64::from(spot.before) }
}

/// What the keys of all chords of these kinds from this end start with.
pub fn first_end_digits(kinds: Kinds, first: Spot) -> [i64; 3] {
    [kinds.first.into(), kinds.second.into(), spot_digit(first)]
}

/// The digits for the last block's chord, and for an ear or its longest lengths.
pub fn ear_digits(ends: Option<[&Spot; 2]>, ear: Signed, lengths: &[i64]) -> Vec<i64> {
    // With room for the size of the ear before them.
    let mut digits = Vec::with_capacity(1 + CHORD_DIGITS + ear.size());
    match ends {
        Some([first, second]) => {
            digits.extend([first.kind.into(), second.kind.into(), spot_digit(*first), spot_digit(*second)]);
        }
        None => digits.push(NO_CHORD),
    }
    digits.extend(ear.values(lengths).map(|value| 2 * value.abs() + i64::from(value < 0)));
    digits
}

/// The first key that earlier slices have left to search, or its last digits.
#[derive(Clone, Copy)]
pub struct Start<'a>(&'a [i64]);

impl Start<'_> {
    /// Whether some branches may still have to be skipped.
    #[inline(always)]
    pub fn is_ahead(self) -> bool {
        !self.0.is_empty()
    }

    /// Whether all keys that begin with these digits come before it.
    #[inline(always)]
    fn is_after(self, digits: &[i64]) -> bool {
        self.is_ahead() && digits < self.first_digits(digits.len())
    }

    /// Whether earlier slices have searched all keys that begin with these digits. Calls must come in the order of
    /// the keys, since it forgets the start once that is passed.
    #[cold]
    pub fn skips(&mut self, digits: &[i64]) -> bool {
        if digits > self.first_digits(digits.len()) {
            self.0 = &[];
        }
        self.is_after(digits)
    }

    pub fn first_digit(self) -> Option<i64> {
        self.0.first().copied()
    }

    fn first_digits(&self, count: usize) -> &[i64] {
        &self.0[..self.0.len().min(count)]
    }
}

/// Where the search of one graph is, and where it was to start.
pub struct Cursor<'a> {
    key: Vec<i64>,
    start: Start<'a>,
}

impl<'a> Cursor<'a> {
    pub fn new(from: &'a [i64]) -> Self {
        Self { key: Vec::new(), start: Start(from) }
    }

    #[inline(always)]
    pub fn push(&mut self, digits: &[i64]) {
        // Most graphs have no branch, and so never allocate.
        self.key.reserve(USUAL_DIGITS);
        self.key.extend(digits);
    }

    #[inline(always)]
    pub fn pop(&mut self, digits: &[i64]) {
        self.key.truncate(self.key.len() - digits.len());
    }

    /// Whether earlier slices have searched all of the current branch.
    #[inline(always)]
    pub fn is_done(&self) -> bool {
        self.start.is_after(&self.key)
    }

    /// Where to start within the current branch.
    pub fn start_within(&self) -> Start<'a> {
        Start(self.start.0.strip_prefix(&self.key[..]).unwrap_or_default())
    }

    /// The first key after the current branch.
    pub fn next_key(&self) -> Vec<i64> {
        let mut next = self.key.clone();
        *next.last_mut().expect("a branch has a key") += 1;
        next
    }
}
