//! The request and its proof.

use super::MISFIT;
use super::space::{is_root, load_placement, load_space, store_placement};
use crate::model::audit::audit_on_circle;
use crate::model::problem::Problem;
use crate::search::circle::growth::Capacity;
use crate::search::circle::incumbent::{Incumbent, Witnessed};
use crate::search::circle::instance::{Instance, pairs_among};
use crate::search::circle::preparation::Preparation;
use crate::search::circle::proof::{CircleProof, Phase};
use crate::search::circle::request::CircleRequest;
use crate::search::circle::space::Target;
use crate::search::line::heuristics::beam::{Beam, BeamProgress};
use crate::store::problem;
use crate::store::subject::{StoredSpace, Subject};
use crate::store::v3::circle as v3;

impl Subject for CircleRequest {
    const COMMAND: &'static str = "solve on a circle";
    type Proof = CircleProof;
    type Form = v3::Subject;
    type State = v3::State;

    fn store(&self) -> v3::Subject {
        let &Self { all, count, distinct, .. } = self;
        v3::Subject { problem: problem::store(&self.problem), all, count, distinct }
    }

    fn load(v3::Subject { problem, all, count, distinct }: v3::Subject) -> Result<Self, String> {
        let problem = problem::load(problem)?;
        if problem.modulus.is_none() {
            return Err(MISFIT.to_owned());
        }
        Ok(Self { problem, all, count, distinct })
    }

    fn store_proof(proof: &CircleProof) -> v3::State {
        let solved = match &proof.phase {
            Phase::Solved { found, root } => {
                Some(v3::Solved { found: Target::store_found(found), root: root.clone() })
            }
            // The problem shows again that no ruler exists, and a later run may go on with the heuristics.
            Phase::Climbing | Phase::Impossible | Phase::GivenUp => None,
        };
        v3::State {
            lower_bound: proof.lower_bound,
            incumbent: store_incumbent(&proof.incumbent),
            interim: store_incumbent(&proof.interim),
            effort: proof.preparation.effort,
            capacity: store_capacity(&proof.preparation.capacity),
            solved,
        }
    }

    fn load_proof(&self, state: v3::State) -> Result<CircleProof, String> {
        let v3::State { lower_bound, incumbent, interim, effort, capacity, solved } = state;
        let mut proof = CircleProof::blank(self);
        proof.incumbent = self.load_incumbent(incumbent)?;
        proof.interim = self.load_incumbent(interim)?;
        if !(proof.lower_bound..=proof.incumbent.marks()).contains(&lower_bound) {
            return Err(MISFIT.to_owned());
        }
        proof.lower_bound = lower_bound;
        proof.preparation = Preparation { effort, capacity: load_capacity(capacity, &proof.instance)? };
        if let Some(v3::Solved { found, root }) = solved {
            if !is_root(&root, &proof.instance) || found.best.is_none() {
                return Err(MISFIT.to_owned());
            }
            proof.phase = Phase::Solved { found: Target::load_found(found), root };
        }
        Ok(proof)
    }

    fn load_space(&self, form: v3::Space) -> Result<Target, String> {
        load_space(self, form)
    }
}

impl CircleRequest {
    fn load_incumbent(&self, form: v3::Incumbent) -> Result<Incumbent, String> {
        let ruler = form.ruler.map(|v3::Ruler { marks, witnesses }| Witnessed { marks, witnesses });
        if let Some(ruler) = &ruler {
            // The incumbent may have more marks than are allowed.
            let problem = Problem { max_marks: None, ..self.problem.clone() };
            audit_on_circle(&problem, ruler.positions(), &ruler.pairs()).map_err(|_| MISFIT)?;
        }
        let v3::Beam { tables, passes, width, work, steps } = form.beam;
        if work.checked_add(steps).is_none_or(|of_beam| of_beam > form.steps) {
            return Err(MISFIT.to_owned());
        }
        let beam = Beam::at(BeamProgress { tables, passes, width, work, steps });
        Ok(Incumbent { ruler, rounds: form.rounds, steps: form.steps, beam })
    }
}

fn store_incumbent(incumbent: &Incumbent) -> v3::Incumbent {
    let BeamProgress { tables, passes, width, work, steps } = incumbent.beam.progress;
    let beam = v3::Beam { tables, passes, width, work, steps };
    let Incumbent { ruler, rounds, steps, beam: _ } = incumbent.clone();
    let ruler = ruler.map(|Witnessed { marks, witnesses }| v3::Ruler { marks, witnesses });
    v3::Incumbent { ruler, rounds, steps, beam }
}

fn store_capacity(capacity: &Capacity) -> v3::Capacity {
    let Capacity { known, lowered, anchors, pending, steps } = capacity.clone();
    v3::Capacity { known, lowered, anchors, pending: pending.iter().map(store_placement).collect(), steps }
}

fn load_capacity(form: v3::Capacity, instance: &Instance) -> Result<Capacity, String> {
    let v3::Capacity { known, lowered, anchors, pending, steps } = form;
    let mut capacity = Capacity { known, lowered, anchors, pending: Vec::new(), steps };
    let marks = capacity.tested_marks();
    let is_too_high = capacity.known.iter().any(|&pairs| u64::from(pairs) > pairs_among(marks - 1));
    if is_too_high || anchors > instance.arcs.len() || (anchors == 0 && !pending.is_empty()) {
        return Err(MISFIT.to_owned());
    }
    for placement in pending {
        capacity.pending.push(load_placement(placement, instance, marks)?);
    }
    Ok(capacity)
}
