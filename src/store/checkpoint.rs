//! The file from which a search resumes.

use std::path::Path;

use super::envelope::{CHECKPOINT, Content};
use super::stage::{StageForm, load_stage, store_stage};
use super::subject::{RELEASE, SpaceOf, Subject};
use super::v3;
use crate::model::error::Error;
use crate::model::stats::Stats;
use crate::search::stage::Stage;

const ANOTHER_PROBLEM: &str =
    "it is the checkpoint of another problem; give the same lengths and rules, or another file";

type Form<S> = v3::Checkpoint<<S as Subject>::Form, <S as Subject>::State, StageForm<SpaceOf<S>>>;

/// A search as a checkpoint holds it, or a new one that is not on disk yet.
pub struct Saved<S: Subject> {
    pub proof: S::Proof,
    pub stage: Option<Stage<SpaceOf<S>>>,
    pub stats: Stats,
    pub is_on_disk: bool,
}

/// `None` if there is no such file. A file for another subject is an error.
pub fn read<S: Subject>(path: &Path, subject: &S) -> Result<Option<Saved<S>>, Error> {
    CHECKPOINT.read(path, |content: Content| {
        if content.parse::<v3::Head>()?.command != S::COMMAND {
            return Err(ANOTHER_PROBLEM.to_owned());
        }
        let form: Form<S> = content.parse()?;
        if S::load(form.subject)? != *subject {
            return Err(ANOTHER_PROBLEM.to_owned());
        }
        let proof = subject.load_proof(form.state)?;
        let stage = match form.stage {
            Some(stage) => Some(load_stage(subject, stage)?),
            None => None,
        };
        Ok(Saved { proof, stage, stats: form.effort.into(), is_on_disk: true })
    })
}

pub fn write<S: Subject>(
    path: &Path,
    subject: &S,
    proof: &S::Proof,
    stage: Option<&Stage<SpaceOf<S>>>,
    stats: &Stats,
) -> Result<(), Error> {
    let form: Form<S> = v3::Checkpoint {
        release: RELEASE.to_owned(),
        command: S::COMMAND.to_owned(),
        subject: subject.store(),
        state: S::store_proof(proof),
        stage: stage.map(|stage| store_stage(&stage.space, &stage.frontier)),
        effort: stats.into(),
    };
    CHECKPOINT.write(path, &form)
}
