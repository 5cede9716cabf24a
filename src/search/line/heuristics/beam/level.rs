//! The best candidates for the partial rulers of one number of marks.

use rustc_hash::FxHashSet;

use super::ears::MAX_EAR;

/// A partial ruler that is not built yet.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub rank: f32,
    pub key: u64,
    /// Its parent's place in the level that has `count` marks fewer.
    pub parent: u32,
    pub count: u8,
    pub marks: [i64; MAX_EAR - 1],
}

pub struct Level {
    width: usize,
    /// The rank to beat.
    pub bar: f32,
    candidates: Vec<Candidate>,
    seen: FxHashSet<u64>,
}

impl Level {
    pub fn new(width: usize) -> Self {
        Self { width, bar: f32::MIN, candidates: Vec::new(), seen: FxHashSet::default() }
    }

    pub fn has_seen(&self, key: u64) -> bool {
        self.seen.contains(&key)
    }

    pub fn offer(&mut self, candidate: Candidate) {
        if candidate.rank > self.bar && self.seen.insert(candidate.key) {
            self.candidates.push(candidate);
            if self.candidates.len() > self.width + self.width / 2 {
                self.trim();
            }
        }
    }

    /// Keeps as many as the beam is wide, and raises the bar to the worst of them.
    pub fn trim(&mut self) {
        if self.candidates.len() > self.width {
            self.bar = self.candidates.select_nth_unstable_by(self.width - 1, best_first).1.rank;
            self.candidates.drain(self.width..).for_each(|dropped| _ = self.seen.remove(&dropped.key));
        }
    }

    /// Those that are kept, the best last. The bar stays for the next level, since more marks must not
    /// rank lower.
    pub fn take(&mut self) -> Vec<Candidate> {
        self.trim();
        self.seen.clear();
        self.candidates.sort_unstable_by(|left, right| best_first(right, left));
        std::mem::take(&mut self.candidates)
    }
}

fn best_first(left: &Candidate, right: &Candidate) -> std::cmp::Ordering {
    right.rank.total_cmp(&left.rank).then(left.key.cmp(&right.key))
}
