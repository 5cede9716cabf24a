//! How far the heuristics have got. Their ruler is no hint, and is stored with the proof.

use serde::{Deserialize, Serialize};

use crate::search::line::heuristics::Incumbent;
use crate::search::line::heuristics::beam::{Beam, BeamProgress};
use crate::search::line::heuristics::digest::Digest;
use crate::search::line::heuristics::portfolio::Portfolio;

#[derive(Serialize, Deserialize)]
pub struct IncumbentHint {
    work: u64,
    portfolio: PortfolioHint,
    tight: Option<(Vec<i64>, PortfolioHint)>,
}

#[derive(Serialize, Deserialize)]
struct PortfolioHint {
    /// Rounds and work.
    local: (u64, u64),
    /// Tables, passes, width, work and steps.
    beam: (usize, u64, usize, u64, u64),
    /// Attempts, marks and work.
    digest: (u64, Vec<i64>, u64),
}

impl IncumbentHint {
    pub fn of(Incumbent { ruler: _, work, portfolio, tight }: &Incumbent) -> Self {
        let tight = tight.as_ref().map(|(ruler, portfolio)| (ruler.clone(), PortfolioHint::of(portfolio)));
        Self { work: *work, portfolio: PortfolioHint::of(portfolio), tight }
    }

    pub fn apply(self, incumbent: &mut Incumbent) {
        (incumbent.work, incumbent.portfolio) = (self.work, self.portfolio.load());
        let tight = self.tight.filter(|(ruler, _)| !ruler.is_empty());
        incumbent.tight = tight.map(|(ruler, portfolio)| (ruler, portfolio.load()));
    }
}

impl PortfolioHint {
    fn of(Portfolio { rounds, local_work, beam, digest }: &Portfolio) -> Self {
        let BeamProgress { tables, passes, width, work, steps } = beam.progress;
        Self {
            local: (*rounds, *local_work),
            beam: (tables, passes, width, work, steps),
            digest: (digest.attempts, digest.marks.clone(), digest.work),
        }
    }

    fn load(self) -> Portfolio {
        let (tables, passes, width, work, steps) = self.beam;
        let beam = Beam::at(BeamProgress { tables, passes, width, work, steps });
        let ((rounds, local_work), (attempts, marks, work)) = (self.local, self.digest);
        Portfolio { rounds, local_work, beam, digest: Digest { attempts, marks, work } }
    }
}
