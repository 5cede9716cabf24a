//! The rulers that a listing has found, and the part of a node that lies close to none of them.

use super::bounds::{Bounds, Entry, Span};
use super::fork::Choice;

/// Each listed ruler and its mirror image has a *box*: the rulers within the precision of it at every mark.
pub struct Listed {
    marks: usize,
    precision: i64,
    /// The positions of each ruler, and then those of its mirror image.
    positions: Vec<i64>,
    /// The position of the middle mark of each box, and where its positions start. They ascend.
    by_middle: Vec<(i64, usize)>,
    /// The placed marks with their positions in the centre of the node, ascending from 0.
    centre: Vec<(i64, usize)>,
}

/// How a node lies to the boxes.
pub enum Overlap {
    /// Its centre is in none.
    Outside,
    /// It lies within one.
    Inside,
    /// Its centre is in a box, and this choice leads out of that.
    Partial(Choice),
}

impl Listed {
    pub fn new(marks: usize, precision: i64) -> Self {
        Self { marks, precision, positions: Vec::new(), by_middle: Vec::new(), centre: Vec::new() }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.by_middle.is_empty()
    }

    /// Takes in the rulers that were appended. It starts afresh if the list is shorter or ends otherwise.
    pub fn follow(&mut self, rulers: &[Vec<i64>]) {
        let mut known = self.by_middle.len() / 2;
        if known > 0 {
            let last = &self.positions[2 * (known - 1) * self.marks..][..self.marks];
            if rulers.get(known - 1).is_none_or(|ruler| ruler != last) {
                self.positions.clear();
                self.by_middle.clear();
                known = 0;
            }
        }
        for ruler in &rulers[known..] {
            assert_eq!(ruler.len(), self.marks, "a listed ruler has as many marks as are asked for");
            let length = ruler[self.marks - 1];
            self.add(ruler.iter().copied());
            self.add(ruler.iter().rev().map(|position| length - position));
        }
    }

    fn add(&mut self, positions: impl Iterator<Item = i64>) {
        let start = self.positions.len();
        self.positions.extend(positions);
        let entry = (self.positions[start + self.marks / 2], start);
        self.by_middle.insert(self.by_middle.partition_point(|&other| other < entry), entry);
    }

    /// For a node with all marks placed. Also returns the number of boxes that it looked at.
    pub fn overlap<E: Entry>(&mut self, bounds: &Bounds<E>) -> (Overlap, usize) {
        self.centre.clear();
        self.centre.extend((0..self.marks).map(|mark| (bounds.centre(mark), mark)));
        self.centre.sort_unstable();
        let origin = self.centre[0].0;
        for (position, _) in &mut self.centre {
            *position -= origin;
        }
        let middle = self.centre[self.marks / 2].0;
        let from = self.by_middle.partition_point(|entry| entry.0 < middle - self.precision);
        let to = self.by_middle.partition_point(|entry| entry.0 <= middle + self.precision);
        let mut overlap = Overlap::Outside;
        let mut fewest_exits = usize::MAX;
        for &(_, start) in &self.by_middle[from..to] {
            let ruler = &self.positions[start..start + self.marks];
            if ruler.iter().zip(&self.centre).any(|(listed, own)| (listed - own.0).abs() > self.precision) {
                continue;
            }
            let (exits, Some(exit)) = self.exits(ruler, bounds) else {
                return (Overlap::Inside, to - from);
            };
            if exits < fewest_exits {
                fewest_exits = exits;
                overlap = Overlap::Partial(exit);
            }
        }
        (overlap, to - from)
    }

    /// The number of ways out of a box that holds the centre, and the one that reaches farthest.
    ///
    /// If the first mark of the centre is always the first, and each other mark stays close to its own listed
    /// position, then the marks are close in ascending order too, however they pass each other.
    fn exits<E: Entry>(&self, ruler: &[i64], bounds: &Bounds<E>) -> (usize, Option<Choice>) {
        let first = self.centre[0].1;
        let mut count = 0;
        let mut farthest = None;
        let mut most = 0;
        for (&listed, &(_, mark)) in ruler.iter().zip(&self.centre).skip(1) {
            let range = bounds.range(first, mark);
            let below = Span { high: (listed - self.precision).max(0) - 1, ..range };
            let above = Span { low: listed + self.precision + 1, ..range };
            for outside in [below, above] {
                count += usize::from(!outside.is_empty());
                if outside.count() > most {
                    most = outside.count();
                    farthest = Some(Choice::new(first, mark, outside));
                }
            }
        }
        (count, farthest)
    }
}
