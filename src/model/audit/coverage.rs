//! The pairs that measure one length, and the marks that they depend on.

/// How a ruler measures one length.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    pub length: u64,
    pub wanted: usize,
    pub pairs: usize,
    /// The marks of all the pairs, unless there are so many that no one loss can hurt.
    ends: Vec<u64>,
}

impl Coverage {
    pub(crate) fn blank(&(length, wanted): &(u64, u32)) -> Self {
        Self { length, wanted: wanted as usize, ..Self::default() }
    }

    /// A mark is in two pairs at most, so this many outlast any loss.
    pub(crate) fn ample(&self) -> usize {
        self.wanted + 2
    }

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

    /// The marks whose loss would lose this length, which is now measured.
    pub fn essential_marks(&self) -> Vec<u64> {
        if !self.is_met() || self.pairs >= self.ample() {
            return Vec::new();
        }
        let mut ends = self.ends.clone();
        ends.sort_unstable();
        let hurts = |uses: &&[u64]| self.pairs - uses.len() < self.wanted;
        ends.chunk_by(u64::eq).filter(hurts).map(|uses| uses[0]).collect()
    }
}
