//! What differs between the kinds of result: the headline, the claim and the figure.

use super::claim::{self, Claim};
use super::figure::Figure;
use super::words::{Spelling, counted};
use crate::model::check::Check;
use crate::model::conclusion::{Conclusion, Status};
use crate::model::cover::Cover;
use crate::model::decimal::Grid;
use crate::model::outcome::{Longest, Outcome};
use crate::model::ruler::Ruler;

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Outcome(&'a Outcome),
    Longest(&'a Longest),
    Cover(&'a Cover),
    Check(&'a Check),
}

impl<'a> Subject<'a> {
    pub(super) fn grid(self) -> Grid {
        match self {
            Self::Outcome(outcome) => outcome.grid(),
            Self::Check(check) => check.grid(),
            Self::Longest(_) | Self::Cover(_) => Grid::default(),
        }
    }

    pub(super) fn conclusion(self) -> Option<&'a Conclusion> {
        match self {
            Self::Outcome(outcome) => Some(&outcome.conclusion),
            Self::Longest(longest) => Some(&longest.conclusion),
            Self::Cover(cover) => Some(&cover.conclusion),
            Self::Check(_) => None,
        }
    }

    /// The number that `longest` was given. Its array may have fewer.
    pub(super) fn sensors(self) -> Option<usize> {
        let Self::Longest(longest) = self else { return None };
        longest.problem.max_marks
    }

    pub(super) fn headline(self, spelling: Spelling) -> String {
        match self {
            Self::Outcome(outcome) => {
                let found = outcome.ruler().map(|ruler| size(ruler, outcome.problem.modulus, spelling));
                verdict(outcome.status(), "ruler", found)
            }
            Self::Longest(longest) => {
                verdict(longest.status(), "ruler", longest.array().map(|array| reach(array, longest)))
            }
            Self::Cover(cover) => {
                let found = cover.ruler().map(|ruler| size(ruler, Some(cover.modulus()), spelling));
                verdict(cover.status(), "cover", found)
            }
            Self::Check(check) => {
                let size = size(check.ruler(), check.modulus(), spelling);
                if leads_with_reach(check) {
                    let first = spelling.value(check.step);
                    format!("Measures {first}..{} without a hole: {size}", spelling.value(check.reach()))
                } else {
                    format!("{}: {size}, {}", passed(check), faults(check))
                }
            }
        }
    }

    pub(super) fn claim(self, spelling: Spelling) -> Option<Claim> {
        match self {
            Self::Outcome(outcome) => claim::of_outcome(outcome, spelling),
            Self::Longest(longest) => Some(claim::of_longest(longest, spelling)),
            Self::Cover(cover) => Some(claim::of_cover(cover)),
            Self::Check(check) => {
                let sentence = if leads_with_reach(check) {
                    format!("{}: {}. This checks coverage, not minimality.", passed(check), faults(check))
                } else {
                    "This checks coverage, not minimality: fewer marks may do.".to_owned()
                };
                Some(Claim::without_rules(sentence))
            }
        }
    }

    pub(super) fn figure(self) -> Option<Figure> {
        Some(match self {
            Self::Outcome(outcome) => {
                Figure::new(outcome.ruler()?, &outcome.problem).with_fit(outcome.measurements())
            }
            Self::Longest(longest) => {
                Figure { lag: Some(1), ..Figure::new(longest.array()?, &longest.problem) }
            }
            Self::Cover(cover) => Figure {
                marks: cover.ruler()?.marks().to_vec(),
                modulus: Some(cover.modulus()),
                ..Figure::default()
            },
            Self::Check(check) => {
                let lag = if check.modulus().is_some() { None } else { Some(check.step) };
                let figure =
                    Figure { origin: check.origin, lag, ..Figure::new(check.ruler(), &check.problem) };
                figure.with_fit(check.measurements())
            }
        })
    }
}

fn verdict(status: Status, noun: &str, found: Option<String>) -> String {
    match (found, status) {
        (Some(found), Status::Optimal) => format!("Optimal: {found}"),
        (Some(found), _) => format!("Not proved optimal: {found}"),
        (None, Status::Infeasible) => format!("Infeasible: no {noun} obeys the rules"),
        (None, _) => format!("Unknown: no {noun} found yet"),
    }
}

fn size(ruler: &Ruler, modulus: Option<u64>, spelling: Spelling) -> String {
    let marks = counted(ruler.marks().len(), "mark");
    match modulus {
        Some(modulus) => format!("{marks} modulo {}", spelling.with_unit(modulus)),
        None => format!("{marks}, length {}", spelling.with_unit(ruler.length())),
    }
}

fn reach(array: &Ruler, longest: &Longest) -> String {
    let marks = counted(array.marks().len(), "mark");
    let run = format!("{marks} measure {}..{}", longest.problem.min_gap, longest.reach());
    if array.length() > longest.reach() { format!("{run}, length {}", array.length()) } else { run }
}

/// Whether the marks were checked as an array, for one lag after another, and have the first.
pub fn leads_with_reach(check: &Check) -> bool {
    let mut lengths = check.pairs().zip(1..);
    let is_run = lengths.all(|((length, _), multiple)| length == multiple * check.step);
    is_run && check.modulus().is_none() && check.reach() > 0
}

fn passed(check: &Check) -> &'static str {
    if check.passed() { "Passed" } else { "Failed" }
}

fn faults(check: &Check) -> String {
    let missing =
        counted(check.missing().len(), if check.modulus().is_some() { "residue" } else { "length" });
    match check.broken_rules.len() {
        0 => format!("{missing} missing"),
        broken => format!("{missing} missing, {} broken", counted(broken, "rule")),
    }
}
