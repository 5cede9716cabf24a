//! The lengths and rules that a result answers, named as the flags are.

use std::ops::Not;

use serde::Serialize;

use super::numbers::{Exact, values};
use crate::model::cover::Cover;
use crate::model::decimal::Grid;
use crate::model::problem::Problem;
use crate::report::words::runs;

#[derive(Serialize)]
pub struct Asked {
    /// A cover has its modulus instead.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lengths: Vec<Lengths>,
    rules: Rules,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Lengths {
    One(Exact),
    /// The first and the last of a run of whole numbers.
    Run(u64, u64),
}

/// Only those that apply are written.
#[derive(Default, Serialize)]
struct Rules {
    #[serde(skip_serializing_if = "Not::not")]
    longer: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_length: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_marks: Option<usize>,
    #[serde(skip_serializing_if = "Not::not")]
    repeats: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    min_gap: Option<Exact>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    keep: Vec<Exact>,
    #[serde(skip_serializing_if = "Not::not")]
    robust: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    max_pairs: Vec<(Exact, u32)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    avoid: Vec<[Exact; 2]>,
}

impl Asked {
    pub fn of_cover(cover: &Cover) -> Self {
        Self {
            lengths: Vec::new(),
            rules: Rules {
                max_marks: cover.max_marks,
                keep: values(Grid::default(), &cover.keep),
                ..Rules::default()
            },
        }
    }

    pub fn of(problem: &Problem) -> Self {
        // Every field is named, so that a new rule cannot be left out.
        let Problem {
            grid,
            lengths: _,
            ref keep,
            max_length,
            max_marks,
            min_gap,
            robust,
            ref max_pairs,
            ref avoid,
            ref tolerances,
            modulus,
        } = *problem;
        let value = |steps| Exact(grid.value(steps));
        let mut lengths = Vec::new();
        let in_steps: Vec<u64> = problem.lengths_in_steps().collect();
        for run in runs(&in_steps, 1) {
            match *run {
                [first, .., last] if grid == Grid::default() && tolerances.is_none() => {
                    lengths.push(Lengths::Run(first, last))
                }
                _ => lengths.extend(run.iter().map(|&length| Lengths::One(value(length)))),
            }
        }
        let rules = Rules {
            longer: max_length.is_none() && modulus.is_none(),
            max_length: max_length.map(value),
            max_marks,
            repeats: problem.has_repeats(),
            min_gap: (min_gap > 1).then(|| value(min_gap)),
            keep: values(grid, keep),
            robust,
            max_pairs: max_pairs.iter().map(|&(distance, pairs)| (value(distance), pairs)).collect(),
            avoid: avoid.iter().map(|&(first, last)| [first, last].map(value)).collect(),
        };
        Self { lengths, rules }
    }
}
