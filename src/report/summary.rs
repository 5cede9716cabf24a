//! What there is to say about each kind of result.

use super::figure::Figure;
use super::words::{counted, with_ranges};
use super::{claim, fit};
use crate::model::check::Check;
use crate::model::conclusion::{Conclusion, Status};
use crate::model::cover::Cover;
use crate::model::decimal::{Decimal, Grid};
use crate::model::message::Wording;
use crate::model::outcome::{Longest, Outcome};
use crate::model::problem::Problem;
use crate::model::ruler::Ruler;
use crate::model::stats::Stats;
use crate::model::tolerance::interval::Tolerances;
use crate::model::tolerance::measurement::Measurement;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Outcome(&'a Outcome),
    Longest(&'a Longest),
    Cover(&'a Cover),
    Check(&'a Check),
}

pub struct Summary<'a> {
    pub subject: Subject<'a>,
    pub headline: String,
    /// What is proved, or for a check what was tested.
    pub claim: Option<String>,
    pub figure: Option<Figure>,
    pub grid: Grid,
    /// A check has none.
    pub conclusion: Option<&'a Conclusion>,
    /// Those of the conclusion, if they were asked for.
    pub stats: Option<&'a Stats>,
    pub wording: Wording,
}

impl<'a> Summary<'a> {
    pub fn of(subject: Subject<'a>, with_stats: bool, wording: Wording) -> Self {
        let mut summary = match subject {
            Subject::Outcome(outcome) => Self::of_outcome(outcome, wording),
            Subject::Longest(longest) => Self::of_longest(longest, wording),
            Subject::Cover(cover) => Self::of_cover(cover, wording),
            Subject::Check(check) => Self::of_check(check, wording),
        };
        summary.figure = summary.figure.take().map(|figure| figure.with_fit(summary.measurements()));
        if with_stats {
            summary.stats = summary.conclusion.map(|conclusion| &conclusion.stats);
        }
        summary
    }

    fn of_outcome(outcome: &'a Outcome, wording: Wording) -> Self {
        let found = outcome.ruler().map(|ruler| size(ruler, &outcome.problem));
        Self {
            subject: Subject::Outcome(outcome),
            headline: headline(outcome.status(), "ruler", found),
            claim: claim::of_outcome(outcome),
            figure: outcome.ruler().map(|ruler| Figure::new(ruler, &outcome.problem)),
            grid: outcome.grid(),
            conclusion: Some(&outcome.conclusion),
            stats: None,
            wording,
        }
    }

    fn of_longest(longest: &'a Longest, wording: Wording) -> Self {
        let problem = &longest.problem;
        let found = longest.array().map(|array| {
            let marks = counted(array.marks().len(), "mark");
            format!("{marks} measure {}..{}", problem.min_gap, longest.reach())
        });
        Self {
            subject: Subject::Longest(longest),
            headline: headline(longest.status(), "ruler", found),
            claim: Some(claim::of_longest(longest)),
            figure: longest.array().map(|array| Figure { lag: Some(1), ..Figure::new(array, problem) }),
            grid: Grid::default(),
            conclusion: Some(&longest.conclusion),
            stats: None,
            wording,
        }
    }

    fn of_cover(cover: &'a Cover, wording: Wording) -> Self {
        let modulus = cover.modulus();
        let found = cover.ruler().map(|ruler| size_on_ring(ruler, modulus.into()));
        let figure = cover.ruler().map(|ruler| Figure {
            marks: ruler.marks().to_vec(),
            modulus: Some(modulus),
            ..Figure::default()
        });
        Self {
            subject: Subject::Cover(cover),
            headline: headline(cover.status(), "cover", found),
            claim: Some(claim::of_cover(cover)),
            figure,
            grid: Grid::default(),
            conclusion: Some(&cover.conclusion),
            stats: None,
            wording,
        }
    }

    fn of_check(check: &'a Check, wording: Wording) -> Self {
        let ruler = check.ruler();
        let modulus = check.modulus();
        let verdict = if check.passed() { "Passed" } else { "Failed" };
        let size = size(ruler, &check.problem);
        let noun = if modulus.is_some() { "residue" } else { "length" };
        let lag = if modulus.is_some() { None } else { Some(check.step) };
        Self {
            subject: Subject::Check(check),
            headline: format!("{verdict}: {size}, {} missing", counted(check.missing().len(), noun)),
            claim: Some("This checks coverage, not minimality: fewer marks may do.".to_owned()),
            figure: Some(Figure { origin: check.origin, lag, ..Figure::new(ruler, &check.problem) }),
            grid: check.grid(),
            conclusion: None,
            stats: None,
            wording,
        }
    }

    pub fn reason(&self) -> Option<&'a str> {
        let reason = self.conclusion?.reason.as_ref()?;
        Some(reason.text(self.wording))
    }

    /// Which argument would give a better result, where that is known.
    pub fn advice(&self) -> Option<&'a str> {
        let Subject::Longest(longest) = self.subject else { return None };
        Some(longest.advice.as_ref()?.text(self.wording))
    }

    /// The list of optimal rulers, if it was asked for.
    pub fn rulers(&self) -> Option<&'a [Ruler]> {
        self.conclusion?.rulers.as_deref()
    }

    pub fn tolerances(&self) -> Option<&'a Tolerances> {
        match self.subject {
            Subject::Outcome(outcome) => outcome.problem.tolerances.as_ref(),
            Subject::Check(check) => check.problem.tolerances.as_ref(),
            Subject::Longest(_) | Subject::Cover(_) => None,
        }
    }

    pub fn measurements(&self) -> &'a [Measurement] {
        match self.subject {
            Subject::Outcome(outcome) => outcome.measurements(),
            Subject::Check(check) => check.measurements(),
            Subject::Longest(_) | Subject::Cover(_) => &[],
        }
    }

    /// That the numbers were rounded, if they were.
    pub fn rounding(&self) -> Option<String> {
        self.tolerances()?.is_rounded.then(|| fit::rounding(self.grid))
    }

    /// Whether the list under tolerances has just one map, if that is settled.
    pub fn is_unique(&self) -> Option<bool> {
        match self.rulers()?.len() {
            1 if self.conclusion?.status == Status::Optimal => Some(true),
            0 | 1 => None,
            _ => Some(false),
        }
    }

    /// What a list under tolerances shows.
    pub fn maps_in_words(&self) -> Option<String> {
        let precision = self.grid.value(self.tolerances()?.precision());
        let maps = self.rulers()?.len();
        let close = format!("every optimal ruler lies within {precision}, mark by mark, of");
        match self.conclusion?.status {
            Status::Infeasible => None,
            Status::Optimal if maps == 1 => {
                Some(format!("The map is unique: {close} this one or its mirror image."))
            }
            Status::Optimal => {
                Some(format!("The map is not unique: {close} one of the {maps} below or its mirror image."))
            }
            _ => Some(format!("Optimal maps found so far: {maps}. The list is partial.")),
        }
    }

    /// Each statistic that was asked for, with its label.
    pub fn stats_in_words(&self) -> Vec<(&'static str, String)> {
        let Some(stats) = self.stats else { return Vec::new() };
        let engines = if stats.engines().is_empty() { "none".to_owned() } else { stats.engines().join(", ") };
        vec![
            ("version", VERSION.to_owned()),
            ("seconds", format!("{:.3}", stats.elapsed().as_secs_f64())),
            ("steps", stats.steps().to_string()),
            ("engines", engines),
            ("bound", stats.bound_source().to_owned()),
        ]
    }

    pub fn missing_parts_in_words(&self) -> Option<String> {
        let parts = self.conclusion?.missing_parts.as_ref()?;
        if parts.is_empty() {
            return None;
        }
        let parts: Vec<u64> = parts.iter().map(|&part| part as u64).collect();
        Some(with_ranges(&parts, 1, Grid::default()).join(" "))
    }
}

fn headline(status: Status, noun: &str, found: Option<String>) -> String {
    match (found, status) {
        (Some(found), Status::Optimal) => format!("Optimal: {found}"),
        (Some(found), _) => format!("Not proved optimal: {found}"),
        (None, Status::Infeasible) => format!("Infeasible: no {noun} obeys the rules"),
        (None, _) => format!("Unknown: no {noun} found yet"),
    }
}

fn size_on_ring(ruler: &Ruler, modulus: Decimal) -> String {
    format!("{} modulo {modulus}", counted(ruler.marks().len(), "mark"))
}

fn size(ruler: &Ruler, problem: &Problem) -> String {
    match problem.modulus() {
        Some(modulus) => size_on_ring(ruler, modulus),
        None => {
            format!("{}, length {}", counted(ruler.marks().len(), "mark"), problem.grid.value(ruler.length()))
        }
    }
}
