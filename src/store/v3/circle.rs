//! Version 3: what `solve` stores on a circle. All of it is new in this version.

use serde::{Deserialize, Serialize};

use super::line::{Path, Problem};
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

/// A ruler, and how long the heuristics have tried for a smaller one. No proof rests on the numbers.
#[derive(Serialize, Deserialize)]
pub struct Incumbent {
    pub ruler: Option<Ruler>,
    pub rounds: u64,
    pub steps: u64,
    #[serde(default)]
    pub beam: Beam,
}

/// How far the beam search has come.
#[derive(Default, Serialize, Deserialize)]
pub struct Beam {
    pub tables: usize,
    pub passes: u64,
    pub width: usize,
    pub work: u64,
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
    /// Without it, the engine is growth.
    #[serde(default)]
    pub ears: Option<Ears>,
}

#[derive(Serialize, Deserialize)]
pub struct Ears {
    /// About the steps so far, which decide how large its tables are. No proof rests on them.
    pub work: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Record {
    Marks(Placement),
    /// As on a line, with the shorter arcs as lengths, and positions above −N/2 and not above N/2.
    Ears {
        blocks: Vec<Vec<Path>>,
        /// A hint, which must be renamed together with that of the line.
        #[serde(default)]
        from: Vec<i64>,
    },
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
