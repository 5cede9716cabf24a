//! Halves a search by mirror symmetry, whatever the engine.
//!
//! A placement that is its own mirror image splits three ways at a position and its reflection: a
//! ruler has both, one or neither. Having only the reflection mirrors having only the position, so
//! one subproblem stands for those two, and the other two are symmetric again.

use super::engine::Engine;
use crate::search::line::problem::instance::Instance;
use crate::search::line::problem::slice::Slice;
use crate::search::line::problem::subproblem::{Subproblem, Symmetry};

/// With fewer marks left, a split costs more than it saves.
const WORTHWHILE_MARKS_LEFT: usize = 4;
/// The same where the walk has a cheaper rule of its own.
const WORTHWHILE_BESIDE_WALK: usize = 7;

/// Searches `subproblem` until the slice is spent, and leaves the rest in `slice.left`.
pub fn explore(engine: &mut dyn Engine, instance: &Instance, subproblem: &Subproblem, slice: &mut Slice) {
    let mut pending = vec![subproblem.clone()];
    while let Some(next) = pending.pop() {
        step(engine, instance, next, &mut pending, slice);
        if slice.is_settled() {
            return;
        }
        if slice.is_spent() || !slice.left.is_empty() {
            return slice.left.extend(pending.into_iter().rev());
        }
    }
}

/// Runs the engine on `next`, or splits it and pushes the pieces, last first.
fn step(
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
    let worthwhile =
        if slice.mirror_image_will_do() { WORTHWHILE_BESIDE_WALK } else { WORTHWHILE_MARKS_LEFT };
    let may_split =
        !slice.mirrored && !slice.is_probe() && placement.marks.len() + worthwhile <= slice.target.marks;
    let Some(axis) = slice.mirror_axis(placement).filter(|_| may_split) else {
        return engine.run(&next, slice);
    };

    // With no budget, the engine either finishes or shows which position it would try first.
    let budget = std::mem::replace(&mut slice.meter.budget, 0);
    engine.run(&next, slice);
    slice.meter.budget = budget;
    let Some(Subproblem::Marks(first)) = slice.left.first() else { return };
    let Some(&at) = first.marks.iter().find(|mark| !placement.marks.contains(mark)) else { return };
    slice.left.clear();

    let both = [at, axis - at];
    pending.push(Subproblem::Marks(placement.narrowed(&[], &both)));
    pending.push(Subproblem::Marks(placement.narrowed(&both, &[])));
    if at != axis - at {
        let mut one = placement.narrowed(&[at], &[axis - at]);
        one.symmetry = Symmetry::Mirror;
        pending.push(Subproblem::Marks(one));
    }
}
