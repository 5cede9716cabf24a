//! How far the heuristics have got. Their ruler is no hint, and is stored with the proof.

use serde::{Deserialize, Serialize};

use crate::search::line::heuristics::Incumbent;

#[derive(Serialize, Deserialize)]
pub struct IncumbentHint {
    rounds: u64,
    work: u64,
}

impl IncumbentHint {
    pub fn of(incumbent: &Incumbent) -> Self {
        Self { rounds: incumbent.rounds, work: incumbent.work }
    }

    pub fn apply(self, incumbent: &mut Incumbent) {
        (incumbent.rounds, incumbent.work) = (self.rounds, self.work);
    }
}
