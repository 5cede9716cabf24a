//! What a search on a line found, and what it proved.

use std::sync::LazyLock;

use super::conclusion::{Conclusion, SearchResult, search_result};
use super::decimal::Grid;
use super::message::Message;
use super::problem::Problem;
use super::ruler::Ruler;
use super::tolerance::measurement::Measurement;

/// The result of [`solve`](crate::solve).
#[derive(Clone, Debug)]
pub struct Outcome {
    pub(crate) problem: Problem,
    pub(crate) lower_bound: Option<usize>,
    pub(crate) length_proved: bool,
    pub(crate) measurements: Vec<Measurement>,
    pub(crate) conclusion: Conclusion,
}

search_result!(Outcome);

impl Outcome {
    /// The best ruler found, audited. Its positions are in steps of [`Outcome::grid`].
    pub fn ruler(&self) -> Option<&Ruler> {
        SearchResult::ruler(self)
    }

    /// The problem that was solved, which after a [merge](crate::merge_any) is that of the plan.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The grid of the problem.
    pub fn grid(&self) -> Grid {
        self.problem.grid
    }

    /// It is proved that no ruler has fewer marks. `None` when no number of marks would do.
    pub fn lower_bound(&self) -> Option<usize> {
        self.lower_bound
    }

    /// Whether the ruler is proved to be the shortest with the fewest marks. Under tolerances it is the best
    /// fit instead, and this is false.
    pub fn length_proved(&self) -> bool {
        self.length_proved
    }

    /// Under tolerances: each length in ascending order, with its pair on the ruler. Otherwise it is empty.
    pub fn measurements(&self) -> &[Measurement] {
        &self.measurements
    }
}

/// The result of [`longest`](crate::longest).
///
/// It is [`Status::Optimal`](crate::Status::Optimal) if the reach equals its upper bound, and any count or
/// list is whole. Those are of the optimal rulers for the lengths up to the greatest reach.
#[derive(Clone, Debug)]
pub struct Longest {
    /// The lengths up to the reach, under the rules of the search; without an array, the first length.
    pub(crate) problem: Problem,
    /// The limit on the length that was asked for, which unlike the default does not grow with the reach.
    pub(crate) stated_limit: Option<u64>,
    pub(crate) reach: u64,
    pub(crate) reach_upper_bound: u64,
    /// Where marks are left unused: which argument lets them reach farther.
    pub(crate) advice: Option<Message>,
    pub(crate) conclusion: Conclusion,
}

search_result!(Longest);

impl Longest {
    /// The best ruler found, audited. Only rules beyond [`longer`](crate::Rules::longer) and
    /// [`robust`](crate::Rules::robust) can leave none.
    pub fn array(&self) -> Option<&Ruler> {
        SearchResult::ruler(self)
    }

    /// As [`Longest::array`], with a lone mark at 0 where there is none.
    #[deprecated(since = "0.3.0", note = "use `array`, which tells when there is none")]
    pub fn ruler(&self) -> &Ruler {
        static LONE_MARK: LazyLock<Ruler> = LazyLock::new(|| Ruler::new(vec![0]));
        self.array().unwrap_or(&LONE_MARK)
    }

    /// The ruler measures every length from 1, or from the least gap, to this. Without an array it is 0.
    pub fn reach(&self) -> u64 {
        self.reach
    }

    /// It is proved that no ruler reaches farther.
    pub fn reach_upper_bound(&self) -> u64 {
        self.reach_upper_bound
    }
}
