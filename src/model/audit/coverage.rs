//! The pairs that measure one length, and the marks that they depend on.

/// A mark is the left end of at most one pair at a given length, and the right end of at most one.
const MAX_PAIRS_PER_MARK: usize = 2;

/// How a ruler measures one length.
#[derive(Clone, Debug)]
pub struct Coverage {
    pub length: u64,
    pub wanted: usize,
    pub pairs: usize,
    /// The two marks of each pair. The list is complete unless the pairs are ample.
    ends: Vec<u64>,
}

impl Coverage {
    /// An entry without pairs for each length, which comes with the number that it needs.
    pub(crate) fn blank(lengths: &[(u64, u32)]) -> Vec<Self> {
        let blank = |&(length, wanted)| Self { length, wanted: wanted as usize, pairs: 0, ends: Vec::new() };
        lengths.iter().map(blank).collect()
    }

    /// With this many pairs, the length survives the loss of any mark.
    pub(crate) fn ample(&self) -> usize {
        self.wanted + MAX_PAIRS_PER_MARK
    }

    /// Counts the pair that starts at `left`.
    pub(crate) fn add(&mut self, left: u64) {
        self.pairs += 1;
        if self.pairs < self.ample() {
            self.ends.extend([left, left + self.length]);
        }
    }

    /// Adds the pairs of `other`, which wants as many.
    pub(crate) fn join(&mut self, other: Self) {
        self.pairs += other.pairs;
        self.ends.extend(other.ends);
    }

    pub fn is_met(&self) -> bool {
        self.pairs >= self.wanted
    }

    /// The marks whose loss would lose this length, which is now measured. They ascend.
    pub fn essential_marks(&self) -> Vec<u64> {
        let mut essential = Vec::new();
        if !self.is_met() || self.pairs >= self.ample() {
            return essential;
        }
        let mut ends = self.ends.clone();
        ends.sort_unstable();
        for uses in ends.chunk_by(u64::eq) {
            if self.pairs - uses.len() < self.wanted {
                essential.push(uses[0]);
            }
        }
        essential
    }
}
