//! JSON. Its keys are a promise to programs: add, but never rename or remove.

mod array;
mod asked;
mod fit;
mod numbers;
pub mod witnesses;

use std::io::{self, Write};

use array::{Array, Compared};
use asked::Asked;
use fit::Fit;
use numbers::{Exact, Rulers, values};
use serde::Serialize;

use super::subject::Subject;
use super::summary::{Summary, VERSION};
use crate::model::check::Check;
use crate::model::check::position::Position;
use crate::model::message::Wording;
use crate::model::outcome::{Longest, Outcome};
use crate::model::unit::Unit;

const MICROSECONDS_IN_A_SECOND: f64 = 1e6;

/// The keys that all results share, around those of one kind.
#[derive(Serialize)]
struct Object<'a> {
    status: String,
    marks: Option<Vec<Exact<Position>>>,
    #[serde(flatten)]
    own: Own<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rulers: Option<Rulers<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    missing_parts: Option<&'a [usize]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    close_pairs: Option<Vec<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    array: Option<Array>,
    #[serde(skip_serializing_if = "Option::is_none")]
    comparison: Option<Vec<Compared>>,
    #[serde(flatten)]
    fit: Option<Fit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    witnesses: Option<Vec<witnesses::Entry>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unit: Option<&'static str>,
    #[serde(flatten)]
    asked: Option<Asked>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<Stats<'a>>,
}

#[derive(Serialize)]
struct Stats<'a> {
    version: &'a str,
    seconds: f64,
    steps: u64,
    engines: &'a [String],
    bound_source: &'a str,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Own<'a> {
    Outcome {
        length: Option<Exact>,
        lower_bound: Option<usize>,
        length_proved: bool,
        grid: Exact,
        #[serde(skip_serializing_if = "Option::is_none")]
        modulus: Option<Exact>,
    },
    Longest {
        length: Option<u64>,
        reach: u64,
        reach_upper_bound: u64,
    },
    Cover {
        modulus: u64,
        lower_bound: usize,
    },
    Check {
        passed: bool,
        length: Exact,
        reach: Exact,
        grid: Exact,
        #[serde(skip_serializing_if = "Option::is_none")]
        modulus: Option<Exact>,
        missing: Vec<Exact>,
        essential: Vec<Exact<Position>>,
        broken_rules: Vec<&'a str>,
        pairs: Vec<Pairs>,
    },
}

#[derive(Serialize)]
struct Pairs {
    length: Exact,
    pairs: usize,
}

pub fn write(summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    // Most writes are of one byte, too small for a call through `dyn`.
    let mut out = io::BufWriter::new(out);
    serde_json::to_writer(&mut out, &Object::of(summary))?;
    writeln!(out)?;
    out.flush()
}

impl<'a> Object<'a> {
    fn of(summary: &Summary<'a>) -> Self {
        let figure = summary.figure.as_ref();
        let close_pairs = figure.and_then(|figure| figure.close_pairs());
        Self {
            status: status(summary.subject),
            marks: figure
                .map(|figure| figure.marks.iter().map(|&mark| Exact(figure.position(mark))).collect()),
            own: Own::of(summary.subject, summary.format.wording),
            count: summary.conclusion.and_then(|conclusion| conclusion.count),
            rulers: summary.rulers().map(|rulers| Rulers { rulers, grid: summary.grid }),
            missing_parts: summary.conclusion.and_then(|conclusion| conclusion.missing_parts.as_deref()),
            reason: summary.reason(),
            close_pairs: close_pairs.map(|lags| lags.into_iter().map(|(_, pairs)| pairs).collect()),
            array: Array::of(summary),
            comparison: Compared::list(summary),
            fit: Fit::of(summary),
            witnesses: summary.format.pairs.then(|| witnesses::entries(figure)),
            unit: summary.format.notation.unit.map(Unit::symbol),
            asked: asked(summary.subject),
            stats: summary.stats.map(|stats| Stats {
                version: VERSION,
                seconds: stats.elapsed().as_micros() as f64 / MICROSECONDS_IN_A_SECOND,
                steps: stats.steps(),
                engines: stats.engines(),
                bound_source: stats.bound_source(),
            }),
        }
    }
}

fn status(subject: Subject) -> String {
    match subject {
        Subject::Outcome(outcome) => outcome.status().to_string(),
        Subject::Longest(longest) => longest.status().to_string(),
        Subject::Cover(cover) => cover.status().to_string(),
        Subject::Check(check) if check.passed() => "passed".to_owned(),
        Subject::Check(_) => "failed".to_owned(),
    }
}

fn asked(subject: Subject) -> Option<Asked> {
    match subject {
        Subject::Outcome(outcome) => Some(Asked::of(&outcome.problem)),
        Subject::Longest(longest) => Some(Asked::of(&longest.problem)),
        Subject::Cover(cover) => Some(Asked::of_cover(cover)),
        Subject::Check(_) => None,
    }
}

impl<'a> Own<'a> {
    fn of(subject: Subject<'a>, wording: Wording) -> Self {
        match subject {
            Subject::Outcome(outcome) => Self::of_outcome(outcome),
            Subject::Longest(longest) => Self::of_longest(longest),
            Subject::Cover(cover) => {
                Self::Cover { modulus: cover.modulus(), lower_bound: cover.lower_bound() }
            }
            Subject::Check(check) => Self::of_check(check, wording),
        }
    }

    fn of_outcome(outcome: &Outcome) -> Self {
        let modulus = outcome.problem.modulus();
        let on_line = outcome.ruler().filter(|_| modulus.is_none());
        Self::Outcome {
            modulus: modulus.map(Exact),
            length: on_line.map(|ruler| Exact(outcome.grid().value(ruler.length()))),
            lower_bound: outcome.lower_bound(),
            length_proved: outcome.length_proved(),
            grid: Exact(outcome.grid().step()),
        }
    }

    fn of_longest(longest: &Longest) -> Self {
        Self::Longest {
            length: longest.array().map(|array| array.length()),
            reach: longest.reach(),
            reach_upper_bound: longest.reach_upper_bound(),
        }
    }

    fn of_check(check: &'a Check, wording: Wording) -> Self {
        let value = |steps| Exact(check.grid().value(steps));
        Self::Check {
            passed: check.passed(),
            length: value(check.ruler().length()),
            reach: value(check.reach()),
            grid: value(1),
            modulus: check.modulus().map(value),
            missing: values(check.grid(), check.missing()),
            essential: check.essential().iter().map(|&mark| Exact(check.position(mark))).collect(),
            broken_rules: check.broken_rules.iter().map(|rule| rule.text(wording)).collect(),
            pairs: check.pairs().map(|(length, pairs)| Pairs { length: value(length), pairs }).collect(),
        }
    }
}
