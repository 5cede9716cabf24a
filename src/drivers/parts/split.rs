//! Deals a search out into parts.

use std::path::Path;

use super::status::PartStatus;
use crate::model::error::Error;
use crate::model::message::Names;
use crate::model::stats::Stats;
use crate::search::control::options::Options;
use crate::search::control::{Control, Halt, stop_reason};
use crate::search::frontier::Frontier;
use crate::search::proof::Proof;
use crate::search::space::{Findings, Space};
use crate::search::stage::Stage;
use crate::store::parts::{Part, Plan, PlanFile};
use crate::store::subject::Subject;

const MAX_PARTS: usize = 10_000;
/// Subproblems differ in size a hundredfold; this many for each part even that out.
const ENTRIES_PER_PART: usize = 32;
/// How long `split` looks for a ruler that would spare the parts a further stage.
const LOOKAHEAD_STEPS: u64 = 30_000_000;

pub fn split<S: Subject>(
    subject: &S,
    fresh: impl FnOnce(&mut Control) -> Result<S::Proof, Error>,
    options: &Options,
    (dir, parts): (&Path, usize),
) -> Result<PartStatus, Error> {
    if !(1..=MAX_PARTS).contains(&parts) {
        return Err(Error::naming(|names| format!("{} must be from 1 to 10,000, not {parts}", names.parts)));
    }
    let existing = PlanFile::read(dir)?.map(|file| same_plan(&file, subject, dir, parts)).transpose()?;
    let has_part = |plan: &Plan<S>, number| {
        [false, true]
            .into_iter()
            .any(|is_finished| matches!(plan.read_part(number, is_finished), Ok(Some(_))))
    };
    let lost = existing.as_ref().map(|plan| (0..parts).find(|&number| !has_part(plan, number)));
    if lost == Some(None) {
        return Ok(PartStatus { reason: None, work: 0 });
    }

    let mut control = Control::new(options);
    let (mut proof, mut stages) = (fresh(&mut control)?, Vec::new());
    if let reason @ Some(_) = stop_reason(plan_stages(&mut proof, &mut stages, parts, &mut control))? {
        return Ok(PartStatus { reason, work: control.work });
    }
    let plan = Plan::new(dir, subject.clone(), parts, (proof, stages), control.stats(&Stats::default()));
    if let Some(number) = lost.flatten().filter(|_| existing.is_some_and(|existing| existing.id != plan.id)) {
        return Err(Error::naming(|Names { start, .. }| {
            format!(
                "{} lacks part {number}, and was split by another release or from another {start}; \
             restore the part with that, or choose a new folder",
                dir.display()
            )
        }));
    }
    std::fs::create_dir_all(dir).map_err(|cause| Error::io("create", dir, cause))?;
    for number in (0..parts).filter(|&number| !matches!(plan.read_part(number, false), Ok(Some(_)))) {
        let frontiers = plan.stages.iter().map(|stage| hand(&stage.frontier, number, parts)).collect();
        plan.write_part(&Part { number, frontiers, stats: Stats::default() }, false)?;
    }
    plan.write()?;
    Ok(PartStatus { reason: None, work: control.work })
}

fn same_plan<S: Subject>(file: &PlanFile, subject: &S, dir: &Path, parts: usize) -> Result<Plan<S>, Error> {
    let plan = (file.command() == S::COMMAND).then(|| file.plan::<S>()).transpose()?;
    plan.filter(|plan| plan.subject == *subject && plan.parts == parts).ok_or_else(|| {
        Error::input(format!("{} already holds another split search; choose a new folder", dir.display()))
    })
}

fn hand<S: Space>(frontier: &Frontier<S>, number: usize, parts: usize) -> Frontier<S> {
    frontier.share(frontier.open.iter().skip(number).step_by(parts).cloned().collect())
}

/// Goes through the questions as an unbroken run would, but takes every long stage as refuted.
fn plan_stages<P: Proof>(
    proof: &mut P,
    stages: &mut Vec<Stage<P::Space>>,
    parts: usize,
    control: &mut Control,
) -> Result<(), Halt> {
    let mut ahead = proof.clone();
    while !ahead.is_finished() {
        control.spend(0)?;
        let Some(mut stage) = ahead.prepare(control)? else { continue };
        stage.spread(ENTRIES_PER_PART * parts, control)?;
        stage.frontier.open.iter_mut().enumerate().for_each(|(rank, entry)| entry.rank = rank);

        let mut if_refuted = ahead.clone();
        if_refuted.record(Stage::finished(stage.space.clone(), Default::default()));
        let mut ruler = stage.frontier.found.best().map(<[i64]>::to_vec);
        let is_last = if_refuted.is_finished() || ahead.has_ruler_for(&stage.space);
        if ruler.is_none() && !is_last {
            ruler = look_ahead(&stage, control)?;
        }
        ruler.as_ref().inspect(|ruler| ahead.offer(&stage.space, ruler));
        stages.push(stage);
        if is_last || ruler.is_some() {
            break;
        }
        ahead = if_refuted;
    }
    proof.learn_from(&ahead);
    Ok(())
}

/// Some ruler of the stage, if a short search meets one.
fn look_ahead<S: Space>(stage: &Stage<S>, control: &mut Control) -> Result<Option<Vec<i64>>, Halt> {
    if stage.frontier.is_finished() {
        return Ok(None);
    }
    let (space, until) = (stage.space.for_first(), control.work + LOOKAHEAD_STEPS);
    let mut searcher = space.searcher(control.tuning());
    for entry in &stage.frontier.open {
        let result = searcher.search(&entry.record, None, control.tuning().slice);
        control.spend(result.work)?;
        if result.found.best().is_some() || control.work >= until {
            return Ok(result.found.best().map(<[i64]>::to_vec));
        }
    }
    Ok(None)
}
