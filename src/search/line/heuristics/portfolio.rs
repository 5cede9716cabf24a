//! The heuristics at work under one length limit, and how they share the effort.

use super::beam::{self, Beam};
use super::digest::Digest;
use super::{greedy, local};
use crate::model::cast::squared;
use crate::search::line::problem::instance::{Instance, size};

/// Each piece is half of the work before it, so the first cost a small problem next to nothing.
const MIN_PIECE_STEPS: u64 = 6_000;
const MAX_PIECE_STEPS: u64 = 500_000;
/// A round of local search forgets what it has learnt when it ends, so it may last longer.
const MAX_ROUND_STEPS: u64 = 2_000_000;
/// One move of the local search takes time in the square of the marks.
const MAX_LOCAL_MARKS: usize = 500;
/// An audit takes so many steps for each length, beside one for each pair of marks.
const AUDIT_STEPS_PER_LENGTH: usize = 4;

/// Below this [`beam::density`] a list is sparse, and from the next on it is dense.
const SPARSE_BELOW: f64 = 0.5;
const DENSE_FROM: f64 = 4.0;
const SPARSE_SHARES: Shares = Shares { local: 1, beam: 30, digest: 4 };
const MIDDLE_SHARES: Shares = Shares { local: 3, beam: 27, digest: 4 };
const DENSE_SHARES: Shares = Shares { local: 15, beam: 15, digest: 4 };

/// The heuristics get their steps in these proportions.
struct Shares {
    local: u64,
    beam: u64,
    digest: u64,
}

impl Shares {
    fn of(instance: &Instance) -> Self {
        match beam::density(instance) {
            ..SPARSE_BELOW => SPARSE_SHARES,
            ..DENSE_FROM => MIDDLE_SHARES,
            _ => DENSE_SHARES,
        }
    }
}

#[derive(Clone, Copy)]
enum Heuristic {
    Local,
    Beam,
    Digest,
}

#[derive(Clone, Debug, Default)]
pub struct Portfolio {
    pub local_rounds: u64,
    pub local_work: u64,
    pub beam: Beam,
    pub digest: Digest,
}

impl Portfolio {
    pub fn work(&self) -> u64 {
        self.local_work + self.beam.work() + self.digest.work
    }

    /// A pass gives nothing until it ends, and on a long list the first gains the most by far.
    pub fn awaits_first_pass(&self, instance: &Instance) -> bool {
        self.beam.progress.passes == 0 && self.digest.marks.is_empty() && Beam::applies(instance)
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
        let shares = Shares::of(instance);
        let mut work_per_share = Vec::new();
        if ruler.len() <= MAX_LOCAL_MARKS {
            work_per_share.push((Heuristic::Local, self.local_work / shares.local));
        }
        if Beam::applies(instance) {
            work_per_share.push((Heuristic::Beam, self.beam.work() / shares.beam));
        }
        if self.digest.applies(instance) {
            work_per_share.push((Heuristic::Digest, self.digest.work / shares.digest));
        }
        let (heuristic, _) = work_per_share.into_iter().min_by_key(|&(_, work)| work)?;
        Some(heuristic)
    }

    /// Does one piece of work, and replaces `ruler` if that gives a better one within `limit`.
    pub fn improve(&mut self, instance: &Instance, limit: i64, ruler: &mut Vec<i64>, steps: &mut u64) {
        let Some(proposed) = self.propose(instance, limit, ruler, steps) else { return };
        if size(&proposed) < size(ruler) {
            *steps += (AUDIT_STEPS_PER_LENGTH * instance.lengths.len()) as u64 + squared(proposed.len()) / 2;
            if instance.is_solved_by(&proposed) {
                *ruler = instance.oriented(&proposed);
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
        let work_before = self.work();
        let partial = match self.next(instance, ruler)? {
            Heuristic::Local => {
                let budget = next_piece(self.local_work, MAX_ROUND_STEPS);
                let (better, taken) = local::drop_a_mark(instance, limit, ruler, self.local_rounds, budget);
                self.local_rounds += 1;
                self.local_work += taken;
                *steps += taken;
                return better;
            }
            Heuristic::Beam => {
                // As many marks may still make a shorter ruler.
                let may_be_shorter = ruler[ruler.len() - 1] != instance.floor;
                let at_most = if may_be_shorter { ruler.len() } else { ruler.len() - 1 };
                self.beam.advance(instance, limit, at_most, next_piece(self.beam.work(), MAX_PIECE_STEPS))
            }
            Heuristic::Digest => {
                let to_beat = ruler.len().min(greedy::MAX_TRACKED_MARKS);
                self.digest.advance(instance, limit, to_beat, MAX_PIECE_STEPS)
            }
        };
        *steps += self.work() - work_before;
        greedy::finish(instance, limit, &partial?, steps)
    }
}

/// The budget of a heuristic that has done `work` so far.
fn next_piece(work: u64, most: u64) -> u64 {
    (work / 2).clamp(MIN_PIECE_STEPS, most)
}
