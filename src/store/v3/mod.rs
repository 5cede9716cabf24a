//! Version 3 of the checkpoint, the plan and the part. Once released, these types never change.
//!
//! It only adds to version 2, so content of that version reads as it is. Each addition says so.
//!
//! The types here serve every kind of search, and each kind has a file for its own.

pub mod circle;
pub mod line;
pub mod ring;
pub mod tolerant;

use serde::{Deserialize, Serialize};

/// What a file starts with. `command` says which types the rest has.
#[derive(Deserialize)]
pub struct Head {
    pub release: String,
    pub command: String,
}

#[derive(Serialize, Deserialize)]
pub struct Checkpoint<Subject, State, Stage> {
    pub release: String,
    pub command: String,
    pub subject: Subject,
    pub state: State,
    pub stage: Option<Stage>,
    pub effort: Effort,
}

#[derive(Serialize, Deserialize)]
pub struct Plan<Subject, State, Stage> {
    pub release: String,
    pub command: String,
    /// Tells this plan's parts from those of any other.
    pub id: u32,
    pub subject: Subject,
    pub parts: usize,
    /// Before the first stage.
    pub state: State,
    /// Each assumes that those before it find no ruler. Their open entries are in the parts.
    pub stages: Vec<Stage>,
    pub effort: Effort,
}

#[derive(Serialize, Deserialize)]
pub struct Part<Frontier> {
    pub release: String,
    pub plan: u32,
    pub number: usize,
    /// Its share of each stage of the plan.
    pub frontiers: Vec<Frontier>,
    pub effort: Effort,
}

#[derive(Serialize, Deserialize)]
pub struct Stage<Space, Frontier> {
    pub space: Space,
    pub frontier: Frontier,
}

#[derive(Serialize, Deserialize)]
pub struct Frontier<Record, Found> {
    pub open: Vec<Entry<Record>>,
    pub found: Found,
    pub found_rank: usize,
    pub work: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Entry<Record> {
    pub rank: usize,
    pub rulers: Record,
}

/// For the statistics alone.
#[derive(Default, Serialize, Deserialize)]
pub struct Effort {
    pub steps: u64,
    pub milliseconds: u64,
    pub engines: Vec<String>,
}

/// The state of heuristics and preparation. Only the release that wrote it reads it.
#[derive(Serialize, Deserialize)]
pub struct Hint {
    pub release: String,
    pub content: serde_json::Value,
}
