//! Halves a search by mirror symmetry, whatever the engine.
//!
//! A placement that is its own mirror image splits three ways at a position and its reflection: a
//! ruler has both, one or neither. Having only the reflection mirrors having only the position, so
//! one subproblem stands for those two, and the other two are symmetric again.

use super::engine::Engine;
use crate::search::line::problem::instance::Instance;
use crate::search::line::problem::slice::Slice;
use crate::search::line::problem::subproblem::{Placement, Subproblem, Symmetry};

/// With fewer marks left, a split costs more than it saves.
const WORTHWHILE_MARKS_LEFT: usize = 4;
/// The same where the walk has a cheaper rule of its own.
const WORTHWHILE_BESIDE_WALK: usize = 7;

/// Searches `subproblem` until the slice is spent, and leaves the rest in `slice.left`.
pub fn explore(engine: &mut dyn Engine, instance: &Instance, subproblem: &Subproblem, slice: &mut Slice) {
    let mut pending = vec![subproblem.clone()];
    while let Some(next) = pending.pop() {
        run_or_split(engine, instance, next, &mut pending, slice);
        if slice.is_settled() {
            return;
        }
        if slice.is_spent() || !slice.left.is_empty() {
            slice.left.extend(pending.into_iter().rev());
            return;
        }
    }
}

/// Runs the engine on `next`, or splits it and pushes the pieces, last first.
fn run_or_split(
    engine: &mut dyn Engine,
    instance: &Instance,
    next: Subproblem,
    pending: &mut Vec<Subproblem>,
    slice: &mut Slice,
) {
    let Subproblem::Marks(placement) = &next else { return engine.run(&next, slice) };
    if placement.marks.len() > slice.target.marks || !instance.admits(&placement.marks, slice.target.limit) {
        return;
    }
    slice.mirrored = placement.symmetry == Symmetry::Mirror;
    let Some(axis) = axis_to_split_at(placement, slice) else { return engine.run(&next, slice) };
    let Some(at) = first_branch(engine, &next, &placement.marks, slice) else { return };
    slice.left.clear();

    let reflected = axis - at;
    let neither = placement.narrowed(&[], &[at, reflected]);
    let both = placement.narrowed(&[at, reflected], &[]);
    pending.push(Subproblem::Marks(neither));
    pending.push(Subproblem::Marks(both));
    if at != reflected {
        let mut one = placement.narrowed(&[at], &[reflected]);
        one.symmetry = Symmetry::Mirror;
        pending.push(Subproblem::Marks(one));
    }
}

/// The axis of a placement that is its own mirror image, if a split is worth its cost.
fn axis_to_split_at(placement: &Placement, slice: &Slice) -> Option<i64> {
    let worthwhile =
        if slice.mirror_image_will_do() { WORTHWHILE_BESIDE_WALK } else { WORTHWHILE_MARKS_LEFT };
    let marks_left = slice.target.marks - placement.marks.len();
    if slice.mirrored || slice.is_probe() || marks_left < worthwhile {
        return None;
    }
    slice.mirror_axis(placement)
}

/// Runs the engine with no budget, so that it either finishes or shows which position it would try first.
/// What it hands back is in `slice.left`.
fn first_branch(
    engine: &mut dyn Engine,
    record: &Subproblem,
    placed: &[i64],
    slice: &mut Slice,
) -> Option<i64> {
    let budget = std::mem::replace(&mut slice.meter.budget, 0);
    engine.run(record, slice);
    slice.meter.budget = budget;
    let Some(Subproblem::Marks(first)) = slice.left.first() else { return None };
    first.marks.iter().copied().find(|mark| !placed.contains(mark))
}
