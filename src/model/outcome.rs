//! What a search found, and what it proved.

use std::fmt;
use std::sync::LazyLock;

use super::decimal::Grid;
use super::problem::Problem;
use super::ruler::Ruler;
use super::stats::Stats;

/// How much a search established.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// The ruler is proved best.
    Optimal,
    /// There is a ruler, but the search stopped before its proof was complete.
    Feasible,
    /// It is proved that no ruler obeys the rules.
    Infeasible,
    /// The search stopped with neither a ruler nor a proof that there is none.
    Unknown,
}

impl fmt::Display for Status {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Optimal => "optimal",
            Self::Feasible => "feasible",
            Self::Infeasible => "infeasible",
            Self::Unknown => "unknown",
        })
    }
}

/// The result of [`solve`](crate::solve) or [`merge`](crate::merge).
#[derive(Clone, Debug)]
pub struct Outcome {
    pub(crate) problem: Problem,
    pub(crate) status: Status,
    pub(crate) ruler: Option<Ruler>,
    pub(crate) lower_bound: Option<usize>,
    pub(crate) length_proved: bool,
    pub(crate) count: Option<u64>,
    pub(crate) rulers: Option<Vec<Ruler>>,
    pub(crate) reason: Option<String>,
    pub(crate) missing_parts: Option<Vec<usize>>,
    pub(crate) stats: Stats,
}

impl Outcome {
    /// How much the search established.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The best ruler found, audited. Its positions are in steps of [`Outcome::grid`].
    pub fn ruler(&self) -> Option<&Ruler> {
        self.ruler.as_ref()
    }

    /// The grid of the problem.
    pub fn grid(&self) -> Grid {
        self.problem.grid
    }

    /// It is proved that no ruler has fewer marks. `None` when no number of marks would do.
    pub fn lower_bound(&self) -> Option<usize> {
        self.lower_bound
    }

    /// Whether the ruler is proved to be the shortest with the fewest marks.
    pub fn length_proved(&self) -> bool {
        self.length_proved
    }

    /// The number of optimal rulers, if it was asked for. A stopped search counts only those that it
    /// knows to be optimal.
    pub fn count(&self) -> Option<u64> {
        self.count
    }

    /// The optimal rulers in lexicographic order, if they were asked for. A stopped search lists up to
    /// 10,000 that it knows to be optimal.
    pub fn rulers(&self) -> Option<&[Ruler]> {
        self.rulers.as_deref()
    }

    /// For people: why there is no ruler and what to relax, or why there is no proof.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }

    /// After [`merge`](crate::merge): the parts that have not finished.
    pub fn missing_parts(&self) -> &[usize] {
        self.missing_parts.as_deref().unwrap_or_default()
    }

    /// The steps that the search took, in the unit of [`Options::work_limit`](crate::Options::work_limit).
    pub fn work(&self) -> u64 {
        self.stats.steps
    }

    /// What the search cost, and how it came by its bound.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }
}

/// The result of [`longest`](crate::longest).
#[derive(Clone, Debug)]
pub struct Longest {
    /// The lengths up to the reach, under the rules of the search; without an array, the first length.
    pub(crate) problem: Problem,
    pub(crate) status: Status,
    /// The limit on the length that was asked for, which unlike the default does not grow with the reach.
    pub(crate) stated_limit: Option<u64>,
    pub(crate) array: Option<Ruler>,
    pub(crate) reach: u64,
    pub(crate) reach_upper_bound: u64,
    pub(crate) count: Option<u64>,
    pub(crate) rulers: Option<Vec<Ruler>>,
    pub(crate) reason: Option<String>,
    pub(crate) missing_parts: Option<Vec<usize>>,
    pub(crate) stats: Stats,
}

impl Longest {
    /// [`Status::Optimal`] if the reach equals its upper bound, and any count or list is whole. Only rules
    /// beyond [`longer`](crate::Rules::longer) and [`robust`](crate::Rules::robust) can leave it without an array.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The best ruler found, audited.
    pub fn array(&self) -> Option<&Ruler> {
        self.array.as_ref()
    }

    /// As [`Longest::array`], with a lone mark at 0 where there is none.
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

    /// As [`Outcome::count`], for the lengths up to the greatest reach.
    pub fn count(&self) -> Option<u64> {
        self.count
    }

    /// As [`Outcome::rulers`], for the lengths up to the greatest reach.
    pub fn rulers(&self) -> Option<&[Ruler]> {
        self.rulers.as_deref()
    }

    /// For people: why there is no array and what to relax, or why there is no proof.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }

    /// After [`merge_any`](crate::merge_any): the parts that have not finished.
    pub fn missing_parts(&self) -> &[usize] {
        self.missing_parts.as_deref().unwrap_or_default()
    }

    /// The steps that the search took, in the unit of [`Options::work_limit`](crate::Options::work_limit).
    pub fn work(&self) -> u64 {
        self.stats.steps
    }

    /// What the search cost, and how it came by its bound.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }
}
