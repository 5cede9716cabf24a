//! How far the heuristics have got. Their ruler is no hint, and is stored with the proof.

use serde::{Deserialize, Serialize};

use crate::search::line::heuristics::Incumbent;
use crate::search::line::heuristics::beam::{Beam, Bookmark};
use crate::search::line::heuristics::digest::Digest;
use crate::search::line::heuristics::track::Track;

#[derive(Serialize, Deserialize)]
pub struct IncumbentHint {
    work: u64,
    track: TrackHint,
    tight: Option<(Vec<i64>, TrackHint)>,
}

#[derive(Serialize, Deserialize)]
struct TrackHint {
    /// Rounds and work.
    local: (u64, u64),
    /// Tables, passes, width, work and steps.
    beam: (usize, u64, usize, u64, u64),
    /// Attempts, marks and work.
    digest: (u64, Vec<i64>, u64),
}

impl IncumbentHint {
    pub fn of(Incumbent { ruler: _, work, track, tight }: &Incumbent) -> Self {
        let tight = tight.as_ref().map(|(ruler, track)| (ruler.clone(), TrackHint::of(track)));
        Self { work: *work, track: TrackHint::of(track), tight }
    }

    pub fn apply(self, incumbent: &mut Incumbent) {
        (incumbent.work, incumbent.track) = (self.work, self.track.load());
        let tight = self.tight.filter(|(ruler, _)| !ruler.is_empty());
        incumbent.tight = tight.map(|(ruler, track)| (ruler, track.load()));
    }
}

impl TrackHint {
    fn of(Track { rounds, local_work, beam, digest }: &Track) -> Self {
        let Bookmark { tables, passes, width, work, steps } = beam.bookmark;
        Self {
            local: (*rounds, *local_work),
            beam: (tables, passes, width, work, steps),
            digest: (digest.attempts, digest.marks.clone(), digest.work),
        }
    }

    fn load(self) -> Track {
        let (tables, passes, width, work, steps) = self.beam;
        let beam = Beam::at(Bookmark { tables, passes, width, work, steps });
        let ((rounds, local_work), (attempts, marks, work)) = (self.local, self.digest);
        Track { rounds, local_work, beam, digest: Digest { attempts, marks, work } }
    }
}
