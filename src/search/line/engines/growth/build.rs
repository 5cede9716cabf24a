//! Where the growth engine applies, and which board and vectors it gets.

use super::board::Board;
use super::dense::Dense;
use super::sparse::Sparse;
use super::tree::Growth;
use crate::model::problem::Problem;
use crate::search::control::tuning::Tuning;
use crate::search::line::engines::engine::Engine;
use crate::search::line::engines::walk::{MAX_LISTED, Walker};
use crate::search::line::problem::instance::Instance;
use crate::search::line::problem::target::Target;
use crate::search::simd::bytes::Simd;
use crate::search::simd::widest::{BytesTask, build_with_bytes};

pub fn applies(instance: &Instance, target: Target) -> bool {
    // The rules that keep a group from sliding onto another mark make the instance float.
    let Problem {
        grid: _,
        lengths: _,
        keep: _,
        max_length: _,
        max_marks: _,
        min_gap: _,
        robust: _,
        max_pairs,
        avoid,
        tolerances: _,
        modulus: _,
    } = &instance.problem;
    // A floating group can rest on either side of a mark, at the least gap or next to a capped distance, and
    // past each zone. The sparse board can rule out only so many such positions at a fork.
    let resting_distances = 1 + 2 * max_pairs.len();
    let resting_positions = 2 * target.marks * resting_distances + avoid.len();
    Sparse::fits(instance, target.marks) && resting_positions <= MAX_LISTED.max(2 * target.marks)
}

/// An engine that can also answer the questions of its own capacity bound.
pub trait GrowthEngine: Engine {
    /// See [`Growth::ask_for_part`].
    fn ask_for_part(&mut self, lengths: usize, pairs: u32);
}

impl<S: Simd, B: Board> GrowthEngine for Walker<S, Growth<'_, B>> {
    fn ask_for_part(&mut self, lengths: usize, pairs: u32) {
        self.tree.ask_for_part(lengths, pairs);
    }
}

pub fn build<'a>(
    instance: &'a Instance,
    target: Target,
    capacity: &[u32],
    tuning: Tuning,
) -> Box<dyn GrowthEngine + 'a> {
    build_with_bytes(tuning.vector_bits, Builder { instance, target, capacity, sparse: tuning.sparse })
}

struct Builder<'a, 'b> {
    instance: &'a Instance,
    target: Target,
    capacity: &'b [u32],
    sparse: bool,
}

impl<'a> BytesTask for Builder<'a, '_> {
    type Output = Box<dyn GrowthEngine + 'a>;

    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let Self { instance, target: Target { marks, limit, .. }, capacity, sparse } = self;
        if !sparse && Dense::<S>::suits(instance, marks, limit) {
            let board = Dense::new(simd, instance, marks, limit);
            Box::new(Walker::new(simd, Growth::new(instance, board, marks, capacity)))
        } else {
            let board = Sparse::new(instance, marks);
            Box::new(Walker::new(simd, Growth::new(instance, board, marks, capacity)))
        }
    }
}
