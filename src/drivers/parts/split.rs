//! Deals a search out into parts.

use std::path::Path;

use super::{Part, PartStatus, Plan, part_path, plan_path};
use crate::model::error::Error;
use crate::model::problem::Problem;
use crate::search::control::options::Options;
use crate::search::control::{Control, Halt, stop_reason};
use crate::search::frontier::{Stage, harvest};
use crate::search::line::fewest::{Fewest, Question, Step};
use crate::search::line::heuristics::Incumbent;
use crate::search::line::space::found::{Found, Goal, Target};
use crate::search::line::space::infeasibility;
use crate::search::line::space::instance::Instance;
use crate::search::line::{engines, select};
use crate::search::run::threads;
use crate::store::{self, Format};

const MAX_PARTS: usize = 10_000;
/// Subproblems differ in size a hundredfold; this many for each part even that out.
const ENTRIES_PER_PART: usize = 32;
/// How long `split` looks for a ruler that would spare the parts a stage with more marks.
const LOOKAHEAD_STEPS: u64 = 30_000_000;

/// Prepares the search for `problem` in the folder `dir`, as `parts` parts numbered from 0.
///
/// The parts are deterministic and independent: run each with [`work`](crate::work), in any order, then call
/// [`merge`](crate::merge). Splitting the same search again keeps the work that is done.
///
/// # Errors
/// Unless `parts` is from 1 to 10,000; if `dir` holds another search or cannot be written.
pub fn split(
    problem: &Problem,
    options: &Options,
    dir: impl AsRef<Path>,
    parts: usize,
) -> Result<PartStatus, Error> {
    let (dir, question, mut control) = (dir.as_ref(), Question::of(options)?, Control::new(options));
    if !(1..=MAX_PARTS).contains(&parts) {
        return Err(Error::input(format!("--parts must be from 1 to 10,000, not {parts}")));
    }
    let taken =
        || Error::input(format!("{} already holds another split search; choose a new folder", dir.display()));
    let existing: Option<Plan> = store::read(Format::Plan, &plan_path(dir))?;
    if existing
        .as_ref()
        .is_some_and(|plan| (&plan.problem, plan.question, plan.parts) != (problem, question, parts))
    {
        return Err(taken());
    }
    let mut plan =
        Plan { id: 0, problem: problem.clone(), question, parts, ledger: None, stages: Vec::new() };
    if infeasibility::find(problem).is_none() && stop_reason(plan_stages(&mut plan, &mut control))?.is_some()
    {
        return Ok(PartStatus { is_finished: false, work: control.work });
    }
    plan.id = store::fingerprint(&plan);
    if existing.is_some_and(|existing| existing.id != plan.id) {
        return Err(taken());
    }

    std::fs::create_dir_all(dir).map_err(|cause| Error::io("create", dir, cause))?;
    for number in 0..parts {
        let hand =
            |stage: &Stage| stage.share(stage.open.iter().skip(number).step_by(parts).cloned().collect());
        if !matches!(plan.read_part(dir, number, false), Ok(Some(_))) {
            let part = Part { plan: plan.id, number, stages: plan.stages.iter().map(hand).collect() };
            store::write(Format::Part, &part_path(dir, number, false), &part)?;
        }
    }
    plan.stages.iter_mut().for_each(|stage| stage.open.clear());
    store::write(Format::Plan, &plan_path(dir), &plan)?;
    Ok(PartStatus { is_finished: true, work: control.work })
}

/// Goes through the questions as `solve` would, but takes every long stage as refuted.
fn plan_stages(plan: &mut Plan, control: &mut Control) -> Result<(), Halt> {
    let instance = Instance::new(&plan.problem);
    let mut ledger =
        Fewest::new(&instance, plan.question, Incumbent::first(&instance, control.options.smallest_up_to).0);
    if let Some(target) = ledger.target(&instance).filter(|_| ledger.step == Step::Exists) {
        // Without a ruler there is no last stage, so this question cannot wait for the parts.
        let mut stage = select::prepare(&instance, target, &mut ledger.opening, control)?;
        threads::run(&instance, &mut stage, &mut (), control)?;
        ledger.record(&instance, stage.found);
    }
    let mut ahead = ledger.clone();
    while let Some(target) = ahead.target(&instance) {
        let mut stage = select::prepare(&instance, target, &mut ahead.opening, control)?;
        stage.spread(&instance, ENTRIES_PER_PART * plan.parts, control)?;
        stage.open.iter_mut().enumerate().for_each(|(rank, entry)| entry.rank = rank);
        ahead.record(&instance, Found::default());

        let fits = |ruler: &&[i64]| ruler.len() <= target.marks && ruler[ruler.len() - 1] <= target.limit;
        let mut ruler = stage.found.best.clone().or_else(|| ahead.best().filter(fits).map(<[i64]>::to_vec));
        if ruler.is_none() && ahead.target(&instance).is_some() {
            ruler = look_ahead(&instance, &stage, control)?;
        }
        plan.stages.push(stage);
        if let Some(ruler) = ruler {
            ahead.offer(&ruler);
            break;
        }
    }
    ledger.interim = ahead.best().map(<[i64]>::to_vec);
    plan.ledger = Some(Fewest { work: control.work, ..ledger });
    Ok(())
}

/// Some ruler of the stage, if a short search meets one.
fn look_ahead(instance: &Instance, stage: &Stage, control: &mut Control) -> Result<Option<Vec<i64>>, Halt> {
    let target = Target { goal: Goal::First, ..stage.target };
    let mut engine = engines::build(instance, target, &stage.engine, control.tuning());
    let until = control.work + LOOKAHEAD_STEPS;
    for entry in &stage.open {
        let harvest = harvest(engine.as_mut(), instance, target, &entry.rulers, control.tuning().slice);
        control.spend(harvest.work)?;
        if harvest.found.best.is_some() || control.work >= until {
            return Ok(harvest.found.best);
        }
    }
    Ok(None)
}
