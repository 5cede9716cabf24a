//! What there is to say about each kind of result.

use super::claim;
use super::figure::Figure;
use super::words::{counted, with_ranges};
use crate::model::check::Check;
use crate::model::conclusion::{Conclusion, Status};
use crate::model::cover::Cover;
use crate::model::decimal::Grid;
use crate::model::message::Wording;
use crate::model::outcome::{Longest, Outcome};
use crate::model::ruler::Ruler;
use crate::model::stats::Stats;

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
    pub search: Search<'a>,
    pub wording: Wording,
}

/// What every search reports. For a check there is nothing.
#[derive(Default)]
pub struct Search<'a> {
    pub status: Option<Status>,
    pub reason: Option<&'a str>,
    pub count: Option<u64>,
    pub rulers: Option<&'a [Ruler]>,
    pub missing_parts: Option<&'a [usize]>,
    pub stats: Option<&'a Stats>,
}

impl<'a> Summary<'a> {
    pub fn of(subject: Subject<'a>, with_stats: bool, wording: Wording) -> Self {
        let mut summary = match subject {
            Subject::Outcome(outcome) => Self::of_outcome(outcome, wording),
            Subject::Longest(longest) => Self::of_longest(longest, wording),
            Subject::Cover(cover) => Self::of_cover(cover, wording),
            Subject::Check(check) => Self::of_check(check, wording),
        };
        if !with_stats {
            summary.search.stats = None;
        }
        summary
    }

    fn of_outcome(outcome: &'a Outcome, wording: Wording) -> Self {
        let (status, grid) = (outcome.status(), outcome.grid());
        Self {
            subject: Subject::Outcome(outcome),
            headline: headline(status, "ruler", outcome.ruler().map(|ruler| size(ruler, grid))),
            claim: claim::of_outcome(outcome),
            figure: outcome.ruler().map(|ruler| Figure::new(ruler, &outcome.problem)),
            grid,
            search: Search::of(&outcome.conclusion, wording),
            wording,
        }
    }

    fn of_longest(longest: &'a Longest, wording: Wording) -> Self {
        let (status, problem) = (longest.status(), &longest.problem);
        let found = |array: &Ruler| {
            format!(
                "{} measure {}..{}",
                counted(array.marks().len(), "mark"),
                problem.min_gap,
                longest.reach()
            )
        };
        Self {
            subject: Subject::Longest(longest),
            headline: headline(status, "ruler", longest.array().map(found)),
            claim: Some(claim::of_longest(longest)),
            figure: longest.array().map(|array| Figure { lag: Some(1), ..Figure::new(array, problem) }),
            grid: Grid::default(),
            search: Search::of(&longest.conclusion, wording),
            wording,
        }
    }

    fn of_cover(cover: &'a Cover, wording: Wording) -> Self {
        let (status, modulus) = (cover.status(), cover.modulus());
        let figure = |ruler: &Ruler| Figure {
            marks: ruler.marks().to_vec(),
            modulus: Some(modulus),
            ..Figure::default()
        };
        Self {
            subject: Subject::Cover(cover),
            headline: headline(status, "cover", cover.ruler().map(|ruler| size_on_ring(ruler, modulus))),
            claim: Some(claim::of_cover(cover)),
            figure: cover.ruler().map(figure),
            grid: Grid::default(),
            search: Search::of(&cover.conclusion, wording),
            wording,
        }
    }

    fn of_check(check: &'a Check, wording: Wording) -> Self {
        let (ruler, modulus) = (check.ruler(), check.modulus());
        let verdict = if check.passed() { "Passed" } else { "Failed" };
        let (size, missing) = match modulus {
            Some(modulus) => (size_on_ring(ruler, modulus), "residue"),
            None => (size(ruler, check.grid()), "length"),
        };
        let lag = modulus.is_none().then_some(check.step);
        Self {
            subject: Subject::Check(check),
            headline: format!("{verdict}: {size}, {} missing", counted(check.missing().len(), missing)),
            claim: Some("This checks coverage, not minimality: fewer marks may do.".to_owned()),
            figure: Some(Figure { origin: check.origin, modulus, lag, ..Figure::new(ruler, &check.problem) }),
            grid: check.grid(),
            search: Search::default(),
            wording,
        }
    }
}

impl<'a> Search<'a> {
    fn of(conclusion: &'a Conclusion, wording: Wording) -> Self {
        Self {
            status: Some(conclusion.status),
            reason: conclusion.reason.as_ref().map(|reason| reason.text(wording)),
            count: conclusion.count,
            rulers: conclusion.rulers.as_deref(),
            missing_parts: conclusion.missing_parts.as_deref(),
            stats: Some(&conclusion.stats),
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
        let parts = Vec::from_iter(self.missing_parts?.iter().map(|&part| part as u64));
        (!parts.is_empty()).then(|| with_ranges(&parts, 1, Grid::default()).join(" "))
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

fn size_on_ring(ruler: &Ruler, modulus: u64) -> String {
    format!("{} modulo {modulus}", counted(ruler.marks().len(), "mark"))
}

fn size(ruler: &Ruler, grid: Grid) -> String {
    format!("{}, length {}", counted(ruler.marks().len(), "mark"), grid.value(ruler.length()))
}
