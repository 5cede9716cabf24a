//! What was read.

use crate::model::check::position::Position;
use crate::model::decimal::Decimal;
use crate::model::message::{Message, Wording};

/// The numbers that [`read`](crate::read()) found, and what it has to say about them.
#[derive(Clone, Debug)]
pub struct Reading {
    pub(super) entries: Vec<Entry>,
    pub(super) notes: Vec<Message>,
    pub(super) json: Option<String>,
}

impl Reading {
    /// The numbers in their order; there is at least one. A range has an entry for each number in it.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// For people: what was skipped, chosen, or taken in doubt. Show these beside any result.
    pub fn notes(&self, wording: Wording) -> Vec<&str> {
        self.notes.iter().map(|note| note.text(wording)).collect()
    }

    /// The JSON of the result whose marks were read. This serves the command, and may change in any release.
    #[doc(hidden)]
    pub fn json(&self) -> Option<&str> {
        self.json.as_deref()
    }
}

/// One number that was read.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) position: Position,
    pub(super) line: usize,
}

impl Entry {
    /// The number without a sign. Only a [`Kind::Position`](crate::Kind::Position) can have one.
    pub fn size(&self) -> Decimal {
        self.position.distance
    }

    /// The number with its sign.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The line on which its row starts, or the number of its argument, from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}
