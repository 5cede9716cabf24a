//! The engine for long lists with many coincidences: build each ruler in the reverse of one fixed order
//! of taking it apart.
//!
//! The *loss* of a mark is the number of needed pairs that go unmeasured without it. To *peel* a set of
//! marks is to take away one with the least loss, and among those one farthest from the centroid. Peeling
//! again and again gives a degeneracy order, and every set on the way keeps more than its share of the
//! pairs. Such sets are rare. The search starts from one mark, and adds a mark only if peeling would take
//! that mark away again. It so meets each ruler, or its mirror image, and hardly any set twice.
//!
//! Of a record's rulers, this engine searches those that peel down to the record's marks. The others
//! belong to other records of a stage that began at [`root`].
//!
//! `docs/engines/degeneracy.md` has the proofs and an example.

mod board;
mod lookahead;
mod scan;
mod tree;

use board::{MAX_MARKS, MAX_PAIRS, MAX_SPAN};
use tree::Degeneracy;

use super::engine::Engine;
use crate::model::cast::to_u8;
use crate::model::problem::Problem;
use crate::search::control::tuning::Tuning;
use crate::search::line::problem::instance::Instance;
use crate::search::line::problem::subproblem::Subproblem;
use crate::search::line::problem::target::Target;
use crate::search::losses::least_gain;
use crate::search::simd::bytes::Simd;
use crate::search::simd::widest::{BytesTask, build_with_bytes};

/// A tie in peeling leads to a ruler twice, so this engine cannot count.
pub fn applies(instance: &Instance, target: Target) -> bool {
    let Problem {
        grid: _,
        lengths: _,
        keep,
        max_length: _,
        max_marks: _,
        min_gap: _,
        robust,
        max_pairs,
        avoid,
        tolerances: _,
        modulus: _,
    } = &instance.problem;
    let has_plain_rules =
        keep.is_empty() && instance.gap == 1 && !robust && max_pairs.is_empty() && avoid.is_empty();
    let fits_bytes = target.marks <= MAX_MARKS && instance.total_demand() <= MAX_PAIRS;
    has_plain_rules
        && !target.goal.needs_every_ruler()
        && fits_bytes
        && span(instance, target).max(instance.longest()) <= MAX_SPAN
}

/// Whether the pairs are so many that even the second mark must gain. If not, marks go anywhere and the
/// tree is huge.
pub fn is_promising(instance: &Instance, target: Target) -> bool {
    applies(instance, target) && least_gain(&[0], target.marks, to_u8(instance.total_demand())) != Some(0)
}

pub fn root() -> Subproblem {
    tree::record(&[0])
}

pub fn build<'a>(instance: &'a Instance, target: Target, tuning: Tuning) -> Box<dyn Engine + 'a> {
    build_with_bytes(tuning.vector_bits, Builder { instance, target })
}

struct Builder<'a> {
    instance: &'a Instance,
    target: Target,
}

impl<'a> BytesTask for Builder<'a> {
    type Output = Box<dyn Engine + 'a>;

    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let Self { instance, target } = self;
        Box::new(Degeneracy::new(simd, instance, target.marks, span(instance, target)))
    }
}

/// No wanted ruler is longer. Unless groups float, needed pairs hold an optimal ruler together, so none of
/// its gaps is wider than the longest length.
pub fn span(instance: &Instance, target: Target) -> i64 {
    let held_together = instance.longest().saturating_mul(target.marks as i64 - 1);
    if instance.floats { target.limit } else { target.limit.min(held_together) }
}
