//! The state of heuristics and preparation, so that a resumed search repeats none of their work.
//!
//! These types belong to no format version. They may change freely, since a hint from another release, or
//! one that does not parse, is dropped.

pub mod annealer;
mod heuristics;
mod preparation;

use heuristics::IncumbentHint;
use preparation::PreparationHint;
use serde::{Deserialize, Serialize};

use super::envelope::PLAIN_DATA;
use super::subject::RELEASE;
use super::v3::Hint;
use crate::search::line::solve::{Phase, SolveProof};

#[derive(Serialize, Deserialize)]
struct Content {
    incumbent: IncumbentHint,
    preparation: Option<PreparationHint>,
    looser: Option<LooserHint>,
}

/// The incumbent of a looser problem, whose ruler is a hint too.
#[derive(Serialize, Deserialize)]
struct LooserHint {
    ruler: Option<Vec<i64>>,
    incumbent: IncumbentHint,
}

pub fn store(proof: &SolveProof) -> Hint {
    let incumbent = IncumbentHint::of(&proof.incumbent);
    let preparation = proof.preparation.as_ref().map(PreparationHint::of);
    let mut looser = None;
    if let Phase::Looser(problem) = &proof.phase
        && let Some(incumbent) = &problem.incumbent
    {
        looser = Some(LooserHint { ruler: incumbent.ruler.clone(), incumbent: IncumbentHint::of(incumbent) });
    }
    let content = serde_json::to_value(Content { incumbent, preparation, looser }).expect(PLAIN_DATA);
    Hint { release: RELEASE.to_owned(), content }
}

pub fn apply(hint: &Hint, proof: &mut SolveProof) {
    if hint.release != RELEASE {
        return;
    }
    let Ok(content) = Content::deserialize(&hint.content) else { return };
    content.incumbent.apply(&mut proof.incumbent);
    proof.preparation = content.preparation.and_then(PreparationHint::load);
    if let Phase::Looser(looser) = &mut proof.phase
        && let Some(incumbent) = &mut looser.incumbent
        && let Some(hint) = content.looser
    {
        incumbent.ruler = hint.ruler;
        hint.incumbent.apply(incumbent);
    }
}
