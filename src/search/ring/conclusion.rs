//! Turns what is proved into an audited result.

use super::affine::Modular;
use super::found::{Found, Target};
use super::proof::CoverProof;
use super::residues::MAX_EXACT_MODULUS;
use crate::model::cover::{Cover, audit};
use crate::model::error::{Error, ErrorKind};
use crate::model::outcome::Status;
use crate::model::ruler::Ruler;
use crate::model::stats::Stats;
use crate::search::proof::{Ending, Job};
use crate::search::space::{MAX_LISTED_WHEN_STOPPED, Space, TOO_MANY_TO_LIST};
use crate::search::stage::Stage;

impl CoverProof {
    pub(super) fn outcome(
        mut self,
        unfinished: Option<Stage<Target>>,
        ending: Ending,
    ) -> Result<Cover, Error> {
        // Nothing has fewer marks than the current stage, so all that it has found is optimal.
        let current = unfinished.filter(|stage| Some(stage.space) == self.target());
        let is_solved = self.solved.is_some();
        let found = self.solved.take().or(current.map(|stage| stage.frontier.found)).unwrap_or_default();
        if let Some((target, cover)) = self.target().zip(found.best.as_deref()) {
            self.offer(&target, cover);
        }
        let (request, best) = (self.request, self.best());
        let audited =
            |marks: &[u32]| audit(request.modulus.into(), marks.iter().map(|&mark| mark.into()).collect());
        if best.len() < self.lower_bound {
            let cause = format!(
                "a cover has {} marks, where {} were proved to be needed",
                best.len(),
                self.lower_bound
            );
            return Err(Error::new(ErrorKind::Internal, cause));
        }
        let (status, ruler, reason) = if !request.allows(self.lower_bound) {
            let (needed, enough) = (self.lower_bound, audited(best)?.marks().len());
            let reason =
                format!("at least {needed} marks are needed, and {enough} will do; raise --max-marks");
            (Status::Infeasible, None, Some(reason))
        } else if self.target().is_some_and(|target| target.overflows(&found)) {
            (Status::Feasible, Some(audited(best)?), Some(TOO_MANY_TO_LIST.to_owned()))
        } else if let Some(cover) = found.best.as_ref().filter(|_| is_solved) {
            (Status::Optimal, Some(audited(&Vec::from_iter(cover.iter().map(|&mark| mark as u32)))?), None)
        } else if self.has_met_bound() {
            (Status::Optimal, Some(audited(&self.incumbent.cover)?), None)
        } else {
            let beyond = format!("the exact search handles a modulus up to {MAX_EXACT_MODULUS}");
            let reason = if self.target().is_some() { ending.reason } else { Some(beyond) };
            let ruler = request.allows(best.len()).then(|| audited(best)).transpose()?;
            (if ruler.is_some() { Status::Feasible } else { Status::Unknown }, ruler, reason)
        };
        let listed = if status == Status::Optimal { usize::MAX } else { MAX_LISTED_WHEN_STOPPED };
        let bound_source =
            if self.lower_bound == request.counting_bound() { "counting pairs" } else { "exhaustive search" };
        Ok(Cover {
            modulus: request.modulus.into(),
            max_marks: request.max_marks,
            status,
            ruler,
            lower_bound: self.lower_bound,
            count: request.count.then_some(found.count),
            rulers: request
                .exact_modulus()
                .filter(|_| request.all)
                .map(|modulus| list(modulus, found, listed))
                .transpose()?,
            reason,
            missing_parts: ending.missing_parts,
            stats: Stats { bound_source, ..ending.stats },
        })
    }
}

/// Up to `most` of the covers that contain 0 in the classes found, in lexicographic order.
fn list(modulus: u8, mut found: Found, most: usize) -> Result<Vec<Ruler>, Error> {
    let modular = Modular::new(modulus);
    found.classes.sort_unstable();
    let covers = found.classes.iter().flat_map(|class| modular.images_with_0(class)).take(most);
    let audited = covers.map(|cover| audit(modulus.into(), cover.into_iter().map(u64::from).collect()));
    let mut rulers = audited.collect::<Result<Vec<_>, _>>()?;
    rulers.sort_unstable();
    Ok(rulers)
}
