//! What the reader returns.

use crate::model::check::position::Position;
use crate::model::decimal::Decimal;
use crate::model::message::{Message, Wording};
use crate::model::notation::Notation;
use crate::model::tolerance::length::{Length, Tolerance};
use crate::model::unit::Unit;

/// The numbers that [`read`](crate::read()) found, and what it has to say about them.
#[derive(Clone, Debug)]
pub struct Reading {
    pub(super) positions: Vec<Position>,
    /// Those of the positions, in their order.
    pub(super) tolerances: Vec<Option<Tolerance>>,
    pub(super) notes: Vec<Message>,
    pub(super) unit: Option<Unit>,
    /// The sizes that were written as fractions, and not converted.
    pub(super) fractions: Vec<Decimal>,
    pub(super) names: Vec<(Decimal, String)>,
    /// The JSON of the result whose marks were read. This serves the command, and may change in any release.
    #[doc(hidden)]
    pub json: Option<String>,
}

impl Reading {
    /// The numbers in their order; there is at least one. Only a [`Kind::Position`] can be negative.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The numbers without their signs.
    pub fn sizes(&self) -> Vec<Decimal> {
        self.positions.iter().map(|position| position.distance).collect()
    }

    /// The sizes with their own tolerances, which are read under [`ReadOptions::tolerances`].
    pub fn lengths(&self) -> Vec<Length> {
        let pairs = self.positions.iter().zip(&self.tolerances);
        pairs.map(|(&position, &tolerance)| length(position, tolerance)).collect()
    }

    /// The unit of the numbers: that of [`ReadOptions::unit`], or that which the JSON of a result states.
    pub fn unit(&self) -> Option<Unit> {
        self.unit
    }

    /// How to answer in kind: with the unit, and with fractions where the numbers were written as such.
    pub fn notation(&self) -> Notation {
        self.notation_over(Notation::new())
    }

    /// The same, added to the notation of other input.
    pub fn notation_over(&self, base: Notation) -> Notation {
        let labelled = self.unit.map_or(base, |unit| base.unit(unit));
        self.fractions.iter().fold(labelled, |notation, &value| notation.fraction(value))
    }

    /// Each size that has a name in a table, with that name. The names are in the column of text that is headed
    /// "name", "part", "label", "item" or "description", or else in the only column of text.
    pub fn names(&self) -> Vec<(Decimal, String)> {
        self.names.clone()
    }

    /// For people: what was skipped, chosen, or taken in doubt. Show these beside any result.
    pub fn notes(&self, wording: Wording) -> Vec<&str> {
        self.notes.iter().map(|note| note.text(wording)).collect()
    }
}

pub fn length(position: Position, tolerance: Option<Tolerance>) -> Length {
    let exact = Length::new(position.distance);
    tolerance.map_or(exact, |tolerance| exact.within(tolerance))
}
