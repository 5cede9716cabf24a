//! Turns what is proved into an audited result.

use super::fit::best_fit;
use super::infeasibility;
use super::instance::{MAX_EXACT_MARKS, Witnessed};
use super::listing::MAX_MAPS;
use super::proof::{Phase, TolerantProof};
use super::sharpening::sharpened;
use super::space::Target;
use super::window::counting_bound;
use crate::model::audit::audit_within;
use crate::model::conclusion::{Conclusion, Status};
use crate::model::error::Error;
use crate::model::outcome::Outcome;
use crate::model::ruler::Ruler;
use crate::model::tolerance::matching::any_pairs;
use crate::model::tolerance::measurement::Measurement;
use crate::search::proof::{Ending, Job, Proof, below_bound, cap_too_low};
use crate::search::space::Findings;
use crate::search::stage::Stage;

impl Proof for TolerantProof {
    type Outcome = Outcome;

    fn has_ruler_for(&self, target: &Target) -> bool {
        self.best().is_some_and(|ruler| ruler.marks.len() <= target.marks)
    }

    /// The stages of a plan end where the incumbent meets the bound, so the incumbent itself is needed.
    fn learn_from(&mut self, ahead: &Self) {
        self.incumbent = ahead.incumbent.clone();
        self.interim = ahead.interim.clone();
    }

    fn conclude(mut self, unfinished: Option<Stage<Target>>, ending: Ending) -> Result<Outcome, Error> {
        if let Some(stage) = &unfinished
            && let Some(ruler) = stage.frontier.found.best()
        {
            self.offer(&stage.space, ruler);
        }
        self.verify_bound()?;
        let is_proved = self.has_met_bound() || (self.has_ruler_at_bound() && !ending.lacks_parts());
        let mut conclusion = ending.into_conclusion(self.bound_source());
        let mut pairs = vec![None; self.instance.tolerances.intervals.len()];
        if let Some(ruler) = self.best().filter(|ruler| self.request.allows(ruler.marks.len())) {
            let fit = if self.has_ruler_at_bound() {
                sharpened(&self.instance, ruler)
            } else {
                best_fit(&self.instance, ruler)
            };
            pairs = fit.pairs_by_position();
            conclusion.ruler = Some(self.audited(&fit)?);
            conclusion.status = Status::Feasible;
        }
        if self.request.all {
            conclusion.rulers = Some(self.maps()?);
        }
        self.state(is_proved, &mut conclusion)?;
        Ok(Outcome {
            problem: self.request.problem.clone(),
            lower_bound: (!matches!(self.phase, Phase::Impossible)).then_some(self.lower_bound),
            length_proved: false,
            measurements: Measurement::list(&self.instance.tolerances, pairs.into_iter()),
            conclusion,
        })
    }
}

impl TolerantProof {
    fn has_ruler_at_bound(&self) -> bool {
        self.best().is_some_and(|ruler| ruler.marks.len() == self.lower_bound)
    }

    fn verify_bound(&self) -> Result<(), Error> {
        let Some(ruler) = self.best() else { return Ok(()) };
        if ruler.marks.len() < self.lower_bound || matches!(self.phase, Phase::Impossible) {
            return Err(below_bound(ruler.marks.len()));
        }
        Ok(())
    }

    fn bound_source(&self) -> &'static str {
        if self.lower_bound == counting_bound(&self.instance) {
            "counting pairs"
        } else {
            "exhaustive search"
        }
    }

    /// Sets the status and the reason, where more is known than that the search has stopped.
    fn state(&self, is_proved: bool, conclusion: &mut Conclusion) -> Result<(), Error> {
        let (status, reason) = match &self.phase {
            Phase::Impossible => (Status::Infeasible, infeasibility::find(&self.request, self.lower_bound)),
            _ if !self.request.allows(self.lower_bound) => {
                (Status::Infeasible, Some(cap_too_low(self.lower_bound, None)))
            }
            Phase::Listing(listing) => match listing.obstacle(&self.instance) {
                Some(obstacle) => (Status::Feasible, Some(obstacle)),
                None if listing.open.is_empty() => (Status::Optimal, None),
                None => return Ok(()),
            },
            _ if is_proved && !self.request.all => (Status::Optimal, None),
            _ if self.lower_bound > MAX_EXACT_MARKS => {
                let beyond =
                    format!("under tolerances the exact search handles up to {MAX_EXACT_MARKS} marks");
                (conclusion.status, Some(beyond.into()))
            }
            _ => return Ok(()),
        };
        conclusion.status = status;
        conclusion.reason = reason;
        Ok(())
    }

    fn audited(&self, ruler: &Witnessed) -> Result<Ruler, Error> {
        audit_within(&self.request.problem, ruler.positions(), &ruler.pairs_by_position())
    }

    /// The maps so far, in lexicographic order.
    fn maps(&self) -> Result<Vec<Ruler>, Error> {
        let mut maps = Vec::new();
        let Phase::Listing(listing) = &self.phase else { return Ok(maps) };
        for map in listing.maps.iter().take(MAX_MAPS) {
            let marks: Vec<u64> = map.iter().map(|&mark| mark as u64).collect();
            let pairs = any_pairs(&marks, &self.instance.tolerances)?;
            maps.push(audit_within(&self.request.problem, marks, &pairs)?);
        }
        maps.sort_unstable();
        Ok(maps)
    }
}
