//! The rules that a ruler must obey, as the user states them.

use std::ops::RangeInclusive;

use super::decimal::Decimal;
use super::tolerance::length::Tolerance;

/// The most kept marks, caps or zones. The builders take one more, so that an endless list is refused.
pub(crate) const MAX_ITEMS: usize = 1_000;

/// Conditions on a ruler, beyond measuring the lengths.
///
/// By default the ruler is no longer than the longest length, and a repeated length counts once.
///
/// ```
/// let rules = minruler::Rules::new().longer(true).min_gap(2);
/// let problem = minruler::Problem::with_rules(2..=18, &rules)?;
/// # Ok::<(), minruler::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Rules {
    pub(crate) longer: bool,
    pub(crate) max_length: Option<Decimal>,
    pub(crate) max_marks: Option<usize>,
    pub(crate) repeats: bool,
    pub(crate) min_gap: Option<Decimal>,
    pub(crate) keep: Vec<Decimal>,
    pub(crate) robust: bool,
    pub(crate) max_pairs: Vec<(Decimal, usize)>,
    pub(crate) avoid: Vec<(Decimal, Decimal)>,
    pub(crate) tolerance: Option<Tolerance>,
    pub(crate) modulus: Option<Decimal>,
}

impl Rules {
    /// The default rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Allows a ruler of any length. This can save a mark.
    pub fn longer(self, longer: bool) -> Self {
        Self { longer, ..self }
    }

    /// Allows a ruler up to this length, in place of the default limit. Rounds down to the grid.
    pub fn max_length(self, length: impl Into<Decimal>) -> Self {
        Self { max_length: Some(length.into()), ..self }
    }

    /// Allows at most this many marks.
    pub fn max_marks(self, marks: usize) -> Self {
        Self { max_marks: Some(marks), ..self }
    }

    /// A pair of marks measures a length if its distance is within this tolerance, unless the
    /// [`Length`](crate::Length) has its own. It does not go with `robust`, `max_pairs` or `avoid`.
    ///
    /// ```
    /// use minruler::{Options, Problem, Rules, Tolerance, solve};
    /// let problem = Problem::with_rules([31, 70, 99], &Rules::new().tolerance(Tolerance::absolute(1)))?;
    /// assert_eq!(solve(&problem, &Options::new())?.lower_bound(), Some(3));
    /// # Ok::<(), minruler::Error>(())
    /// ```
    pub fn tolerance(self, tolerance: Tolerance) -> Self {
        Self { tolerance: Some(tolerance), ..self }
    }

    /// The marks lie on a circle of this size, and each length is an arc from one mark on to another. Lengths of 0
    /// and of the whole circle are passed over. It goes with `max_marks`, `repeats` and `keep` alone.
    ///
    /// ```
    /// use minruler::{Options, Problem, Rules, solve};
    /// let problem = Problem::with_rules([20, 30, 50], &Rules::new().modulo(100))?;
    /// assert_eq!(solve(&problem, &Options::new())?.ruler().unwrap().marks(), [0, 20, 50]);
    /// # Ok::<(), minruler::Error>(())
    /// ```
    pub fn modulo(self, size: impl Into<Decimal>) -> Self {
        Self { modulus: Some(size.into()), ..self }
    }

    /// A length given k times needs k different pairs of marks. Under tolerances, no two lengths share a pair.
    pub fn repeats(self, repeats: bool) -> Self {
        Self { repeats, ..self }
    }

    /// Neighbouring marks lie at least this far apart. Rounds up to the grid.
    pub fn min_gap(self, gap: impl Into<Decimal>) -> Self {
        Self { min_gap: Some(gap.into()), ..self }
    }

    /// These marks are already there, beside the one at 0. The default limit grows to reach the last. On a
    /// circle they stay where they are given, and 0 need not be a mark.
    pub fn keep(self, marks: impl IntoIterator<Item = impl Into<Decimal>>) -> Self {
        let keep = marks.into_iter().take(MAX_ITEMS + 1).map(Into::into).collect();
        Self { keep, ..self }
    }

    /// Every length is still measured after any one mark other than the two ends is lost.
    pub fn robust(self, robust: bool) -> Self {
        Self { robust, ..self }
    }

    /// For each distance, the most pairs of marks that may lie that far apart. A cap may be 0, and its
    /// distance need not be one of the lengths.
    ///
    /// ```
    /// let rules = minruler::Rules::new().max_pairs([(1, 1), (2, 4)]).avoid([40..=55, 70..=70]);
    /// ```
    pub fn max_pairs(self, caps: impl IntoIterator<Item = (impl Into<Decimal>, usize)>) -> Self {
        let caps = caps.into_iter().take(MAX_ITEMS + 1);
        Self { max_pairs: caps.map(|(distance, pairs)| (distance.into(), pairs)).collect(), ..self }
    }

    /// No mark lies in these zones, measured from the first mark. Their ends need not lie on the grid.
    pub fn avoid(self, zones: impl IntoIterator<Item = RangeInclusive<impl Into<Decimal>>>) -> Self {
        let zones = zones.into_iter().take(MAX_ITEMS + 1).map(RangeInclusive::into_inner);
        Self { avoid: zones.map(|(first, last)| (first.into(), last.into())).collect(), ..self }
    }
}
