//! The maps p → up + t, for a unit u. They send covers to covers; a *class* is all images of one cover.

use std::collections::BTreeSet;

use super::residues::Residues;

/// Arithmetic modulo n.
#[derive(Clone, Debug)]
pub struct Modular {
    modulus: u8,
    inverses: Vec<Option<u8>>,
}

impl Modular {
    pub fn new(modulus: u8) -> Self {
        let inverse = |of: u8| {
            let product = |other: &u8| u32::from(of) * u32::from(*other) % u32::from(modulus);
            (0..modulus).find(|other| product(other) == 1 % u32::from(modulus))
        };
        Self { modulus, inverses: (0..modulus).map(inverse).collect() }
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
        (u16::from(left) * u16::from(right) % u16::from(self.modulus)) as u8
    }

    pub fn units(&self) -> impl Iterator<Item = u8> {
        self.inverses.iter().flatten().copied()
    }

    pub fn is_cover(&self, marks: &[u8]) -> bool {
        let differences = marks.iter().flat_map(|&from| marks.iter().map(move |&to| self.minus(to, from)));
        differences.collect::<Residues>() == (0..self.modulus).collect()
    }

    fn image(&self, marks: &[u8], origin: u8, unit: u8) -> Residues {
        marks.iter().map(|&mark| self.times(self.minus(mark, origin), unit)).collect()
    }

    /// The images that contain 0 and 1, once for each map. A cover has some, as it measures 1.
    pub fn images_with_0_and_1(&self, marks: &[u8]) -> Vec<Residues> {
        let pairs = marks.iter().flat_map(|&origin| marks.iter().map(move |&next| (origin, next)));
        let image = |(origin, next)| {
            Some(self.image(marks, origin, self.inverses[usize::from(self.minus(next, origin))]?))
        };
        pairs.filter_map(image).collect()
    }

    /// The distinct images that contain 0, each ascending.
    pub fn images_with_0(&self, marks: &[u8]) -> BTreeSet<Vec<u8>> {
        let maps = self.units().flat_map(|unit| marks.iter().map(move |&origin| (origin, unit)));
        maps.map(|(origin, unit)| self.image(marks, origin, unit).iter().collect()).collect()
    }
}

/// The lexicographically least of some sets.
pub fn least<'a>(sets: impl IntoIterator<Item = &'a Residues>) -> Option<Residues> {
    sets.into_iter().copied().min_by(|left, right| left.iter().cmp(right.iter()))
}
