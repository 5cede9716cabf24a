//! The heuristics at work under one length limit, and how they share the effort.

use super::beam::{self, Beam};
use super::digest::Digest;
use super::{greedy, local};
use crate::search::line::problem::instance::{Instance, size};

/// Each piece is half of the work before it, so the first cost a small problem next to nothing.
const MIN_PIECE_STEPS: u64 = 6_000;
const MAX_PIECE_STEPS: u64 = 500_000;
/// A round of local search forgets what it has learnt when it ends, so it may last longer.
const MAX_ROUND_STEPS: u64 = 2_000_000;
/// One move of the local search takes time in the square of the marks.
const MAX_LOCAL_MARKS: usize = 500;

#[derive(Clone, Copy)]
enum Heuristic {
    Local,
    Beam,
    Digest,
}

#[derive(Clone, Debug, Default)]
pub struct Portfolio {
    /// Of local search.
    pub rounds: u64,
    pub local_work: u64,
    pub beam: Beam,
    pub digest: Digest,
}

impl Portfolio {
    pub fn work(&self) -> u64 {
        self.local_work + self.beam.work() + self.digest.work
    }

    pub fn can_beat(&self, instance: &Instance, ruler: &[i64]) -> bool {
        self.next(instance, ruler).is_some()
    }

    /// The heuristic that is furthest behind its share. An attempt at a digest that has lasted for a whole
    /// piece is very likely to succeed, so it goes on.
    fn next(&self, instance: &Instance, ruler: &[i64]) -> Option<Heuristic> {
        if !self.digest.marks.is_empty() {
            return Some(Heuristic::Digest);
        }
        let (local_share, beam_share) = match beam::density(instance) {
            ..0.5 => (1, 30),
            ..4.0 => (3, 27),
            _ => (15, 15),
        };
        let bids = [
            (ruler.len() <= MAX_LOCAL_MARKS).then(|| (self.local_work / local_share, Heuristic::Local)),
            Beam::applies(instance).then(|| (self.beam.work() / beam_share, Heuristic::Beam)),
            self.digest.applies(instance).then_some((self.digest.work / 4, Heuristic::Digest)),
        ];
        bids.into_iter().flatten().min_by_key(|&(work, _)| work).map(|(_, heuristic)| heuristic)
    }

    /// Does one piece of work, and replaces `ruler` if that gives a better one within `limit`.
    pub fn improve(&mut self, instance: &Instance, limit: i64, ruler: &mut Vec<i64>, steps: &mut u64) {
        if let Some(better) =
            self.propose(instance, limit, ruler, steps).filter(|other| size(other) < size(ruler))
        {
            *steps += (4 * instance.lengths.len() + better.len().pow(2) / 2) as u64;
            if instance.is_solved_by(&better) {
                *ruler = instance.oriented(&better);
            }
        }
    }

    /// What it returns may be no better than `ruler`, and may break a rule.
    fn propose(
        &mut self,
        instance: &Instance,
        limit: i64,
        ruler: &[i64],
        steps: &mut u64,
    ) -> Option<Vec<i64>> {
        let (before, piece) = (self.work(), |work: u64, most| (work / 2).clamp(MIN_PIECE_STEPS, most));
        let partial = match self.next(instance, ruler)? {
            Heuristic::Local => {
                let budget = piece(self.local_work, MAX_ROUND_STEPS);
                let (better, taken) = local::drop_a_mark(instance, limit, ruler, self.rounds, budget);
                (self.rounds, self.local_work) = (self.rounds + 1, self.local_work + taken);
                *steps += taken;
                return better;
            }
            Heuristic::Beam => {
                // As many marks may still make a shorter ruler.
                let at_most = ruler.len() - usize::from(ruler[ruler.len() - 1] == instance.floor);
                self.beam.advance(instance, limit, at_most, piece(self.beam.work(), MAX_PIECE_STEPS))
            }
            Heuristic::Digest => {
                self.digest.advance(instance, limit, ruler.len().min(greedy::WATCHFUL_MARKS), MAX_PIECE_STEPS)
            }
        };
        *steps += self.work() - before;
        greedy::finish(instance, limit, &partial?, steps)
    }
}
