//! What the results of all searches have in common.

use std::fmt;

use super::message::{Message, Wording};
use super::ruler::Ruler;
use super::stats::Stats;

/// How much a search established.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// The ruler is proved best. A stopped search can end so too, if its ruler meets its bound.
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

/// The fields behind [`SearchResult`].
#[derive(Clone, Debug)]
pub struct Conclusion {
    pub status: Status,
    pub ruler: Option<Ruler>,
    pub count: Option<u64>,
    pub rulers: Option<Vec<Ruler>>,
    /// Whether the count and the list take one ruler from each class.
    pub distinct: bool,
    pub reason: Option<Message>,
    /// `None` unless parts were merged.
    pub missing_parts: Option<Vec<usize>>,
    pub stats: Stats,
}

/// A result that has a [`Conclusion`]. Users cannot name this trait, so [`SearchResult`] can grow.
pub trait Concluded {
    #[doc(hidden)]
    fn conclusion(&self) -> &Conclusion;
}

/// What [`Outcome`](crate::Outcome), [`Longest`](crate::Longest) and [`Cover`](crate::Cover) share, for code
/// that takes any of them.
///
/// ```
/// use minruler::{Options, Rules, SearchResult};
///
/// fn marks(result: &dyn SearchResult) -> usize {
///     result.ruler().map_or(0, |ruler| ruler.marks().len())
/// }
///
/// assert_eq!(marks(&minruler::cover(13, &Rules::new(), &Options::new())?), 4);
/// assert_eq!(marks(&minruler::longest(5, &Rules::new(), &Options::new())?), 5);
/// # Ok::<(), minruler::Error>(())
/// ```
pub trait SearchResult: Concluded {
    /// How much the search established.
    fn status(&self) -> Status {
        self.conclusion().status
    }

    /// The best ruler found, audited.
    fn ruler(&self) -> Option<&Ruler> {
        self.conclusion().ruler.as_ref()
    }

    /// The number of optimal rulers, if it was asked for. A stopped search counts only those that it
    /// knows to be optimal.
    fn count(&self) -> Option<u64> {
        self.conclusion().count
    }

    /// The optimal rulers in lexicographic order, if they were asked for. A stopped search lists up to
    /// 10,000 that it knows to be optimal.
    fn rulers(&self) -> Option<&[Ruler]> {
        self.conclusion().rulers.as_deref()
    }

    /// For people: why there is no ruler and what to relax, or why there is no proof.
    fn reason(&self) -> Option<&str> {
        let reason = self.conclusion().reason.as_ref()?;
        Some(reason.text(Wording::Library))
    }

    /// After [`merge_any`](crate::merge_any): the parts that have not finished.
    fn missing_parts(&self) -> &[usize] {
        self.conclusion().missing_parts.as_deref().unwrap_or_default()
    }

    /// What the search cost, and how it came by its bound.
    fn stats(&self) -> &Stats {
        &self.conclusion().stats
    }
}

/// Implements [`SearchResult`] for a type with a field `conclusion`. The type also gets most of its methods
/// as its own, so that a caller need not import the trait.
macro_rules! search_result {
    ($result:ty) => {
        impl $crate::model::conclusion::Concluded for $result {
            fn conclusion(&self) -> &Conclusion {
                &self.conclusion
            }
        }

        impl SearchResult for $result {}

        impl $result {
            /// See [`SearchResult::status`].
            pub fn status(&self) -> $crate::model::conclusion::Status {
                SearchResult::status(self)
            }

            /// See [`SearchResult::count`].
            pub fn count(&self) -> Option<u64> {
                SearchResult::count(self)
            }

            /// See [`SearchResult::rulers`].
            pub fn rulers(&self) -> Option<&[Ruler]> {
                SearchResult::rulers(self)
            }

            /// See [`SearchResult::reason`].
            pub fn reason(&self) -> Option<&str> {
                SearchResult::reason(self)
            }

            /// See [`SearchResult::missing_parts`].
            pub fn missing_parts(&self) -> &[usize] {
                SearchResult::missing_parts(self)
            }

            /// See [`SearchResult::stats`].
            pub fn stats(&self) -> &$crate::model::stats::Stats {
                SearchResult::stats(self)
            }

            /// The steps that the search took, in the unit of [`Options::work_limit`](crate::Options::work_limit).
            #[deprecated(since = "0.3.0", note = "use `stats().steps()`")]
            pub fn work(&self) -> u64 {
                self.stats().steps()
            }
        }
    };
}

pub(super) use search_result;
