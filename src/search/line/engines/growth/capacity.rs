//! How many of the needed pairs r marks can have among themselves.
//!
//! The growth engine's bound credits the marks to come with that many pairs. Counting alone says
//! r(r-1)/2; a small search over the actual lengths often proves half as much. Each proof speeds up
//! the next, for one more mark.

use super::build::build;
use crate::model::cast::to_u32;
use crate::search::control::tuning::Tuning;
use crate::search::line::engines::mirror::explore;
use crate::search::line::problem::instance::{Instance, UNLIMITED, pairs_among};
use crate::search::line::problem::slice::Slice;
use crate::search::line::problem::subproblem::{Placement, Subproblem};
use crate::search::line::problem::target::{Goal, Target};
use crate::search::meter::Meter;

/// Two marks can always have their one pair, so the tests start here.
const FEWEST_MARKS: usize = 3;

#[derive(Clone, Debug)]
pub struct Capacity {
    /// Proved upper bounds, by number of marks.
    pub bounds: Vec<u32>,
    /// The number of marks whose bound is being tested: can they reach it?
    pub marks: usize,
    /// The test starts from an *anchor*, the longest of the pairs, and tries each length for it from the longest
    /// down. This is the number of lengths up to the current anchor, or one more than all before the first.
    pub anchors_left: usize,
    /// No bound for more marks is worth its proof.
    pub most_marks: usize,
    /// What remains to be searched for the current anchor, the next record last.
    pub pending: Vec<Subproblem>,
    pub work: u64,
}

/// Whether some marks can have as many pairs as their bound allows.
enum Verdict {
    Reached,
    Refuted,
    Undecided,
}

/// The instance without its gap, caps, zones and kept marks. Dropping a rule only adds sets of marks, so
/// a bound for this instance holds for the real one.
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
        // Without a limit no group needs to float, since it can slide until it shares an end mark.
        relaxed.limit = UNLIMITED;
    }
    relaxed.floats = false;
    relaxed.gap = 1;
    relaxed.keep.clear();
    relaxed.caps.clear();
    relaxed.zones.clear();
    relaxed
}

impl Capacity {
    pub fn new(instance: &Instance, marks: usize) -> Self {
        let bounds = (0..=marks).map(|marks| to_u32(pairs_among(marks))).collect();
        // The root has two marks, and each of its children three. Where groups float, the root's own bound is
        // worth a proof too, since it may spare the root from trying them.
        let most_marks = marks.saturating_sub(if instance.floats { 2 } else { 3 });
        let mut capacity =
            Self { bounds, marks: FEWEST_MARKS, most_marks, anchors_left: 0, pending: Vec::new(), work: 0 };
        capacity.tighten(instance);
        capacity
    }

    /// Carries a new bound on to more marks, and starts its test.
    fn tighten(&mut self, instance: &Instance) {
        for marks in FEWEST_MARKS..self.bounds.len() {
            // Of p pairs among m marks, some mark is in at most 2p/m. The others hold at least p(m - 2)/m.
            let by_average = u64::from(self.bounds[marks - 1]) * marks as u64 / (marks as u64 - 2);
            self.bounds[marks] = self.bounds[marks].min(to_u32(by_average));
        }
        self.anchors_left = instance.lengths.len() + 1;
        self.pending.clear();
    }

    pub fn is_final(&self) -> bool {
        self.marks > self.most_marks
    }

    /// Lowers the bounds for about `budget` steps. Returns the steps taken.
    pub fn refine(&mut self, instance: &Instance, budget: u64, tuning: Tuning) -> u64 {
        let relaxed = relaxed(instance);
        let before = self.work;
        let until = before + budget;
        while self.work < until && !self.is_final() {
            match self.test(&relaxed, until, tuning) {
                Verdict::Reached => self.marks += 1,
                Verdict::Refuted => self.bounds[self.marks] -= 1,
                Verdict::Undecided => break,
            }
            self.tighten(instance);
        }
        self.work - before
    }

    /// Searches for `self.marks` marks that reach their bound, until the work is `until`.
    fn test(&mut self, relaxed: &Instance, until: u64, tuning: Tuning) -> Verdict {
        let pairs = self.bounds[self.marks];
        if pairs == 0 {
            return Verdict::Reached;
        }
        let target = Target { marks: self.marks, limit: relaxed.limit, goal: Goal::First };
        let mut engine = build(relaxed, target, &self.bounds, tuning);
        while self.work < until {
            if self.pending.is_empty() {
                self.anchors_left -= 1;
                let pairs_on_offer: u32 = relaxed.copies[..self.anchors_left].iter().sum();
                if pairs_on_offer < pairs {
                    return Verdict::Refuted;
                }
                let anchor = Placement::new(vec![0, relaxed.lengths[self.anchors_left - 1]]);
                self.pending.push(Subproblem::Marks(anchor));
            }
            let Some(subproblem) = self.pending.pop() else { continue };
            let budget = (until - self.work).min(tuning.slice);
            let mut slice = Slice::new(relaxed, target, Meter::new(budget));
            engine.ask_for_part(self.anchors_left, pairs);
            explore(engine.as_mut(), relaxed, &subproblem, &mut slice);
            self.work += slice.meter.work + 1;
            if slice.is_settled() {
                return Verdict::Reached;
            }
            self.pending.extend(slice.left.into_iter().rev());
        }
        Verdict::Undecided
    }
}
