//! The *capacity* of r marks: how many of the pairs that the pinned marks lack they can have among themselves.
//!
//! Counting alone says r(r-1)/2. The engine itself often proves far fewer, and each proof speeds up the next.

use super::needs::Question;
use super::walk::Growth;
use crate::model::cast::to_u32;
use crate::search::circle::instance::{Instance, pairs_among};
use crate::search::circle::subproblem::Placement;
use crate::search::control::tuning::Tuning;
use crate::search::meter::Meter;

/// Two marks can always have their one pair, so the tests start here.
const FEWEST_MARKS: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Capacity {
    /// The capacities of 3 marks, of 4 and so on, as far as they are known exactly.
    pub known: Vec<u32>,
    /// By how much the bound for one mark more has been lowered. The test under way asks whether they reach it.
    pub lowered: u32,
    /// The test starts from an *anchor*, the longest arc that counts, and tries each from the longest down. This many
    /// have been started.
    pub anchors: usize,
    /// What remains to be searched for the current anchor, the next record last.
    pub pending: Vec<Placement>,
    pub steps: u64,
}

impl Capacity {
    /// The number of marks that is being tested.
    pub fn tested_marks(&self) -> usize {
        FEWEST_MARKS + self.known.len()
    }

    /// Proved upper bounds for 0 to `most` marks.
    pub fn bounds(&self, most: usize) -> Vec<u32> {
        let mut bounds: Vec<u32> = (0..FEWEST_MARKS).map(|marks| to_u32(pairs_among(marks))).collect();
        bounds.extend(&self.known);
        for marks in self.tested_marks()..=most {
            // Of p pairs among m marks, some mark is in at most 2p/m. The others hold at least p(m - 2)/m.
            let by_average = u64::from(bounds[marks - 1]) * marks as u64 / (marks as u64 - 2);
            let by_average = u32::try_from(by_average).unwrap_or(u32::MAX);
            let lowered = if marks == self.tested_marks() { self.lowered } else { 0 };
            bounds.push(by_average.saturating_sub(lowered));
        }
        bounds.truncate(most + 1);
        bounds
    }

    /// Lowers the bounds for up to `most` marks, for about `budget` steps. Returns the steps taken.
    pub fn refine(&mut self, instance: &Instance, most: usize, budget: u64, tuning: Tuning) -> u64 {
        let lacking = instance.unpinned_pairs();
        let mut growth = Growth::new(instance, tuning);
        let mut steps = pairs_among(instance.pinned.len());
        let until = steps + budget;
        while steps < until && self.tested_marks() <= most {
            let mut meter = Meter::new(until - steps);
            self.test(instance, &lacking, &mut growth, &mut meter);
            steps += meter.work + lacking.len() as u64;
        }
        self.steps += steps;
        steps
    }

    /// Searches one record of the test under way.
    fn test(&mut self, instance: &Instance, lacking: &[u32], growth: &mut Growth, meter: &mut Meter) {
        let marks = self.tested_marks();
        let capacity = self.bounds(marks);
        let pairs = capacity[marks];
        if pairs == 0 {
            return self.accept(pairs);
        }
        let is_new_anchor = self.pending.is_empty();
        self.anchors += usize::from(is_new_anchor);
        let anchor = lacking.len().saturating_sub(self.anchors);
        let mut wanted = lacking.to_vec();
        wanted[anchor + 1..].fill(0);
        if wanted.iter().sum::<u32>() < pairs {
            return self.lower();
        }
        if wanted[anchor] == 0 {
            return self.pending.clear();
        }
        let placement = self.pending.pop().unwrap_or_else(|| Placement::new(vec![0, instance.arcs[anchor]]));
        let question =
            Question { instance, wanted: &wanted, pairs, marks, capacity: &capacity, wants_every: false };
        let mut is_reached = false;
        let left = growth.explore(question, &placement, meter, &mut |_, _| is_reached = true);
        self.pending.extend(left.into_iter().rev());
        if is_reached {
            self.accept(pairs);
        }
    }

    fn lower(&mut self) {
        self.lowered += 1;
        self.anchors = 0;
        self.pending.clear();
    }

    fn accept(&mut self, pairs: u32) {
        self.known.push(pairs);
        self.lowered = 0;
        self.anchors = 0;
        self.pending.clear();
    }
}
