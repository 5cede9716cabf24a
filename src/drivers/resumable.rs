//! Runs a whole proof, from its checkpoint if it has one.

use super::drive::{Save, drive};
use super::saving::last_save;
use crate::model::error::Error;
use crate::model::message::Message;
use crate::model::stats::Stats;
use crate::search::control::{Control, stop_reason};
use crate::search::proof::{Ending, Job, Proof};
use crate::search::stage::Stage;
use crate::store::checkpoint::{self, Saved};
use crate::store::subject::{SpaceOf, Subject};
use crate::store::task::JsonCodec;

/// What the checkpoint holds, or else the `fresh` proof.
pub fn open<S: Subject>(
    subject: &S,
    control: &mut Control,
    fresh: impl FnOnce(&mut Control) -> Result<S::Proof, Error>,
) -> Result<Saved<S>, Error> {
    let path = control.options.checkpoint.as_deref();
    if let Some(saved) = path.map(|path| checkpoint::read(path, subject)).transpose()?.flatten() {
        return Ok(saved);
    }
    Ok(Saved { proof: fresh(control)?, stage: None, stats: Stats::default(), is_on_disk: false })
}

pub fn run<S: Subject>(
    subject: &S,
    Saved { mut proof, mut stage, stats, is_on_disk }: Saved<S>,
    control: &mut Control,
) -> Result<<S::Proof as Proof>::Outcome, Error> {
    // A finished checkpoint has nothing to add, and may lie on a disk that cannot be written.
    let path = control.options.checkpoint.as_deref().filter(|_| !(is_on_disk && proof.is_finished()));
    let save = |proof: &S::Proof, stage: Option<&Stage<SpaceOf<S>>>, control: &Control| {
        path.map_or(Ok(()), |path| checkpoint::write(path, subject, proof, stage, &control.stats(&stats)))
    };
    // A file that cannot be written should fail now, not after hours.
    last_save(|| save(&proof, stage.as_ref(), control))?;
    let while_running = path.map(|_| &save as Save<S::Proof>);
    let ran = stop_reason(drive(&mut proof, &mut stage, (while_running, &JsonCodec::new(subject)), control));
    let saved = last_save(|| save(&proof, stage.as_ref(), control));

    let reason = match &ran {
        Ok(reason) => reason.map(Message::from),
        Err(error) => Some(Message::naming(|names| error.message(names.wording).to_owned())),
    };
    let outcome =
        proof.conclude(stage, Ending { stats: control.stats(&stats), reason, missing_parts: None })?;
    match ran.and(saved) {
        Ok(()) => Ok(outcome),
        Err(error) => Err(error.with_result(outcome)),
    }
}
