//! The best candidates for the partial rulers of one number of marks.

use rustc_hash::FxHashSet;

use super::ears::MAX_EAR_LEGS;

/// A partial ruler that is not built yet.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub rank: f32,
    /// Of its fingerprint.
    pub key: u64,
    /// Its parent's place in the level that has `new_count` marks fewer.
    pub parent: u32,
    pub new_count: u8,
    /// The marks that it adds to its parent are the first `new_count` of these.
    pub marks: [i64; MAX_EAR_LEGS - 1],
}

impl Candidate {
    pub fn new_marks(&self) -> &[i64] {
        &self.marks[..usize::from(self.new_count)]
    }
}

pub struct Level {
    width: usize,
    pub rank_to_beat: f32,
    candidates: Vec<Candidate>,
    seen: FxHashSet<u64>,
}

impl Level {
    pub fn new(width: usize) -> Self {
        Self { width, rank_to_beat: f32::MIN, candidates: Vec::new(), seen: FxHashSet::default() }
    }

    pub fn has_seen(&self, key: u64) -> bool {
        self.seen.contains(&key)
    }

    pub fn offer(&mut self, candidate: Candidate) {
        if candidate.rank > self.rank_to_beat && self.seen.insert(candidate.key) {
            self.candidates.push(candidate);
            // Trimming takes a pass over all, so it waits until they are half as many again.
            if self.candidates.len() > self.width + self.width / 2 {
                self.trim();
            }
        }
    }

    /// Keeps as many as the beam is wide, and makes the worst of them the one to beat.
    pub fn trim(&mut self) {
        if self.candidates.len() > self.width {
            let (_, worst, _) = self.candidates.select_nth_unstable_by(self.width - 1, best_first);
            self.rank_to_beat = worst.rank;
            for dropped in self.candidates.drain(self.width..) {
                self.seen.remove(&dropped.key);
            }
        }
    }

    /// Those that are kept, the best last. The rank to beat stays for the next level, since more marks
    /// must not rank lower.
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
