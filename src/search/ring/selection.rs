//! Which covers are counted and listed: those with the kept marks, and perhaps only one of each shape.
//!
//! A *shape* is all rotations and mirror images of one cover. A class is made of whole shapes.

use std::collections::BTreeSet;

use super::affine::{Modular, least};
use super::residues::Residues;

/// Every cover can be turned to contain so many given marks, since it measures their distance.
pub const MARKS_IN_ANY_SHAPE: usize = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    pub keep: Residues,
    /// Whether only the least cover with the kept marks stands for its shape.
    pub distinct: bool,
}

impl Selection {
    /// Whether every class has a selected cover, so that the search can go class by class.
    pub fn meets_every_class(&self) -> bool {
        self.keep.iter().count() <= MARKS_IN_ANY_SHAPE
    }

    /// The marks that every selected cover has, ascending: the kept ones, or else 0.
    pub fn anchors(&self) -> Vec<u8> {
        if self.keep == Residues::EMPTY { vec![0] } else { self.keep.iter().collect() }
    }

    /// Whether a cover that has the anchors is selected.
    pub fn takes(&self, arithmetic: &Modular, cover: Residues) -> bool {
        if !self.distinct {
            return true;
        }
        let marks: Vec<u8> = cover.iter().collect();
        let shape = arithmetic.images_with(&self.anchors(), &marks, arithmetic.signs());
        least(&shape) == Some(cover)
    }

    /// The least cover in the class of `marks` that has the anchors. It is selected.
    pub fn least_in_class(&self, arithmetic: &Modular, marks: &[u8]) -> Residues {
        let images = arithmetic.images_with(&self.anchors(), marks, arithmetic.units());
        least(&images).expect("the class has a cover with the anchors")
    }

    /// The selected covers in the class of `marks`, each ascending.
    pub fn members(&self, arithmetic: &Modular, marks: &[u8]) -> BTreeSet<Vec<u8>> {
        let anchors = self.anchors();
        let mut images = Vec::new();
        if self.distinct {
            for unit in arithmetic.units() {
                let shape = arithmetic.images_with(&anchors, marks, [unit, arithmetic.minus(0, unit)]);
                images.extend(least(&shape));
            }
        } else {
            images = arithmetic.images_with(&anchors, marks, arithmetic.units());
        }
        images.iter().map(|image| image.iter().collect()).collect()
    }

    /// How many [`members`](Self::members) there are, for a selection that meets every class. `fixing` has the
    /// unit of each map that fixes the cover.
    pub fn count_members(&self, arithmetic: &Modular, marks: &[u8], fixing: &[u8]) -> usize {
        let units = arithmetic.units().count();
        if self.distinct {
            // Each shape has one member. The units that keep a shape are the fixing ones and their negatives.
            let keeping: Residues =
                fixing.iter().flat_map(|&unit| [unit, arithmetic.minus(0, unit)]).collect();
            return units / keeping.iter().count();
        }
        let maps = match self.keep.iter().count() {
            // With each unit, any mark can be sent to the one anchor.
            0 | 1 => marks.len() * units,
            _ => arithmetic.images_with(&self.anchors(), marks, arithmetic.units()).len(),
        };
        // The maps that fix the cover repeat an image.
        maps / fixing.len()
    }
}
