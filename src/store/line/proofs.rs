//! What `solve` and `longest` were asked and have proved, to and from their stored forms.

use std::sync::Arc;

use super::space::{MISFIT, load_instance, load_line};
use crate::model::problem::Problem;
use crate::search::constructions::Array;
use crate::search::line::heuristics::Incumbent;
use crate::search::line::longest::{Direction, LongestProof};
use crate::search::line::request::{ArrayRequest, Question, Request};
use crate::search::line::select::thresholds::MAX_MARKS;
use crate::search::line::solve::{Phase, SolveProof};
use crate::search::line::space::Line;
use crate::store::subject::{StoredSpace, Subject};
use crate::store::v2::line as v2;
use crate::store::{hints, problem};

impl Subject for Request {
    const COMMAND: &'static str = "solve";
    type Proof = SolveProof;
    type Form = v2::SolveSubject;
    type State = v2::SolveState;

    fn store(&self) -> Self::Form {
        v2::SolveSubject { problem: problem::store(&self.problem), question: store_question(self.question) }
    }

    fn load(form: Self::Form) -> Result<Self, String> {
        Ok(Self { problem: problem::load(form.problem)?, question: load_question(&form.question) })
    }

    fn store_proof(proof: &SolveProof) -> Self::State {
        let step = match &proof.phase {
            Phase::Exists => v2::Step::Exists,
            Phase::Fits => v2::Step::Fits,
            Phase::Shortest => v2::Step::Shortest,
            Phase::Longer => v2::Step::Longer,
            Phase::Solved(found) => v2::Step::Solved(Line::store_found(found)),
            Phase::Impossible => v2::Step::Impossible,
        };
        v2::SolveState {
            unit: proof.instance.unit,
            lower_bound: proof.lower_bound,
            step,
            ruler: proof.incumbent.ruler.clone(),
            interim: proof.interim.clone(),
            hint: Some(hints::store(proof)),
        }
    }

    fn load_proof(&self, state: Self::State) -> Result<SolveProof, String> {
        load_fewest(&self.problem, self.question, state)
    }

    fn load_space(&self, form: v2::Space) -> Result<Line, String> {
        load_line(&self.problem, form)
    }
}

fn load_fewest(problem: &Problem, question: Question, state: v2::SolveState) -> Result<SolveProof, String> {
    let v2::SolveState { unit, lower_bound, step, ruler, interim, hint } = state;
    let step = match step {
        v2::Step::Exists => Phase::Exists,
        v2::Step::Fits => Phase::Fits,
        v2::Step::Shortest => Phase::Shortest,
        v2::Step::Longer => Phase::Longer,
        v2::Step::Solved(found) => Phase::Solved(Line::load_found(found)),
        v2::Step::Impossible => Phase::Impossible,
    };
    let mut proof = SolveProof::at_phase(load_instance(problem, unit)?, question, step);
    // Only a first ruler is this large, and building it again is the quickest way to audit it.
    if ruler.as_ref().is_some_and(|ruler| ruler.len() > MAX_MARKS) {
        proof.witnesses = Arc::new(Incumbent::first(&proof.instance, question.smallest_up_to).1);
    }
    (proof.lower_bound, proof.incumbent.ruler, proof.interim) = (lower_bound, ruler, interim);
    hint.inspect(|hint| hints::apply(hint, &mut proof));
    Ok(proof)
}

impl Subject for ArrayRequest {
    const COMMAND: &'static str = "longest";
    type Proof = LongestProof;
    type Form = v2::LongestSubject;
    type State = v2::LongestState;

    fn store(&self) -> Self::Form {
        let (rules, question) = (problem::store(&self.rules), store_question(self.question));
        v2::LongestSubject { rules, longer: self.longer, question }
    }

    fn load(form: Self::Form) -> Result<Self, String> {
        let (rules, question) = (problem::load_rules(form.rules)?, load_question(&form.question));
        Ok(Self { marks: rules.max_marks.ok_or(MISFIT)?, rules, longer: form.longer, question })
    }

    fn store_proof(proof: &LongestProof) -> Self::State {
        let store = |array: &Array| v2::Array { marks: array.marks.clone(), reach: array.reach as u64 };
        let refuted = match proof.direction {
            Direction::Up => None,
            Direction::Down { refuted } => refuted,
        };
        v2::LongestState {
            array: proof.array.as_ref().map(store),
            upper_bound: proof.upper_bound,
            climbs: proof.direction == Direction::Up,
            refuted,
            attempt: proof.attempt.as_ref().map(Request::store_proof),
            interim: proof.interim.as_ref().map(store),
        }
    }

    fn load_proof(&self, state: Self::State) -> Result<LongestProof, String> {
        let v2::LongestState { array, upper_bound, climbs, refuted, attempt, interim } = state;
        let load_array = |v2::Array { marks, reach }| Array { marks, reach: reach as i64 };
        let mut proof = LongestProof {
            request: Arc::new(self.clone()),
            array: array.map(load_array),
            upper_bound,
            direction: if climbs { Direction::Up } else { Direction::Down { refuted } },
            attempt: None,
            interim: interim.map(load_array),
            annealing: None,
        };
        let load = |state| load_fewest(&self.problem(proof.next_reach()), proof.next_question(), state);
        proof.attempt = attempt.map(load).transpose()?;
        Ok(proof)
    }

    fn load_space(&self, form: v2::Space) -> Result<Line, String> {
        load_line(&self.problem(form.longest as u64 * form.unit), form)
    }
}

fn store_question(Question { all, count, marks_only, smallest_up_to }: Question) -> v2::Question {
    v2::Question { all, count, marks_only, smallest_up_to }
}

fn load_question(&v2::Question { all, count, marks_only, smallest_up_to }: &v2::Question) -> Question {
    Question { all, count, marks_only, smallest_up_to }
}
