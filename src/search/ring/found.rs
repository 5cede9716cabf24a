//! What a search wants of the covers that it meets, and what it has kept of them.

use super::affine::{Modular, least};
use super::residues::Residues;
use super::subproblem::Subproblem;
use crate::search::space::Findings;

/// One question for the engine: the covers with exactly this many marks. A smaller cover grows into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub modulus: u8,
    pub marks: usize,
    pub goal: Goal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The first cover in the engine's order.
    First,
    /// The lexicographically least, and how many contain 0.
    Count,
    /// That, and every class.
    All,
}

/// Covers here ascend from 0, and each is the least of its class.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Found {
    pub best: Option<Vec<i64>>,
    pub count: u64,
    pub classes: Vec<Vec<u8>>,
}

impl Found {
    /// Takes in a cover that turned up in `record`, with its marks in the order in which they were placed.
    ///
    /// Whether it counts depends on the cover and the record alone, so no list of classes is needed.
    #[cold]
    pub fn report(&mut self, arithmetic: &Modular, goal: Goal, record: &Subproblem, marks: &[u8]) {
        let cover: Residues = marks.iter().copied().collect();
        let images = arithmetic.images_with_0_and_1(marks);
        let class = least(&images).expect("a cover measures 1");
        let mut found = Self { best: Some(class.iter().map(i64::from).collect()), ..Self::default() };
        if goal != Goal::First {
            let lists_class;
            if record.forbidden.is_none() {
                found.count = 1;
                lists_class = cover == class;
            } else if stands_for_class(cover, &images, record) {
                // Of all maps, marks × units send a mark to 0, and those that fix the cover repeat an image.
                let fixing = images.iter().filter(|&&image| image == cover).count();
                found.count = (marks.len() * arithmetic.units().count() / fixing) as u64;
                lists_class = true;
            } else {
                return;
            }
            if goal == Goal::All && lists_class {
                found.classes.push(class.iter().collect());
            }
        }
        self.merge(found);
    }
}

/// Whether this is the one time that the class of `cover` is counted.
///
/// A class is met under the first seed that it has, once for each member with that seed, and perhaps under
/// later seeds, since the engine does not look for every forbidden pattern.
fn stands_for_class(cover: Residues, images: &[Residues], record: &Subproblem) -> bool {
    if images.iter().any(|image| record.forbids(image)) {
        return false;
    }
    let seed: Residues = record.seed().iter().copied().collect();
    least(images.iter().filter(|image| seed.is_within(image))) == Some(cover)
}

impl Findings for Found {
    fn best(&self) -> Option<&[i64]> {
        self.best.as_deref()
    }

    fn merge(&mut self, other: Self) {
        if let Some(theirs) = other.best
            && self.best.as_ref().is_none_or(|ours| theirs < *ours)
        {
            self.best = Some(theirs);
        }
        self.count += other.count;
        self.classes.extend(other.classes);
    }
}
