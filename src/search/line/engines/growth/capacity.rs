//! How many of the needed pairs r marks can have among themselves.
//!
//! The growth engine's bound credits the marks to come with that many pairs. Counting alone says
//! r(r-1)/2; a small search over the actual lengths often proves half as much. Each proof speeds up
//! the next, for one more mark.

use super::build::build;
use crate::search::control::tuning::Tuning;
use crate::search::line::engines::mirror::explore;
use crate::search::line::problem::instance::{Instance, UNLIMITED, pairs_among};
use crate::search::line::problem::slice::Slice;
use crate::search::line::problem::subproblem::{Placement, Subproblem};
use crate::search::line::problem::target::{Goal, Target};
use crate::search::meter::Meter;

#[derive(Clone, Debug)]
pub struct Capacity {
    /// Proved upper bounds, by number of marks.
    pub bounds: Vec<u32>,
    /// The bound that is being tested: can this many marks reach it?
    pub marks: usize,
    /// The index of the longest length among those pairs, plus one. It counts down.
    pub anchors_left: usize,
    /// No bound for more marks is worth its proof.
    pub most_marks: usize,
    pub pending: Vec<Subproblem>,
    pub work: u64,
}

/// The instance without its gap, caps, zones and kept marks, and whatever those need.
fn relaxed(instance: &Instance) -> Instance {
    let mut relaxed = instance.clone();
    // A robust length may need a pair beyond its demand, but that pair does not lower the open count.
    relaxed.copies = (0..instance.lengths.len()).map(|index| instance.demand(index)).collect();
    relaxed.robust = false;
    if instance.is_symmetric() {
        // The root measures the longest length once.
        relaxed.copies[instance.lengths.len() - 1] -= 1;
    }
    if !instance.is_single() {
        relaxed.limit = UNLIMITED;
    }
    (relaxed.keep, relaxed.gap, relaxed.floats) = (Vec::new(), 1, false);
    (relaxed.caps, relaxed.zones) = (Vec::new(), Vec::new());
    relaxed
}

impl Capacity {
    pub fn new(instance: &Instance, marks: usize) -> Self {
        let bounds = (0..=marks).map(|marks| pairs_among(marks) as u32).collect();
        // Even the root should not have to try floating groups.
        let most_marks = marks.saturating_sub(if instance.floats { 2 } else { 3 });
        let mut capacity =
            Self { bounds, marks: 3, most_marks, anchors_left: 0, pending: Vec::new(), work: 0 };
        capacity.tighten(instance);
        capacity
    }

    /// Carries a new bound on to more marks, and starts its test.
    fn tighten(&mut self, instance: &Instance) {
        for marks in 3..self.bounds.len() {
            // Some mark has at most the average number of pairs; the others hold the rest.
            let by_average = self.bounds[marks - 1] as usize * marks / (marks - 2);
            self.bounds[marks] = self.bounds[marks].min(by_average as u32);
        }
        self.anchors_left = instance.lengths.len() + 1;
        self.pending.clear();
    }

    pub fn is_final(&self) -> bool {
        self.marks > self.most_marks
    }

    /// Lowers the bounds for about `budget` steps. Returns the steps taken.
    pub fn refine(&mut self, instance: &Instance, budget: u64, tuning: Tuning) -> u64 {
        let (relaxed, before) = (relaxed(instance), self.work);
        while self.work < before + budget && !self.is_final() {
            match self.test(&relaxed, before + budget, tuning) {
                Some(true) => self.marks += 1,
                Some(false) => self.bounds[self.marks] -= 1,
                None => break,
            }
            self.tighten(instance);
        }
        self.work - before
    }

    /// Whether `self.marks` marks can reach their bound; `None` if that is still open at `until`.
    fn test(&mut self, relaxed: &Instance, until: u64, tuning: Tuning) -> Option<bool> {
        let pairs = self.bounds[self.marks];
        if pairs == 0 {
            return Some(true);
        }
        let target = Target { marks: self.marks, limit: relaxed.limit, goal: Goal::First };
        let mut engine = build(relaxed, target, &self.bounds, tuning);
        while self.work < until {
            if self.pending.is_empty() {
                self.anchors_left -= 1;
                if relaxed.copies[..self.anchors_left].iter().sum::<u32>() < pairs {
                    return Some(false);
                }
                let anchor = Placement::new(vec![0, relaxed.lengths[self.anchors_left - 1]]);
                self.pending.push(Subproblem::Marks(anchor));
            }
            let Some(subproblem) = self.pending.pop() else { continue };
            let mut slice = Slice::new(relaxed, target, Meter::new((until - self.work).min(tuning.slice)));
            engine.ask_for_part(self.anchors_left, pairs);
            explore(engine.as_mut(), relaxed, &subproblem, &mut slice);
            self.work += slice.meter.work + 1;
            if slice.is_settled() {
                return Some(true);
            }
            self.pending.extend(slice.left.into_iter().rev());
        }
        None
    }
}
