//! Plans a stage: finishes a short search at once, and else picks the engines that are worth preparing.
//!
//! Everything here is seeded and counted in steps, never timed, so a target always gets the same plan.

pub mod preparation;

use super::engines::{self, Capacity, Engine, Method, Prepared, cycles};
use super::heuristics::Incumbent;
use super::space::found::{Found, Goal, Target};
use super::space::instance::{Instance, pairs_among};
use super::space::slice::Slice;
use super::space::subproblem::Subproblem;
use crate::search::control::{Control, Halt};
use crate::search::frontier::{Stage, harvest};
use preparation::Preparation;

/// Most small searches end within this, and pay for nothing else.
pub const QUICK_STEPS: u64 = 25_000;
const GLANCE_STEPS: u64 = 600;
/// Beyond this, one node takes too long for the search to stop promptly, and no proof is in reach.
const MAX_MARKS: usize = 2_000;

/// One estimate of the work in a subproblem, and the steps that it took.
pub fn probe(
    engine: &mut dyn Engine,
    instance: &Instance,
    target: Target,
    rulers: &Subproblem,
    seed: u64,
) -> (f64, u64) {
    let mut slice = Slice::probe(instance, target, seed);
    engines::explore(engine, instance, rulers, &mut slice);
    (slice.estimate(), slice.work + 20)
}

/// The engines over positions that are worth a bid, the likeliest first.
fn candidates(instance: &Instance, target: Target) -> Vec<Method> {
    let applies = |method: &Method| method.applies(instance, target);
    let by_length = Some(Method::Complete).filter(applies).unwrap_or(Method::Pairs);
    let order = match 4 * instance.total_demand() / target.limit as u64 {
        0 | 1 => vec![Method::Growth, by_length],
        // With this many lengths between fixed ends growth is far slower, yet probes can miss that.
        3.. if target.limit == instance.floor => vec![by_length],
        _ => vec![by_length, Method::Growth],
    };
    order.into_iter().filter(applies).collect()
}

/// The stage for `target`. It comes back finished if the search was short or the opening answered it.
pub fn prepare(
    instance: &Instance,
    target: Target,
    opening: &mut Incumbent,
    control: &mut Control,
) -> Result<Stage, Halt> {
    let mut preparation = None;
    loop {
        if let Some(stage) = advance(instance, target, &mut preparation, opening, control)? {
            return Ok(stage);
        }
    }
}

/// A short piece of [`prepare`], for a caller that saves `preparation` and `opening` in between.
pub fn advance(
    instance: &Instance,
    target: Target,
    preparation: &mut Option<Preparation>,
    opening: &mut Incumbent,
    control: &mut Control,
) -> Result<Option<Stage>, Halt> {
    let stage = match preparation {
        Some(preparation) => preparation.advance(instance, target, opening, control),
        None => begin(instance, target, preparation, opening, control)?,
    };
    match stage {
        Some(_) => *preparation = None,
        None => control.spend(0)?,
    }
    Ok(stage)
}

/// The first piece. Unless it has the stage already, it sets up `preparation`.
fn begin(
    instance: &Instance,
    target: Target,
    preparation: &mut Option<Preparation>,
    opening: &Incumbent,
    control: &mut Control,
) -> Result<Option<Stage>, Halt> {
    // The cycle engine finds only some optima, so it may miss the smallest.
    let allows_cycles =
        target.marks > control.options.smallest_up_to && Method::Cycles.applies(instance, target);
    let is_allowed = |method: &Method| {
        if *method == Method::Cycles { allows_cycles } else { method.applies(instance, target) }
    };
    if let Some(method) = control.tuning().method.filter(is_allowed) {
        let engine = briefly_prepared(instance, target, method, QUICK_STEPS, control);
        return Ok(Some(Stage::new(instance, target, engine)));
    }
    if let Some(stage) = answered(target, opening) {
        return Ok(Some(stage));
    }
    if target.marks > MAX_MARKS {
        return Err(Halt::Stopped("the exact search does not take on rulers of more than 2,000 marks"));
    }
    let methods = candidates(instance, target);
    let wants_opening =
        opening.can_improve(instance) && (target.goal == Goal::First || target.limit > instance.floor);
    // Where most pairs go to waste, even a glance at the capacity pays.
    let is_loose = target.marks >= 7 && 2 * instance.total_demand() < pairs_among(target.marks) as u64;
    let first =
        briefly_prepared(instance, target, methods[0], if is_loose { GLANCE_STEPS } else { 0 }, control);

    let budget = if wants_opening || allows_cycles { QUICK_STEPS } else { 8 * QUICK_STEPS };
    let mut engine = engines::build(instance, target, &first, control.tuning());
    let quick = harvest(engine.as_mut(), instance, target, &first.method.root(instance, target), budget);
    control.work += quick.work;
    if quick.left.is_empty() {
        return Ok(Some(Stage::finished(target, quick.found)));
    }
    if methods == [Method::Complete] && !wants_opening {
        return Ok(Some(Stage::new(instance, target, first.clone())));
    }
    let cycles_cost = cycles::cost(&instance.lengths).filter(|_| allows_cycles);
    *preparation = Some(Preparation::new(instance, target, methods, cycles_cost, wants_opening));
    Ok(None)
}

fn briefly_prepared(
    instance: &Instance,
    target: Target,
    method: Method,
    budget: u64,
    control: &mut Control,
) -> Prepared {
    if method != Method::Growth || budget == 0 {
        return Prepared::new(method);
    }
    let mut capacity = Capacity::new(instance, target.marks);
    control.work += capacity.refine(instance, budget, control.tuning());
    Prepared::growth(capacity.bounds)
}

/// The finished stage, if the opening is all that it asks for.
pub fn answered(target: Target, opening: &Incumbent) -> Option<Stage> {
    let ruler = opening.ruler.as_ref()?;
    let fits =
        target.goal == Goal::First && ruler.len() <= target.marks && ruler[ruler.len() - 1] <= target.limit;
    fits.then(|| Stage::finished(target, Found::of(ruler.clone())))
}
