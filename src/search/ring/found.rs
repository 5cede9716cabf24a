//! What a search wants of the covers that it meets, and what it has kept of them.

use super::affine::{Modular, least};
use super::residues::Residues;
use super::selection::Selection;
use super::subproblem::Subproblem;
use crate::search::space::Findings;

/// One question for the engine: the covers with exactly this many marks. A smaller cover grows into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub modulus: u8,
    pub marks: usize,
    pub goal: Goal,
    pub selection: Selection,
}

impl Target {
    /// For all covers that contain 0.
    pub fn new(modulus: u8, marks: usize, goal: Goal) -> Self {
        Self { modulus, marks, goal, selection: Selection::default() }
    }

    /// The record of all that is asked for.
    pub fn root(&self) -> Subproblem {
        if self.selection.meets_every_class() {
            Subproblem::root(self.modulus)
        } else {
            Subproblem::without_symmetry(self.selection.anchors())
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The first ruler in the engine's order.
    First,
    /// The lexicographically least, and how many are selected.
    Count,
    /// That, and a list.
    All,
}

/// Covers here ascend, and are selected.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Found {
    pub best: Option<Vec<i64>>,
    pub count: u64,
    /// The least selected cover of each class. Where the selection does not meet every class, each selected cover.
    pub classes: Vec<Vec<u8>>,
}

impl Found {
    /// Takes in a cover that turned up in `record`, with its marks in the order in which they were placed.
    ///
    /// Whether it counts depends on the cover and the record alone, so no list of classes is needed.
    #[cold]
    pub fn report(&mut self, arithmetic: &Modular, target: &Target, record: &Subproblem, marks: &[u8]) {
        let found = if record.forbidden.is_some() {
            Self::of_class(arithmetic, target, record, marks)
        } else {
            Self::of_cover(arithmetic, target, marks)
        };
        self.merge(found);
    }

    /// For a cover that stands for itself alone.
    fn of_cover(arithmetic: &Modular, target: &Target, marks: &[u8]) -> Self {
        let selection = &target.selection;
        let cover: Residues = marks.iter().copied().collect();
        let listed =
            if selection.meets_every_class() { selection.least_in_class(arithmetic, marks) } else { cover };
        let mut found = Self::of(listed);
        if target.goal != Goal::First && selection.takes(arithmetic, cover) {
            found.count = 1;
            if target.goal == Goal::All && cover == listed {
                found.classes.push(cover.iter().collect());
            }
        }
        found
    }

    /// For a cover with 0 and 1, in a record of classes.
    fn of_class(arithmetic: &Modular, target: &Target, record: &Subproblem, marks: &[u8]) -> Self {
        let selection = &target.selection;
        let cover: Residues = marks.iter().copied().collect();
        let images = arithmetic.images_with_0_and_1(marks);
        if target.goal != Goal::First && !stands_for_class(cover, &images, record) {
            return Self::default();
        }
        let class = if selection.keep == Residues::EMPTY {
            least(images.iter().map(|(image, _)| image)).expect("a cover measures 1")
        } else {
            selection.least_in_class(arithmetic, marks)
        };
        let mut found = Self::of(class);
        if target.goal != Goal::First {
            let fixing: Vec<u8> =
                images.iter().filter(|&&(image, _)| image == cover).map(|&(_, unit)| unit).collect();
            found.count = selection.count_members(arithmetic, marks, &fixing) as u64;
        }
        if target.goal == Goal::All {
            found.classes.push(class.iter().collect());
        }
        found
    }

    fn of(cover: Residues) -> Self {
        Self { best: Some(cover.iter().map(i64::from).collect()), ..Self::default() }
    }
}

/// Whether this is the one time that the class of `cover` is counted.
///
/// A class is met under the first seed that it has, once for each member with that seed, and perhaps under
/// later seeds, since the engine does not look for every forbidden pattern.
fn stands_for_class(cover: Residues, images: &[(Residues, u8)], record: &Subproblem) -> bool {
    let images = images.iter().map(|(image, _)| image);
    if images.clone().any(|image| record.forbids(image)) {
        return false;
    }
    let seed: Residues = record.seed().iter().copied().collect();
    least(images.filter(|image| seed.is_within(image))) == Some(cover)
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
