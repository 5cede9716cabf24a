//! The request and its proof.

use super::MISFIT;
use super::space::{load_record, load_region, store_region};
use crate::model::audit::audit_within;
use crate::model::problem::Problem;
use crate::search::tolerant::attempt::Attempt;
use crate::search::tolerant::incumbent::Incumbent;
use crate::search::tolerant::instance::{Instance, MAX_EXACT_MARKS, Witnessed};
use crate::search::tolerant::listing::Listing;
use crate::search::tolerant::proof::{Phase, TolerantProof};
use crate::search::tolerant::request::TolerantRequest;
use crate::search::tolerant::space::{Engine, Target};
use crate::search::tolerant::window::{MAX_BOUND, Start};
use crate::store::hints::annealer;
use crate::store::problem;
use crate::store::subject::{StoredSpace, Subject};
use crate::store::v3::tolerant as v3;

impl Subject for TolerantRequest {
    const COMMAND: &'static str = "solve with tolerances";
    type Proof = TolerantProof;
    type Form = v3::Subject;
    type State = v3::State;

    fn store(&self) -> v3::Subject {
        v3::Subject { problem: problem::store(&self.problem), all: self.all }
    }

    fn load(form: v3::Subject) -> Result<Self, String> {
        let problem = problem::load(form.problem)?;
        if problem.tolerances.is_none() {
            return Err(MISFIT.to_owned());
        }
        Ok(Self { problem, all: form.all })
    }

    fn store_proof(proof: &TolerantProof) -> v3::State {
        let mut state = v3::State {
            lower_bound: proof.lower_bound,
            incumbent: store_incumbent(&proof.incumbent),
            interim: proof.interim.as_ref().map(store_incumbent),
            attempt: None,
            listing: None,
        };
        match &proof.phase {
            &Phase::Climbing(Some(Attempt { ref open, steps, steps_owed, last_step })) => {
                let open = open.iter().map(Target::store_record).collect();
                state.attempt = Some(v3::Attempt { open, steps, steps_owed, last_step });
            }
            &Phase::Listing(Listing { ref maps, ref open, idle_steps }) => {
                let open = open.iter().map(store_region).collect();
                state.listing = Some(v3::Listing { maps: maps.clone(), open, idle_steps });
            }
            // The bound shows again that no ruler exists, and a later run may anneal on.
            Phase::Climbing(None) | Phase::Impossible | Phase::GivenUp => {}
        }
        state
    }

    fn load_proof(&self, state: v3::State) -> Result<TolerantProof, String> {
        let mut proof = TolerantProof::blank(self);
        let instance = proof.instance.clone();
        proof.raise_bound(state.lower_bound);
        proof.incumbent = self.load_incumbent(state.incumbent, &instance)?;
        proof.interim = state.interim.map(|form| self.load_incumbent(form, &instance)).transpose()?;
        let marks = state.lower_bound;
        if let Some(v3::Attempt { open, steps, steps_owed, last_step }) = state.attempt {
            let open = open.into_iter().map(|form| load_record(form, &instance, marks));
            let open = open.collect::<Result<_, _>>()?;
            proof.phase = Phase::Climbing(Some(Attempt { open, steps, steps_owed, last_step }));
        }
        if let Some(v3::Listing { maps, open, idle_steps }) = state.listing {
            if maps.is_empty() || !proof.has_met_bound() || !are_maps(&maps, marks) {
                return Err(MISFIT.to_owned());
            }
            let open = open.into_iter().map(|form| load_region(form, &instance, marks));
            proof.phase = Phase::Listing(Listing { maps, open: open.collect::<Result<_, _>>()?, idle_steps });
        }
        Ok(proof)
    }

    fn load_space(&self, v3::Space { marks, listed, engine }: v3::Space) -> Result<Target, String> {
        if !(1..=MAX_EXACT_MARKS).contains(&marks) || !are_maps(&listed, marks) {
            return Err(MISFIT.to_owned());
        }
        let engine = Engine::named(&engine).unwrap_or(Engine::Windows(Start::Growing));
        Ok(Target { instance: self.instance().into(), marks, listed: listed.into(), engine })
    }
}

impl TolerantRequest {
    fn load_incumbent(&self, form: v3::Incumbent, instance: &Instance) -> Result<Incumbent, String> {
        let ruler = form.ruler.map(|v3::Ruler { marks, pairs }| Witnessed { marks, pairs });
        if ruler.as_ref().is_some_and(|ruler| !self.is_ruler(ruler)) {
            return Err(MISFIT.to_owned());
        }
        Ok(Incumbent { ruler, annealer: annealer::load(form.annealer, instance).unwrap_or_default() })
    }

    /// The incumbent may have more marks than are allowed.
    fn is_ruler(&self, ruler: &Witnessed) -> bool {
        let problem = Problem { max_marks: None, ..self.problem.clone() };
        is_in_range(&ruler.marks)
            && ruler.pairs.len() == self.tolerances().intervals.len()
            && ruler.pairs.iter().all(|&(left, right)| left.max(right) < ruler.marks.len())
            && audit_within(&problem, ruler.positions(), &ruler.pairs_by_position()).is_ok()
    }
}

fn store_incumbent(incumbent: &Incumbent) -> v3::Incumbent {
    v3::Incumbent {
        ruler: incumbent.ruler.clone().map(|Witnessed { marks, pairs }| v3::Ruler { marks, pairs }),
        annealer: annealer::store(&incumbent.annealer),
    }
}

fn is_in_range(marks: &[i64]) -> bool {
    marks.is_sorted() && marks.iter().all(|mark| (0..=MAX_BOUND).contains(mark))
}

/// Whether a search can take these. They are audited at its end.
fn are_maps(maps: &[Vec<i64>], marks: usize) -> bool {
    maps.iter().all(|map| map.len() == marks && is_in_range(map))
}
