//! Results as text, JSON, CSV and SVG, in the scale of the input.

mod csv;
mod drawing;
mod json;
mod svg;
mod text;

use std::path::Path;

use crate::model::check::Check;
use crate::model::decimal::Grid;
use crate::model::error::Error;
use crate::model::outcome::{Longest, Outcome};

/// The renderings of a result, exactly as the command prints them.
pub trait Report: sealed::Sealed {
    /// For people, on a terminal with this many columns. The wording may change between releases.
    fn to_text(&self, columns: usize) -> String;

    /// One JSON object on one line. Later releases may add keys.
    fn to_json(&self) -> String;

    /// A header and one row for each mark; for a [`Check`], one for each length.
    fn to_csv(&self) -> String;

    /// A picture of the ruler, its spans, and its pairs per length.
    fn to_svg(&self) -> String;

    /// Writes the picture to a temporary name, then renames it to `path`.
    ///
    /// # Errors
    /// If the file cannot be written.
    fn save_svg(&self, path: &Path) -> Result<(), Error> {
        crate::store::replace(path, self.to_svg().as_bytes())
    }
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for crate::model::outcome::Outcome {}
    impl Sealed for crate::model::outcome::Longest {}
    impl Sealed for crate::model::check::Check {}
}

impl Report for Outcome {
    fn to_text(&self, columns: usize) -> String {
        text::outcome(self, columns)
    }

    fn to_json(&self) -> String {
        json::outcome(self)
    }

    fn to_csv(&self) -> String {
        let listed = self.rulers().filter(|rulers| !rulers.is_empty());
        csv::rulers(listed.unwrap_or(self.ruler.as_slice()), self.grid())
    }

    fn to_svg(&self) -> String {
        svg::picture(&text::outcome_headline(self), &self.problem, self.ruler())
    }
}

impl Report for Longest {
    fn to_text(&self, columns: usize) -> String {
        text::longest(self, columns)
    }

    fn to_json(&self) -> String {
        json::longest(self)
    }

    fn to_csv(&self) -> String {
        csv::rulers(std::slice::from_ref(&self.ruler), Grid::default())
    }

    fn to_svg(&self) -> String {
        svg::picture(&text::longest_headline(self), &self.problem, Some(self.ruler()))
    }
}

impl Report for Check {
    fn to_text(&self, columns: usize) -> String {
        text::check(self, columns)
    }

    fn to_json(&self) -> String {
        json::check(self)
    }

    fn to_csv(&self) -> String {
        csv::pairs(self)
    }

    fn to_svg(&self) -> String {
        svg::picture(&text::check_headline(self), &self.problem, Some(self.ruler()))
    }
}
