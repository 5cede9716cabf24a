//! The folder of a split search: a plan, and a file for each part.

use std::path::{Path, PathBuf};

use super::envelope::{Content, PART, PLAIN_DATA, PLAN};
use super::stage::{FrontierForm, StageForm, load_frontier, load_stage, store_frontier, store_stage};
use super::subject::{RELEASE, SpaceOf, StoredSpace, Subject};
use super::{file, v2};
use crate::model::error::Error;
use crate::model::stats::Stats;
use crate::search::frontier::Frontier;
use crate::search::space::Space;
use crate::search::stage::Stage;

type PlanForm<S> = v2::Plan<<S as Subject>::Form, <S as Subject>::State, StageForm<SpaceOf<S>>>;

fn plan_path(dir: &Path) -> PathBuf {
    dir.join("plan.json")
}

/// A plan of any kind.
pub struct PlanFile {
    dir: PathBuf,
    command: String,
    content: Content,
}

impl PlanFile {
    pub fn read(dir: &Path) -> Result<Option<Self>, Error> {
        PLAN.read(&plan_path(dir), |content| {
            Ok(Self { dir: dir.to_owned(), command: content.parse::<v2::Head>()?.command, content })
        })
    }

    pub fn expect(dir: &Path) -> Result<Self, Error> {
        Self::read(dir)?.ok_or_else(|| {
            Error::input(format!("{} holds no split search; make one with `minruler split`", dir.display()))
        })
    }

    pub fn command(&self) -> &str {
        &self.command
    }

    pub fn plan<S: Subject>(&self) -> Result<Plan<S>, Error> {
        self.load().map_err(|cause| file::unusable(&plan_path(&self.dir), &cause))
    }

    fn load<S: Subject>(&self) -> Result<Plan<S>, String> {
        if self.command != S::COMMAND {
            return Err("it is for a kind of search that this minruler lacks; upgrade minruler".to_owned());
        }
        let form: PlanForm<S> = self.content.parse()?;
        let subject = S::load(form.subject)?;
        Ok(Plan {
            dir: self.dir.clone(),
            id: form.id,
            parts: form.parts,
            proof: subject.load_proof(form.state)?,
            stages: form
                .stages
                .into_iter()
                .map(|stage| load_stage(&subject, stage))
                .collect::<Result<_, _>>()?,
            stats: form.effort.into(),
            subject,
        })
    }
}

pub struct Plan<S: Subject> {
    pub dir: PathBuf,
    pub id: u32,
    pub subject: S,
    pub parts: usize,
    pub proof: S::Proof,
    /// Only a new plan has their open entries.
    pub stages: Vec<Stage<SpaceOf<S>>>,
    pub stats: Stats,
}

#[derive(Clone)]
pub struct Part<S: Space> {
    pub number: usize,
    pub frontiers: Vec<Frontier<S>>,
    pub stats: Stats,
}

impl<S: Subject> Plan<S> {
    pub fn new(
        dir: &Path,
        subject: S,
        parts: usize,
        (proof, stages): (S::Proof, Vec<Stage<SpaceOf<S>>>),
        stats: Stats,
    ) -> Self {
        // The id covers what each part has to search, and nothing of how the plan came about.
        let records = |stage: &Stage<SpaceOf<S>>| -> Vec<_> {
            stage.frontier.open.iter().map(|entry| SpaceOf::<S>::store_record(&entry.record)).collect()
        };
        let dealt: Vec<_> = stages.iter().map(|stage| (stage.space.store(), records(stage))).collect();
        let id = crc32fast::hash(&serde_json::to_vec(&(subject.store(), parts, dealt)).expect(PLAIN_DATA));
        Self { dir: dir.to_owned(), id, subject, parts, proof, stages, stats }
    }

    pub fn write(&self) -> Result<(), Error> {
        let without_entries = |stage: &Stage<SpaceOf<S>>| {
            let mut form = store_stage(&stage.space, &stage.frontier);
            form.frontier.open.clear();
            form
        };
        let form: PlanForm<S> = v2::Plan {
            release: RELEASE.to_owned(),
            command: S::COMMAND.to_owned(),
            id: self.id,
            subject: self.subject.store(),
            parts: self.parts,
            state: S::store_proof(&self.proof),
            stages: self.stages.iter().map(without_entries).collect(),
            effort: (&self.stats).into(),
        };
        PLAN.write(&plan_path(&self.dir), &form)
    }

    /// A finished part has a file of its own, so that a second run of it cannot undo the first.
    pub fn part_path(&self, number: usize, is_finished: bool) -> PathBuf {
        self.dir.join(format!("part-{number}{}.json", if is_finished { ".done" } else { "" }))
    }

    pub fn read_part(&self, number: usize, is_finished: bool) -> Result<Option<Part<SpaceOf<S>>>, Error> {
        let part = PART.read(&self.part_path(number, is_finished), |content| {
            let form: v2::Part<FrontierForm<SpaceOf<S>>> = content.parse()?;
            if (form.plan, form.number, form.frontiers.len()) != (self.id, number, self.stages.len()) {
                return Err("it belongs to another search or part".to_owned());
            }
            let shares = self.stages.iter().zip(form.frontiers).map(|(stage, share)| {
                Ok(Frontier {
                    inherited_cutoff: stage.frontier.cutoff(),
                    ..load_frontier(&stage.space, share)?
                })
            });
            Ok(Part { number, frontiers: shares.collect::<Result<_, String>>()?, stats: form.effort.into() })
        })?;
        Ok(part.filter(|part| !is_finished || part.frontiers.iter().all(Frontier::is_finished)))
    }

    pub fn write_part(&self, part: &Part<SpaceOf<S>>, is_finished: bool) -> Result<(), Error> {
        let form = v2::Part {
            release: RELEASE.to_owned(),
            plan: self.id,
            number: part.number,
            frontiers: part.frontiers.iter().map(store_frontier).collect(),
            effort: (&part.stats).into(),
        };
        PART.write(&self.part_path(part.number, is_finished), &form)
    }
}
