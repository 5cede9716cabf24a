//! What a search wants of the rulers that it meets, and what it has kept of them.

pub use crate::search::ring::found::Goal;
use crate::search::space::Findings;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Found {
    /// Ascending, and with the pinned marks.
    pub best: Option<Vec<i64>>,
    pub count: u64,
    /// The sets of marks that stand for the counted rulers, one after another.
    pub listed: Vec<i64>,
}

impl Findings for Found {
    fn best(&self) -> Option<&[i64]> {
        self.best.as_deref()
    }

    fn merge(&mut self, other: Self) {
        self.best = self.best.take().into_iter().chain(other.best).min();
        self.count += other.count;
        self.listed.extend(other.listed);
    }
}
