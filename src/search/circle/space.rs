//! The engines, as the machinery sees them.

use std::sync::Arc;

use super::found::{Found, Goal};
use super::growth::{Growth, Question};
use super::images::{images_with, least_image};
use super::instance::Instance;
use super::subproblem::{Placement, Subproblem};
use crate::search::control::tuning::Tuning;
use crate::search::meter::{Estimate, Meter};
use crate::search::space::{Findings, MAX_LISTED_MARKS, Searcher, SliceResult, Space};

/// What a ruler costs for each ordered pair of its marks, since all its images are made.
const STEPS_PER_REPORTED_PAIR: usize = 4;

/// One question: the rulers with so many marks, given that fewer will not do.
#[derive(Clone)]
pub struct Target {
    pub instance: Arc<Instance>,
    pub marks: usize,
    pub goal: Goal,
    /// Whether a count takes one ruler from each class.
    pub distinct: bool,
    /// The marks that every searched set has: the kept ones, or else 0 and an arc.
    pub root: Vec<i64>,
    /// Entry r bounds the pairs that r further marks have among themselves.
    pub capacity: Vec<u32>,
}

impl Target {
    /// Every ruler with so many marks.
    pub fn whole(&self) -> Subproblem {
        Subproblem::Marks(Placement::new(self.root.clone()))
    }

    /// The rulers that a count takes for this ascending set of marks. They depend on no other set, so a count needs no
    /// list.
    pub fn rulers_for(&self, marks: &[i64]) -> Vec<Vec<i64>> {
        let instance = &self.instance;
        if !instance.turns_freely() && !self.distinct {
            return vec![marks.to_vec()];
        }
        // The search meets every member of the class that has the root, and the least stands for them all.
        if images_with(instance, marks, &self.root)[0] != marks {
            return Vec::new();
        }
        let mut rulers = images_with(instance, marks, &instance.pinned);
        if self.distinct {
            rulers.truncate(1);
        }
        rulers
    }

    /// What a ruler that an engine has met adds to the findings.
    fn findings(&self, marks: &[i64]) -> Found {
        let mut marks = marks.to_vec();
        marks.sort_unstable();
        // A part may meet a ruler with fewer marks. The stage for those then has the answer.
        if self.goal == Goal::First || marks.len() < self.marks {
            return Found { best: Some(least_image(&self.instance, &marks)), ..Found::default() };
        }
        let rulers = self.rulers_for(&marks);
        let count = rulers.len() as u64;
        let listed = if self.goal == Goal::All && count > 0 { marks } else { Vec::new() };
        Found { best: rulers.into_iter().next(), count, listed }
    }
}

impl Space for Target {
    type Record = Subproblem;
    type Found = Found;

    fn engine(&self) -> &'static str {
        "growth"
    }

    fn wants_first(&self) -> bool {
        self.goal == Goal::First
    }

    fn for_first(&self) -> Self {
        Self { goal: Goal::First, ..self.clone() }
    }

    fn depth(record: &Subproblem) -> usize {
        record.depth()
    }

    fn searcher(&self, tuning: Tuning) -> Box<dyn Searcher<Self> + '_> {
        Box::new(Engines { target: self, growth: Growth::new(&self.instance, tuning) })
    }

    fn overflows(&self, found: &Found) -> bool {
        self.goal == Goal::All && found.count.saturating_mul(self.marks as u64) > MAX_LISTED_MARKS as u64
    }
}

struct Engines<'a> {
    target: &'a Target,
    growth: Growth,
}

impl Engines<'_> {
    fn explore(&mut self, record: &Subproblem, meter: &mut Meter) -> SliceResult<Target> {
        let Subproblem::Marks(placement) = record;
        let target = self.target;
        let question = Question {
            instance: &target.instance,
            wanted: &target.instance.pairs,
            pairs: target.instance.total_pairs(),
            marks: target.marks,
            capacity: &target.capacity,
            wants_every: !target.wants_first(),
        };
        let mut found = Found::default();
        let left = self.growth.explore(question, placement, meter, &mut |marks, meter| {
            meter.spend(STEPS_PER_REPORTED_PAIR * marks.len() * marks.len());
            found.merge(target.findings(marks));
        });
        SliceResult { found, left: left.into_iter().map(Subproblem::Marks).collect(), work: meter.work }
    }
}

impl Searcher<Target> for Engines<'_> {
    fn search(&mut self, record: &Subproblem, _: Option<i64>, budget: u64) -> SliceResult<Target> {
        self.explore(record, &mut Meter::new(budget))
    }

    fn probe(&mut self, record: &Subproblem, _: Option<i64>, seed: u64) -> Estimate {
        let mut meter = Meter::probe(seed);
        self.explore(record, &mut meter);
        meter.estimate()
    }
}
