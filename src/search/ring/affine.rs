//! The maps p → up + t, for a unit u. They send covers to covers; a *class* is all images of one cover.

use super::residues::Residues;
use crate::model::cast::to_u8;

/// Arithmetic modulo n.
#[derive(Clone, Debug)]
pub struct Modular {
    modulus: u8,
    /// For each residue. Those that have one are the units.
    inverses: Vec<Option<u8>>,
}

impl Modular {
    pub fn new(modulus: u8) -> Self {
        Self { modulus, inverses: (0..modulus).map(|residue| inverse(residue, modulus)).collect() }
    }

    #[inline(always)]
    pub fn modulus(&self) -> u8 {
        self.modulus
    }

    #[inline(always)]
    pub fn minus(&self, left: u8, right: u8) -> u8 {
        left.wrapping_sub(right).wrapping_add(if left < right { self.modulus } else { 0 })
    }

    pub fn times(&self, left: u8, right: u8) -> u8 {
        to_u8(u16::from(left) * u16::from(right) % u16::from(self.modulus))
    }

    pub fn units(&self) -> impl Iterator<Item = u8> {
        self.inverses.iter().flatten().copied()
    }

    /// The units of rotations and of mirror images.
    pub fn signs(&self) -> [u8; 2] {
        [1 % self.modulus, self.modulus - 1]
    }

    pub fn is_cover(&self, marks: &[u8]) -> bool {
        let mut differences = Residues::EMPTY;
        for &from in marks {
            for &to in marks {
                differences.insert(self.minus(to, from));
            }
        }
        differences == (0..self.modulus).collect()
    }

    /// The image under the map with this unit that sends `origin` to 0.
    fn image(&self, marks: &[u8], origin: u8, unit: u8) -> Residues {
        marks.iter().map(|&mark| self.times(self.minus(mark, origin), unit)).collect()
    }

    /// The images that contain 0 and 1, once for each map and with its unit. A cover has some, as it measures 1.
    pub fn images_with_0_and_1(&self, marks: &[u8]) -> Vec<(Residues, u8)> {
        let mut images = Vec::new();
        for &origin in marks {
            for &next in marks {
                if let Some(unit) = self.inverses[usize::from(self.minus(next, origin))] {
                    images.push((self.image(marks, origin, unit), unit));
                }
            }
        }
        images
    }

    /// The images that contain the `anchors`, once for each map with one of these units.
    pub fn images_with(
        &self,
        anchors: &[u8],
        marks: &[u8],
        units: impl IntoIterator<Item = u8>,
    ) -> Vec<Residues> {
        let mut images = Vec::new();
        for unit in units {
            let multiple = self.image(marks, 0, unit);
            for mark in multiple.iter() {
                // The image is the multiple, turned back so far that this mark comes to the first anchor.
                let turn = self.minus(mark, anchors[0]);
                let ahead = self.minus(0, turn);
                if anchors.iter().all(|&anchor| multiple.contains(self.minus(anchor, ahead))) {
                    images.push(multiple.iter().map(|mark| self.minus(mark, turn)).collect());
                }
            }
        }
        images
    }
}

fn inverse(residue: u8, modulus: u8) -> Option<u8> {
    let n = u32::from(modulus);
    // Modulo 1, the number 1 is the residue 0.
    (0..modulus).find(|&other| u32::from(residue) * u32::from(other) % n == 1 % n)
}

/// The lexicographically least of some sets.
pub fn least<'a>(sets: impl IntoIterator<Item = &'a Residues>) -> Option<Residues> {
    sets.into_iter().copied().min_by(|left, right| left.iter().cmp(right.iter()))
}
