//! A graph without its intervals, and the marks that peeling may take from it.

use std::cmp::Ordering;

use super::marks::{MAX_MARKS, Marks, each, first_marks, marks_where, supersets};
use crate::model::cast::to_u8;
use crate::search::losses::least_gain;

/// The size of a finished graph: just so many edges, and at most so many marks.
#[derive(Clone, Copy)]
pub struct Goal {
    pub marks: usize,
    pub edges: usize,
}

/// Which pairs of marks have an edge. The marks are numbered in the order in which they came.
#[derive(Clone, Copy, Default)]
pub struct Shape {
    marks: usize,
    edges: usize,
    neighbours: [Marks; MAX_MARKS],
    degrees: [u8; MAX_MARKS],
}

/// The weight of a mark, by the number of edges that it has above the least. With more it weighs nothing.
const WEIGHTS: [u16; 4] = [512, 64, 8, 1];

impl Shape {
    /// From the earlier neighbours of each mark.
    pub fn of(earlier_neighbours: &[Marks]) -> Self {
        earlier_neighbours.iter().fold(Self::default(), |shape, &neighbours| shape.with_mark(neighbours))
    }

    pub fn with_mark(mut self, neighbours: Marks) -> Self {
        let new = self.marks;
        for mark in each(neighbours) {
            self.neighbours[mark] |= 1 << new;
            self.degrees[mark] += 1;
            self.degrees[new] += 1;
        }
        self.neighbours[new] = neighbours;
        self.marks += 1;
        self.edges += usize::from(self.degrees[new]);
        self
    }

    pub fn is_finished(&self, goal: Goal) -> bool {
        self.edges == goal.edges
    }

    /// The other marks that peeling might take in place of the last, or `None` if it prefers one of them. No
    /// mark may have a lower degree than the last.
    ///
    /// Of the marks with the least degree it prefers the greatest *priority*: the heaviest neighbours, and then
    /// [`Self::surroundings`]. Any priority would do that does not depend on how the marks are numbered. This
    /// one tends to leave a dense graph soon, and stored graphs rely on it.
    pub fn rivals(&self) -> Option<Marks> {
        let last = self.marks - 1;
        let alike = self.with_degree(self.degrees[last]) ^ 1 << last;
        if alike == 0 {
            return Some(0);
        }
        let weights = self.weights_of_neighbours();
        if alike & marks_where(|mark| weights[mark] > weights[last]) != 0 {
            return None;
        }
        let mut rivals = 0;
        for mark in each(alike & marks_where(|mark| weights[mark] == weights[last])) {
            match self.surroundings(mark, &weights).cmp(&self.surroundings(last, &weights)) {
                Ordering::Greater => return None,
                Ordering::Equal => rivals |= 1 << mark,
                Ordering::Less => {}
            }
        }
        Some(rivals)
    }

    /// A bit for each pair of marks, after they are sorted. Shapes with the same key differ only in how their
    /// marks are numbered, and most that differ only so have the same key. The last mark must have the least
    /// degree.
    pub fn key(&self) -> u128 {
        let weights = self.weights_of_neighbours();
        let mut order = [Default::default(); MAX_MARKS];
        for mark in 0..self.marks {
            order[mark] = (self.degrees[mark], weights[mark], self.surroundings(mark, &weights), mark);
        }
        order[..self.marks].sort_unstable();
        // The leading bit tells the number of marks.
        let mut key = 1;
        for (rank, &(.., mark)) in order[..self.marks].iter().enumerate() {
            for &(.., other) in &order[..rank] {
                key = key << 1 | u128::from(self.neighbours[mark] >> other & 1);
            }
        }
        key
    }

    /// Whether the last mark may be asked to lie on the right of its greatest edge.
    pub fn is_last_mark_reversible(&self) -> bool {
        let last = self.marks - 1;
        let neighbours = self.neighbours[last];
        // The two ends of a lone edge can swap their numbers.
        let ends_lone_edge = self.degrees[last] == 1 && neighbours & self.with_degree(1) != 0;
        // That leaves the mirror image of the whole ruler, which the first other mark with an edge settles.
        let degree_before = |mark: usize| (self.neighbours[mark] & !(1 << last)).count_ones();
        let follows_lone_edges = neighbours != 0 && (0..last).all(|mark| degree_before(mark) <= 1);
        ends_lone_edge || follows_lone_edges
    }

    /// The sets of neighbours with which a next mark has the least degree, and may reach the goal as far as
    /// the degrees tell. Larger sets come first.
    pub fn next_neighbours(&self, goal: Goal) -> impl Iterator<Item = Marks> {
        let degrees = &self.degrees[..self.marks];
        let lacking = goal.edges - self.edges;
        let least = least_gain(degrees, goal.marks, to_u8(lacking)).map_or(usize::MAX, usize::from);
        let least_degree = degrees.iter().min().map_or(0, |&degree| usize::from(degree));
        let most = lacking.min(least_degree + 1);
        (least..=most).rev().flat_map(move |gain| {
            // A mark of lower degree needs the edge, or peeling would take it first.
            let weak = if gain > least_degree { self.with_degree(to_u8(least_degree)) } else { 0 };
            supersets(weak, gain, self.marks)
        })
    }

    fn with_degree(&self, degree: u8) -> Marks {
        marks_where(|mark| self.degrees[mark] == degree) & first_marks(self.marks)
    }

    /// For each mark, what its neighbours weigh together. The last mark must have the least degree.
    fn weights_of_neighbours(&self) -> [u16; MAX_MARKS] {
        let least = self.degrees[self.marks - 1];
        let mut sums = [0; MAX_MARKS];
        for neighbour in 0..self.marks {
            let weight = WEIGHTS.get(usize::from(self.degrees[neighbour] - least)).copied().unwrap_or(0);
            for (sum, neighbours) in sums.iter_mut().zip(&self.neighbours) {
                *sum += if neighbours & 1 << neighbour == 0 { 0 } else { weight };
            }
        }
        sums
    }

    fn surroundings(&self, mark: usize, weights_of_neighbours: &[u16; MAX_MARKS]) -> Surroundings {
        let mut surroundings = Surroundings::default();
        for neighbour in each(self.neighbours[mark]) {
            surroundings.triangle_edges += (self.neighbours[neighbour] & self.neighbours[mark]).count_ones();
            surroundings.weight_beyond += u32::from(weights_of_neighbours[neighbour]);
        }
        surroundings
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Surroundings {
    /// Twice the number of triangles at a mark.
    triangle_edges: u32,
    /// What the neighbours of its neighbours weigh.
    weight_beyond: u32,
}
