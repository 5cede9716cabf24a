//! A picture before it is drawn.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::figure::Figure;
use super::part::Part;
use super::{json, svg};
use crate::model::array::MAX_SENSORS;
use crate::model::decimal::Decimal;
use crate::model::error::Error;
use crate::model::unit::Unit;

/// The picture of a result, from [`Report::picture`](crate::Report::picture).
///
/// ```
/// use minruler::{CheckOptions, Report, Unit};
/// let picture = minruler::check_with([0, 10, 40, 60], &CheckOptions::new())?.picture();
/// let template = picture.title("Drill gauge").true_scale(Unit::Millimetre).to_svg();
/// assert!(template.contains("Drill gauge"));
/// # Ok::<(), minruler::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture(Content);

/// Pictures are stored in this form, so a new field needs a default.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Content {
    heading: String,
    caption: Option<String>,
    figure: Option<Figure>,
    unit: Option<Unit>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    parts: Vec<Part>,
    /// Whether the heading is the user's.
    #[serde(default)]
    has_title: bool,
    #[serde(default)]
    layout: Layout,
    /// The number that `longest` was given.
    #[serde(default)]
    sensors: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Layout {
    #[default]
    Full,
    Plain,
    Compared,
}

impl Content {
    fn is_valid(&self) -> bool {
        self.figure.as_ref().is_none_or(Figure::is_valid)
            && self.sensors.is_none_or(|sensors| (2..=MAX_SENSORS).contains(&sensors))
    }
}

impl Picture {
    pub(super) fn new(
        heading: String,
        caption: Option<String>,
        figure: Option<Figure>,
        sensors: Option<usize>,
    ) -> Self {
        Self(Content {
            heading,
            caption,
            figure,
            unit: None,
            parts: Vec::new(),
            has_title: false,
            layout: Layout::Full,
            sensors,
        })
    }

    /// Replaces the heading, and leaves out the claim of proof below it.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self(Content { heading: title.into(), caption: None, has_title: true, ..self.0 })
    }

    /// Makes it a template to print at 1:1, with a lettered hole for each mark, a legend, and a bar to
    /// check the print by. A long ruler is cut into strips that fit on A4 and Letter paper.
    pub fn true_scale(self, unit: Unit) -> Self {
        Self(Content { unit: Some(unit), ..self.0 })
    }

    /// Names the parts that have each length, for the legend of a template. Several may have one length.
    /// With a tolerance, give the length that is aimed at.
    pub fn names(self, names: impl IntoIterator<Item = (Decimal, impl Into<String>)>) -> Self {
        let parts = names.into_iter().map(|(length, name)| Part { length, name: name.into() });
        Self(Content { parts: parts.collect(), ..self.0 })
    }

    /// Makes it a figure for a paper: dots on an axis, and below them the pairs at each length. It has no heading
    /// but a [title](Picture::title). A template stays a template.
    pub fn plain(self) -> Self {
        Self(Content { layout: Layout::Plain, ..self.0 })
    }

    /// As [`Picture::plain`], but a [`Longest`](crate::Longest) is stacked on the arrays of
    /// [`Format::compare`](crate::Format::compare), and no pairs are shown.
    pub fn compare(self) -> Self {
        Self(Content { layout: Layout::Compared, ..self.0 })
    }

    /// Draws it.
    pub fn to_svg(&self) -> String {
        let Content { heading, caption, figure, unit, has_title, layout, sensors, parts } = &self.0;
        if unit.is_none() && *layout != Layout::Full {
            let compared = sensors.filter(|_| *layout == Layout::Compared);
            return svg::draw_plain(heading, *has_title, figure.as_ref(), compared);
        }
        let scale = unit.map(svg::Scale::of);
        svg::draw(heading, caption.as_deref(), figure.as_ref(), scale, parts)
    }

    /// Draws it, and writes it to a temporary name that is then renamed to `path`. A device or a pipe
    /// is written to directly.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        crate::store::file::replace(path, self.to_svg().as_bytes())
    }

    /// The undrawn picture as text, which [`Picture::from_json`] reads in this release and in later ones.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&self.0).expect("a picture is plain data")
    }

    /// The list `witnesses` of the result's JSON. This serves the Python package, and may change in any release.
    #[doc(hidden)]
    pub fn witnesses_to_json(&self) -> String {
        serde_json::to_string(&json::witnesses::entries(self.0.figure.as_ref())).expect("they are plain data")
    }

    /// Reads what [`Picture::to_json`] wrote.
    ///
    /// # Errors
    /// For any other text.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        match serde_json::from_str::<Content>(text) {
            Ok(content) if content.is_valid() => Ok(Self(content)),
            _ => Err(Error::input("this is not a stored picture")),
        }
    }
}
