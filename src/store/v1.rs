//! Version 1 of the checkpoint, the plan and the part, and the step to version 2.
//!
//! Problems, questions and targets did not change, so those types are version 2's. Fields that
//! are not named here were hints.

use serde::Deserialize;

use super::v2::line::{self, Problem, Question, Record, Target};
use super::v2::{self, Effort, Entry};

const RELEASE: &str = "0.1.0";

#[derive(Deserialize)]
struct Checkpoint {
    subject: Subject,
    state: State,
}

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "snake_case")]
enum Subject {
    Solve { problem: Problem, question: Question },
    Longest { marks: usize, longer: bool, robust: bool },
}

/// `solve` has a ledger, and `longest` a record.
#[derive(Deserialize)]
struct State {
    ledger: Option<Ledger>,
    record: Option<ArrayRecord>,
    stage: Option<Stage>,
}

#[derive(Deserialize)]
struct Ledger {
    lower_bound: usize,
    step: Step,
    opening: Opening,
    interim: Option<Vec<i64>>,
    work: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Step {
    Exists,
    Shortest,
    Longer,
    Solved(Tally),
    Impossible,
}

#[derive(Deserialize)]
struct Opening {
    ruler: Option<Vec<i64>>,
}

#[derive(Deserialize)]
struct ArrayRecord {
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
    found: Tally,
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
    /// No engine resumes it, so the ear search starts its stage again.
    Cycles {},
}

#[derive(Deserialize)]
struct Engine {
    method: String,
    capacity: Vec<u32>,
}

#[derive(Deserialize)]
struct Tally {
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
    ledger: Option<Ledger>,
    stages: Vec<Stage>,
}

#[derive(Deserialize)]
struct Part {
    plan: u32,
    number: usize,
    stages: Vec<Stage>,
}

type Frontier = v2::Frontier<Record, line::Found>;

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
        let binds = problem.max_length.is_some_and(|limit| limit < total + problem.keep.last().unwrap_or(&0));
        let has_repeats = problem.lengths.iter().any(|&(_, copies)| copies > 1);
        let floats = problem.robust || binds && (has_repeats || problem.min_gap > 1);
        let values = problem.lengths.iter().map(|&(length, _)| length).chain(problem.keep.iter().copied());
        let unit = if floats { 1 } else { values.fold(0, crate::model::problem::gcd).max(1) };
        Self { unit, longest: problem.lengths.last().map_or(0, |&(length, _)| length / unit) }
    }
}

impl From<Tally> for line::Found {
    fn from(Tally { best, count, rulers }: Tally) -> Self {
        Self { best, count, listed: rulers.concat() }
    }
}

impl Stage {
    fn migrate(self, Scale { unit, longest }: Scale) -> v2::Stage<line::Space, Frontier> {
        let Self { target, engine: Engine { method, capacity }, open, found, found_rank, work } = self;
        let is_cycles = method == "cycles";
        let entry = |Entry { rank, rulers }| match rulers {
            OldRecord::Marks { symmetry, marks, ruled_out } => {
                Entry { rank, rulers: Record::Marks { symmetry, marks, ruled_out } }
            }
            OldRecord::Cycles {} => {
                Entry { rank, rulers: Record::Ears { blocks: Vec::new(), from: Vec::new() } }
            }
        };
        let open = open.into_iter().take(if is_cycles { 1 } else { usize::MAX }).map(entry).collect();
        let engine = if is_cycles { "ears".to_owned() } else { method };
        v2::Stage {
            space: line::Space { unit, longest: longest as i64, target, engine, capacity, sums: None },
            frontier: Frontier { open, found: found.into(), found_rank, work },
        }
    }
}

fn blank_state(unit: u64, step: line::Step) -> line::SolveState {
    line::SolveState { unit, lower_bound: 0, step, ruler: None, interim: None, hint: None }
}

fn solve_state(ledger: Option<Ledger>, unit: u64) -> (line::SolveState, Effort) {
    let Some(Ledger { lower_bound, step, opening, interim, work }) = ledger else {
        return (blank_state(unit, line::Step::Impossible), Effort::default());
    };
    let step = match step {
        Step::Exists => line::Step::Exists,
        Step::Shortest => line::Step::Shortest,
        Step::Longer => line::Step::Longer,
        Step::Solved(tally) => line::Step::Solved(tally.into()),
        Step::Impossible => line::Step::Impossible,
    };
    let state = line::SolveState { lower_bound, ruler: opening.ruler, interim, ..blank_state(unit, step) };
    (state, Effort { steps: work, ..Effort::default() })
}

pub fn checkpoint(content: &str) -> serde_json::Result<String> {
    let Checkpoint { subject, state: State { ledger, record, stage } } = serde_json::from_str(content)?;
    let release = RELEASE.to_owned();
    match (subject, record) {
        (Subject::Solve { problem, question }, _) if ledger.is_some() => {
            let scale = Scale::of(&problem);
            let (state, effort) = solve_state(ledger, scale.unit);
            let (subject, stage) =
                (line::SolveSubject { problem, question }, stage.map(|stage| stage.migrate(scale)));
            serde_json::to_string(&v2::Checkpoint {
                release,
                command: "solve".to_owned(),
                subject,
                state,
                stage,
                effort,
            })
        }
        (Subject::Longest { marks, longer, robust }, Some(record)) => {
            let ArrayRecord { ruler, reach, upper_bound, is_next_refuted } = record;
            let climbs = (longer || robust) && !is_next_refuted;
            let scale = Scale { unit: 1, longest: if climbs { reach + 1 } else { upper_bound } };
            let rules = Problem {
                grid: "1".to_owned(),
                max_marks: Some(marks),
                min_gap: 1,
                robust,
                ..Problem::default()
            };
            serde_json::to_string(&v2::Checkpoint {
                release,
                command: "longest".to_owned(),
                subject: line::LongestSubject { rules, longer, question: Question::default() },
                state: line::LongestState {
                    array: Some(line::Array { marks: ruler, reach }),
                    upper_bound,
                    climbs,
                    refuted: is_next_refuted.then_some(reach + 1),
                    attempt: None,
                    interim: None,
                },
                effort: Effort { steps: stage.as_ref().map_or(0, |stage| stage.work), ..Effort::default() },
                stage: stage.map(|stage| stage.migrate(scale)),
            })
        }
        _ => Err(serde::de::Error::custom("its state does not fit its command")),
    }
}

pub fn plan(content: &str) -> serde_json::Result<String> {
    let Plan { id, problem, question, parts, ledger, stages } = serde_json::from_str(content)?;
    let scale = Scale::of(&problem);
    let (state, effort) = solve_state(ledger, scale.unit);
    serde_json::to_string(&v2::Plan {
        release: RELEASE.to_owned(),
        command: "solve".to_owned(),
        id,
        subject: line::SolveSubject { problem, question },
        parts,
        state,
        stages: stages.into_iter().map(|stage| stage.migrate(scale)).collect(),
        effort,
    })
}

pub fn part(content: &str) -> serde_json::Result<String> {
    let Part { plan, number, stages } = serde_json::from_str(content)?;
    let effort = Effort { steps: stages.iter().map(|stage| stage.work).sum(), ..Effort::default() };
    // The rest of each stage repeated the plan.
    let frontiers =
        stages.into_iter().map(|stage| stage.migrate(Scale { unit: 1, longest: 0 }).frontier).collect();
    serde_json::to_string(&v2::Part { release: RELEASE.to_owned(), plan, number, frontiers, effort })
}
