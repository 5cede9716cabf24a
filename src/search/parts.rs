//! One search as independent parts: `split` deals out the open subproblems of every stage that may
//! be needed, `work` runs one hand, and `merge` plays the results through the ledger.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::control::{Control, Halt, stop_reason};
use super::engines;
use super::instance::Instance;
use super::ledger::{Ledger, Question, Step};
use super::monitor::Owner;
use super::opening::Opening;
use super::stage::{Stage, harvest};
use super::tally::{Goal, Tally, Target};
use super::{obstacles, plan, threads};
use crate::store::{self, Format};
use crate::{Error, Options, Outcome, Problem};

const MAX_PARTS: usize = 10_000;
/// Subproblems differ in size a hundredfold; this many for each part even that out.
const ENTRIES_PER_PART: usize = 32;
/// How long `split` looks for a ruler that would spare the parts a stage with more marks.
const LOOKAHEAD_STEPS: u64 = 30_000_000;

/// How [`split`] or [`work`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PartStatus {
    is_finished: bool,
    work: u64,
}

impl PartStatus {
    /// False if it was stopped. The same call goes on.
    pub fn is_finished(self) -> bool {
        self.is_finished
    }

    /// The steps that this call took, in the unit of [`Options::work_limit`].
    pub fn work(self) -> u64 {
        self.work
    }
}

#[derive(Serialize, Deserialize)]
struct Plan {
    /// Tells this plan's parts from those of any other.
    id: u32,
    problem: Problem,
    question: Question,
    parts: usize,
    /// The state before the first stage. None where the problem is impossible at a glance.
    ledger: Option<Ledger>,
    /// Each assumes that those before it find no ruler. Their open entries are in the parts.
    stages: Vec<Stage>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Part {
    plan: u32,
    number: usize,
    stages: Vec<Stage>,
}

fn plan_path(dir: &Path) -> PathBuf {
    dir.join("plan.json")
}

/// A finished part has a file of its own, so that a second run of it cannot undo the first.
fn part_path(dir: &Path, number: usize, is_finished: bool) -> PathBuf {
    dir.join(format!("part-{number}{}.json", if is_finished { ".done" } else { "" }))
}

impl Plan {
    fn read(dir: &Path) -> Result<Self, Error> {
        let absent = || {
            Error::input(format!("{} holds no split search; make one with `minruler split`", dir.display()))
        };
        store::read(Format::Plan, &plan_path(dir))?.ok_or_else(absent)
    }

    fn read_part(&self, dir: &Path, number: usize, is_finished: bool) -> Result<Option<Part>, Error> {
        let path = part_path(dir, number, is_finished);
        match store::read::<Part>(Format::Part, &path)? {
            Some(part)
                if (part.plan, part.number, part.stages.len()) != (self.id, number, self.stages.len()) =>
            {
                Err(Error::input(format!("{} belongs to another search or part", path.display())))
            }
            part => {
                Ok(part.filter(|part| !is_finished || part.stages.iter().all(|stage| stage.open.is_empty())))
            }
        }
    }
}

/// Prepares the search for `problem` in the folder `dir`, as `parts` parts numbered from 0.
///
/// The parts are deterministic and independent: run each with [`work`], in any order, then call
/// [`merge`]. Splitting the same search again keeps the work that is done.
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
    if obstacles::find(problem).is_none() && stop_reason(plan_stages(&mut plan, &mut control))?.is_some() {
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
    let mut ledger = Ledger::new(&instance, plan.question, Opening::construct(&instance).0);
    if let Some(target) = ledger.target(&instance).filter(|_| ledger.step == Step::Exists) {
        // Without a ruler there is no last stage, so this question cannot wait for the parts.
        let mut stage = plan::prepare(&instance, target, &mut ledger.opening, control)?;
        threads::run(&instance, &mut stage, &mut (), control)?;
        ledger.record(&instance, stage.found);
    }
    let mut ahead = ledger.clone();
    while let Some(target) = ahead.target(&instance) {
        let mut stage = plan::prepare(&instance, target, &mut ahead.opening, control)?;
        stage.spread(&instance, ENTRIES_PER_PART * plan.parts, control)?;
        stage.open.iter_mut().enumerate().for_each(|(rank, entry)| entry.rank = rank);
        ahead.record(&instance, Tally::default());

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
    plan.ledger = Some(Ledger { work: control.work, ..ledger });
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

struct Worker {
    path: PathBuf,
    part: Part,
    current: usize,
}

impl Owner for Worker {
    fn is_saving(&self) -> bool {
        true
    }

    fn save(&mut self, stage: Stage, _: u64) -> Result<(), Error> {
        self.part.stages[self.current] = stage;
        store::write(Format::Part, &self.path, &self.part)
    }
}

/// Runs one part of the search that [`split`] prepared in `dir`. It saves as it goes, and resumes.
///
/// # Errors
/// If there is no such part, or its file is damaged or cannot be written.
pub fn work(dir: impl AsRef<Path>, part: usize, options: &Options) -> Result<PartStatus, Error> {
    let (dir, mut control) = (dir.as_ref(), Control::new(options));
    let plan = Plan::read(dir)?;
    if part >= plan.parts {
        return Err(Error::input(format!(
            "there is no part {part}; {} has parts 0 to {}",
            dir.display(),
            plan.parts - 1
        )));
    }
    if matches!(plan.read_part(dir, part, true), Ok(Some(_))) {
        return Ok(PartStatus { is_finished: true, work: 0 });
    }
    let path = part_path(dir, part, false);
    let absent =
        || Error::input(format!("{} is missing; the same `minruler split` restores it", path.display()));
    let mut worker = Worker { part: plan.read_part(dir, part, false)?.ok_or_else(absent)?, path, current: 0 };
    if !plan.stages.is_empty() {
        let (instance, mut has_ruler) = (Instance::new(&plan.problem), false);
        for current in 0..plan.stages.len() {
            worker.current = current;
            let mut stage = worker.part.stages[current].clone();
            if has_ruler {
                stage.open.clear();
            }
            if stop_reason(threads::run(&instance, &mut stage, &mut worker, &mut control))?.is_some() {
                worker.save(stage, 0)?;
                return Ok(PartStatus { is_finished: false, work: control.work });
            }
            has_ruler |= stage.found.best.is_some();
            worker.part.stages[current] = stage;
        }
    }
    store::write(Format::Part, &part_path(dir, part, true), &worker.part)?;
    Ok(PartStatus { is_finished: true, work: control.work })
}

/// Combines the parts in `dir`. It claims a proof only if every part has finished for this very
/// search; otherwise [`Outcome::missing_parts`] lists the others.
///
/// # Errors
/// If `dir` holds no split search.
pub fn merge(dir: impl AsRef<Path>) -> Result<Outcome, Error> {
    let (dir, mut plan) = (dir.as_ref(), Plan::read(dir.as_ref())?);
    let (mut missing, mut faults, mut is_all_known) = (Vec::new(), Vec::new(), true);
    for number in 0..plan.parts {
        let mut read = |is_finished| {
            plan.read_part(dir, number, is_finished).map_err(|fault| faults.push(fault)).ok()?
        };
        let part = read(true).or_else(|| {
            missing.push(number);
            read(false)
        });
        is_all_known &= part.is_some();
        plan.stages
            .iter_mut()
            .zip(part.into_iter().flat_map(|part| part.stages))
            .for_each(|(all, one)| all.join(one));
    }
    let Some(mut ledger) = plan.ledger else {
        let reason = obstacles::find(&plan.problem).unwrap_or_default();
        return Ok(Outcome {
            missing_parts: Some(Vec::new()),
            ..plan.question.impossible(&plan.problem, reason)
        });
    };
    let instance = Instance::new(&plan.problem);
    ledger.work += plan.stages.iter().map(|stage| stage.work).sum::<u64>();
    plan.stages.iter().filter_map(|stage| stage.found.best.as_ref()).for_each(|ruler| ledger.offer(ruler));
    let (count, mut unfinished) = (plan.stages.len(), None);
    for (index, stage) in plan.stages.into_iter().enumerate() {
        let is_last = stage.found.best.is_some() || index + 1 == count;
        if !missing.is_empty() && (is_last || !is_all_known || !stage.open.is_empty()) {
            unfinished = Some(stage);
            break;
        }
        ledger.record(&instance, stage.found);
        if is_last {
            break;
        }
    }
    let mut outcome = ledger.outcome(&instance, unfinished, &Vec::new())?;
    if count == 0 {
        // The plan itself is the proof, so no part has anything to add.
        missing.clear();
    }
    if !missing.is_empty() {
        let fault = faults.first().map_or(String::new(), |fault| format!(" ({fault})"));
        outcome.reason = Some(format!("{} of {} parts have not finished{fault}", missing.len(), plan.parts));
    }
    Ok(Outcome { missing_parts: Some(missing), ..outcome })
}
