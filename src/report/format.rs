//! The choice of a rendering.

use crate::model::message::Wording;
use crate::model::notation::Notation;

/// How [`Report::write`](crate::Report::write) prints a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Format {
    pub(super) syntax: Syntax,
    pub(super) stats: bool,
    pub(super) pairs: bool,
    pub(super) compare: bool,
    pub(super) wording: Wording,
    pub(super) notation: Notation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Syntax {
    Text { columns: usize },
    Json,
    Csv,
}

impl Format {
    /// As [`Report::to_text`](crate::Report::to_text).
    pub fn text(columns: usize) -> Self {
        Self::of(Syntax::Text { columns })
    }

    /// As [`Report::to_json`](crate::Report::to_json).
    pub fn json() -> Self {
        Self::of(Syntax::Json)
    }

    /// As [`Report::to_csv`](crate::Report::to_csv).
    pub fn csv() -> Self {
        Self::of(Syntax::Csv)
    }

    /// Adds the version and the statistics of the search, which differ from run to run.
    pub fn stats(self, stats: bool) -> Self {
        Self { stats, ..self }
    }

    /// Gives each length a pair of marks that measures it: in JSON under `witnesses`, in CSV as the rows, and in
    /// text by leaving no row out of the table. A cover has one for every residue but 0.
    pub fn pairs(self, pairs: bool) -> Self {
        Self { pairs, ..self }
    }

    /// Sets a [`Longest`](crate::Longest) beside the uniform, nested, coprime and MISC arrays with as many sensors:
    /// in JSON under `comparison`, in CSV as the rows, and in text as the table. Other results ignore it.
    pub fn compare(self, compare: bool) -> Self {
        Self { compare, ..self }
    }

    /// Writes the numbers of text in this way. JSON takes only its unit, and CSV nothing.
    pub fn notation(self, notation: Notation) -> Self {
        Self { notation, ..self }
    }

    /// Names the arguments that a reason or a broken rule mentions in this wording.
    pub fn wording(self, wording: Wording) -> Self {
        Self { wording, ..self }
    }

    fn of(syntax: Syntax) -> Self {
        Self {
            syntax,
            stats: false,
            pairs: false,
            compare: false,
            wording: Wording::default(),
            notation: Notation::default(),
        }
    }
}
