//! Where the rules leave room for another mark, in time that does not grow with the marks.

use rustc_hash::FxHashMap;

use crate::search::line::problem::instance::Instance;
use crate::search::line::problem::subproblem::skip_ranges;

pub struct Room<'a> {
    instance: &'a Instance,
    /// The mark in each stretch as wide as the least gap; there is never a second.
    cells: FxHashMap<i64, i64>,
    /// For each cap: the pairs that it still allows.
    allowed: Vec<i64>,
}

impl<'a> Room<'a> {
    pub fn new(instance: &'a Instance) -> Self {
        let allowed = instance.caps.iter().map(|&(_, pairs)| i64::from(pairs)).collect();
        Self { instance, cells: FxHashMap::default(), allowed }
    }

    pub fn insert(&mut self, at: i64) {
        self.change_allowed(at, -1);
        self.cells.insert(self.cell(at), at);
    }

    pub fn remove(&mut self, at: i64) {
        self.change_allowed(at, 1);
        self.cells.remove(&self.cell(at));
    }

    pub fn is_mark(&self, at: i64) -> bool {
        self.cells.get(&self.cell(at)) == Some(&at)
    }

    /// Whether a mark at `at` keeps the gap and the caps, and lies in no zone. The limit is not its concern.
    pub fn admits(&self, at: i64) -> bool {
        let (gap, caps) = (self.instance.gap, self.instance.caps.iter().zip(&self.allowed));
        let is_free = |cell: i64| self.cells.get(&cell).is_none_or(|mark| (at - mark).abs() >= gap);
        (self.cell(at - gap + 1)..=self.cell(at + gap - 1)).all(is_free)
            && is_outside_zones(self.instance, at)
            && caps.into_iter().all(|(&(distance, _), &allowed)| self.pairs(at, distance) <= allowed)
    }

    /// What one question or change takes.
    pub fn steps_to_ask(&self) -> u64 {
        2 + 2 * u64::from(self.instance.gap > 1) + 3 * self.allowed.len() as u64
    }

    fn cell(&self, at: i64) -> i64 {
        if self.instance.gap == 1 { at } else { at.div_euclid(self.instance.gap) }
    }

    fn pairs(&self, at: i64, distance: i64) -> i64 {
        i64::from(self.is_mark(at - distance)) + i64::from(self.is_mark(at + distance))
    }

    fn change_allowed(&mut self, at: i64, sign: i64) {
        for (cap, &(distance, _)) in self.instance.caps.iter().enumerate() {
            self.allowed[cap] += sign * self.pairs(at, distance);
        }
    }
}

#[inline(always)]
pub fn is_outside_zones(instance: &Instance, at: i64) -> bool {
    instance.zones.is_empty() || skip_ranges(&instance.zones, at) == at
}
