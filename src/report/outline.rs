//! The parts of a report, for the web page to lay out.

use serde::Serialize;

use super::figure::Figure;
use super::subject::Subject;
use super::summary::Summary;
use super::text::{self, Fact};
use super::{Format, Report, fit, svg};

/// The page lists no more lengths or rulers than this. The downloads have them all.
const MAX_LISTED: usize = 200;
/// The page scales the pictures to fit, and with these widths their labels are legible on a desktop and on a phone.
const WIDE_WIDTH: f64 = 760.0;
const NARROW_WIDTH: f64 = 440.0;
/// Counting the pairs of more marks takes too long to do it for each width.
const MAX_MARKS_DRAWN_TWICE: usize = 2000;

/// The words are those of the text report. This serves the web page, and may change in any release.
#[doc(hidden)]
#[derive(Serialize)]
pub struct Outline {
    headline: String,
    claim: Option<String>,
    rules: Vec<String>,
    sentences: Vec<String>,
    facts: Vec<Fact>,
    pictures: Option<Pictures>,
    lengths: Option<Lengths>,
    comparison: Option<Comparison>,
    rulers: Listed<String>,
}

#[derive(Serialize)]
struct Pictures {
    wide: String,
    narrow: String,
}

/// The first of many.
#[derive(Serialize)]
struct Listed<T> {
    items: Vec<T>,
    omitted: usize,
}

/// The table of the text report. The pictures know a length by the index of its row.
#[derive(Serialize)]
struct Lengths {
    headings: Vec<String>,
    rows: Listed<Row>,
}

#[derive(Serialize)]
struct Row {
    cells: Vec<String>,
    missing: bool,
}

#[derive(Serialize)]
struct Comparison {
    table: Vec<Vec<String>>,
    definitions: Vec<Fact>,
    legend: String,
    picture: String,
}

impl Outline {
    /// Takes the notation, the wording and the comparison from `format`.
    pub fn of(report: &dyn Report, format: Format) -> Self {
        let summary = Summary::of(report.subject(), format);
        let mut sentences = text::sentences(&summary);
        let mut facts = summary.figure.as_ref().map(text::about_marks).unwrap_or_default();
        if let Subject::Check(check) = summary.subject {
            sentences.extend(text::rules_checked(check, &summary));
            facts.extend(text::findings(check, &summary));
        }
        facts.extend(text::as_array(&summary));
        let rulers = summary.rulers().unwrap_or_default();
        let claim = summary.claim.as_ref();
        Self {
            headline: summary.headline.clone(),
            claim: claim.map(|claim| claim.sentence.clone()),
            rules: claim.map(|claim| claim.rules.clone()).unwrap_or_default(),
            sentences,
            facts,
            pictures: summary.figure.as_ref().map(|figure| pictures(&summary.headline, figure)),
            lengths: summary.figure.as_ref().map(lengths),
            comparison: comparison(&summary),
            rulers: Listed::of(rulers, |ruler| summary.spelling().list(ruler.marks())),
        }
    }
}

impl<T> Listed<T> {
    fn of<Source>(all: &[Source], item: impl Fn(&Source) -> T) -> Self {
        let items: Vec<T> = all.iter().take(MAX_LISTED).map(item).collect();
        Self { omitted: all.len() - items.len(), items }
    }
}

fn pictures(title: &str, figure: &Figure) -> Pictures {
    let draw = |width| svg::draw_for_page(title, figure, width, MAX_LISTED);
    let wide = draw(WIDE_WIDTH);
    let narrow = if figure.marks.len() <= MAX_MARKS_DRAWN_TWICE { draw(NARROW_WIDTH) } else { wide.clone() };
    Pictures { wide, narrow }
}

fn lengths(figure: &Figure) -> Lengths {
    if figure.measurements.is_empty() {
        let rows = Listed::of(&figure.shown_lengths(), |&(length, copies)| Row {
            cells: text::row(figure, length),
            missing: figure.pairs(length).count() < copies as usize,
        });
        return Lengths { headings: text::headings(figure), rows };
    }
    let rows = Listed::of(&figure.measurements, |&measurement| Row {
        cells: fit::row(figure, measurement),
        missing: measurement.pair().is_none(),
    });
    Lengths { headings: fit::headings(figure), rows }
}

fn comparison(summary: &Summary) -> Option<Comparison> {
    let comparison = summary.comparison()?;
    let picture =
        svg::draw_plain(&summary.headline, false, summary.figure.as_ref(), summary.subject.sensors());
    Some(Comparison {
        table: comparison.table(),
        definitions: comparison.definitions(),
        legend: comparison.legend(),
        picture,
    })
}
