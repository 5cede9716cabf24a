//! A problem as files hold it, which is also its public serde form.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::v3::line as v3;
use crate::model::decimal::{Decimal, Grid};
use crate::model::problem::{MAX_LENGTH, MAX_LENGTHS, Problem};
use crate::model::rules::MAX_ITEMS;
use crate::model::tolerance::interval::{Interval, Tolerances};

pub fn store(problem: &Problem) -> v3::Problem {
    let Problem {
        grid,
        lengths,
        keep,
        max_length,
        max_marks,
        min_gap,
        robust,
        max_pairs,
        avoid,
        tolerances,
        modulus,
    } = problem.clone();
    v3::Problem {
        grid: grid.step().to_string(),
        lengths,
        keep,
        max_length,
        max_marks,
        min_gap,
        robust,
        max_pairs,
        avoid,
        modulus,
        tolerances: tolerances.map(|Tolerances { intervals, repeats, is_rounded }| v3::Tolerances {
            intervals: intervals
                .iter()
                .map(|interval| [interval.low, interval.nominal, interval.high])
                .collect(),
            repeats,
            rounded: is_rounded,
        }),
    }
}

/// Refuses whatever the constructors could not have made.
pub fn load(form: v3::Problem) -> Result<Problem, String> {
    let problem = load_rules(form)?;
    let pairs: u64 = problem.lengths.iter().map(|&(_, pairs)| u64::from(pairs)).sum();
    demand((1..=MAX_LENGTHS as u64).contains(&pairs), "it needs from 1 to 100,000 lengths")?;
    demand(problem.lengths.iter().all(|&(_, pairs)| pairs > 0), "a length needs no pair")?;
    demand(
        ascend(problem.lengths.iter().map(|&(length, _)| length)),
        "its lengths do not ascend from 1 to 10^12",
    )?;
    problem.verify().map_err(|error| error.to_string())?;
    Ok(problem)
}

/// As [`load`], whatever the lengths.
pub fn load_rules(form: v3::Problem) -> Result<Problem, String> {
    let v3::Problem {
        grid,
        lengths,
        keep,
        max_length,
        max_marks,
        min_gap,
        robust,
        max_pairs,
        avoid,
        tolerances,
        modulus,
    } = form;
    let step: Decimal = grid.parse().map_err(|error| format!("the problem's grid {error}"))?;
    let grid = Grid::holding([&step]);
    demand(grid.step() == step, "its grid is none of 1, 0.1, 0.01, …")?;
    demand(
        keep.len().max(max_pairs.len()).max(avoid.len()) <= MAX_ITEMS,
        "it has more than 1,000 kept marks, caps or zones",
    )?;
    let is_kept_zero = modulus.is_some() && keep.first() == Some(&0);
    demand(
        ascend(keep.iter().copied().skip(is_kept_zero.into())),
        "its kept marks do not ascend from 1 to 10^12",
    )?;
    demand(
        ascend(max_pairs.iter().map(|&(distance, _)| distance)),
        "its caps do not ascend from 1 to 10^12",
    )?;
    let are_apart = avoid.is_sorted_by(|&(_, last), &(next_first, _)| last.saturating_add(1) < next_first);
    demand(are_apart && avoid.iter().all(|(first, last)| first <= last), "its zones do not ascend")?;
    demand(min_gap > 0, "its least gap is zero")?;
    if let Some(modulus) = modulus {
        let values = keep.iter().chain(lengths.iter().map(|(length, _)| length));
        demand(modulus <= MAX_LENGTH && values.max() < Some(&modulus), "it does not fit on its circle")?;
        let is_spaced = min_gap > 1 || !max_pairs.is_empty() || !avoid.is_empty();
        let has_other_rule = is_spaced || robust || max_length.is_some() || tolerances.is_some();
        demand(!has_other_rule, "a rule does not go with a circle")?;
    }
    let tolerances = tolerances.map(load_tolerances).transpose()?;
    if let Some(tolerances) = &tolerances {
        demand(lengths == tolerances.lengths(), "its tolerances are not those of its lengths")?;
        demand(!robust && max_pairs.is_empty() && avoid.is_empty(), "a rule does not go with tolerances")?;
    }
    Ok(Problem {
        grid,
        lengths,
        keep,
        max_length,
        max_marks,
        min_gap,
        robust,
        max_pairs,
        avoid,
        tolerances,
        modulus,
    })
}

fn load_tolerances(form: v3::Tolerances) -> Result<Tolerances, String> {
    demand(form.intervals.len() <= MAX_LENGTHS, "it has more than 100,000 tolerances")?;
    let mut intervals = Vec::new();
    for [low, nominal, high] in form.intervals {
        demand([1, low, nominal, high, MAX_LENGTH].is_sorted(), "a length lies outside its tolerance")?;
        intervals.push(Interval { low, nominal, high });
    }
    Ok(Tolerances { is_rounded: form.rounded, ..Tolerances::new(intervals, form.repeats) })
}

fn demand(holds: bool, otherwise: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(format!("the problem is not valid: {otherwise}")) }
}

/// Whether they rise strictly, within 1 to [`MAX_LENGTH`].
fn ascend(values: impl Iterator<Item = u64>) -> bool {
    let mut previous = 0;
    for value in values {
        if value <= previous {
            return false;
        }
        previous = value;
    }
    previous <= MAX_LENGTH
}

impl Serialize for Problem {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        store(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Problem {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        load(v3::Problem::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
