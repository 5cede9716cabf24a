//! How far the heuristics have got. Their ruler is no hint, and is stored with the proof.

use serde::{Deserialize, Serialize};

use crate::search::line::heuristics::beam::{Beam, BeamProgress};
use crate::search::line::heuristics::digest::Digest;
use crate::search::line::heuristics::portfolio::Portfolio;
use crate::search::line::heuristics::{Incumbent, Tight};

#[derive(Serialize, Deserialize)]
pub struct IncumbentHint {
    work: u64,
    portfolio: PortfolioHint,
    tight: Option<TightHint>,
    unspaced: PortfolioHint,
}

#[derive(Serialize, Deserialize)]
struct TightHint {
    ruler: Vec<i64>,
    portfolio: PortfolioHint,
}

#[derive(Serialize, Deserialize)]
struct PortfolioHint {
    local: LocalHint,
    #[serde(with = "BeamHint")]
    beam: BeamProgress,
    #[serde(with = "DigestHint")]
    digest: Digest,
}

#[derive(Serialize, Deserialize)]
struct LocalHint {
    rounds: u64,
    work: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "BeamProgress")]
struct BeamHint {
    tables: usize,
    passes: u64,
    width: usize,
    work: u64,
    steps: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Digest")]
struct DigestHint {
    attempts: u64,
    marks: Vec<i64>,
    work: u64,
}

impl IncumbentHint {
    pub fn of(Incumbent { ruler: _, work, portfolio, tight, unspaced }: &Incumbent) -> Self {
        Self {
            work: *work,
            portfolio: PortfolioHint::of(portfolio),
            tight: tight.as_ref().map(TightHint::of),
            unspaced: PortfolioHint::of(unspaced),
        }
    }

    pub fn apply(self, incumbent: &mut Incumbent) {
        incumbent.work = self.work;
        incumbent.portfolio = self.portfolio.load();
        incumbent.tight = self.tight.and_then(TightHint::load);
        incumbent.unspaced = self.unspaced.load();
    }
}

impl TightHint {
    fn of(Tight { ruler, portfolio }: &Tight) -> Self {
        Self { ruler: ruler.clone(), portfolio: PortfolioHint::of(portfolio) }
    }

    fn load(self) -> Option<Tight> {
        if self.ruler.is_empty() {
            return None;
        }
        Some(Tight { ruler: self.ruler, portfolio: self.portfolio.load() })
    }
}

impl PortfolioHint {
    fn of(Portfolio { local_rounds, local_work, beam, digest }: &Portfolio) -> Self {
        Self {
            local: LocalHint { rounds: *local_rounds, work: *local_work },
            beam: beam.progress,
            digest: digest.clone(),
        }
    }

    fn load(self) -> Portfolio {
        Portfolio {
            local_rounds: self.local.rounds,
            local_work: self.local.work,
            beam: Beam::at(self.beam),
            digest: self.digest,
        }
    }
}
