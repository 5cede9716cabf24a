//! Ascending marks that obey the spacing rules, since a mark that would break one is turned away.

use super::rules::ArrayRules;
use crate::search::line::problem::neighbours::Ascending;
use crate::search::line::problem::spacing::Spacing;

/// Setting up the counts of so many caps takes a step.
const CAPS_PER_STEP: u64 = 4;
const STEPS_PER_TRY: u64 = 4;
/// A look-up among the caps counts one step for a mark that comes or goes, and this for one that they refuse.
const STEPS_PER_REFUSED_LOOKUP: u64 = 2;

pub struct SortedMarks<'a> {
    pub marks: Vec<i64>,
    spacing: Spacing<'a>,
    /// Of all tries and removals so far.
    pub steps: u64,
}

impl<'a> SortedMarks<'a> {
    pub fn empty(rules: &'a ArrayRules) -> Self {
        Self {
            marks: Vec::new(),
            spacing: Spacing::new(rules.spacing_rules()),
            steps: rules.caps.len() as u64 / CAPS_PER_STEP,
        }
    }

    /// The mark at 0 and the kept ones, if they obey the rules.
    pub fn fixed(rules: &'a ArrayRules) -> Option<Self> {
        let mut fixed = Self::empty(rules);
        for &mark in [0].iter().chain(&rules.keep) {
            if !fixed.try_add(mark) {
                return None;
            }
        }
        Some(fixed)
    }

    /// Adds those of the ascending marks that fit. The outer ones go first: they alone can measure the
    /// longest lengths. Returns how many did not fit.
    pub fn add_fitting(&mut self, marks: &[i64]) -> usize {
        let mut refused = 0;
        for turn in 0..marks.len() {
            let from_end = turn / 2;
            let mark = if turn % 2 == 0 { marks[marks.len() - 1 - from_end] } else { marks[from_end] };
            if !self.try_add(mark) && !self.contains(mark) {
                refused += 1;
            }
        }
        refused
    }

    pub fn contains(&self, at: i64) -> bool {
        self.marks.binary_search(&at).is_ok()
    }

    /// Adds a mark if the rules admit it, and returns whether they do.
    pub fn try_add(&mut self, at: i64) -> bool {
        self.steps += STEPS_PER_TRY;
        let neighbours = Ascending::around(&self.marks, at);
        if !self.spacing.rules.leave_room(neighbours) {
            return false;
        }
        let lookups = self.spacing.rules.cap_lookups(neighbours);
        if !self.spacing.keeps_caps(neighbours) {
            self.steps += STEPS_PER_REFUSED_LOOKUP * lookups;
            return false;
        }
        self.steps += lookups;
        self.spacing.add(neighbours);
        self.marks.insert(neighbours.index(), at);
        true
    }

    pub fn remove(&mut self, at: i64) {
        let Ok(index) = self.marks.binary_search(&at) else { return };
        self.marks.remove(index);
        let neighbours = Ascending::around(&self.marks, at);
        self.steps += self.spacing.rules.cap_lookups(neighbours);
        self.spacing.remove(neighbours);
    }
}
