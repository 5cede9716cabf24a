//! Version 1 of the checkpoint, the plan and the part, and the migration to version 2.
//!
//! Problems, questions and targets did not change, so those types are the current ones. Fields that
//! are not named here were hints.

use serde::Deserialize;

use super::v3::line::{self, Problem, Question, Record, Target};
use super::v3::{self, Effort, Entry};
use crate::model::ruler::gcd;

const RELEASE: &str = "0.1.0";

#[derive(Deserialize)]
struct Checkpoint {
    subject: Subject,
    state: State,
}

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "snake_case")]
enum Subject {
    Solve { problem: Box<Problem>, question: Question },
    Longest { marks: usize, longer: bool, robust: bool },
}

/// Only the command's own state is there.
#[derive(Deserialize)]
struct State {
    #[serde(rename = "ledger")]
    solve: Option<SolveState>,
    #[serde(rename = "record")]
    longest: Option<LongestState>,
    stage: Option<Stage>,
}

#[derive(Deserialize)]
struct SolveState {
    lower_bound: usize,
    #[serde(rename = "step")]
    phase: Phase,
    #[serde(rename = "opening")]
    incumbent: Incumbent,
    interim: Option<Vec<i64>>,
    work: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Phase {
    Exists,
    Shortest,
    Longer,
    Solved(Found),
    Impossible,
}

#[derive(Deserialize)]
struct Incumbent {
    ruler: Option<Vec<i64>>,
}

#[derive(Deserialize)]
struct LongestState {
    ruler: Vec<i64>,
    reach: u64,
    upper_bound: u64,
    is_next_refuted: bool,
}

#[derive(Deserialize)]
struct Stage {
    target: Target,
    engine: Engine,
    open: Vec<Entry<OldRecord>>,
    found: Found,
    found_rank: usize,
    work: u64,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum OldRecord {
    Marks {
        symmetry: line::Symmetry,
        marks: Vec<i64>,
        ruled_out: Vec<(i64, i64)>,
    },
    /// The engine that wrote it is gone.
    Cycles {},
}

#[derive(Deserialize)]
struct Engine {
    method: String,
    capacity: Vec<u32>,
}

#[derive(Deserialize)]
struct Found {
    best: Option<Vec<i64>>,
    count: u64,
    rulers: Vec<Vec<i64>>,
}

#[derive(Deserialize)]
struct Plan {
    id: u32,
    problem: Problem,
    question: Question,
    parts: usize,
    /// None where the problem is impossible at a glance.
    #[serde(rename = "ledger")]
    state: Option<SolveState>,
    stages: Vec<Stage>,
}

#[derive(Deserialize)]
struct Part {
    plan: u32,
    number: usize,
    stages: Vec<Stage>,
}

type Frontier = v3::Frontier<Record, line::Found>;

/// The unit, which version 1 did not store, and the longest length in it.
#[derive(Clone, Copy)]
struct Scale {
    unit: u64,
    longest: u64,
}

impl Scale {
    /// By the rule of the release that wrote the file, whatever the search does now.
    fn of(problem: &Problem) -> Self {
        let total: u64 = problem.lengths.iter().map(|&(length, copies)| length * u64::from(copies)).sum();
        let last_kept = problem.keep.last().copied().unwrap_or(0);
        let limit_binds = problem.max_length.is_some_and(|limit| limit < total + last_kept);
        let has_repeats = problem.lengths.iter().any(|&(_, copies)| copies > 1);
        let needs_whole_grid = problem.robust || (limit_binds && (has_repeats || problem.min_gap > 1));

        let lengths = problem.lengths.iter().map(|&(length, _)| length);
        let divisor = lengths.chain(problem.keep.iter().copied()).fold(0, gcd);
        let unit = if needs_whole_grid { 1 } else { divisor.max(1) };
        let longest = problem.lengths.last().map_or(0, |&(length, _)| length / unit);
        Self { unit, longest }
    }
}

impl From<Found> for line::Found {
    fn from(Found { best, count, rulers }: Found) -> Self {
        Self { best, count, listed: rulers.concat() }
    }
}

impl OldRecord {
    fn migrate(self) -> Record {
        match self {
            Self::Marks { symmetry, marks, ruled_out } => Record::Marks { symmetry, marks, ruled_out },
            // This stands for the whole stage.
            Self::Cycles {} => Record::Ears { blocks: Vec::new(), from: Vec::new() },
        }
    }
}

impl Stage {
    fn migrate(self, scale: Scale) -> v3::Stage<line::Space, Frontier> {
        let Self { target, engine: Engine { mut method, capacity }, mut open, found, found_rank, work } =
            self;
        if method == "cycles" {
            // No engine resumes these records, so the ear search starts the stage again from one record.
            method = "ears".to_owned();
            open.truncate(1);
        }
        let open =
            open.into_iter().map(|old| Entry { rank: old.rank, rulers: old.rulers.migrate() }).collect();
        let Scale { unit, longest } = scale;
        v3::Stage {
            space: line::Space {
                unit,
                longest: longest as i64,
                target,
                engine: method,
                capacity,
                sums: None,
                looser: None,
            },
            frontier: Frontier { open, found: found.into(), found_rank, work },
        }
    }
}

impl SolveState {
    /// The state of a problem that is impossible at a glance.
    fn impossible() -> Self {
        let incumbent = Incumbent { ruler: None };
        Self { lower_bound: 0, phase: Phase::Impossible, incumbent, interim: None, work: 0 }
    }

    fn migrate(self, unit: u64) -> line::SolveState {
        let Self { lower_bound, phase, incumbent, interim, work: _ } = self;
        let phase = match phase {
            Phase::Exists => line::Phase::Exists,
            Phase::Shortest => line::Phase::Shortest,
            Phase::Longer => line::Phase::Longer,
            Phase::Solved(found) => line::Phase::Solved(found.into()),
            Phase::Impossible => line::Phase::Impossible,
        };
        line::SolveState {
            unit,
            lower_bound,
            phase,
            ruler: incumbent.ruler,
            interim,
            bound_from: None,
            hint: None,
        }
    }
}

/// Version 1 kept no statistics but the steps.
fn effort(steps: u64) -> Effort {
    Effort { steps, ..Effort::default() }
}

pub fn checkpoint(content: &str) -> serde_json::Result<String> {
    let Checkpoint { subject, state } = serde_json::from_str(content)?;
    let misfit = || serde::de::Error::custom("its state does not fit its command");
    match subject {
        Subject::Solve { problem, question } => {
            let subject = line::SolveSubject { problem: *problem, question };
            solve_checkpoint(subject, state.solve.ok_or_else(misfit)?, state.stage)
        }
        Subject::Longest { marks, longer, robust } => {
            let grid = "1".to_owned();
            let rules = Problem { grid, max_marks: Some(marks), min_gap: 1, robust, ..Problem::default() };
            let subject = line::LongestSubject { rules, longer, question: Question::default() };
            longest_checkpoint(subject, state.longest.ok_or_else(misfit)?, state.stage)
        }
    }
}

fn solve_checkpoint(
    subject: line::SolveSubject,
    state: SolveState,
    stage: Option<Stage>,
) -> serde_json::Result<String> {
    let scale = Scale::of(&subject.problem);
    serde_json::to_string(&v3::Checkpoint {
        release: RELEASE.to_owned(),
        command: "solve".to_owned(),
        subject,
        effort: effort(state.work),
        state: state.migrate(scale.unit),
        stage: stage.map(|stage| stage.migrate(scale)),
    })
}

fn longest_checkpoint(
    subject: line::LongestSubject,
    state: LongestState,
    stage: Option<Stage>,
) -> serde_json::Result<String> {
    let LongestState { ruler, reach, upper_bound, is_next_refuted } = state;
    let climbs = (subject.longer || subject.rules.robust) && !is_next_refuted;
    let tried_reach = if climbs { reach + 1 } else { upper_bound };
    serde_json::to_string(&v3::Checkpoint {
        release: RELEASE.to_owned(),
        command: "longest".to_owned(),
        subject,
        state: line::LongestState {
            array: Some(line::Array { marks: ruler, reach }),
            upper_bound,
            climbs,
            refuted: is_next_refuted.then_some(reach + 1),
            attempt: None,
            interim: None,
        },
        effort: effort(stage.as_ref().map_or(0, |stage| stage.work)),
        stage: stage.map(|stage| stage.migrate(Scale { unit: 1, longest: tried_reach })),
    })
}

pub fn plan(content: &str) -> serde_json::Result<String> {
    let Plan { id, problem, question, parts, state, stages } = serde_json::from_str(content)?;
    let state = state.unwrap_or_else(SolveState::impossible);
    let scale = Scale::of(&problem);
    serde_json::to_string(&v3::Plan {
        release: RELEASE.to_owned(),
        command: "solve".to_owned(),
        id,
        subject: line::SolveSubject { problem, question },
        parts,
        effort: effort(state.work),
        state: state.migrate(scale.unit),
        stages: stages.into_iter().map(|stage| stage.migrate(scale)).collect(),
    })
}

pub fn part(content: &str) -> serde_json::Result<String> {
    let Part { plan, number, stages } = serde_json::from_str(content)?;
    let effort = effort(stages.iter().map(|stage| stage.work).sum());
    // Only the frontiers are kept, since the rest of each stage repeated the plan.
    let any_scale = Scale { unit: 1, longest: 0 };
    let frontiers = stages.into_iter().map(|stage| stage.migrate(any_scale).frontier).collect();
    serde_json::to_string(&v3::Part { release: RELEASE.to_owned(), plan, number, frontiers, effort })
}
