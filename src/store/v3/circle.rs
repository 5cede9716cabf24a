//! Version 3: what `solve` stores on a circle. All of it is new in this version.

use serde::{Deserialize, Serialize};

use super::line::Problem;
pub use super::ring::Goal;

#[derive(Serialize, Deserialize)]
pub struct Subject {
    pub problem: Problem,
    pub all: bool,
    pub count: bool,
    pub distinct: bool,
}

#[derive(Serialize, Deserialize)]
pub struct State {
    pub lower_bound: usize,
    pub incumbent: Incumbent,
    pub interim: Incumbent,
    /// The steps that the preparation of stages may take. No proof rests on it.
    pub effort: u64,
    pub capacity: Capacity,
    /// What the stage with `lower_bound` marks found.
    pub solved: Option<Solved>,
}

/// A ruler, and how long the heuristics have tried for a smaller one. No proof rests on the two numbers.
#[derive(Serialize, Deserialize)]
pub struct Incumbent {
    pub ruler: Option<Ruler>,
    pub rounds: u64,
    pub steps: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Ruler {
    pub marks: Vec<i64>,
    pub witnesses: Vec<(i64, i64)>,
}

/// How far the proofs of capacities have got. A later release may drop it.
#[derive(Serialize, Deserialize)]
pub struct Capacity {
    pub known: Vec<u32>,
    pub lowered: u32,
    pub anchors: usize,
    pub pending: Vec<Placement>,
    pub steps: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Solved {
    pub found: Found,
    pub root: Vec<i64>,
}

#[derive(Serialize, Deserialize)]
pub struct Space {
    pub marks: usize,
    pub goal: Goal,
    pub root: Vec<i64>,
    pub capacity: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Record {
    Marks(Placement),
}

#[derive(Serialize, Deserialize)]
pub struct Placement {
    pub marks: Vec<i64>,
    pub ruled_out: Vec<i64>,
    pub floor: i64,
}

#[derive(Serialize, Deserialize)]
pub struct Found {
    pub best: Option<Vec<i64>>,
    pub count: u64,
    pub listed: Vec<i64>,
}
