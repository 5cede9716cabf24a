//! The rules that a ruler must obey, as the user states them.

use super::decimal::Decimal;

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

    /// A length given k times needs k different pairs of marks.
    pub fn repeats(self, repeats: bool) -> Self {
        Self { repeats, ..self }
    }

    /// Neighbouring marks lie at least this far apart. Rounds up to the grid.
    pub fn min_gap(self, gap: impl Into<Decimal>) -> Self {
        Self { min_gap: Some(gap.into()), ..self }
    }

    /// These marks are already there, beside the one at 0. The default limit grows to reach the last.
    pub fn keep(self, marks: impl IntoIterator<Item = impl Into<Decimal>>) -> Self {
        // One more than the limit is enough for the problem to refuse an endless list.
        let keep = marks.into_iter().take(super::problem::MAX_KEPT + 1).map(Into::into).collect();
        Self { keep, ..self }
    }

    /// Every length is still measured after any one mark other than the two ends is lost.
    pub fn robust(self, robust: bool) -> Self {
        Self { robust, ..self }
    }
}
