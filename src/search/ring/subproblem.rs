//! Sets of covers that remain to be searched, in the problem's own terms.
//!
//! These records are stored in checkpoints and parts: `docs/formats.md` defines them, and their
//! meaning may never change.

use super::residues::Residues;
use super::selection::Selection;

/// A record's first marks, up to this many, are its *seed*.
pub const SEED_MARKS: usize = 4;

/// The covers that have all of `marks` and no further mark in `ruled_out`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subproblem {
    /// In the order in which they were placed.
    pub marks: Vec<u8>,
    pub ruled_out: Residues,
    /// With this, `marks` starts with 0 and 1, and the record stands for whole classes: for those that
    /// have no forbidden pattern, and whose least member with this seed it describes.
    pub forbidden: Option<Forbidden>,
}

/// The patterns that other records answer for. A cover *has* a pattern if one of its images contains it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Forbidden {
    /// For each x here, the pattern (0, 1, x).
    pub thirds: Residues,
    /// For each y here, the pattern of the record's first three marks and y.
    pub fourths: Residues,
}

impl Subproblem {
    /// Every cover, by its class. Two of its marks are 1 apart, so an image contains 0 and 1.
    pub fn root(modulus: u8) -> Self {
        if modulus == 1 {
            return Self::without_symmetry(vec![0]);
        }
        Self { marks: vec![0, 1], ruled_out: Residues::EMPTY, forbidden: Some(Forbidden::default()) }
    }

    /// Every cover that contains these marks, one by one.
    pub fn without_symmetry(marks: Vec<u8>) -> Self {
        Self { marks, ruled_out: Residues::EMPTY, forbidden: None }
    }

    /// Whether this is a record of such covers with so many marks.
    pub fn fits(&self, modulus: u8, marks: usize, selection: &Selection) -> bool {
        let everything: Residues = (0..modulus).collect();
        let placed: Residues = self.marks.iter().copied().collect();
        let Forbidden { thirds, fourths } = self.forbidden.unwrap_or_default();
        let starts_well = match self.forbidden {
            Some(_) => selection.meets_every_class() && self.marks.starts_with(&[0, 1]),
            None => self.marks.starts_with(&selection.anchors()),
        };
        let are_distinct = self.marks.len() == placed.iter().count();
        starts_well
            && are_distinct
            && self.marks.len() <= marks
            && (fourths == Residues::EMPTY || self.marks.len() >= 3)
            && [placed, self.ruled_out, thirds, fourths].iter().all(|set| set.is_within(&everything))
    }

    pub fn seed(&self) -> &[u8] {
        &self.marks[..self.marks.len().min(SEED_MARKS)]
    }

    pub fn lacks_seed(&self) -> bool {
        self.forbidden.is_some() && self.marks.len() < SEED_MARKS
    }

    /// Where the seed is still to be chosen: the classes that have it with `mark` added, and the others.
    pub fn split_seed(&self, mark: u8) -> [Self; 2] {
        let mut with = self.clone();
        with.marks.push(mark);
        let mut without = self.clone();
        let forbidden = without.forbidden.as_mut().expect("only a record of classes has a seed to choose");
        if self.marks.len() == 2 {
            forbidden.thirds.insert(mark);
        } else {
            forbidden.fourths.insert(mark);
        }
        [with, without]
    }

    /// Whether this set, which contains 0 and 1, contains a forbidden pattern as it is written.
    pub fn forbids(&self, set: &Residues) -> bool {
        let Some(Forbidden { thirds, fourths }) = self.forbidden else { return false };
        set.meets(&thirds) || (set.meets(&fourths) && set.contains(self.marks[2]))
    }
}
