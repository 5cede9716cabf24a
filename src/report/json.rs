//! JSON. Its keys are a promise to programs: add, but never rename or remove.

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::model::check::Check;
use crate::model::decimal::{Decimal, Grid};
use crate::model::outcome::{Longest, Outcome};

/// Written digit for digit; a float could round it.
struct Exact(Decimal);

impl Serialize for Exact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.to_u64() {
            Some(integer) => integer.serialize(serializer),
            None => RawValue::from_string(self.0.to_string())
                .map_err(serde::ser::Error::custom)?
                .serialize(serializer),
        }
    }
}

fn values(grid: Grid, steps: &[u64]) -> Vec<Exact> {
    steps.iter().map(|&steps| Exact(grid.value(steps))).collect()
}

impl Serialize for Place {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(self.0.to_string()).map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}

struct Place(crate::model::check::position::Position);

fn line(object: &impl Serialize) -> String {
    serde_json::to_string(object).expect("reports are plain data") + "\n"
}

pub fn outcome(outcome: &Outcome) -> String {
    #[derive(Serialize)]
    struct Object<'a> {
        status: String,
        marks: Option<Vec<Exact>>,
        length: Option<Exact>,
        lower_bound: Option<usize>,
        length_proved: bool,
        grid: Exact,
        #[serde(skip_serializing_if = "Option::is_none")]
        count: Option<u64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        rulers: Option<Vec<Vec<Exact>>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        missing_parts: Option<&'a [usize]>,
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<&'a str>,
    }
    let grid = outcome.grid();
    line(&Object {
        status: outcome.status.to_string(),
        marks: outcome.ruler().map(|ruler| values(grid, ruler.marks())),
        length: outcome.ruler().map(|ruler| Exact(grid.value(ruler.length()))),
        lower_bound: outcome.lower_bound,
        length_proved: outcome.length_proved,
        grid: Exact(grid.step()),
        count: outcome.count,
        rulers: outcome
            .rulers()
            .map(|rulers| rulers.iter().map(|ruler| values(grid, ruler.marks())).collect()),
        missing_parts: outcome.missing_parts.as_deref(),
        reason: outcome.reason(),
    })
}

pub fn longest(longest: &Longest) -> String {
    #[derive(Serialize)]
    struct Object<'a> {
        status: String,
        marks: &'a [u64],
        length: u64,
        reach: u64,
        reach_upper_bound: u64,
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<&'a str>,
    }
    line(&Object {
        status: longest.status().to_string(),
        marks: longest.ruler.marks(),
        length: longest.ruler.length(),
        reach: longest.reach(),
        reach_upper_bound: longest.reach_upper_bound,
        reason: longest.reason.as_deref(),
    })
}

pub fn check(check: &Check) -> String {
    #[derive(Serialize)]
    struct Pairs {
        length: Exact,
        pairs: usize,
    }
    #[derive(Serialize)]
    struct Object<'a> {
        status: &'a str,
        passed: bool,
        marks: Vec<Place>,
        length: Exact,
        reach: Exact,
        grid: Exact,
        missing: Vec<Exact>,
        essential: Vec<Place>,
        broken_rules: &'a [String],
        pairs: Vec<Pairs>,
    }
    let (grid, value) = (check.grid(), |steps| Exact(check.grid().value(steps)));
    line(&Object {
        status: if check.passed() { "passed" } else { "failed" },
        passed: check.passed(),
        marks: check.ruler().marks().iter().map(|&mark| Place(check.position(mark))).collect(),
        length: value(check.ruler().length()),
        reach: value(check.reach()),
        grid: value(1),
        missing: values(grid, check.missing()),
        essential: check.essential().iter().map(|&mark| Place(check.position(mark))).collect(),
        broken_rules: check.broken_rules(),
        pairs: check.pairs().map(|(length, pairs)| Pairs { length: value(length), pairs }).collect(),
    })
}
