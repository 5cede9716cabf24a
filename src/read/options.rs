//! What the user says about the numbers in a file.

use super::text::{bare, is_bracket, tidy};
use crate::model::error::Error;
use crate::model::problem::MAX_LENGTHS;
use crate::model::tolerance::length::Tolerance;
use crate::model::unit::Unit;

/// What the numbers that are read stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Lengths to measure, which are positive.
    #[default]
    Length,
    /// Marks by their distance from the first, so zero or more.
    Mark,
    /// Marks that may lie before 0. They may come as the JSON of a result.
    Position,
    /// The gaps between marks. `1^3` is three gaps of 1.
    Gap,
}

/// How [`read`](crate::read()) takes its input. By default it reads lengths, and refuses what is ambiguous.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    pub(super) kind: Kind,
    pub(super) column: Option<String>,
    pub(super) decimal_comma: bool,
    pub(super) thousands: bool,
    pub(super) counted: bool,
    pub(super) signed: bool,
    tolerances: bool,
    pub(super) arcs: bool,
    pub(super) unit: Option<Unit>,
    pub(super) default_tolerance: Option<Tolerance>,
}

impl ReadOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// What the numbers stand for.
    pub fn kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    /// The column of a table to take: its heading, its number from 1, or `all` for every number.
    pub fn column(self, column: impl Into<String>) -> Self {
        Self { column: Some(column.into()), ..self }
    }

    /// A comma between digits is a decimal point, as in 1,5.
    pub fn decimal_comma(self, decimal_comma: bool) -> Self {
        Self { decimal_comma, ..self }
    }

    /// Digits are grouped in thousands, as in 1,435.
    pub fn thousands(self, thousands: bool) -> Self {
        Self { thousands, ..self }
    }

    /// The first number says how many follow.
    pub fn counted(self, counted: bool) -> Self {
        Self { counted, ..self }
    }

    /// The lengths come as all the differences of a ruler, negative and zero too. The positive ones are kept.
    pub fn signed(self, signed: bool) -> Self {
        Self { signed, ..self }
    }

    /// A length may have a tolerance, as in `12.7±0.1` or in a column headed "tolerance". Take them from
    /// [`Reading::lengths`](crate::Reading::lengths). Without this, and for other kinds or signed differences,
    /// a number with a tolerance is refused, and a column of tolerances gets a note.
    pub fn tolerances(self, tolerances: bool) -> Self {
        Self { tolerances, ..self }
    }

    /// The lengths are arcs for [`Rules::modulo`](crate::Rules::modulo), and so may be 0, as spectra have it.
    pub fn arcs(self, arcs: bool) -> Self {
        Self { arcs, ..self }
    }

    /// The unit of the numbers that are returned. Those with another, such as `1/4"` or a column headed
    /// "length (cm)", are converted exactly. Without this, a number with a unit is refused.
    ///
    /// A length that is no finite decimal in this unit needs a tolerance, which is then rounded inward.
    pub fn unit(self, unit: Unit) -> Self {
        Self { unit: Some(unit), ..self }
    }

    /// The [`Rules::tolerance`](crate::Rules::tolerance) that will apply. A length without a tolerance of its
    /// own takes this one if it is no finite decimal in the [unit](Self::unit).
    pub fn default_tolerance(self, tolerance: Tolerance) -> Self {
        Self { default_tolerance: Some(tolerance), ..self }
    }

    pub(super) fn takes_tolerances(&self) -> bool {
        self.tolerances && self.kind == Kind::Length && !self.signed
    }

    pub(super) fn noun(&self) -> &'static str {
        match self.kind {
            Kind::Length if self.signed => "difference",
            Kind::Length => "length",
            Kind::Mark | Kind::Position => "mark",
            Kind::Gap => "gap",
        }
    }

    /// The most numbers that are taken.
    pub(super) fn limit(&self) -> usize {
        match self.kind {
            Kind::Length if self.signed => 3 * MAX_LENGTHS,
            Kind::Length => MAX_LENGTHS,
            Kind::Mark | Kind::Position | Kind::Gap => 2 * MAX_LENGTHS,
        }
    }

    pub(super) fn too_many(&self) -> Error {
        Error::input(format!("more than the limit of {},000 {}s", self.limit() / 1000, self.noun()))
    }

    pub(super) fn has_inner_commas(&self) -> bool {
        self.decimal_comma || self.thousands
    }

    /// Whether this is the heading of the column to take, alone or before a unit in brackets.
    pub(super) fn wants(&self, heading: &str) -> bool {
        let wanted = match self.column.as_deref() {
            Some(column) if column != "all" => column,
            _ if self.kind == Kind::Position => "position",
            _ => self.noun(),
        };
        let wanted = bare(&tidy(wanted)).to_lowercase();
        let heading = bare(&tidy(heading)).to_lowercase();
        heading == wanted || heading.split(is_bracket).next().is_some_and(|name| name.trim() == wanted)
    }
}
