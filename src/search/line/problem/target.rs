//! What a stage wants of the rulers that it meets.

use super::instance::Instance;

/// One question for the engines: the rulers with at most `marks` marks and a length of at most `limit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub marks: usize,
    pub limit: i64,
    pub goal: Goal,
}

impl Target {
    /// Any ruler of at most `marks` marks that the rules allow.
    pub fn any(instance: &Instance, marks: usize) -> Self {
        Self { marks, limit: instance.limit_for(marks), goal: Goal::First }
    }

    /// Whether a ruler that ascends from 0 is small enough.
    pub fn admits(self, ruler: &[i64]) -> bool {
        ruler.len() <= self.marks && ruler[ruler.len() - 1] <= self.limit
    }

    /// Whether this ruler is all that is asked for.
    pub fn is_answered_by(self, ruler: &[i64]) -> bool {
        self.goal == Goal::First && self.admits(ruler)
    }
}

/// Every goal but `First` assumes that no ruler has fewer marks than the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The first ruler in the engine's order.
    First,
    /// The shortest, then the lexicographically smallest.
    Best,
    /// That one, and how many are as short.
    Count,
    /// All that are as short.
    All,
    /// As `Count`, but a ruler and its mirror image count once.
    CountDistinct,
    /// As `All`, but of a ruler and its mirror image only the smaller.
    AllDistinct,
}

impl Goal {
    pub fn needs_every_ruler(self) -> bool {
        !matches!(self, Self::First | Self::Best)
    }

    pub fn lists(self) -> bool {
        matches!(self, Self::All | Self::AllDistinct)
    }

    pub fn is_distinct(self) -> bool {
        matches!(self, Self::CountDistinct | Self::AllDistinct)
    }
}
