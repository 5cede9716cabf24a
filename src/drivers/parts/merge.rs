//! Combines the parts into one outcome.

use std::path::Path;

use super::Plan;
use crate::model::error::Error;
use crate::model::outcome::Outcome;
use crate::search::line::space::infeasibility;
use crate::search::line::space::instance::Instance;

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
        let reason = infeasibility::find(&plan.problem).unwrap_or_default();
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
