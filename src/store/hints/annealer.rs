//! How far the annealer has got. Floats are stored by their bits, so that it goes on exactly.

use serde::{Deserialize, Serialize};

use crate::search::tolerant::heuristics::Annealer;
use crate::search::tolerant::heuristics::anneal::{Annealing, Phase};
use crate::search::tolerant::instance::Instance;
use crate::store::envelope::PLAIN_DATA;
use crate::store::subject::RELEASE;
use crate::store::v3::Hint;

#[derive(Serialize, Deserialize)]
struct AnnealerHint {
    annealing: AnnealingHint,
    rebuildings: u64,
    rebuilding_lead: i64,
}

#[derive(Serialize, Deserialize)]
struct AnnealingHint {
    seed: u64,
    rounds: u64,
    #[serde(with = "PhaseHint")]
    phase: Phase,
    marks: usize,
    positions: Vec<u64>,
    weights: Vec<u32>,
    top_positions: Vec<u64>,
    top_score: u32,
    tried_score: u32,
    records: Vec<u32>,
    thinned_marks: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Phase")]
enum PhaseHint {
    Starting,
    Building,
    Moving { moves_left: u64 },
    Finishing,
}

pub fn store(annealer: &Annealer) -> Hint {
    let Annealer { annealing, rebuildings, rebuilding_lead } = annealer.clone();
    let hint = AnnealerHint { annealing: AnnealingHint::of(annealing), rebuildings, rebuilding_lead };
    Hint { release: RELEASE.to_owned(), content: serde_json::to_value(hint).expect(PLAIN_DATA) }
}

/// `None` for a hint from another release, or one that does not fit the instance.
pub fn load(hint: Hint, instance: &Instance) -> Option<Annealer> {
    if hint.release != RELEASE {
        return None;
    }
    let AnnealerHint { annealing, rebuildings, rebuilding_lead } =
        serde_json::from_value(hint.content).ok()?;
    let annealing = annealing.load();
    annealing.fits(instance).then_some(Annealer { annealing, rebuildings, rebuilding_lead })
}

impl AnnealingHint {
    fn of(state: Annealing) -> Self {
        Self {
            seed: state.seed,
            rounds: state.rounds,
            phase: state.phase,
            marks: state.marks,
            positions: state.positions.into_iter().map(f64::to_bits).collect(),
            weights: state.weights.into_iter().map(f32::to_bits).collect(),
            top_positions: state.top_positions.into_iter().map(f64::to_bits).collect(),
            top_score: state.top_score.to_bits(),
            tried_score: state.tried_score.to_bits(),
            records: state.records.into_iter().map(f32::to_bits).collect(),
            thinned_marks: state.thinned_marks,
        }
    }

    fn load(self) -> Annealing {
        Annealing {
            seed: self.seed,
            rounds: self.rounds,
            phase: self.phase,
            marks: self.marks,
            positions: self.positions.into_iter().map(f64::from_bits).collect(),
            weights: self.weights.into_iter().map(f32::from_bits).collect(),
            top_positions: self.top_positions.into_iter().map(f64::from_bits).collect(),
            top_score: f32::from_bits(self.top_score),
            tried_score: f32::from_bits(self.tried_score),
            records: self.records.into_iter().map(f32::from_bits).collect(),
            thinned_marks: self.thinned_marks,
        }
    }
}
