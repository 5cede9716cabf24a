//! The engines, as the machinery sees them.

use std::sync::Arc;

use super::ears::engine::Ears;
use super::ears::{self, EarSearch};
use super::found::{Found, Goal};
use super::growth::{Growth, Question};
use super::images::{images_with, least_image};
use super::instance::Instance;
use super::subproblem::{Placement, Subproblem};
use crate::search::control::tuning::Tuning;
use crate::search::ears::record::EarGraph;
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
    /// Without it, growth is the engine. The ear search needs neither the root nor the capacity.
    pub ears: Option<EarSearch>,
}

impl Target {
    /// Every ruler with so many marks.
    pub fn whole(&self) -> Subproblem {
        match self.ears {
            Some(_) => Subproblem::Ears(EarGraph::default()),
            None => Subproblem::Marks(Placement::new(self.root.clone())),
        }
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
        if self.ears.is_some() { ears::NAME } else { "growth" }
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

    fn build_tables(&mut self) -> bool {
        self.ears.as_ref().is_none_or(EarSearch::build_tables)
    }

    fn searcher(&self, tuning: Tuning) -> Box<dyn Searcher<Self> + '_> {
        match &self.ears {
            Some(search) => Box::new(EarExplorer { target: self, search, engine: search.engine(self.marks) }),
            None => Box::new(GrowthExplorer { target: self, growth: Growth::new(&self.instance, tuning) }),
        }
    }

    fn overflows(&self, found: &Found) -> bool {
        self.goal == Goal::All && found.count.saturating_mul(self.marks as u64) > MAX_LISTED_MARKS as u64
    }
}

/// One thread's engine, which takes slices and probes alike.
trait Explorer {
    fn explore(&mut self, record: &Subproblem, meter: &mut Meter) -> SliceResult<Target>;
}

struct EarExplorer<'a> {
    target: &'a Target,
    search: &'a EarSearch,
    engine: Ears<'a>,
}

impl Explorer for EarExplorer<'_> {
    fn explore(&mut self, record: &Subproblem, meter: &mut Meter) -> SliceResult<Target> {
        let Subproblem::Ears(graph) = record else { unreachable!("a stage has one kind of record") };
        let explored = self.search.run(&mut self.engine, graph, meter);
        let found = explored.ruler.map(|marks| self.target.findings(&marks)).unwrap_or_default();
        let left = explored.left.into_iter().map(Subproblem::Ears).collect();
        // No slice is free, so that every budget runs out in the end.
        SliceResult { found, left, work: meter.work + 1 }
    }
}

struct GrowthExplorer<'a> {
    target: &'a Target,
    growth: Growth,
}

impl Explorer for GrowthExplorer<'_> {
    fn explore(&mut self, record: &Subproblem, meter: &mut Meter) -> SliceResult<Target> {
        let Subproblem::Marks(placement) = record else { unreachable!("a stage has one kind of record") };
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

impl<E: Explorer> Searcher<Target> for E {
    fn search(&mut self, record: &Subproblem, _: Option<i64>, budget: u64) -> SliceResult<Target> {
        self.explore(record, &mut Meter::new(budget))
    }

    fn probe(&mut self, record: &Subproblem, _: Option<i64>, seed: u64) -> Estimate {
        let mut meter = Meter::probe(seed);
        self.explore(record, &mut meter);
        meter.estimate()
    }
}
