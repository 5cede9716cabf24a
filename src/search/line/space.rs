//! A question about rulers on a line, as the machinery takes it.

use std::sync::Arc;

use super::engines::{Engine, Method, Prepared, explore};
use super::problem::found::Found;
use super::problem::instance::Instance;
use super::problem::slice::Slice;
use super::problem::subproblem::Subproblem;
use super::problem::target::{Goal, Target};
use crate::search::control::tuning::Tuning;
use crate::search::meter::{Estimate, Meter};
use crate::search::space::{Searcher, SliceResult, Space};
use crate::search::stage::Stage;

#[derive(Clone, Debug)]
pub struct Line {
    pub instance: Arc<Instance>,
    pub target: Target,
    pub engine: Prepared,
    /// Whether the instance is a looser problem than the one that was asked, and only gives a bound.
    pub is_looser: bool,
}

impl Line {
    pub fn new(instance: &Arc<Instance>, target: Target, engine: Prepared) -> Self {
        Self { instance: Arc::clone(instance), target, engine, is_looser: false }
    }

    /// A stage whose answer is known.
    pub fn answered(instance: &Arc<Instance>, target: Target, found: Found) -> Stage<Self> {
        Stage::finished(Self::new(instance, target, Prepared::new(Method::Pairs)), found)
    }

    pub fn root(&self) -> Subproblem {
        self.engine.method.root(&self.instance, self.target)
    }

    pub fn start(self) -> Stage<Self> {
        let root = self.root();
        Stage::new(self, root)
    }

    /// Whether the rulers found are optimal, given that every earlier stage was refuted. A stage that
    /// allows longer rulers follows one that refuted the least length, so one position more is optimal too.
    pub fn is_optimal(&self, found: &Found) -> bool {
        found.length().is_some_and(|length| length <= self.instance.floor + 1)
    }
}

impl Space for Line {
    type Record = Subproblem;
    type Found = Found;

    fn engine(&self) -> &'static str {
        self.engine.method.name()
    }

    fn wants_first(&self) -> bool {
        self.target.goal == Goal::First
    }

    fn for_first(&self) -> Self {
        Self { target: Target { goal: Goal::First, ..self.target }, ..self.clone() }
    }

    fn depth(record: &Subproblem) -> usize {
        record.depth()
    }

    fn build_tables(&mut self) -> bool {
        self.engine.build_tables(&self.instance)
    }

    fn searcher(&self, tuning: Tuning) -> Box<dyn Searcher<Self> + '_> {
        Box::new(LineSearcher { line: self, engine: self.engine.build(&self.instance, self.target, tuning) })
    }

    fn overflows(&self, found: &Found) -> bool {
        self.target.goal.lists() && found.has_unlisted() && self.is_optimal(found)
    }
}

struct LineSearcher<'a> {
    line: &'a Line,
    engine: Box<dyn Engine + 'a>,
}

impl<'a> LineSearcher<'a> {
    fn run(&mut self, record: &Subproblem, cutoff: Option<i64>, meter: Meter) -> Slice<'a> {
        let Line { instance, target, .. } = self.line;
        let limit = cutoff.unwrap_or(target.limit);
        let mut slice = Slice::new(instance, Target { limit, ..*target }, meter);
        explore(self.engine.as_mut(), instance, record, &mut slice);
        slice
    }
}

impl Searcher<Line> for LineSearcher<'_> {
    fn search(&mut self, record: &Subproblem, cutoff: Option<i64>, budget: u64) -> SliceResult<Line> {
        let slice = self.run(record, cutoff, Meter::new(budget));
        // No slice is free, so that every budget runs out in the end.
        SliceResult { found: slice.found, left: slice.left, work: slice.meter.work + 1 }
    }

    fn probe(&mut self, record: &Subproblem, cutoff: Option<i64>, seed: u64) -> Estimate {
        self.run(record, cutoff, Meter::probe(seed)).meter.estimate()
    }
}
