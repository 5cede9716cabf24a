//! Where the rules let a growing ruler have another mark.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::search::tolerant::instance::Instance;

/// A search for a free position steps over at most so many marks in each direction.
const MAX_MARKS_PASSED: usize = 8;
/// Stands in for a missing limit, and leaves room for sums.
const NO_LIMIT: i64 = 1 << 59;

pub struct Room<'a> {
    instance: &'a Instance,
    marks: BTreeSet<i64>,
    first: i64,
    last: i64,
}

impl<'a> Room<'a> {
    pub fn new(instance: &'a Instance) -> Self {
        Self { instance, marks: BTreeSet::new(), first: 0, last: 0 }
    }

    pub fn add(&mut self, position: i64) {
        self.marks.insert(position);
        self.first = self.first.min(position);
        self.last = self.last.max(position);
    }

    pub fn ascending(&self) -> Vec<i64> {
        self.marks.iter().copied().collect()
    }

    pub fn ends(&self) -> [i64; 2] {
        [self.first, self.last]
    }

    /// The positions that the limit allows. Without kept marks the ruler may grow to the left as well.
    pub fn window(&self) -> RangeInclusive<i64> {
        let limit = self.instance.max_length.unwrap_or(NO_LIMIT);
        if self.instance.keep.is_empty() { self.last - limit..=self.first + limit } else { 0..=limit }
    }

    pub fn is_free(&self, position: i64) -> bool {
        self.window().contains(&position) && self.obstacle(position).is_none()
    }

    /// A free position in the range, close to `aim`.
    pub fn free_near(&self, aim: i64, range: RangeInclusive<i64>) -> Option<i64> {
        let window = self.window();
        let range = *range.start().max(window.start())..=*range.end().min(window.end());
        if range.is_empty() {
            return None;
        }
        for direction in [-1, 1] {
            let mut position = aim.clamp(*range.start(), *range.end());
            for _ in 0..MAX_MARKS_PASSED {
                let Some(mark) = self.obstacle(position) else { return Some(position) };
                position = mark + direction * self.instance.min_gap;
                if !range.contains(&position) {
                    break;
                }
            }
        }
        None
    }

    /// The first mark at this position or after it.
    pub fn first_from(&self, position: i64) -> Option<i64> {
        self.marks.range(position..).next().copied()
    }

    /// A mark that lies too close to the position.
    fn obstacle(&self, position: i64) -> Option<i64> {
        let gap = self.instance.min_gap;
        self.first_from(position - gap + 1).filter(|&mark| mark < position + gap)
    }
}
