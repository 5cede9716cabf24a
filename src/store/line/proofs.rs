//! What `solve` and `longest` were asked and have proved, to and from their stored forms.

use std::sync::Arc;

use super::space::{MISFIT, load_instance, load_line};
use crate::model::problem::Problem;
use crate::search::constructions::Array;
use crate::search::line::heuristics::Incumbent;
use crate::search::line::longest::{Direction, LongestProof};
use crate::search::line::request::{ArrayRequest, Question, Request};
use crate::search::line::select::thresholds::MAX_MARKS;
use crate::search::line::solve::looser::Loosening;
use crate::search::line::solve::{Phase, SolveProof};
use crate::search::line::space::Line;
use crate::store::subject::{StoredSpace, Subject};
use crate::store::v3::line as v3;
use crate::store::{hints, problem};

impl Subject for Request {
    const COMMAND: &'static str = "solve";
    type Proof = SolveProof;
    type Form = v3::SolveSubject;
    type State = v3::SolveState;

    fn store(&self) -> Self::Form {
        v3::SolveSubject { problem: problem::store(&self.problem), question: store_question(self.question) }
    }

    fn load(form: Self::Form) -> Result<Self, String> {
        let problem = problem::load(form.problem)?;
        if problem.tolerances.is_some() || problem.modulus.is_some() {
            return Err("it is a search for exact lengths on a line, but its problem is another".to_owned());
        }
        Ok(Self { problem, question: load_question(&form.question) })
    }

    fn store_proof(proof: &SolveProof) -> Self::State {
        let phase = match &proof.phase {
            Phase::Exists => v3::Phase::Exists,
            Phase::Fits => v3::Phase::Fits,
            Phase::Looser(_) => v3::Phase::Looser,
            Phase::Shortest => v3::Phase::Shortest,
            Phase::Longer => v3::Phase::Longer,
            Phase::Solved(found) => v3::Phase::Solved(Line::store_found(found)),
            Phase::Impossible => v3::Phase::Impossible,
        };
        v3::SolveState {
            unit: proof.instance.unit,
            lower_bound: proof.lower_bound,
            bound_from: proof.bound_from.map(store_loosening),
            phase,
            ruler: proof.incumbent.ruler.clone(),
            interim: proof.interim.clone(),
            hint: Some(hints::store(proof)),
        }
    }

    fn load_proof(&self, state: Self::State) -> Result<SolveProof, String> {
        load_solve_proof(&self.problem, self.question, state)
    }

    fn load_space(&self, form: v3::Space) -> Result<Line, String> {
        load_line(&self.problem, form)
    }
}

fn load_solve_proof(
    problem: &Problem,
    question: Question,
    state: v3::SolveState,
) -> Result<SolveProof, String> {
    let v3::SolveState { unit, lower_bound, bound_from, phase, ruler, interim, hint } = state;
    let is_looser = matches!(phase, v3::Phase::Looser);
    let phase = match phase {
        v3::Phase::Exists => Phase::Exists,
        v3::Phase::Fits => Phase::Fits,
        v3::Phase::Looser | v3::Phase::Shortest => Phase::Shortest,
        v3::Phase::Longer => Phase::Longer,
        v3::Phase::Solved(found) => Phase::Solved(Line::load_found(found)),
        v3::Phase::Impossible => Phase::Impossible,
    };
    let mut proof = SolveProof::at_phase(load_instance(problem, unit)?, question, phase);
    // Only a first ruler is this large, and building it again is the quickest way to audit it.
    if ruler.as_ref().is_some_and(|ruler| ruler.len() > MAX_MARKS) {
        let (_, witnesses) = Incumbent::first(&proof.instance, question.smallest_up_to);
        proof.witnesses = Arc::new(witnesses);
    }
    proof.lower_bound = lower_bound;
    proof.bound_from = bound_from.map(load_loosening);
    if is_looser {
        proof.start_looser();
    }
    proof.incumbent.ruler = ruler;
    proof.interim = interim;
    if let Some(hint) = hint {
        hints::apply(&hint, &mut proof);
    }
    Ok(proof)
}

impl Subject for ArrayRequest {
    const COMMAND: &'static str = "longest";
    type Proof = LongestProof;
    type Form = v3::LongestSubject;
    type State = v3::LongestState;

    fn store(&self) -> Self::Form {
        let rules = problem::store(&self.rules);
        let question = store_question(self.question);
        v3::LongestSubject { rules, longer: self.longer, question }
    }

    fn load(form: Self::Form) -> Result<Self, String> {
        let rules = problem::load_rules(form.rules)?;
        let marks = rules.max_marks.ok_or(MISFIT)?;
        Ok(Self { marks, rules, longer: form.longer, question: load_question(&form.question) })
    }

    fn store_proof(proof: &LongestProof) -> Self::State {
        let refuted = match proof.direction {
            Direction::Up => None,
            Direction::Down { refuted } => refuted,
        };
        v3::LongestState {
            array: proof.array.as_ref().map(store_array),
            upper_bound: proof.upper_bound,
            climbs: proof.direction == Direction::Up,
            refuted,
            attempt: proof.attempt.as_ref().map(Request::store_proof),
            interim: proof.interim.as_ref().map(store_array),
        }
    }

    fn load_proof(&self, state: Self::State) -> Result<LongestProof, String> {
        let v3::LongestState { array, upper_bound, climbs, refuted, attempt, interim } = state;
        let mut proof = LongestProof {
            request: Arc::new(self.clone()),
            array: array.map(load_array),
            upper_bound,
            direction: if climbs { Direction::Up } else { Direction::Down { refuted } },
            attempt: None,
            interim: interim.map(load_array),
            annealing: None,
        };
        if let Some(state) = attempt {
            let problem = self.problem(proof.next_reach());
            proof.attempt = Some(load_solve_proof(&problem, proof.next_question(), state)?);
        }
        Ok(proof)
    }

    fn load_space(&self, form: v3::Space) -> Result<Line, String> {
        let reach = form.longest as u64 * form.unit;
        load_line(&self.problem(reach), form)
    }
}

fn store_loosening(loosening: Loosening) -> v3::Loosening {
    match loosening {
        Loosening::Part => v3::Loosening::Part,
        Loosening::Robustness => v3::Loosening::Robustness,
        Loosening::Counting => v3::Loosening::Counting,
    }
}

fn load_loosening(form: v3::Loosening) -> Loosening {
    match form {
        v3::Loosening::Part => Loosening::Part,
        v3::Loosening::Robustness => Loosening::Robustness,
        v3::Loosening::Counting => Loosening::Counting,
    }
}

fn store_array(array: &Array) -> v3::Array {
    v3::Array { marks: array.marks.clone(), reach: array.reach as u64 }
}

fn load_array(form: v3::Array) -> Array {
    Array { marks: form.marks, reach: form.reach as i64 }
}

fn store_question(Question { all, count, distinct, marks_only, smallest_up_to }: Question) -> v3::Question {
    v3::Question { all, count, distinct, marks_only, smallest_up_to }
}

fn load_question(
    &v3::Question { all, count, distinct, marks_only, smallest_up_to }: &v3::Question,
) -> Question {
    Question { all, count, distinct, marks_only, smallest_up_to }
}
