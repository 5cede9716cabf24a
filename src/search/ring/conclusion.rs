//! Turns what is proved into an audited result.

use super::affine::Modular;
use super::found::{Found, Target};
use super::proof::{CoverProof, Phase};
use super::request::CoverRequest;
use super::residues::MAX_EXACT_MODULUS;
use crate::model::cast::to_u32;
use crate::model::conclusion::{Conclusion, Status};
use crate::model::cover::{Cover, audit};
use crate::model::error::{Error, ErrorKind};
use crate::model::ruler::Ruler;
use crate::search::proof::{Ending, Job, cap_too_low};
use crate::search::space::{MAX_LISTED_WHEN_STOPPED, Space, TOO_MANY_TO_LIST};
use crate::search::stage::Stage;

/// How the search stands at its end.
enum Verdict {
    /// More marks are needed than are allowed.
    CapTooLow,
    Optimal(Vec<u32>),
    TooManyToList,
    Unproved,
}

impl CoverProof {
    pub(super) fn outcome(
        mut self,
        unfinished: Option<Stage<Target>>,
        ending: Ending,
    ) -> Result<Cover, Error> {
        let found = self.optimal_covers(unfinished);
        if let Some(target) = self.target()
            && let Some(cover) = &found.best
        {
            self.offer(&target, cover);
        }
        self.verify_bound()?;

        let verdict = self.verdict(&found, &ending);
        let mut conclusion = ending.into_conclusion(self.bound_source());
        conclusion.distinct = self.request.distinct;
        self.state(verdict, &mut conclusion)?;
        if self.request.count {
            conclusion.count = Some(found.count);
        }
        if self.request.all
            && let Some(modulus) = self.request.exact_modulus()
        {
            let most =
                if conclusion.status == Status::Optimal { usize::MAX } else { MAX_LISTED_WHEN_STOPPED };
            conclusion.rulers = Some(list(&self.request, modulus, found, most)?);
        }
        Ok(Cover {
            modulus: self.request.modulus.into(),
            keep: self.request.kept_marks(),
            max_marks: self.request.max_marks,
            lower_bound: self.lower_bound,
            conclusion,
        })
    }

    /// Nothing has fewer marks than the current stage, so all that it has found is optimal.
    fn optimal_covers(&self, unfinished: Option<Stage<Target>>) -> Found {
        match (&self.phase, unfinished) {
            (Phase::Solved(found), _) => found.clone(),
            (_, Some(stage)) if Some(stage.space) == self.target() => stage.frontier.found,
            _ => Found::default(),
        }
    }

    fn verify_bound(&self) -> Result<(), Error> {
        let marks = self.best().len();
        let needed = self.lower_bound;
        if marks < needed {
            let cause = format!("a cover has {marks} marks, where {needed} were proved to be needed");
            return Err(Error::new(ErrorKind::Internal, cause));
        }
        Ok(())
    }

    fn bound_source(&self) -> &'static str {
        if self.lower_bound == self.request.counting_bound() { "counting pairs" } else { "exhaustive search" }
    }

    fn verdict(&self, found: &Found, ending: &Ending) -> Verdict {
        if !self.request.allows(self.lower_bound) {
            return Verdict::CapTooLow;
        }
        if self.target().is_some_and(|target| target.overflows(found)) {
            return Verdict::TooManyToList;
        }
        if let Phase::Solved(Found { best: Some(cover), .. }) = &self.phase {
            return Verdict::Optimal(cover.iter().map(|&mark| to_u32(mark)).collect());
        }
        let cover = if ending.lacks_parts() { &self.incumbent.cover } else { self.best() };
        if self.is_answered_by(cover) {
            return Verdict::Optimal(cover.to_vec());
        }
        Verdict::Unproved
    }

    /// Sets the status, the ruler and the reason.
    fn state(&self, verdict: Verdict, conclusion: &mut Conclusion) -> Result<(), Error> {
        match verdict {
            Verdict::CapTooLow => {
                let enough = self.audited(self.best())?.marks().len();
                conclusion.status = Status::Infeasible;
                conclusion.reason = Some(cap_too_low(self.lower_bound, Some(enough)));
            }
            Verdict::Optimal(cover) => {
                conclusion.status = Status::Optimal;
                conclusion.ruler = Some(self.audited(&cover)?);
                conclusion.reason = None;
            }
            Verdict::TooManyToList => {
                conclusion.status = Status::Feasible;
                conclusion.ruler = Some(self.audited(self.best())?);
                conclusion.reason = Some(TOO_MANY_TO_LIST.into());
            }
            Verdict::Unproved => {
                if self.request.allows(self.best().len()) {
                    conclusion.status = Status::Feasible;
                    conclusion.ruler = Some(self.audited(self.best())?);
                }
                if self.target().is_none() {
                    let beyond = format!("the exact search handles a modulus up to {MAX_EXACT_MODULUS}");
                    conclusion.reason = Some(beyond.into());
                }
            }
        }
        Ok(())
    }

    fn audited(&self, cover: &[u32]) -> Result<Ruler, Error> {
        audit(
            self.request.modulus.into(),
            &self.request.kept_marks(),
            cover.iter().map(|&mark| mark.into()).collect(),
        )
    }
}

/// Up to `most` of the selected covers that were found, in lexicographic order.
fn list(request: &CoverRequest, modulus: u8, mut found: Found, most: usize) -> Result<Vec<Ruler>, Error> {
    let arithmetic = Modular::new(modulus);
    let selection = request.selection();
    let keep = request.kept_marks();
    found.classes.sort_unstable();
    let covers = found.classes.into_iter().flat_map(|listed| {
        if selection.meets_every_class() { selection.members(&arithmetic, &listed) } else { [listed].into() }
    });
    let mut rulers = Vec::new();
    for cover in covers.take(most) {
        rulers.push(audit(modulus.into(), &keep, cover.into_iter().map(u64::from).collect())?);
    }
    rulers.sort_unstable();
    Ok(rulers)
}
