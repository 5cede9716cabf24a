//! What the ear search asks of the kind of problem that it serves.

use std::ops::ControlFlow;

use super::graph::Graph;
use super::record::EarGraph;
use crate::search::meter::Meter;
use crate::search::modulus::Modulus;

/// A short run of the search: its budget, the rulers that it meets, and what it leaves.
pub trait EarSlice {
    fn meter(&mut self) -> &mut Meter;

    /// It is inlined, so that a line pays nothing for the arithmetic of a circle.
    fn modulus(&self) -> Modulus;

    /// No two marks of a block lie further apart.
    fn limit(&self) -> i64;

    /// Makes rulers of a graph that has enough cycles, from the key `from` on. Returns `Break` if that ends the
    /// slice, or else the key from which the graph is to get further ears, if it is to get any.
    fn finish<'k>(&mut self, graph: &Graph, from: &'k [i64]) -> ControlFlow<(), Option<&'k [i64]>>;

    /// Whether the rest of the record no longer matters.
    fn is_settled(&self) -> bool;

    /// Takes what remains to be searched, in order.
    fn leave(&mut self, record: EarGraph);

    #[inline(always)]
    fn spend(&mut self, steps: usize) {
        self.meter().spend(steps);
    }
}
