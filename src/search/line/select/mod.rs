//! Opens a stage: finishes a short search at once, and else picks the engines that are worth preparing.
//!
//! Everything here is seeded and counted in steps, never timed, so a target always gets the same stage.

mod bid;
pub mod preparation;
pub mod thresholds;

use std::sync::Arc;

use preparation::Preparation;
use thresholds::{DENSE, GLANCE_MARKS, GLANCE_STEPS, MAX_MARKS, PACKED, PATIENT_STEPS, QUICK_STEPS};

use super::engines::growth::Capacity;
use super::engines::{Method, Prepared, cycles};
use super::heuristics::Incumbent;
use super::space::found::Found;
use super::space::instance::{Instance, pairs_among};
use super::space::target::{Goal, Target};
use super::stage::Line;
use crate::search::control::{Control, Halt};
use crate::search::space::Space;
use crate::search::stage::Stage;

/// The engines over positions that are worth a bid, the likeliest first.
pub fn candidates(instance: &Instance, target: Target) -> Vec<Method> {
    let applies = |method: &Method| method.applies(instance, target);
    let by_length = Some(Method::Complete).filter(applies).unwrap_or(Method::Pairs);
    let order = match instance.total_demand() as f64 / target.limit as f64 {
        ..DENSE => vec![Method::Growth, by_length],
        PACKED.. if target.limit == instance.floor => vec![by_length],
        _ => vec![by_length, Method::Growth],
    };
    order.into_iter().filter(applies).collect()
}

/// A short piece of the work before the stage for `target`, which it returns after the last. The caller
/// may save `preparation` and `incumbent` in between.
pub fn advance(
    instance: &Arc<Instance>,
    target: Target,
    preparation: &mut Option<Preparation>,
    incumbent: &mut Incumbent,
    control: &mut Control,
) -> Result<Option<Stage<Line>>, Halt> {
    let forced = forced(instance, target, control);
    let answer = incumbent.ruler.as_ref().filter(|ruler| target.is_answered_by(ruler));
    let stage = match (forced, answer, &mut *preparation) {
        (Some(method), _, _) => {
            Some(briefly_prepared(instance, target, method, QUICK_STEPS, control).start())
        }
        (_, Some(ruler), _) => Some(Line::answered(instance, target, Found::of(ruler.clone()))),
        (_, _, Some(preparation)) => preparation.advance(instance, target, incumbent, control),
        _ => begin(instance, target, preparation, incumbent, control)?,
    };
    if stage.is_some() {
        *preparation = None;
    }
    Ok(stage)
}

fn is_allowed(method: Method, instance: &Instance, target: Target, control: &Control) -> bool {
    // The cycle engine finds only some optima, so it may miss the smallest.
    method.applies(instance, target)
        && (method != Method::Cycles || target.marks > control.options.smallest_up_to)
}

fn forced(instance: &Instance, target: Target, control: &Control) -> Option<Method> {
    let method = Method::named(control.tuning().engine?).expect("a test names an engine that exists");
    is_allowed(method, instance, target, control).then_some(method)
}

/// The first piece. Unless it has the stage already, it sets up `preparation`.
fn begin(
    instance: &Arc<Instance>,
    target: Target,
    preparation: &mut Option<Preparation>,
    incumbent: &Incumbent,
    control: &mut Control,
) -> Result<Option<Stage<Line>>, Halt> {
    if target.marks > MAX_MARKS {
        return Err(Halt::Stopped("the exact search does not take on rulers of more than 2,000 marks"));
    }
    let (methods, allows_cycles) =
        (candidates(instance, target), is_allowed(Method::Cycles, instance, target, control));
    let wants_ruler =
        incumbent.can_improve(instance) && (target.goal == Goal::First || target.limit > instance.floor);
    // Where most pairs go to waste, even a glance at the capacity pays.
    let is_loose =
        target.marks >= GLANCE_MARKS && 2 * instance.total_demand() < pairs_among(target.marks) as u64;
    let first =
        briefly_prepared(instance, target, methods[0], if is_loose { GLANCE_STEPS } else { 0 }, control);

    let budget = if wants_ruler || allows_cycles { QUICK_STEPS } else { PATIENT_STEPS };
    let quick = first.searcher(control.tuning()).search(&first.root(), None, budget);
    control.work += quick.work;
    if quick.left.is_empty() {
        control.credit(first.engine());
        return Ok(Some(Stage::finished(first, quick.found)));
    }
    if methods == [Method::Complete] && !wants_ruler {
        return Ok(Some(first.start()));
    }
    let cycles_cost = cycles::cost(&instance.lengths).filter(|_| allows_cycles);
    *preparation = Some(Preparation::new(instance, target, methods, cycles_cost, wants_ruler));
    Ok(None)
}

fn briefly_prepared(
    instance: &Arc<Instance>,
    target: Target,
    method: Method,
    budget: u64,
    control: &mut Control,
) -> Line {
    if method != Method::Growth || budget == 0 {
        return Line::new(instance, target, Prepared::new(method));
    }
    let mut capacity = Capacity::new(instance, target.marks);
    control.work += capacity.refine(instance, budget, control.tuning());
    Line::new(instance, target, Prepared::growth(capacity.bounds))
}
