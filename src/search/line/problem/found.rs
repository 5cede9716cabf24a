//! What a stage has kept of the rulers that it met.

use crate::search::space::{Findings, MAX_LISTED_MARKS};

/// Rulers here ascend from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Found {
    /// The shortest, and of those the lexicographically smallest.
    pub best: Option<Vec<i64>>,
    /// Where rulers are counted: those that are as short as the best.
    pub count: u64,
    /// The listed rulers, one after another. Each has as many marks as `best`.
    pub listed: Vec<i64>,
}

impl Found {
    pub fn of(ruler: Vec<i64>) -> Self {
        Self { best: Some(ruler), ..Self::default() }
    }

    pub fn length(&self) -> Option<i64> {
        self.best.as_ref().and_then(|ruler| ruler.last().copied())
    }

    pub fn rulers(&self) -> impl ExactSizeIterator<Item = &[i64]> {
        // Without a best ruler the list is empty, and any size but 0 will do.
        let marks = self.best.as_ref().map_or(1, Vec::len);
        self.listed.chunks_exact(marks)
    }

    /// Where rulers are listed: whether some were only counted, for want of room.
    pub fn has_unlisted(&self) -> bool {
        self.count > self.rulers().len() as u64
    }
}

impl Findings for Found {
    fn best(&self) -> Option<&[i64]> {
        self.best.as_deref()
    }

    fn merge(&mut self, other: Self) {
        let Some(theirs) = other.length() else { return };
        match self.length() {
            Some(ours) if ours < theirs => {}
            Some(ours) if ours == theirs => {
                self.best = self.best.take().min(other.best);
                self.count += other.count;
                // A full list is no reason to stop yet: a shorter ruler would replace it.
                if self.listed.len() + other.listed.len() <= MAX_LISTED_MARKS {
                    self.listed.extend(other.listed);
                }
            }
            _ => *self = other,
        }
    }

    fn cutoff(&self) -> Option<i64> {
        self.length()
    }
}
