//! The engine for lists with few coincidences: choose cycles, not marks. `docs/engines/ears.md` is its manual.
//!
//! Take the marks as vertices and each of the n lengths as one edge. With c independent cycles the
//! ruler has n + 1 - c marks. Each 2-connected block can move to have a mark at 0, and a length on no
//! cycle can be measured from 0, so only the blocks matter.
//!
//! The graph gains one cycle at a time. A *chord* is a pair of marks of one block. An *ear* is a set of unused
//! lengths, each with a sign, that sums to zero together with at most one chord of each block. The ear and its
//! chords are a *circuit*. The search keeps an ear only if [`peeling`] would remove it first, and only if the
//! [`lookahead`] sees a way to enough cycles. The order of the lengths along a path stays open until an ear
//! lands on it, or until the graph is finished.
//!
//! For example, 5 marks for the lengths 4, 7, 11, 20, 46 and 70 need two cycles. The first ear is the triangle
//! 11 - 7 - 4 = 0. The second is 70 - 46 - 20 = 4, which closes a circuit with the chord that measures 4. It is
//! the largest class of that graph, so it is kept. One order of its paths has the marks 0, 4, 11, 24 and 70.
//!
//! On a circle, all sums and positions are [reduced](crate::search::modulus), so a cycle may wind around it. The rules
//! count lengths and take their order only to break ties, so they hold there too. Those on the limit rule nothing out.
//! An arc of half the circle is met with both signs, which repeats a graph and loses none.
//!
//! The files beside this one say which graphs may be left out, and so decide exactness. [`search`] goes through
//! the others, in an order that it can resume. [`sums`] finds the ears of a given sum quickly, and changes no result.
//! A kind of problem makes rulers of the finished graphs, in its own [`mod@slice`].

mod chords;
pub mod graph;
mod landings;
mod lookahead;
mod peeling;
pub mod record;
pub mod search;
pub mod shape;
pub mod signed;
pub mod slice;
mod spots;
pub mod sums;

use crate::search::modulus::Modulus;
use graph::Graph;
use record::EarGraph;
use shape::{LONGEST_EAR, LONGEST_INNER_EAR};

/// Whether a search for so many marks could have left this record.
pub fn can_resume(record: &EarGraph, lengths: &[i64], modulus: Modulus, marks: usize) -> bool {
    let Some(graph) = Graph::from_record(&record.blocks, lengths, modulus) else {
        return false;
    };
    let is_finished = graph.cycles >= needed_cycles(lengths, marks);
    let longest = if is_finished { LONGEST_EAR } else { LONGEST_INNER_EAR };
    graph.paths().all(|path| path.size() <= longest)
}

pub fn needed_cycles(lengths: &[i64], marks: usize) -> usize {
    (lengths.len() + 1).saturating_sub(marks)
}
