//! Opens a stage: finishes a short search at once, and else picks the engines that are worth preparing.
//!
//! Everything here is seeded and counted in steps, never timed, so a target always gets the same stage.

mod bid;
mod ears;
pub mod part;
pub mod preparation;
pub mod thresholds;

use std::sync::Arc;

use ears::Role;
use preparation::Preparation;
use thresholds::{
    DENSE, FIRST_CAPACITY_MARKS, FIRST_CAPACITY_STEPS, MAX_MARKS, PACKED, PATIENT_STEPS, QUICK_STEPS, SPARSE,
};

use super::engines::growth::Capacity;
use super::engines::{Method, Prepared};
use super::heuristics::Incumbent;
use super::problem::found::Found;
use super::problem::instance::{Instance, pairs_among};
use super::problem::target::{Goal, Target};
use super::space::Line;
use crate::search::control::{Control, Halt};
use crate::search::ears::sums::cache::{Source, TableCache};
use crate::search::space::Space;
use crate::search::stage::Stage;

/// The engines over positions that are worth a bid, the likeliest first.
pub fn candidates(instance: &Instance, target: Target) -> Vec<Method> {
    let by_length = if Method::Complete.applies(instance, target) { Method::Complete } else { Method::Pairs };
    if !Method::Growth.applies(instance, target) {
        return vec![by_length];
    }
    // With pairs to spare, branching on lengths tries a floating pair at every position. Growth tries only
    // those where the pair comes to rest.
    let only_growth_rests = instance.floats && is_loose(instance, target) && !target.goal.needs_every_ruler();
    let density = instance.total_demand() as f64 / target.limit as f64;
    match density {
        ..SPARSE if only_growth_rests => vec![Method::Growth],
        ..DENSE => vec![Method::Growth, by_length],
        PACKED.. if target.limit == instance.floor => vec![by_length],
        _ => vec![by_length, Method::Growth],
    }
}

/// Whether the ear search would bid for a ruler of few enough marks.
pub fn suits_ears(instance: &Instance) -> bool {
    Method::Ears.applies(instance, Target::any(instance, 2)) && ears::role(instance) != Role::Absent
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
    incumbent: &mut Incumbent,
    table_cache: &TableCache,
    control: &mut Control,
) -> Result<Option<Stage<Line>>, Halt> {
    let stage = if let Some(method) = forced_method(instance, target, control) {
        Some(forced_line(instance, target, method, table_cache, control).start())
    } else if let Some(ruler) = &incumbent.ruler
        && target.is_answered_by(ruler)
    {
        Some(Line::answered(instance, target, Found::of(ruler.clone())))
    } else if let Some(preparation) = preparation {
        preparation.advance(instance, target, incumbent, table_cache, control)
    } else {
        begin(instance, target, preparation, incumbent, table_cache, control)?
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

/// The engine that a test asks for, where it is allowed.
fn forced_method(instance: &Instance, target: Target, control: &Control) -> Option<Method> {
    let method = Method::named(control.tuning().engine?).expect("a test names an engine that exists");
    is_allowed(method, instance, target, control).then_some(method)
}

fn forced_line(
    instance: &Arc<Instance>,
    target: Target,
    method: Method,
    table_cache: &TableCache,
    control: &mut Control,
) -> Line {
    if method != Method::Ears {
        return briefly_prepared(instance, target, method, QUICK_STEPS, control);
    }
    let source = control.tuning().ear_sums.map_or(Source::Cycles, Source::Sums);
    Line::new(instance, target, Prepared::ears(source, table_cache.clone()))
}

/// The first piece. Unless it has the stage already, it sets up `preparation`.
fn begin(
    instance: &Arc<Instance>,
    target: Target,
    preparation: &mut Option<Preparation>,
    incumbent: &Incumbent,
    table_cache: &TableCache,
    control: &mut Control,
) -> Result<Option<Stage<Line>>, Halt> {
    if target.marks > MAX_MARKS {
        return Err(Halt::Stopped("the exact search does not take on rulers of more than 2,000 marks"));
    }
    let role =
        if is_allowed(Method::Ears, instance, target, control) { ears::role(instance) } else { Role::Absent };
    if role == Role::Favourite {
        let engine = Prepared::ears(ears::source(instance, QUICK_STEPS), table_cache.clone());
        let mut line = Line::new(instance, target, engine);
        while !line.build_tables() {}
        if let Some(stage) = finished_within(&line, QUICK_STEPS, control) {
            return Ok(Some(stage));
        }
    }
    let mut methods = candidates(instance, target);
    let wants_ruler =
        incumbent.can_improve(instance) && (target.goal == Goal::First || target.limit > instance.floor);
    // Where most pairs go to waste, even a little work on the capacity pays.
    let wants_capacity = target.marks >= FIRST_CAPACITY_MARKS && is_loose(instance, target);
    let capacity_budget = if wants_capacity { FIRST_CAPACITY_STEPS } else { 0 };
    let first = briefly_prepared(instance, target, methods[0], capacity_budget, control);

    let budget = if wants_ruler || role != Role::Absent { QUICK_STEPS } else { PATIENT_STEPS };
    if let Some(stage) = finished_within(&first, budget, control) {
        return Ok(Some(stage));
    }
    if methods == [Method::Complete] && !wants_ruler {
        return Ok(Some(first.start()));
    }
    if role != Role::Absent {
        methods.push(Method::Ears);
    }
    let mut prepared = Preparation::new(instance, target, methods, wants_ruler);
    if role != Role::Absent {
        prepared.invested = ears::first_investment(instance, incumbent.work);
    }
    *preparation = Some(prepared);
    Ok(None)
}

fn finished_within(line: &Line, budget: u64, control: &mut Control) -> Option<Stage<Line>> {
    let slice = line.searcher(control.tuning()).search(&line.root(), None, budget);
    control.work += slice.work;
    if !slice.left.is_empty() {
        return None;
    }
    control.credit(line.engine());
    Some(Stage::finished(line.clone(), slice.found))
}

/// Growth gets about `budget` steps for its capacity. The other engines over positions need nothing.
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
