//! What a check holds a ruler to.

use super::position::Position;
use crate::model::cover::MAX_MODULUS;
use crate::model::decimal::{Decimal, Grid};
use crate::model::error::Error;
use crate::model::message::Names;
use crate::model::problem::MAX_LENGTHS;
use crate::model::rules::Rules;
use crate::model::tolerance::length::Length;

/// Settings for [`check_with`](crate::check_with). The default tests every step of the grid up to the
/// ruler's length, under no rule.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct CheckOptions {
    pub(super) lengths: Option<Vec<Length>>,
    pub(super) rules: Rules,
    pub(super) gaps: bool,
    pub(super) step: Option<Decimal>,
    modulus: Option<Decimal>,
}

impl CheckOptions {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Tests these lengths.
    pub fn lengths(self, lengths: impl IntoIterator<Item = impl Into<Length>>) -> Self {
        // One more than the limit is enough for the check to refuse an endless list.
        Self { lengths: Some(lengths.into_iter().take(MAX_LENGTHS + 1).map(Into::into).collect()), ..self }
    }

    /// Tests these rules. There is no default limit on the length.
    pub fn rules(self, rules: &Rules) -> Self {
        Self { rules: rules.clone(), ..self }
    }

    /// The numbers are the gaps between the marks of a ruler that starts at 0.
    pub fn gaps(self, gaps: bool) -> Self {
        Self { gaps, ..self }
    }

    /// The spacing of the lengths that are tested by default, and of the run that ends at
    /// [`Check::reach`](crate::Check::reach). The default is a step of the grid, or under a tolerance 1.
    pub fn step(self, step: impl Into<Decimal>) -> Self {
        Self { step: Some(step.into()), ..self }
    }

    /// As [`Rules::modulo`], which takes decimals too. Without [`CheckOptions::lengths`], every residue but 0 is tested, and the size is a
    /// whole number up to 10^6.
    pub fn modulo(self, modulus: u64) -> Self {
        Self { modulus: Some(modulus.into()), ..self }
    }

    /// The same settings, with any circle among the rules.
    pub(super) fn settled(&self) -> Self {
        let rules = Rules { modulus: self.modulus.or(self.rules.modulus), ..self.rules.clone() };
        Self { rules, ..self.clone() }
    }

    pub(super) fn of(lengths: Option<&[Decimal]>, rules: &Rules) -> Self {
        let options = Self::new().rules(rules);
        match lengths {
            Some(lengths) => options.lengths(lengths.iter().copied()),
            None => options,
        }
    }

    /// The coarsest grid that holds these settings and `marks`, but for tolerances.
    pub(super) fn grid(&self, marks: &[Position]) -> Grid {
        let mut values: Vec<Decimal> = marks.iter().map(|mark| mark.distance).collect();
        values.extend(self.lengths.iter().flatten().map(|length| length.value()));
        Grid::holding(values.iter().chain(&self.rules.keep).chain(&self.step).chain(&self.rules.modulus))
    }

    /// The spacing of the lengths that are tested by default.
    pub(super) fn step_on(&self, grid: Grid) -> u64 {
        let default = if self.has_tolerances() { Decimal::from(1) } else { grid.step() };
        grid.nearest(self.step.unwrap_or(default)).max(1)
    }

    pub(super) fn has_tolerances(&self) -> bool {
        let tolerance = self.rules.tolerance;
        match &self.lengths {
            Some(lengths) => lengths.iter().any(|length| !length.or_within(tolerance).is_exact()),
            None => tolerance.is_some_and(|tolerance| !tolerance.is_zero()),
        }
    }

    pub(super) fn verify(&self) -> Result<(), Error> {
        if self.step == Some(0.into()) {
            return Err(Error::naming(|Names { step, .. }| format!("{step} must be positive")));
        }
        let Some(modulus) = self.rules.modulus else { return Ok(()) };
        let is_small = modulus.to_u64().is_some_and(|modulus| (1..=MAX_MODULUS).contains(&modulus));
        if !is_small && (self.lengths.is_none() || modulus == Decimal::from(0)) {
            return Err(Error::naming(|Names { modulo, lengths, .. }| {
                format!(
                    "{modulo} takes a number from 1 to 1,000,000, not {modulus}, or with {lengths} any positive one"
                )
            }));
        }
        let refuse = |names: Names, other| format!("{} cannot be combined with {other}", names.modulo);
        if self.has_tolerances() {
            return Err(Error::naming(|names| refuse(names, "tolerances")));
        }
        if self.step.is_some() {
            return Err(Error::naming(|names| refuse(names, names.step)));
        }
        Ok(())
    }
}
