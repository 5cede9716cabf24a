//! Smaller covers without a proof, in rounds that are the same on every run.
//!
//! A round either patches near misses or *dives*: it runs the exact search from a few random marks, with
//! much of the slack set aside.

use fastrand::Rng;

use super::engine::Engine;
use super::found::{Goal, Target};
use super::residues::Residues;
use super::subproblem::Subproblem;
use crate::model::cast::{squared, to_i16, to_u32};
use crate::search::constructions;
use crate::search::constructions::patch::{self, Attempt};
use crate::search::control::tuning::{SLICE_STEPS, Tuning};
use crate::search::proof::Polished;

/// Where dives apply, one round in so many patches near misses, which win only close to a Singer set.
const ROUNDS_PER_PATCHING: u64 = 8;
/// A dive starts from this many random marks. With fewer it would not come back up within its round.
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
    /// The smallest cover so far, ascending from 0.
    pub cover: Vec<u32>,
    pub rounds: u64,
    pub steps: u64,
}

impl CoverIncumbent {
    pub fn new(modulus: u32) -> Self {
        Self { cover: constructions::cover::cover(modulus), rounds: 0, steps: 0 }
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
    pub fn round(&mut self, modulus: u32, lower_bound: usize, tuning: Tuning) -> Option<Polished> {
        let marks = self.cover.len() - 1;
        if marks < lower_bound || !patch::applies(modulus) {
            return None;
        }
        let attempt = match u8::try_from(modulus) {
            Ok(modulus) if !self.rounds.is_multiple_of(ROUNDS_PER_PATCHING) => {
                dive(Target { modulus, marks, goal: Goal::First }, self.rounds, tuning)
            }
            _ => self.patch(modulus),
        };
        self.rounds += 1;
        self.steps += attempt.steps;
        let is_better = match attempt.cover {
            Some(cover) => self.offer(cover),
            None => false,
        };
        Some(Polished { steps: attempt.steps, is_better })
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
fn dive(target: Target, seed: u64, tuning: Tuning) -> Attempt {
    let slack = target.marks * (target.marks - 1) / 2 - usize::from(target.modulus) / 2;
    let mut engine = Engine::new(target, tuning.vector_bits).with_reserve(|to_come| reserve(slack, to_come));
    let mut random = Rng::with_seed(seed);
    let mut spent = 0;
    while spent < DIVE_STEPS {
        let explored = engine.explore(&random_start(target.modulus, &mut random), DIVE_STEPS - spent);
        spent += explored.work;
        if let Some(cover) = explored.found.best {
            return Attempt { cover: Some(cover.iter().map(|&mark| to_u32(mark)).collect()), steps: spent };
        }
    }
    Attempt { cover: None, steps: spent }
}

/// The marks 0 and 1 and a few others, with no rule of symmetry.
pub fn random_start(modulus: u8, random: &mut Rng) -> Subproblem {
    let mut marks = vec![0, 1];
    while marks.len() < DIVE_START {
        let mark = random.u8(..modulus);
        if !marks.contains(&mark) {
            marks.push(mark);
        }
    }
    Subproblem { marks, ruled_out: Residues::EMPTY, forbidden: None }
}
