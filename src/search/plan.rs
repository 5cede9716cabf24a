//! Prepares a stage: picks its engine by estimated work, and invests a share of that work up front.
//!
//! Everything here is seeded and counted in steps, never timed, so a target always gets the same plan.

use super::control::{Control, Halt};
use super::engines::{self, Capacity, Engine, Method, Prepared, cycles};
use super::instance::{Instance, pairs_among};
use super::opening::Opening;
use super::slice::Slice;
use super::stage::{Stage, harvest};
use super::subproblem::Subproblem;
use super::tally::{Goal, Tally, Target};

/// Most small searches end within this, and pay for nothing else.
const QUICK_STEPS: u64 = 25_000;
const GLANCE_STEPS: u64 = 600;
/// The most that goes into bounds, and into a better ruler, before the search proper.
const MAX_INVESTMENT: u64 = 60_000_000;
/// Each of those gets about this fraction of the estimated search.
const INVESTED_SHARE: f64 = 1.0 / 16.0;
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

/// An engine, with the work that it is expected to need.
struct Bid {
    engine: Prepared,
    work: f64,
}

impl Bid {
    fn new(
        instance: &Instance,
        target: Target,
        engine: Prepared,
        budget: u64,
        control: &mut Control,
    ) -> Result<Self, Halt> {
        let (root, until) = (engine.method.root(instance, target), control.work + budget);
        let mut running = engines::build(instance, target, &engine, control.tuning());
        let (mut sum, mut probes) = (0.0, 0);
        while probes == 0 || control.work < until {
            let (estimate, steps) = probe(running.as_mut(), instance, target, &root, probes);
            (sum, probes) = (sum + estimate, probes + 1);
            control.spend(steps)?;
        }
        drop(running);
        Ok(Self { engine, work: sum / probes as f64 })
    }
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
    opening: &mut Opening,
    control: &mut Control,
) -> Result<Stage, Halt> {
    // The cycle engine finds only some optima, so it may miss the smallest.
    let allows_cycles =
        target.marks > control.options.smallest_up_to && Method::Cycles.applies(instance, target);
    let is_allowed = |method: &Method| {
        if *method == Method::Cycles { allows_cycles } else { method.applies(instance, target) }
    };
    if let Some(method) = control.tuning().method.filter(is_allowed) {
        return Ok(Stage::new(
            instance,
            target,
            briefly_prepared(instance, target, method, QUICK_STEPS, control)?,
        ));
    }
    if let Some(stage) = answered(target, opening) {
        return Ok(stage);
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
        briefly_prepared(instance, target, methods[0], if is_loose { GLANCE_STEPS } else { 0 }, control)?;

    let budget = if wants_opening || allows_cycles { QUICK_STEPS } else { 8 * QUICK_STEPS };
    let mut engine = engines::build(instance, target, &first, control.tuning());
    let quick = harvest(engine.as_mut(), instance, target, &first.method.root(instance, target), budget);
    if quick.left.is_empty() {
        control.work += quick.work;
        return Ok(Stage::finished(target, quick.found));
    }
    control.spend(quick.work)?;
    let cycles_cost = cycles::cost(&instance.lengths).filter(|_| allows_cycles);
    if methods == [Method::Complete] && !wants_opening {
        return Ok(Stage::new(instance, target, first.clone()));
    }
    invest(instance, target, methods, cycles_cost, wants_opening.then_some(opening), control)
}

fn briefly_prepared(
    instance: &Instance,
    target: Target,
    method: Method,
    budget: u64,
    control: &mut Control,
) -> Result<Prepared, Halt> {
    if method != Method::Growth || budget == 0 {
        return Ok(Prepared::new(method));
    }
    let mut capacity = Capacity::new(instance, target.marks);
    capacity.refine(budget, control)?;
    Ok(Prepared::growth(capacity.bounds))
}

/// Doubles the work on bounds, estimates and the opening until it is a fair share of the best bid.
fn invest(
    instance: &Instance,
    target: Target,
    methods: Vec<Method>,
    mut cycles_cost: Option<f64>,
    mut opening: Option<&mut Opening>,
    control: &mut Control,
) -> Result<Stage, Halt> {
    let (mut rivals, mut capacity) = (Vec::from_iter(methods.into_iter().map(Prepared::new)), None);
    let mut invested = QUICK_STEPS;
    loop {
        if let Some(growth) = rivals.iter_mut().find(|rival| rival.method == Method::Growth) {
            let capacity = capacity.get_or_insert_with(|| Capacity::new(instance, target.marks));
            capacity.refine(invested / 2, control)?;
            growth.capacity.clone_from(&capacity.bounds);
        }
        if cycles_cost.take_if(|cost| *cost < 4.0 * invested as f64).is_some()
            && let Some(listed) = cycles::list(&instance.lengths, control)?
        {
            rivals.push(Prepared { cycles: Some(listed.into()), ..Prepared::new(Method::Cycles) });
        }
        let budget = (invested / 4).min(1_000_000);
        let bids = rivals.into_iter().map(|engine| Bid::new(instance, target, engine, budget, control));
        let mut bids = bids.collect::<Result<Vec<_>, _>>()?;
        bids.sort_by(|left, right| left.work.total_cmp(&right.work));
        let least = bids[0].work;

        let mut limit = target.limit;
        if let Some(opening) = &mut opening {
            opening.improve(instance, invested, target.marks, control)?;
            if let Some(stage) = answered(target, opening) {
                return Ok(stage);
            }
            let known = opening.ruler.as_ref().filter(|ruler| ruler.len() <= target.marks);
            limit = known.map_or(limit, |ruler| limit.min(ruler[ruler.len() - 1]));
        }
        if (invested as f64) < least * INVESTED_SHARE && invested < MAX_INVESTMENT {
            invested *= 2;
        } else if cycles_cost.is_some_and(|cost| cost < least / 2.0) {
            // One more round, with the cycles listed.
            cycles_cost = Some(0.0);
        } else {
            return Ok(Stage::new(instance, Target { limit, ..target }, bids.swap_remove(0).engine));
        }
        // Better bounds may yet bring the growth engine from behind, but not from this far.
        let is_close =
            |bid: &Bid| bid.work <= least * if bid.engine.method == Method::Growth { 300.0 } else { 30.0 };
        rivals = bids.into_iter().filter(is_close).map(|bid| bid.engine).collect();
    }
}

fn answered(target: Target, opening: &Opening) -> Option<Stage> {
    let ruler = opening.ruler.as_ref()?;
    let fits =
        target.goal == Goal::First && ruler.len() <= target.marks && ruler[ruler.len() - 1] <= target.limit;
    fits.then(|| Stage::finished(target, Tally::of(ruler.clone())))
}
