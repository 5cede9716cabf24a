//! `cover`, to and from its stored forms.

use super::problem;
use super::subject::{StoredSpace, Subject};
use super::v3::ring as v3;
use crate::model::cover::fault;
use crate::model::decimal::Grid;
use crate::model::rules::Rules;
use crate::search::control::options::Options;
use crate::search::ring::all_residues::{ResiduesProof, ResiduesRequest};
use crate::search::ring::engine::MAX_MARKS;
use crate::search::ring::found::{Found, Goal, Target};
use crate::search::ring::incumbent::CoverIncumbent;
use crate::search::ring::proof::{CoverProof, Phase};
use crate::search::ring::request::CoverRequest;
use crate::search::ring::residues::Residues;
use crate::search::ring::subproblem::{Forbidden, Subproblem};

const MISFIT: &str = "the stored search does not fit its modulus";

/// Of a set of residues in hexadecimal.
const BITS_PER_DIGIT: usize = 4;
const DIGITS_PER_WORD: usize = 16;

impl Subject for CoverRequest {
    const COMMAND: &'static str = "cover";
    type Proof = CoverProof;
    type Form = v3::Subject;
    type State = v3::State;

    fn store(&self) -> v3::Subject {
        let Self { modulus, keep: _, max_marks, all, count, distinct, smallest_up_to } = *self;
        let keep = self.kept_marks();
        v3::Subject { modulus: modulus.into(), max_marks, all, count, smallest_up_to, keep, distinct }
    }

    fn load(form: v3::Subject) -> Result<Self, String> {
        let v3::Subject { modulus, max_marks, all, count, smallest_up_to, keep, distinct } = form;
        let rules = Rules { max_marks, ..Rules::new() }.keep(keep);
        let options = Options::new().all(all).count(count).distinct(distinct).smallest_up_to(smallest_up_to);
        Self::new(modulus, &rules, &options).map_err(|error| error.to_string())
    }

    fn store_proof(proof: &CoverProof) -> v3::State {
        v3::State {
            lower_bound: proof.lower_bound,
            incumbent: store_incumbent(&proof.incumbent),
            interim: store_incumbent(&proof.interim),
            solved: match &proof.phase {
                Phase::Solved(found) => Some(Target::store_found(found)),
                Phase::Searching | Phase::GivenUp => None,
            },
        }
    }

    fn load_proof(&self, state: v3::State) -> Result<CoverProof, String> {
        let v3::State { lower_bound, incumbent, interim, solved } = state;
        for cover in [&incumbent.cover, &interim.cover] {
            let marks: Vec<u64> = cover.iter().map(|&mark| mark.into()).collect();
            let is_bound_possible = (self.counting_bound()..=cover.len()).contains(&lower_bound);
            if !is_bound_possible
                || fault(self.modulus.into(), &self.kept_marks(), &marks, Grid::default()).is_some()
            {
                return Err(MISFIT.to_owned());
            }
        }
        let mut proof = CoverProof::new(self.clone());
        proof.lower_bound = lower_bound;
        proof.incumbent = load_incumbent(incumbent, proof.incumbent.cover);
        proof.interim = load_incumbent(interim, proof.interim.cover);
        proof.phase = match solved {
            Some(found) => Phase::Solved(Target::load_found(found)),
            None => Phase::Searching,
        };
        Ok(proof)
    }

    fn load_space(&self, v3::Space { marks, goal }: v3::Space) -> Result<Target, String> {
        let modulus = self.exact_modulus().ok_or(MISFIT)?;
        let most_marks = (self.keep.len() + MAX_MARKS).min(u8::MAX.into());
        if !(1..=most_marks).contains(&marks) {
            return Err(MISFIT.to_owned());
        }
        Ok(Target { modulus, marks, goal: load_goal(goal), selection: self.selection() })
    }
}

impl Subject for ResiduesRequest {
    const COMMAND: &'static str = "solve all residues";
    type Proof = ResiduesProof;
    type Form = v3::ResiduesSubject;
    type State = v3::State;

    fn store(&self) -> Self::Form {
        let CoverRequest { all, count, distinct, smallest_up_to, .. } = self.cover;
        v3::ResiduesSubject { problem: problem::store(&self.problem), all, count, distinct, smallest_up_to }
    }

    fn load(form: Self::Form) -> Result<Self, String> {
        let v3::ResiduesSubject { problem, all, count, distinct, smallest_up_to } = form;
        let options = Options::new().all(all).count(count).distinct(distinct).smallest_up_to(smallest_up_to);
        Self::new(&problem::load(problem)?, &options).map_err(|error| error.to_string())
    }

    fn store_proof(proof: &ResiduesProof) -> v3::State {
        CoverRequest::store_proof(&proof.cover)
    }

    fn load_proof(&self, state: v3::State) -> Result<ResiduesProof, String> {
        Ok(self.with_proof(self.cover.load_proof(state)?))
    }

    fn load_space(&self, form: v3::Space) -> Result<Target, String> {
        self.cover.load_space(form)
    }
}

fn store_incumbent(incumbent: &CoverIncumbent) -> v3::Incumbent {
    let CoverIncumbent { cover, rounds, steps } = incumbent.clone();
    v3::Incumbent { cover, rounds, steps }
}

/// `constructed` is this release's cover by formula, which may be better than the stored one.
fn load_incumbent(form: v3::Incumbent, constructed: Vec<u32>) -> CoverIncumbent {
    let v3::Incumbent { cover, rounds, steps } = form;
    let mut incumbent = CoverIncumbent { cover, rounds, steps };
    incumbent.offer(constructed);
    incumbent
}

impl StoredSpace for Target {
    type Form = v3::Space;
    type RecordForm = v3::Record;
    type FoundForm = v3::Found;

    fn store(&self) -> v3::Space {
        v3::Space { marks: self.marks, goal: store_goal(self.goal) }
    }

    fn store_record(record: &Subproblem) -> v3::Record {
        let forbidden = |Forbidden { thirds, fourths }| v3::Forbidden {
            thirds: hexadecimal(thirds),
            fourths: hexadecimal(fourths),
        };
        v3::Record {
            marks: record.marks.clone(),
            ruled_out: hexadecimal(record.ruled_out),
            forbidden: record.forbidden.map(forbidden),
        }
    }

    fn load_record(&self, form: v3::Record) -> Result<Subproblem, String> {
        let forbidden = match form.forbidden {
            Some(sets) => {
                Some(Forbidden { thirds: residues(&sets.thirds)?, fourths: residues(&sets.fourths)? })
            }
            None => None,
        };
        let record = Subproblem { marks: form.marks, ruled_out: residues(&form.ruled_out)?, forbidden };
        if !record.fits(self.modulus, self.marks, &self.selection) {
            return Err(MISFIT.to_owned());
        }
        Ok(record)
    }

    fn store_found(found: &Found) -> v3::Found {
        let Found { best, count, classes } = found.clone();
        v3::Found { best, count, classes }
    }

    fn load_found(v3::Found { best, count, classes }: v3::Found) -> Found {
        Found { best, count, classes }
    }
}

/// Without leading zeros.
fn hexadecimal(Residues([a, b, c, d]): Residues) -> String {
    let digits = format!("{d:016x}{c:016x}{b:016x}{a:016x}");
    match digits.trim_start_matches('0') {
        "" => "0".to_owned(),
        trimmed => trimmed.to_owned(),
    }
}

fn residues(hexadecimal: &str) -> Result<Residues, String> {
    let mut words = [0; 4];
    for (place, digit) in hexadecimal.chars().rev().enumerate() {
        let value = digit.to_digit(16).ok_or(MISFIT)?;
        let word = words.get_mut(place / DIGITS_PER_WORD).ok_or(MISFIT)?;
        *word |= u64::from(value) << (place % DIGITS_PER_WORD * BITS_PER_DIGIT);
    }
    Ok(Residues(words))
}

pub(super) fn store_goal(goal: Goal) -> v3::Goal {
    match goal {
        Goal::First => v3::Goal::First,
        Goal::Count => v3::Goal::Count,
        Goal::All => v3::Goal::All,
    }
}

pub(super) fn load_goal(form: v3::Goal) -> Goal {
    match form {
        v3::Goal::First => Goal::First,
        v3::Goal::Count => Goal::Count,
        v3::Goal::All => Goal::All,
    }
}
