//! Results as text, JSON, CSV and SVG, in the scale of the input.
//!
//! Each kind of result is first put into a [`Summary`], so that each format is written once.

mod array;
mod claim;
mod comparison;
mod csv;
mod drawing;
mod figure;
mod fit;
mod format;
mod json;
pub mod outline;
mod part;
pub mod picture;
mod subject;
mod summary;
mod svg;
mod text;
mod witnesses;
pub mod words;

use std::io::{self, Write};
use std::path::Path;

pub use format::Format;
use format::Syntax;
use picture::Picture;
use subject::Subject;
use summary::Summary;

use crate::model::check::Check;
use crate::model::cover::Cover;
use crate::model::error::Error;
use crate::model::notation::Notation;
use crate::model::outcome::{Longest, Outcome};

/// The renderings of a result, as the command prints them but for their [`Wording`](crate::Wording).
pub trait Report: sealed::Sealed {
    /// For people, on a terminal with this many columns. The wording may change between releases.
    fn to_text(&self, columns: usize) -> String {
        self.render(Format::text(columns))
    }

    /// One JSON object on one line. Later releases may add keys.
    fn to_json(&self) -> String {
        self.render(Format::json())
    }

    /// A header and one row for each mark; for a [`Check`], one for each length.
    fn to_csv(&self) -> String {
        self.render(Format::csv())
    }

    /// The result in any format.
    fn render(&self, format: Format) -> String {
        let mut bytes = Vec::new();
        self.write(format, &mut bytes).expect("writing to memory does not fail");
        String::from_utf8(bytes).expect("reports are text")
    }

    /// As [`Report::render`], a ruler at a time, so that a long list is not held twice. Buffer `out`.
    ///
    /// # Errors
    /// Those of `out`.
    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        let summary = Summary::of(self.subject(), format);
        match format.syntax {
            Syntax::Text { columns } => text::write(&summary, columns, out),
            Syntax::Json => json::write(&summary, out),
            Syntax::Csv => csv::write(&summary, out),
        }
    }

    /// For people: lines with what `format` has no place for, such as the reason for a stop beside CSV.
    fn notes(&self, format: Format) -> Vec<String> {
        match format.syntax {
            Syntax::Csv => csv::notes(&Summary::of(self.subject(), format)),
            _ => Vec::new(),
        }
    }

    /// The picture, to give it a title or a true scale before it is drawn.
    fn picture(&self) -> Picture {
        self.picture_in(Notation::default())
    }

    /// The same, with its numbers written in this way.
    fn picture_in(&self, notation: Notation) -> Picture {
        let Summary { headline, claim, figure, .. } =
            Summary::of(self.subject(), Format::json().notation(notation));
        Picture::new(headline, claim.map(|claim| claim.as_paragraph()), figure, self.subject().sensors())
    }

    /// A picture of the ruler, its spans, and its pairs per length.
    fn to_svg(&self) -> String {
        self.picture().to_svg()
    }

    /// Writes the picture to a temporary name, then renames it to `path`.
    ///
    /// # Errors
    /// If the file cannot be written.
    #[deprecated(since = "0.3.0", note = "use `picture().save(path)`")]
    fn save_svg(&self, path: &Path) -> Result<(), Error> {
        self.picture().save(path)
    }
}

mod sealed {
    pub trait Sealed {
        #[doc(hidden)]
        fn subject(&self) -> super::Subject<'_>;
    }
}

macro_rules! reports {
    ($($result:ident),*) => {$(
        impl Report for $result {}

        impl sealed::Sealed for $result {
            fn subject(&self) -> Subject<'_> {
                Subject::$result(self)
            }
        }
    )*};
}

reports!(Outcome, Longest, Cover, Check);
