//! Runs the ear engine by itself, slice after slice.

use minruler::internals::search::ears::record::EarGraph;
use minruler::internals::search::ears::sums::cache::{Source, TableCache};
use minruler::internals::search::line::engines::Engine;
use minruler::internals::search::line::engines::ears::{Ears, Tables};
use minruler::internals::search::line::problem::instance::Instance;
use minruler::internals::search::line::problem::slice::Slice;
use minruler::internals::search::line::problem::subproblem::Subproblem;
use minruler::internals::search::line::problem::target::{Goal, Target};
use minruler::internals::search::meter::Meter;
use minruler::internals::search::modulus::Modulus;
use minruler::{Problem, Rules};

/// Small enough for tables to be built in several pieces.
const BUILDING_STEPS: u64 = 10_000;

pub fn instance(lengths: Vec<u64>) -> Instance {
    Instance::with_unit(&Problem::with_rules(lengths, &Rules::new().longer(true)).unwrap(), 1)
}

pub fn tables(instance: &Instance, source: Source) -> Tables {
    let table_cache = TableCache::default();
    loop {
        if let Some(tables) = table_cache.build(&instance.lengths, Modulus::NONE, source, BUILDING_STEPS) {
            return Tables::new(tables);
        }
    }
}

pub fn length(ruler: &[i64]) -> i64 {
    ruler[ruler.len() - 1]
}

pub struct Run<'a> {
    instance: &'a Instance,
    target: Target,
    engine: Ears<'a>,
    /// The next one is the last.
    pub open: Vec<EarGraph>,
    pub ruler: Option<Vec<i64>>,
    pub slices: usize,
    pub longest_slice: u64,
}

impl<'a> Run<'a> {
    pub fn new(instance: &'a Instance, target: Target, tables: &'a Tables) -> Self {
        let engine = Ears::new(instance, target, tables);
        Self {
            instance,
            target,
            engine,
            open: vec![EarGraph::default()],
            ruler: None,
            slices: 0,
            longest_slice: 0,
        }
    }

    /// Searches the next record for so many steps, and returns it. `None` once the search is over.
    pub fn slice(&mut self, budget: u64) -> Option<EarGraph> {
        let record = self.open.pop()?;
        let mut slice = Slice::new(self.instance, self.target, Meter::new(budget));
        self.engine.run(&Subproblem::Ears(record.clone()), &mut slice);
        self.slices += 1;
        self.longest_slice = self.longest_slice.max(slice.meter.work);
        for left in slice.left.into_iter().rev() {
            let Subproblem::Ears(left) = left else { panic!("{left:?}") };
            self.open.push(left);
        }
        if let Some(ruler) = slice.found.best {
            self.keep(ruler);
        }
        Some(record)
    }

    fn keep(&mut self, ruler: Vec<i64>) {
        assert!(self.instance.is_solved_by(&ruler) && self.target.admits(&ruler), "{ruler:?}");
        self.target.limit = length(&ruler);
        if self.ruler.as_ref().is_none_or(|best| (length(&ruler), &ruler) < (length(best), best)) {
            self.ruler = Some(ruler);
        }
        if self.target.goal == Goal::First {
            self.open.clear();
        }
    }

    pub fn finish_in_slices(mut self, budget: u64) -> Self {
        while self.slice(budget).is_some() {}
        self
    }

    pub fn finish(self) -> Option<Vec<i64>> {
        self.finish_in_slices(u64::MAX).ruler
    }
}
