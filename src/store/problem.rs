//! A problem as files hold it.

use serde::{Deserialize, Serialize};

use crate::model::decimal::{Decimal, Grid};
use crate::model::error::Error;
use crate::model::problem::Problem;

/// Values are in steps of `grid`.
#[derive(Serialize, Deserialize)]
pub struct StoredProblem {
    grid: String,
    /// Each with the pairs that it needs.
    lengths: Vec<(u64, u32)>,
    keep: Vec<u64>,
    max_length: Option<u64>,
    max_marks: Option<usize>,
    min_gap: u64,
    robust: bool,
}

impl From<Problem> for StoredProblem {
    fn from(problem: Problem) -> Self {
        let Problem { grid, lengths, keep, max_length, max_marks, min_gap, robust } = problem;
        Self { grid: grid.step().to_string(), lengths, keep, max_length, max_marks, min_gap, robust }
    }
}

impl TryFrom<StoredProblem> for Problem {
    type Error = Error;

    fn try_from(stored: StoredProblem) -> Result<Self, Error> {
        let StoredProblem { grid, lengths, keep, max_length, max_marks, min_gap, robust } = stored;
        let grid = Grid::holding([&grid.parse::<Decimal>()?]);
        let is_ascending = lengths.is_sorted_by(|left, right| left.0 < right.0)
            && keep.is_sorted_by(|left, right| left < right);
        let mut values = lengths.iter().map(|&(length, _)| length).chain(keep.iter().copied());
        if lengths.is_empty()
            || !is_ascending
            || min_gap == 0
            || !values.all(|value| (1..=crate::model::problem::MAX_LENGTH).contains(&value))
        {
            return Err(Error::input("its problem is not valid"));
        }
        Ok(Self { grid, lengths, keep, max_length, max_marks, min_gap, robust })
    }
}
