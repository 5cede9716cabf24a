//! The folder of a split search: a plan, and a file for each part.

use std::path::{Path, PathBuf};

use super::envelope::{Content, PART, PLAIN_DATA, PLAN};
use super::stage::{FrontierForm, StageForm, load_frontier, load_stage, store_frontier, store_stage};
use super::subject::{RELEASE, SpaceOf, StoredSpace, Subject};
use super::{file, v3};
use crate::model::error::Error;
use crate::model::stats::Stats;
use crate::search::frontier::Frontier;
use crate::search::space::Space;
use crate::search::stage::Stage;

type PlanForm<S> = v3::Plan<<S as Subject>::Form, <S as Subject>::State, StageForm<SpaceOf<S>>>;

fn plan_path(dir: &Path) -> PathBuf {
    dir.join("plan.json")
}

/// Makes the folder for a plan, and fails if the plan could not be written there.
pub fn create_folder(dir: &Path) -> Result<(), Error> {
    std::fs::create_dir_all(dir).map_err(|cause| Error::io("create", dir, cause))?;
    file::verify_writable(&plan_path(dir))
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
            let head: v3::Head = content.parse()?;
            Ok(Self { dir: dir.to_owned(), command: head.command, content })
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

    pub fn unusable(&self, cause: &str) -> Error {
        file::unusable(&plan_path(&self.dir), cause)
    }

    /// `S` must be the kind that has this plan's command.
    pub fn plan<S: Subject>(&self) -> Result<Plan<S>, Error> {
        assert_eq!(self.command, S::COMMAND);
        self.load().map_err(|cause| self.unusable(&cause))
    }

    fn load<S: Subject>(&self) -> Result<Plan<S>, String> {
        let form: PlanForm<S> = self.content.parse()?;
        let subject = S::load(form.subject)?;
        let proof = subject.load_proof(form.state)?;
        let mut stages = Vec::new();
        for stage in form.stages {
            stages.push(load_stage(&subject, stage)?);
        }
        let stats = form.effort.into();
        Ok(Plan { dir: self.dir.clone(), id: form.id, subject, parts: form.parts, proof, stages, stats })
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

/// A finished part has a file of its own, so that a second run of it cannot undo the first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PartFile {
    Unfinished,
    Finished,
}

impl<S: Subject> Plan<S> {
    pub fn new(
        dir: &Path,
        subject: S,
        parts: usize,
        proof: S::Proof,
        stages: Vec<Stage<SpaceOf<S>>>,
        stats: Stats,
    ) -> Self {
        // The id covers what each part has to search, and nothing of how the plan came about.
        let mut searches = Vec::new();
        for Stage { space, frontier } in &stages {
            let records: Vec<_> =
                frontier.open.iter().map(|entry| SpaceOf::<S>::store_record(&entry.record)).collect();
            searches.push((space.store(), records));
        }
        let bytes = serde_json::to_vec(&(subject.store(), parts, searches)).expect(PLAIN_DATA);
        let id = crc32fast::hash(&bytes);
        Self { dir: dir.to_owned(), id, subject, parts, proof, stages, stats }
    }

    pub fn write(&self) -> Result<(), Error> {
        let mut stages = Vec::new();
        for stage in &self.stages {
            let mut form = store_stage(&stage.space, &stage.frontier);
            // The parts hold the entries.
            form.frontier.open.clear();
            stages.push(form);
        }
        let form: PlanForm<S> = v3::Plan {
            release: RELEASE.to_owned(),
            command: S::COMMAND.to_owned(),
            id: self.id,
            subject: self.subject.store(),
            parts: self.parts,
            state: S::store_proof(&self.proof),
            stages,
            effort: (&self.stats).into(),
        };
        PLAN.write(&plan_path(&self.dir), &form)
    }

    pub fn part_path(&self, number: usize, file: PartFile) -> PathBuf {
        self.dir.join(match file {
            PartFile::Unfinished => format!("part-{number}.json"),
            PartFile::Finished => format!("part-{number}.done.json"),
        })
    }

    /// Whether that file is there and can be used.
    pub fn has_part(&self, number: usize, file: PartFile) -> bool {
        matches!(self.read_part(number, file), Ok(Some(_)))
    }

    pub fn read_part(&self, number: usize, file: PartFile) -> Result<Option<Part<SpaceOf<S>>>, Error> {
        let path = self.part_path(number, file);
        let Some(part) = PART.read(&path, |content| self.load_part(number, &content))? else {
            return Ok(None);
        };
        // The name of a file proves nothing.
        if file == PartFile::Finished && !part.frontiers.iter().all(Frontier::is_finished) {
            return Ok(None);
        }
        Ok(Some(part))
    }

    fn load_part(&self, number: usize, content: &Content) -> Result<Part<SpaceOf<S>>, String> {
        let form: v3::Part<FrontierForm<SpaceOf<S>>> = content.parse()?;
        if form.plan != self.id || form.number != number || form.frontiers.len() != self.stages.len() {
            return Err("it belongs to another search or part".to_owned());
        }
        let mut frontiers = Vec::new();
        for (stage, share) in self.stages.iter().zip(form.frontiers) {
            let mut frontier = load_frontier(&stage.space, share)?;
            frontier.inherited_cutoff = stage.frontier.cutoff();
            frontiers.push(frontier);
        }
        Ok(Part { number, frontiers, stats: form.effort.into() })
    }

    /// Fails if either file of the part could not be written.
    pub fn verify_part_writable(&self, number: usize) -> Result<(), Error> {
        file::verify_writable(&self.part_path(number, PartFile::Unfinished))?;
        file::verify_writable(&self.part_path(number, PartFile::Finished))
    }

    pub fn write_part(&self, part: &Part<SpaceOf<S>>, file: PartFile) -> Result<(), Error> {
        let form = v3::Part {
            release: RELEASE.to_owned(),
            plan: self.id,
            number: part.number,
            frontiers: part.frontiers.iter().map(store_frontier).collect(),
            effort: (&part.stats).into(),
        };
        PART.write(&self.part_path(part.number, file), &form)
    }
}
