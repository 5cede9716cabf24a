//! Smaller covers without a proof, in rounds that are the same on every run.
//!
//! A round either patches near misses or *dives*: it runs the exact search from a few random marks, with
//! much of the slack set aside.

use fastrand::Rng;

use super::engine::Engine;
use super::found::{Goal, Target};
use super::kept::{Fitted, Kept};
use super::selection::{MARKS_IN_ANY_SHAPE, Selection};
use super::subproblem::Subproblem;
use crate::model::cast::{squared, to_i16, to_u8, to_u32};
use crate::search::constructions;
use crate::search::constructions::patch::{self, Attempt};
use crate::search::control::tuning::{SLICE_STEPS, Tuning};
use crate::search::proof::Polished;

/// Where dives apply, one round in so many patches near misses, which win only close to a Singer set.
const ROUNDS_PER_PATCHING: u64 = 8;
/// A dive starts from this many marks, or from one more than are kept. With fewer it would not come back up within its round.
const DIVE_START: usize = 5;
const DIVE_STEPS: u64 = 2 * SLICE_STEPS;
/// By the number of marks to come: the most of its slack, in percent, that a dive sets aside.
///
/// They follow the share that covers tend to lose on the pairs among so many last marks, and lie somewhat
/// above its mean. The runs that fixed them were not kept; `docs/engines/covers.md` measures the shares and
/// the effect. No proof rests on them.
const RESERVE_CAPS: [usize; 10] = [0, 0, 7, 22, 44, 63, 77, 86, 92, 95];

#[derive(Clone, Debug)]
pub struct CoverIncumbent {
    /// The smallest cover so far that has the kept marks, or without any 0. It ascends.
    pub cover: Vec<u32>,
    pub rounds: u64,
    pub steps: u64,
}

impl CoverIncumbent {
    pub fn new(kept: Kept) -> Self {
        let cover = kept.fit(constructions::cover::cover(kept.modulus)).cover;
        let mut incumbent = Self { cover, rounds: 0, steps: 0 };
        if kept.marks.len() > MARKS_IN_ANY_SHAPE
            && let Some(cover) = kept.fill()
        {
            incumbent.offer(cover);
        }
        incumbent
    }

    /// Takes a cover if it is smaller.
    pub fn offer(&mut self, cover: Vec<u32>) -> bool {
        let is_better = cover.len() < self.cover.len();
        if is_better {
            self.cover = cover;
        }
        is_better
    }

    /// Tries for one mark less, for a few slices at most. `None` if that cannot help.
    pub fn round(&mut self, kept: Kept, lower_bound: usize, tuning: Tuning) -> Option<Polished> {
        let modulus = kept.modulus;
        let marks = self.cover.len() - 1;
        if marks < lower_bound || !patch::applies(modulus) {
            return None;
        }
        let attempt = match u8::try_from(modulus) {
            Ok(modulus) if !self.rounds.is_multiple_of(ROUNDS_PER_PATCHING) => {
                dive(Target::new(modulus, marks, Goal::First), kept, self.rounds, tuning)
            }
            _ => self.patch(modulus),
        };
        let mut polished = Polished { steps: attempt.steps, is_better: false };
        if let Some(cover) = attempt.cover {
            let Fitted { cover, work } = kept.fit(cover);
            polished.steps += work as u64;
            polished.is_better = self.offer(cover);
        }
        self.rounds += 1;
        self.steps += polished.steps;
        Some(polished)
    }

    fn patch(&self, modulus: u32) -> Attempt {
        let mut seeds = Rng::with_seed(self.rounds);
        let mut spent = 0;
        loop {
            let Attempt { cover, steps } = patch::attempt(modulus, seeds.u64(..), self.cover.len());
            spent += steps;
            if cover.is_some() || spent >= SLICE_STEPS {
                return Attempt { cover, steps: spent };
            }
        }
    }
}

/// About what covers lose on the pairs among their last marks: (r - 1)² with r marks to come, but at most
/// a share of the slack. A share alone would leave the first marks no waste at all where the slack is large.
pub fn reserve(slack: usize, to_come: usize) -> i16 {
    let percent = RESERVE_CAPS[to_come.min(RESERVE_CAPS.len() - 1)];
    let rounded_share = (slack * percent + 50) / 100;
    to_i16(squared(to_come.saturating_sub(1)).min(rounded_share as u64))
}

/// The exact search from random starts, but only where much slack is left.
fn dive(mut target: Target, kept: Kept, seed: u64, tuning: Tuning) -> Attempt {
    let pairs_among = |marks: usize| marks * marks.saturating_sub(1) / 2;
    let slack = pairs_among(target.marks) - pairs_among(kept.marks.len()) - kept.open_distances();
    if kept.marks.len() > MARKS_IN_ANY_SHAPE {
        target.selection =
            Selection { keep: kept.marks.iter().map(|&mark| to_u8(mark)).collect(), distinct: false };
    }
    let mut engine = Engine::new(target, tuning.vector_bits).with_reserve(|to_come| reserve(slack, to_come));
    let mut random = Rng::with_seed(seed);
    let mut spent = 0;
    while spent < DIVE_STEPS {
        let explored = engine.explore(&random_start(&target, &mut random), DIVE_STEPS - spent);
        spent += explored.work;
        if let Some(cover) = explored.found.best {
            return Attempt { cover: Some(cover.iter().map(|&mark| to_u32(mark)).collect()), steps: spent };
        }
    }
    Attempt { cover: None, steps: spent }
}

/// The marks of the target's root and a few others, with no rule of symmetry.
pub fn random_start(target: &Target, random: &mut Rng) -> Subproblem {
    let mut marks = target.root().marks;
    let wanted = DIVE_START.max(marks.len() + 1).min(target.marks);
    while marks.len() < wanted {
        let mark = random.u8(..target.modulus);
        if !marks.contains(&mark) {
            marks.push(mark);
        }
    }
    Subproblem::without_symmetry(marks)
}
