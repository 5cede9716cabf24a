//! `cover`, to and from its stored forms.

use super::subject::{StoredSpace, Subject};
use super::v2::ring as v2;
use crate::model::cover::fault;
use crate::model::rules::Rules;
use crate::search::control::options::Options;
use crate::search::frontier::Entry;
use crate::search::ring::engine::MAX_MARKS;
use crate::search::ring::found::{Found, Goal, Target};
use crate::search::ring::incumbent::CoverIncumbent;
use crate::search::ring::proof::{CoverProof, Phase};
use crate::search::ring::request::CoverRequest;
use crate::search::ring::residues::Residues;
use crate::search::ring::subproblem::{Forbidden, Subproblem};

const MISFIT: &str = "the stored search does not fit its modulus";

impl Subject for CoverRequest {
    const COMMAND: &'static str = "cover";
    type Proof = CoverProof;
    type Form = v2::Subject;
    type State = v2::State;

    fn store(&self) -> v2::Subject {
        let Self { modulus, max_marks, all, count, smallest_up_to } = *self;
        v2::Subject { modulus: modulus.into(), max_marks, all, count, smallest_up_to }
    }

    fn load(
        v2::Subject { modulus, max_marks, all, count, smallest_up_to }: v2::Subject,
    ) -> Result<Self, String> {
        let options = Options::new().all(all).count(count).smallest_up_to(smallest_up_to);
        Self::new(modulus, &Rules { max_marks, ..Rules::new() }, &options).map_err(|error| error.to_string())
    }

    fn store_proof(proof: &CoverProof) -> v2::State {
        let [hunt, interim] =
            [&proof.incumbent, &proof.interim].map(|CoverIncumbent { cover, rounds, steps }| v2::Hunt {
                cover: cover.clone(),
                rounds: *rounds,
                steps: *steps,
            });
        v2::State {
            lower_bound: proof.lower_bound,
            hunt,
            interim,
            solved: match &proof.phase {
                Phase::Solved(found) => Some(Target::store_found(found)),
                Phase::Searching | Phase::GivenUp => None,
            },
        }
    }

    fn load_proof(
        &self,
        v2::State { lower_bound, hunt, interim, solved }: v2::State,
    ) -> Result<CoverProof, String> {
        let phase = match solved {
            Some(found) => Phase::Solved(Target::load_found(found)),
            None => Phase::Searching,
        };
        let mut proof = CoverProof { lower_bound, phase, ..CoverProof::new(*self) };
        for (ours, v2::Hunt { cover, rounds, steps }) in
            [(&mut proof.incumbent, hunt), (&mut proof.interim, interim)]
        {
            let marks: Vec<u64> = cover.iter().map(|&mark| mark.into()).collect();
            if !(self.counting_bound()..=cover.len()).contains(&lower_bound)
                || fault(self.modulus.into(), &marks).is_some()
            {
                return Err(MISFIT.to_owned());
            }
            // This release may know a better formula.
            let formula = std::mem::replace(ours, CoverIncumbent { cover, rounds, steps });
            ours.offer(formula.cover);
        }
        Ok(proof)
    }

    fn load_space(&self, v2::Space { marks, goal }: v2::Space) -> Result<Target, String> {
        let goal = match goal {
            v2::Goal::First => Goal::First,
            v2::Goal::Count => Goal::Count,
            v2::Goal::All => Goal::All,
        };
        let modulus = self.exact_modulus().filter(|_| (1..=MAX_MARKS).contains(&marks)).ok_or(MISFIT)?;
        Ok(Target { modulus, marks, goal })
    }
}

impl StoredSpace for Target {
    type Form = v2::Space;
    type RecordForm = v2::Record;
    type FoundForm = v2::Found;

    fn store(&self) -> v2::Space {
        let goal = match self.goal {
            Goal::First => v2::Goal::First,
            Goal::Count => v2::Goal::Count,
            Goal::All => v2::Goal::All,
        };
        v2::Space { marks: self.marks, goal }
    }

    fn store_record(record: &Subproblem) -> v2::Record {
        let forbidden = |Forbidden { thirds, fourths }| v2::Forbidden {
            thirds: hexadecimal(thirds),
            fourths: hexadecimal(fourths),
        };
        v2::Record {
            marks: record.marks.clone(),
            ruled_out: hexadecimal(record.ruled_out),
            forbidden: record.forbidden.map(forbidden),
        }
    }

    fn load_records(&self, open: Vec<Entry<v2::Record>>) -> Result<Vec<Entry<Subproblem>>, String> {
        let load = |entry: Entry<v2::Record>| {
            let record = load_record(entry.record).filter(|record| record.fits(self.modulus, self.marks));
            Ok(Entry::new(entry.rank, record.ok_or(MISFIT)?))
        };
        open.into_iter().map(load).collect()
    }

    fn store_found(found: &Found) -> v2::Found {
        let Found { best, count, classes } = found.clone();
        v2::Found { best, count, classes }
    }

    fn load_found(v2::Found { best, count, classes }: v2::Found) -> Found {
        Found { best, count, classes }
    }
}

fn load_record(v2::Record { marks, ruled_out, forbidden }: v2::Record) -> Option<Subproblem> {
    let forbidden = match forbidden {
        Some(sets) => Some(Forbidden { thirds: residues(&sets.thirds)?, fourths: residues(&sets.fourths)? }),
        None => None,
    };
    Some(Subproblem { marks, ruled_out: residues(&ruled_out)?, forbidden })
}

fn hexadecimal(Residues([a, b, c, d]): Residues) -> String {
    let digits = format!("{d:016x}{c:016x}{b:016x}{a:016x}");
    format!("{:0>1}", digits.trim_start_matches('0'))
}

fn residues(hexadecimal: &str) -> Option<Residues> {
    let mut words = [0; 4];
    for (place, digit) in hexadecimal.chars().rev().enumerate() {
        *words.get_mut(place / 16)? |= u64::from(digit.to_digit(16)?) << (place % 16 * 4);
    }
    Some(Residues(words))
}
