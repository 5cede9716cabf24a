//! Version 3: what `cover` stores.

use serde::{Deserialize, Serialize};

use super::line::Problem;

#[derive(Serialize, Deserialize)]
pub struct Subject {
    pub modulus: u64,
    pub max_marks: Option<usize>,
    pub all: bool,
    pub count: bool,
    pub smallest_up_to: usize,
    /// Since version 3.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub keep: Vec<u64>,
    /// Since version 3.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub distinct: bool,
}

/// Since version 3: a problem on a circle that lists every residue. All else is as for a cover.
#[derive(Serialize, Deserialize)]
pub struct ResiduesSubject {
    pub problem: Problem,
    pub all: bool,
    pub count: bool,
    pub distinct: bool,
    pub smallest_up_to: usize,
}

#[derive(Serialize, Deserialize)]
pub struct State {
    pub lower_bound: usize,
    #[serde(rename = "hunt")]
    pub incumbent: Incumbent,
    pub interim: Incumbent,
    /// What the stage with `lower_bound` marks found.
    pub solved: Option<Found>,
}

/// A cover, and how long the heuristics have tried for a smaller one. No proof rests on the two numbers.
#[derive(Serialize, Deserialize)]
pub struct Incumbent {
    pub cover: Vec<u32>,
    pub rounds: u64,
    pub steps: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Space {
    pub marks: usize,
    pub goal: Goal,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    First,
    Count,
    All,
}

/// A set of residues is a hexadecimal number, whose bit r stands for r.
#[derive(Serialize, Deserialize)]
pub struct Record {
    pub marks: Vec<u8>,
    pub ruled_out: String,
    pub forbidden: Option<Forbidden>,
}

#[derive(Serialize, Deserialize)]
pub struct Forbidden {
    pub thirds: String,
    pub fourths: String,
}

#[derive(Serialize, Deserialize)]
pub struct Found {
    pub best: Option<Vec<i64>>,
    pub count: u64,
    pub classes: Vec<Vec<u8>>,
}
