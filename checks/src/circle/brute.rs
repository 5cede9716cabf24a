//! Every optimal ruler on a small circle, from the definitions alone.

use std::collections::BTreeSet;

/// A problem as a user gives it.
#[derive(Clone, Debug)]
pub struct Case {
    pub size: u64,
    /// From 1 to one less than the size.
    pub lengths: Vec<u64>,
    pub repeats: bool,
    pub keep: Vec<u64>,
}

impl Case {
    /// Whether these distinct marks have an ordered pair for each length.
    pub fn is_measured_by(&self, marks: &[u64]) -> bool {
        self.lengths.iter().all(|&length| {
            let pairs = marks.iter().filter(|&&mark| marks.contains(&((mark + length) % self.size))).count();
            let copies = self.lengths.iter().filter(|&&other| other == length).count();
            pairs >= if self.repeats { copies } else { 1 }
        })
    }

    /// The marks that every listed ruler has.
    fn pinned(&self) -> Vec<u64> {
        if self.keep.is_empty() { vec![0] } else { self.keep.clone() }
    }

    /// The rulers with the fewest marks that have the kept marks, or else 0, in lexicographic order.
    pub fn optimal_rulers(&self) -> Vec<Vec<u64>> {
        let mut marks = self.pinned();
        let mut rulers = Vec::new();
        for more in 0..self.size {
            self.extend(&mut marks, 0, more, &mut rulers);
            if !rulers.is_empty() {
                break;
            }
        }
        rulers.sort();
        rulers
    }

    fn extend(&self, marks: &mut Vec<u64>, from: u64, more: u64, rulers: &mut Vec<Vec<u64>>) {
        if more == 0 {
            if self.is_measured_by(marks) {
                rulers.push(sorted(marks.iter().copied()));
            }
            return;
        }
        for at in from..self.size {
            if !marks.contains(&at) {
                marks.push(at);
                self.extend(marks, at + 1, more - 1, rulers);
                marks.pop();
            }
        }
    }

    /// The least rotation or mirror image of a ruler that has the kept marks, or else 0.
    pub fn least_image(&self, ruler: &[u64]) -> Vec<u64> {
        let pinned = self.pinned();
        let mut images = Vec::new();
        for turn in 0..self.size {
            images.push(sorted(ruler.iter().map(|mark| (turn + mark) % self.size)));
            images.push(sorted(ruler.iter().map(|mark| (turn + self.size - mark) % self.size)));
        }
        images.into_iter().filter(|image| pinned.iter().all(|mark| image.contains(mark))).min().unwrap()
    }

    pub fn classes(&self, rulers: &[Vec<u64>]) -> Vec<Vec<u64>> {
        BTreeSet::from_iter(rulers.iter().map(|ruler| self.least_image(ruler))).into_iter().collect()
    }

    /// Whether some marks of a ruler have no listed arc to the kept marks, or else to the others.
    pub fn floats(&self, ruler: &[u64]) -> bool {
        let mut tied = self.pinned();
        let is_listed =
            |one: u64, other: u64| self.lengths.contains(&((one + self.size - other) % self.size));
        while let Some(&mark) = ruler.iter().find(|&&mark| {
            !tied.contains(&mark)
                && tied.iter().any(|&other| is_listed(mark, other) || is_listed(other, mark))
        }) {
            tied.push(mark);
        }
        tied.len() < ruler.len()
    }
}

fn sorted(marks: impl Iterator<Item = u64>) -> Vec<u64> {
    BTreeSet::from_iter(marks).into_iter().collect()
}
