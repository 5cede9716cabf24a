//! Turns a graph that has enough cycles into a ruler.

use std::ops::ControlFlow::{self, Break, Continue};
use std::task::Poll;

use super::assembly::{AssemblyRules, End, assemble, may_obey_alone};
use super::layout::{Aim, Layout, PausedLayouts};
use crate::search::ears::graph::Graph;
use crate::search::ears::record::EarGraph;
use crate::search::ears::search::{Flow, NODE_STEPS};
use crate::search::ears::shape::LONGEST_INNER_EAR;
use crate::search::ears::slice::EarSlice;
use crate::search::line::problem::instance::extent_of;
use crate::search::line::problem::slice::Slice;
use crate::search::line::problem::subproblem::Subproblem;
use crate::search::line::problem::target::Goal;
use crate::search::meter::Meter;
use crate::search::modulus::Modulus;

/// The first digit of the keys within an assembly, which come before those of all ears. The second is the length
/// that a ruler must not exceed, and the others are the assembly's own.
const ASSEMBLY_DIGIT: i64 = -2;

/// For the test of one block alone.
const BLOCK_TEST_STEPS: u64 = 100_000;
/// An assembly mostly ends well within these steps, or else has run into tight rules and takes very long.
const PROBED_ASSEMBLY_STEPS: u64 = 30_000;
/// What a probe counts for that.
const LONG_ASSEMBLY_STEPS: u64 = 10_000_000_000;

/// Whether a graph that grows from this one can have a ruler that is wanted.
#[derive(PartialEq, Eq)]
enum FurtherEars {
    Possible,
    Futile,
}

/// Whether the assembly comes before the key `from`, or still has to be searched.
fn is_past_assembly(from: &[i64]) -> bool {
    from.first().is_some_and(|&digit| digit != ASSEMBLY_DIGIT)
}

/// A slice on a line, as the ear search takes it.
pub struct LineSlice<'a, 's> {
    pub lengths: &'a [i64],
    /// No ruler is shorter.
    pub floor: i64,
    /// `None` where a length limit is the only rule.
    pub rules: Option<AssemblyRules<'a>>,
    pub paused: &'a PausedLayouts,
    pub slice: &'a mut Slice<'s>,
}

impl EarSlice for LineSlice<'_, '_> {
    #[inline(always)]
    fn meter(&mut self) -> &mut Meter {
        &mut self.slice.meter
    }

    #[inline(always)]
    fn modulus(&self) -> Modulus {
        Modulus::NONE
    }

    #[inline(always)]
    fn limit(&self) -> i64 {
        self.slice.target.limit
    }

    fn finish<'k>(&mut self, graph: &Graph, from: &'k [i64]) -> ControlFlow<(), Option<&'k [i64]>> {
        let Some(rules) = self.rules else {
            self.lay_out(graph)?;
            return Continue(None);
        };
        // Under rules, marks cannot always be merged or slid together. So a ruler with more cycles than are needed,
        // which has fewer marks or floating groups, must be met with its own graph.
        if is_past_assembly(from) {
            return Continue(Some(from));
        }
        let further_ears = self.assemble(graph, rules, from)?;
        if further_ears == FurtherEars::Futile || graph.paths().any(|path| path.size() > LONGEST_INNER_EAR) {
            return Continue(None);
        }
        Continue(Some(&[]))
    }

    fn is_settled(&self) -> bool {
        self.slice.is_settled()
    }

    fn leave(&mut self, record: EarGraph) {
        self.slice.left.push(Subproblem::Ears(record));
    }
}

impl LineSlice<'_, '_> {
    fn leave_from(&mut self, graph: &Graph, from: Vec<i64>) {
        self.leave(EarGraph { blocks: graph.to_record(self.lengths), from });
    }

    /// Where a length limit is the only rule.
    fn lay_out(&mut self, graph: &Graph) -> Flow {
        let limit = self.slice.target.limit;
        let aim = if self.slice.target.goal == Goal::First {
            Aim::Any
        } else {
            Aim::Shortest { floor: self.floor }
        };
        let paused = self.paused.take(graph, limit, aim);
        let mut layout = paused.unwrap_or_else(|| Layout::new(graph.clone(), limit, aim));
        let ruler = layout.advance(self.lengths);
        self.slice.spend(NODE_STEPS + layout.steps());
        match ruler {
            Poll::Ready(Some(marks)) => self.slice.report(&marks),
            Poll::Ready(None) => {}
            Poll::Pending if self.slice.is_probe() => {}
            Poll::Pending => {
                self.paused.keep(layout);
                self.leave_from(graph, Vec::new());
                return Break(());
            }
        }
        if self.slice.is_settled() { Break(()) } else { Continue(()) }
    }

    /// Under further rules.
    ///
    /// For the shortest ruler it goes on below the length of each one that it finds. That bound is part of the key,
    /// so the last ruler is the first of the least length, wherever slices end.
    fn assemble(
        &mut self,
        graph: &Graph,
        rules: AssemblyRules,
        from: &[i64],
    ) -> ControlFlow<(), FurtherEars> {
        if self.slice.is_probe() {
            return Continue(self.probe_assembly(graph, rules));
        }
        let mut limit = self.slice.target.limit;
        let mut key = Vec::new();
        if let [ASSEMBLY_DIGIT, own_limit, digits @ ..] = from {
            limit = limit.min(*own_limit);
            key = digits.to_vec();
        } else if !self.blocks_may_fit(graph, rules, limit) {
            return Continue(FurtherEars::Futile);
        }
        loop {
            match assemble(graph, rules, limit, &key, &mut self.slice.meter) {
                Continue(()) => return Continue(FurtherEars::Possible),
                Break(End::Spent { key }) => {
                    self.leave_from(graph, [&[ASSEMBLY_DIGIT, limit], &key[..]].concat());
                    return Break(());
                }
                Break(End::Ruler { marks, key: at_ruler }) => {
                    self.slice.report(&marks);
                    if self.slice.is_settled() {
                        return Break(());
                    }
                    let (first, last) = extent_of(&marks);
                    limit = last - first - 1;
                    key = at_ruler;
                }
            }
            if limit < self.floor || !self.blocks_may_fit(graph, rules, limit) {
                return Continue(FurtherEars::Possible);
            }
        }
    }

    /// False only if some block breaks a rule by itself. That spares trying it beside all ways to lay the others.
    fn blocks_may_fit(&mut self, graph: &Graph, rules: AssemblyRules, limit: i64) -> bool {
        // The layout knows only the limit, but remembers its dead ends.
        let mut layout = Layout::new(graph.clone(), limit, Aim::Any);
        let is_too_long = layout.advance(self.lengths) == Poll::Ready(None);
        self.slice.spend(NODE_STEPS + layout.steps());
        if is_too_long {
            return false;
        }
        let mut meter = Meter::new(BLOCK_TEST_STEPS);
        let may_fit = graph.blocks.iter().all(|block| may_obey_alone(block, rules, limit, &mut meter));
        self.slice.meter.work += meter.work;
        may_fit
    }

    fn probe_assembly(&mut self, graph: &Graph, rules: AssemblyRules) -> FurtherEars {
        let limit = self.slice.target.limit;
        if !self.blocks_may_fit(graph, rules, limit) {
            return FurtherEars::Futile;
        }
        let mut meter = Meter::new(PROBED_ASSEMBLY_STEPS);
        let flow = assemble(graph, rules, limit, &[], &mut meter);
        if let Break(End::Spent { .. }) = flow {
            // One branch that stands for many.
            self.slice.pick(1, LONG_ASSEMBLY_STEPS / meter.work);
        }
        self.slice.meter.work += meter.work;
        if flow.is_break() { FurtherEars::Futile } else { FurtherEars::Possible }
    }
}
