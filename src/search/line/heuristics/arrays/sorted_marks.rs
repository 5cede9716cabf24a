//! Marks that obey the rules on where marks may lie.

use super::rules::ArrayRules;

pub struct Placement<'a> {
    rules: &'a ArrayRules,
    /// Ascending.
    pub marks: Vec<i64>,
    /// The pairs that each cap still allows.
    room: Vec<i64>,
    /// Distances looked up, for the count of steps.
    pub lookups: u64,
}

impl<'a> Placement<'a> {
    pub fn empty(rules: &'a ArrayRules) -> Self {
        let room = rules.max_pairs.iter().map(|&(_, cap)| i64::from(cap)).collect();
        Self { rules, marks: Vec::new(), room, lookups: rules.max_pairs.len() as u64 / 4 }
    }

    /// The mark at 0 and the kept ones, if they obey the rules.
    pub fn fixed(rules: &'a ArrayRules) -> Option<Self> {
        let mut placement = Self::empty(rules);
        [0].iter().chain(&rules.keep).all(|&mark| placement.try_add(mark)).then_some(placement)
    }

    /// Adds those of the ascending marks that fit. The outer ones go first: they alone can measure the
    /// longest lengths. Returns how many did not fit.
    pub fn add_fitting(&mut self, marks: &[i64]) -> usize {
        let inwards = (0..marks.len())
            .map(|turn| marks[if turn % 2 == 0 { marks.len() - 1 - turn / 2 } else { turn / 2 }]);
        inwards.filter(|&mark| !self.try_add(mark) && !self.contains(mark)).count()
    }

    pub fn contains(&self, at: i64) -> bool {
        self.marks.binary_search(&at).is_ok()
    }

    pub fn try_add(&mut self, at: i64) -> bool {
        self.lookups += 4;
        let Err(index) = self.marks.binary_search(&at) else { return false };
        let is_close = |mark: &i64| (mark - at).abs() < self.rules.gap;
        let neighbours = &self.marks[index.saturating_sub(1)..self.marks.len().min(index + 1)];
        if neighbours.iter().any(is_close) || self.rules.is_avoided(at) {
            return false;
        }
        if !self.change_room(at, index, -1) {
            self.change_room(at, index, 1);
            return false;
        }
        self.marks.insert(index, at);
        true
    }

    pub fn remove(&mut self, at: i64) {
        if let Ok(index) = self.marks.binary_search(&at) {
            self.marks.remove(index);
            self.change_room(at, index, 1);
        }
    }

    /// For the pairs of a mark that would stand at `index`. Returns whether their caps still hold.
    fn change_room(&mut self, at: i64, index: usize, by: i64) -> bool {
        let caps = &self.rules.max_pairs;
        let is_capped = |distance: &i64| caps.last().is_some_and(|&(farthest, _)| *distance <= farthest);
        let left = self.marks[..index].iter().rev().map(|mark| at - mark).take_while(is_capped);
        let right = self.marks[index..].iter().map(|mark| mark - at).take_while(is_capped);
        let mut holds = true;
        for distance in left.chain(right) {
            self.lookups += 1;
            if let Ok(cap) = caps.binary_search_by_key(&distance, |&(distance, _)| distance) {
                self.room[cap] += by;
                holds &= self.room[cap] >= 0;
            }
        }
        holds
    }
}
