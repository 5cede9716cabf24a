//! Opens a stage: finishes a short search at once, and else picks the engines that are worth preparing.
//!
//! Everything here is seeded and counted in steps, never timed, so a target always gets the same stage.

mod bid;
mod ears;
pub mod preparation;
pub mod thresholds;

use std::sync::Arc;

use ears::Role;
use preparation::Preparation;
use thresholds::{DENSE, GLANCE_MARKS, GLANCE_STEPS, MAX_MARKS, PACKED, PATIENT_STEPS, QUICK_STEPS, SPARSE};

use super::engines::ears::{Source, TableCache};
use super::engines::growth::Capacity;
use super::engines::{Method, Prepared};
use super::heuristics::Incumbent;
use super::problem::found::Found;
use super::problem::instance::{Instance, pairs_among};
use super::problem::target::{Goal, Target};
use super::space::Line;
use crate::search::control::{Control, Halt};
use crate::search::space::Space;
use crate::search::stage::Stage;

/// The engines over positions that are worth a bid, the likeliest first.
pub fn candidates(instance: &Instance, target: Target) -> Vec<Method> {
    let applies = |method: &Method| method.applies(instance, target);
    let by_length = Some(Method::Complete).filter(applies).unwrap_or(Method::Pairs);
    // With pairs to spare, branching on lengths tries a floating pair at every position. Growth lets it rest.
    let would_crawl = instance.floats && is_loose(instance, target) && !target.goal.needs_every_ruler();
    let order = match instance.total_demand() as f64 / target.limit as f64 {
        ..SPARSE if would_crawl && applies(&Method::Growth) => vec![Method::Growth],
        ..DENSE => vec![Method::Growth, by_length],
        PACKED.. if target.limit == instance.floor => vec![by_length],
        _ => vec![by_length, Method::Growth],
    };
    order.into_iter().filter(applies).collect()
}

/// Whether most pairs go to waste.
fn is_loose(instance: &Instance, target: Target) -> bool {
    2 * instance.total_demand() < pairs_among(target.marks) as u64
}

/// A short piece of the work before the stage for `target`, which it returns after the last. The caller
/// may save `preparation` and `incumbent` in between.
pub fn advance(
    instance: &Arc<Instance>,
    target: Target,
    preparation: &mut Option<Preparation>,
    (incumbent, table_cache): (&mut Incumbent, &TableCache),
    control: &mut Control,
) -> Result<Option<Stage<Line>>, Halt> {
    let forced = forced(instance, target, control);
    let answer = incumbent.ruler.as_ref().filter(|ruler| target.is_answered_by(ruler));
    let stage = match (forced, answer, &mut *preparation) {
        (Some(Method::Ears), _, _) => {
            let source = control.tuning().ear_sums.map_or(Source::Cycles, Source::Sums);
            Some(Line::new(instance, target, Prepared::ears(source, table_cache.clone())).start())
        }
        (Some(method), _, _) => {
            Some(briefly_prepared(instance, target, method, QUICK_STEPS, control).start())
        }
        (_, Some(ruler), _) => Some(Line::answered(instance, target, Found::of(ruler.clone()))),
        (_, _, Some(preparation)) => preparation.advance(instance, target, (incumbent, table_cache), control),
        _ => begin(instance, target, preparation, (incumbent, table_cache), control)?,
    };
    if stage.is_some() {
        *preparation = None;
    }
    Ok(stage)
}

fn is_allowed(method: Method, instance: &Instance, target: Target, control: &Control) -> bool {
    // The ear search finds only some optima, so it may miss the smallest.
    method.applies(instance, target)
        && (method != Method::Ears || target.marks > control.options.smallest_up_to)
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
    (incumbent, table_cache): (&Incumbent, &TableCache),
    control: &mut Control,
) -> Result<Option<Stage<Line>>, Halt> {
    if target.marks > MAX_MARKS {
        return Err(Halt::Stopped("the exact search does not take on rulers of more than 2,000 marks"));
    }
    let role =
        if is_allowed(Method::Ears, instance, target, control) { ears::role(instance) } else { Role::Absent };
    if role == Role::Favourite {
        let mut line = Line::new(
            instance,
            target,
            Prepared::ears(ears::source(instance, QUICK_STEPS), table_cache.clone()),
        );
        while !line.build_tables() {}
        if let Some(stage) = finished_within(&line, QUICK_STEPS, control) {
            return Ok(Some(stage));
        }
    }
    let mut methods = candidates(instance, target);
    let wants_ruler =
        incumbent.can_improve(instance) && (target.goal == Goal::First || target.limit > instance.floor);
    // Where most pairs go to waste, even a glance at the capacity pays.
    let glances = target.marks >= GLANCE_MARKS && is_loose(instance, target);
    let first =
        briefly_prepared(instance, target, methods[0], if glances { GLANCE_STEPS } else { 0 }, control);

    let budget = if wants_ruler || role != Role::Absent { QUICK_STEPS } else { PATIENT_STEPS };
    if let Some(stage) = finished_within(&first, budget, control) {
        return Ok(Some(stage));
    }
    if methods == [Method::Complete] && !wants_ruler {
        return Ok(Some(first.start()));
    }
    methods.extend((role != Role::Absent).then_some(Method::Ears));
    *preparation = Some(Preparation::new(instance, target, methods, wants_ruler));
    Ok(None)
}

fn finished_within(line: &Line, budget: u64, control: &mut Control) -> Option<Stage<Line>> {
    let slice = line.searcher(control.tuning()).search(&line.root(), None, budget);
    control.work += slice.work;
    slice.left.is_empty().then(|| {
        control.credit(line.engine());
        Stage::finished(line.clone(), slice.found)
    })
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
