//! What a search wants of the rulers that it meets, and what it has kept of them.

use serde::{Deserialize, Serialize};

/// One question for the engines: the rulers with at most `marks` marks and a length of at most `limit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Target {
    pub marks: usize,
    pub limit: i64,
    pub goal: Goal,
}

/// Every goal but `First` assumes that no ruler has fewer marks than the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// The first ruler in the engine's order.
    First,
    /// The shortest, then the lexicographically smallest.
    Best,
    /// That one, and how many are as short.
    Count,
    /// All that are as short.
    All,
}

impl Goal {
    pub fn needs_every_ruler(self) -> bool {
        matches!(self, Self::Count | Self::All)
    }
}

/// Rulers here ascend from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Found {
    pub best: Option<Vec<i64>>,
    pub count: u64,
    pub rulers: Vec<Vec<i64>>,
}

impl Found {
    pub fn of(ruler: Vec<i64>) -> Self {
        Self { best: Some(ruler), ..Self::default() }
    }

    pub fn length(&self) -> Option<i64> {
        self.best.as_ref().and_then(|ruler| ruler.last().copied())
    }

    /// Adds the rulers of a disjoint search. The result does not depend on the order of merges.
    pub fn merge(&mut self, other: Self) {
        let Some(theirs) = other.length() else { return };
        match self.length() {
            Some(ours) if ours < theirs => {}
            Some(ours) if ours == theirs => {
                self.best = self.best.take().min(other.best);
                self.count += other.count;
                self.rulers.extend(other.rulers);
            }
            _ => *self = other,
        }
    }
}
