//! Runs a whole proof, from its checkpoint if it has one.

use super::drive::{IS_IN_BROWSER, Save, drive};
use super::saving::save_with_retries;
use crate::model::error::Error;
use crate::model::message::Message;
use crate::model::stats::Stats;
use crate::search::control::{Control, INTERRUPTED, stop_reason};
use crate::search::proof::{Ending, Job, Proof};
use crate::search::stage::Stage;
use crate::store::checkpoint::{self, Saved};
use crate::store::subject::{OutcomeOf, SpaceOf, Subject};
use crate::store::task::JsonCodec;

/// What the checkpoint holds, or else the `fresh` proof.
pub fn open<S: Subject>(
    subject: &S,
    control: &mut Control,
    fresh: impl FnOnce(&mut Control) -> S::Proof,
) -> Result<Saved<S>, Error> {
    if IS_IN_BROWSER {
        if control.options.checkpoint.is_some() || control.options.cluster.is_some() {
            return Err(Error::input("a search in a browser can have no checkpoint and no cluster"));
        }
    } else if let Some(path) = &control.options.checkpoint
        && let Some(saved) = checkpoint::read(path, subject)?
    {
        return Ok(saved);
    }
    Ok(Saved { proof: fresh(control), stage: None, stats: Stats::default(), is_on_disk: false })
}

pub fn run<S: Subject>(subject: &S, saved: Saved<S>, control: &mut Control) -> Result<OutcomeOf<S>, Error> {
    let Saved { mut proof, mut stage, stats, is_on_disk } = saved;
    // A finished checkpoint has nothing to add, and may lie on a disk that cannot be written.
    let path = if is_on_disk && proof.is_finished() { None } else { control.options.checkpoint.as_deref() };
    let interim = control.options.interim.as_deref();
    let save = |proof: &S::Proof, stage: Option<&Stage<SpaceOf<S>>>, control: &Control| {
        if let Some(callback) = interim
            && !proof.is_finished()
        {
            let reason = Some(INTERRUPTED.into());
            let ending = Ending { stats: control.stats(&stats), reason, missing_parts: None };
            callback(&proof.clone().conclude(stage.cloned(), ending)?);
        }
        match path {
            Some(path) if !IS_IN_BROWSER => {
                checkpoint::write(path, subject, proof, stage, &control.stats(&stats))
            }
            _ => Ok(()),
        }
    };
    // A file that cannot be written should fail now, not after hours.
    save_with_retries(|| save(&proof, stage.as_ref(), control))?;
    let is_kept = path.is_some() || interim.is_some();
    let while_running: Option<Save<S::Proof>> = if is_kept { Some(&save) } else { None };
    let ran = stop_reason(drive(&mut proof, &mut stage, while_running, &JsonCodec::new(subject), control));
    let last_save = save_with_retries(|| save(&proof, stage.as_ref(), control));

    let reason = match &ran {
        Ok(reason) => reason.map(Message::from),
        Err(error) => Some(Message::naming(|names| error.message(names.wording).to_owned())),
    };
    let ending = Ending { stats: control.stats(&stats), reason, missing_parts: None };
    let outcome = proof.conclude(stage, ending)?;
    match ran.and(last_save) {
        Ok(()) => Ok(outcome),
        Err(error) => Err(error.with_result(outcome)),
    }
}
