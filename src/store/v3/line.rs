//! Version 3: what `solve` and `longest` store.

use serde::{Deserialize, Serialize};

use super::Hint;

/// Values are in steps of `grid`.
#[derive(Default, Serialize, Deserialize)]
pub struct Problem {
    pub grid: String,
    /// Each with the pairs that it needs.
    pub lengths: Vec<(u64, u32)>,
    pub keep: Vec<u64>,
    pub max_length: Option<u64>,
    pub max_marks: Option<usize>,
    pub min_gap: u64,
    pub robust: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub max_pairs: Vec<(u64, u32)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub avoid: Vec<(u64, u64)>,
    /// Since version 3.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tolerances: Option<Tolerances>,
    /// Since version 3: the size of the circle on which the marks lie.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub modulus: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub struct Tolerances {
    /// Each is its lower end, its length and its upper end.
    pub intervals: Vec<[u64; 3]>,
    pub repeats: bool,
    pub rounded: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Question {
    pub all: bool,
    pub count: bool,
    /// Since version 3.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub distinct: bool,
    pub marks_only: bool,
    pub smallest_up_to: usize,
}

#[derive(Serialize, Deserialize)]
pub struct SolveSubject {
    pub problem: Problem,
    pub question: Question,
}

#[derive(Serialize, Deserialize)]
pub struct LongestSubject {
    /// Without lengths; `max_marks` is the number of marks.
    pub rules: Problem,
    pub longer: bool,
    pub question: Question,
}

/// Rulers are in units.
#[derive(Serialize, Deserialize)]
pub struct SolveState {
    /// In steps of the grid.
    pub unit: u64,
    pub lower_bound: usize,
    /// Since version 3: set while the bound is one that a looser problem gave.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bound_from: Option<Loosening>,
    #[serde(rename = "step")]
    pub phase: Phase,
    pub ruler: Option<Vec<i64>>,
    pub interim: Option<Vec<i64>>,
    pub hint: Option<Hint>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Exists,
    Fits,
    /// Since version 3. Which looser problem comes next is up to the reader.
    Looser,
    Shortest,
    Longer,
    Solved(Found),
    Impossible,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Loosening {
    Part,
    Robustness,
    Counting,
}

#[derive(Serialize, Deserialize)]
pub struct LongestState {
    pub array: Option<Array>,
    pub upper_bound: u64,
    pub climbs: bool,
    pub refuted: Option<u64>,
    pub attempt: Option<SolveState>,
    pub interim: Option<Array>,
}

#[derive(Serialize, Deserialize)]
pub struct Array {
    pub marks: Vec<i64>,
    pub reach: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Space {
    /// In steps of the grid.
    pub unit: u64,
    /// In units. For `longest` it is the reach that is tried.
    pub longest: i64,
    pub target: Target,
    pub engine: String,
    pub capacity: Vec<u32>,
    /// A hint for the ear search: the entries in its tables. Without any it lists the cycles.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sums: Option<u64>,
    /// Since version 3: the looser problem that the stage searches in place of the subject's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub looser: Option<Problem>,
}

#[derive(Serialize, Deserialize)]
pub struct Target {
    pub marks: usize,
    pub limit: i64,
    pub goal: Goal,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    First,
    Best,
    Count,
    All,
    /// Since version 3.
    CountDistinct,
    /// Since version 3.
    AllDistinct,
}

#[derive(Serialize, Deserialize)]
pub struct Found {
    pub best: Option<Vec<i64>>,
    pub count: u64,
    /// One ruler after another, each with as many marks as `best`.
    pub listed: Vec<i64>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Record {
    Marks {
        symmetry: Symmetry,
        marks: Vec<i64>,
        ruled_out: Vec<(i64, i64)>,
    },
    Ears {
        blocks: Vec<Vec<Path>>,
        /// A hint: the key of the first branch that remains. Without it the search starts at the first branch.
        /// Its name stands for the order of the branches, so another order must rename it, to `from_2`.
        #[serde(default)]
        from: Vec<i64>,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Path {
    pub from: i64,
    pub steps: Vec<i64>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Symmetry {
    None,
    Mirror,
}
