//! Divides a search into parts.

use std::path::Path;

use super::status::PartStatus;
use crate::model::error::Error;
use crate::model::message::Names;
use crate::model::stats::Stats;
use crate::search::control::options::Options;
use crate::search::control::{Control, Halt, stop_reason};
use crate::search::proof::Proof;
use crate::search::space::{Findings, Space};
use crate::search::stage::Stage;
use crate::store::parts::{Part, PartFile, Plan, PlanFile, create_folder};
use crate::store::subject::Subject;

const MAX_PARTS: usize = 10_000;
/// So few files take only a moment, for which a finished plan is not given up.
const FEW_PARTS: usize = 16;
/// Subproblems differ in size a hundredfold; this many for each part even that out.
const ENTRIES_PER_PART: usize = 32;
/// How long `split` looks for a ruler that would spare the parts a further stage.
const LOOKAHEAD_STEPS: u64 = 30_000_000;

pub fn split<S: Subject>(
    subject: &S,
    fresh: impl FnOnce(&mut Control) -> S::Proof,
    options: &Options,
    dir: &Path,
    parts: usize,
) -> Result<PartStatus, Error> {
    if !(1..=MAX_PARTS).contains(&parts) {
        return Err(Error::naming(|names| format!("{} must be from 1 to 10,000, not {parts}", names.parts)));
    }
    let mut control = Control::new(options);
    let reason = stop_reason(fill_folder(subject, fresh, dir, parts, &mut control))?;
    Ok(PartStatus { reason, work: control.work })
}

fn fill_folder<S: Subject>(
    subject: &S,
    fresh: impl FnOnce(&mut Control) -> S::Proof,
    dir: &Path,
    parts: usize,
    control: &mut Control,
) -> Result<(), Halt> {
    let existing = existing_plan(subject, dir, parts)?;
    let mut lost_part = None;
    if let Some(existing) = &existing {
        lost_part = first_lost_part(existing, control)?;
        if lost_part.is_none() {
            return Ok(());
        }
    }
    create_folder(dir)?;

    let mut proof = fresh(control);
    let mut stages = Vec::new();
    plan_stages(&mut proof, &mut stages, parts, control)?;
    let plan = Plan::new(dir, subject.clone(), parts, proof, stages, control.stats(&Stats::default()));
    if let Some(existing) = existing
        && let Some(number) = lost_part
        && existing.id != plan.id
    {
        return Err(cannot_restore(dir, number).into());
    }
    write_folder(&plan, control)
}

/// The plan that `dir` already holds. One for another search is an error.
fn existing_plan<S: Subject>(subject: &S, dir: &Path, parts: usize) -> Result<Option<Plan<S>>, Error> {
    let Some(file) = PlanFile::read(dir)? else { return Ok(None) };
    if file.command() == S::COMMAND {
        let plan = file.plan::<S>()?;
        if plan.subject == *subject && plan.parts == parts {
            return Ok(Some(plan));
        }
    }
    Err(Error::input(format!("{} already holds another split search; choose a new folder", dir.display())))
}

fn first_lost_part<S: Subject>(plan: &Plan<S>, control: &mut Control) -> Result<Option<usize>, Halt> {
    for number in 0..plan.parts {
        look_at_limits(number, control)?;
        if !plan.has_part(number, PartFile::Unfinished) && !plan.has_part(number, PartFile::Finished) {
            return Ok(Some(number));
        }
    }
    Ok(None)
}

/// Comes before the file of each part, since thousands of files take seconds.
fn look_at_limits(number: usize, control: &mut Control) -> Result<(), Halt> {
    if number < FEW_PARTS { Ok(()) } else { control.spend(0) }
}

fn cannot_restore(dir: &Path, number: usize) -> Error {
    Error::naming(|Names { start, .. }| {
        format!(
            "{} lacks part {number}, and was split by another release or from another {start}; \
             restore the part with that, or choose a new folder",
            dir.display()
        )
    })
}

/// Writes the parts that are not there yet. The plan comes last, so that a new folder with a plan is whole.
fn write_folder<S: Subject>(plan: &Plan<S>, control: &mut Control) -> Result<(), Halt> {
    for number in 0..plan.parts {
        look_at_limits(number, control)?;
        if plan.has_part(number, PartFile::Unfinished) {
            continue;
        }
        // Neighbouring entries are alike in size, so they go to the parts in turn.
        let mut frontiers = Vec::new();
        for Stage { frontier, .. } in &plan.stages {
            let entries = frontier.open.iter().skip(number).step_by(plan.parts).cloned().collect();
            frontiers.push(frontier.share(entries));
        }
        plan.write_part(&Part { number, frontiers, stats: Stats::default() }, PartFile::Unfinished)?;
    }
    Ok(plan.write()?)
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
        for (rank, entry) in stage.frontier.open.iter_mut().enumerate() {
            entry.rank = rank;
        }

        let mut if_refuted = ahead.clone();
        if_refuted.record(Stage::finished(stage.space.clone(), Default::default()));
        let mut ruler = stage.frontier.found.best().map(<[i64]>::to_vec);
        let is_last = if_refuted.is_finished() || ahead.has_ruler_for(&stage.space);
        if ruler.is_none() && !is_last {
            ruler = look_ahead(&stage, control)?;
        }
        if let Some(ruler) = &ruler {
            ahead.offer(&stage.space, ruler);
        }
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
    let space = stage.space.for_first();
    let until = control.work + LOOKAHEAD_STEPS;
    let mut searcher = space.searcher(control.tuning());
    for entry in &stage.frontier.open {
        let result = searcher.search(&entry.record, None, control.tuning().slice);
        control.spend(result.work)?;
        if let Some(ruler) = result.found.best() {
            return Ok(Some(ruler.to_vec()));
        }
        if control.work >= until {
            break;
        }
    }
    Ok(None)
}
