//! Version 3: what `solve` stores for lengths with tolerances. Version 2 has no such search.
//!
//! Positions and bounds are in steps of the problem's grid.

use serde::{Deserialize, Serialize};

use super::Hint;
use super::line::Problem;

#[derive(Serialize, Deserialize)]
pub struct Subject {
    pub problem: Problem,
    pub all: bool,
}

#[derive(Serialize, Deserialize)]
pub struct State {
    pub lower_bound: usize,
    pub incumbent: Incumbent,
    pub interim: Option<Incumbent>,
    pub attempt: Option<Attempt>,
    pub listing: Option<Listing>,
}

#[derive(Serialize, Deserialize)]
pub struct Incumbent {
    pub ruler: Option<Ruler>,
    pub annealer: Hint,
}

#[derive(Serialize, Deserialize)]
pub struct Ruler {
    pub marks: Vec<i64>,
    /// For each interval, the indices of its two marks.
    pub pairs: Vec<(usize, usize)>,
}

/// The start of the search for `lower_bound` marks. No proof rests on the numbers of steps.
#[derive(Serialize, Deserialize)]
pub struct Attempt {
    /// Last first.
    pub open: Vec<Record>,
    pub steps: u64,
    pub steps_owed: u64,
    pub last_step: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub struct Listing {
    pub maps: Vec<Vec<i64>>,
    /// Last first.
    pub open: Vec<Region>,
    pub idle_steps: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Space {
    pub marks: usize,
    pub listed: Vec<Vec<i64>>,
    /// For the statistics alone.
    pub engine: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Record {
    Region(Region),
    Graph(Graph),
}

#[derive(Serialize, Deserialize)]
pub struct Region {
    pub placed: usize,
    pub bounds: Vec<i64>,
    pub holes: Vec<Hole>,
    pub layout: Layout,
    pub symmetric: bool,
    pub listing: bool,
    pub decisions: usize,
}

/// `from`, `to`, whether it holds for the later marks too, `low` and `high`.
pub type Hole = (usize, usize, bool, i64, i64);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    Ascending,
    Ends,
    First,
    Anywhere,
}

#[derive(Serialize, Deserialize)]
pub struct Graph {
    pub neighbours: Vec<u16>,
    /// Each is the index of its interval, and whether its later mark lies on the right.
    pub edges: Vec<(usize, bool)>,
}
