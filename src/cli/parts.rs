//! `minruler split`, `work` and `merge`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use minruler::{Merged, Options, PartStatus, Report};
use serde::Serialize;

use super::output::{self, Exit, Format, FormatFlag, ResultFlags};
use super::signals::Signals;
use super::{progress, solve};
use crate::flags::search::{GoalFlags, SearchFlags};
use crate::flags::solve::Question;

const EXAMPLE: &str = "\
Example:
  minruler split job --parts 7 1..59 --max-marks 14 --count
  seq 0 6 | parallel minruler work job --part {} --threads 1
  minruler merge job";

const LENGTH_ARGUMENTS: [&str; 4] = ["lengths", "file", "column", "modulo"];

#[derive(Args)]
#[command(after_help = EXAMPLE)]
pub struct Split {
    /// The folder for the search
    dir: PathBuf,
    /// The number of parts, up to 10,000
    #[arg(long, value_name = "N")]
    parts: usize,
    /// Split `longest N` instead of `solve`
    #[arg(long, value_name = "N", conflicts_with_all = LENGTH_ARGUMENTS)]
    longest: Option<usize>,
    /// Split `cover N` instead of `solve`
    #[arg(long, value_name = "N", conflicts_with_all = LENGTH_ARGUMENTS, conflicts_with = "longest")]
    cover: Option<u64>,
    #[command(flatten)]
    question: Question,
    #[command(flatten)]
    goal: GoalFlags,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    format: FormatFlag,
}

#[derive(Args)]
#[command(after_help = EXAMPLE)]
pub struct Work {
    /// The folder that split made
    dir: PathBuf,
    /// The part to run, numbered from 0
    #[arg(long, value_name = "I")]
    part: usize,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    format: FormatFlag,
}

#[derive(Args)]
#[command(after_help = EXAMPLE)]
pub struct Merge {
    /// The folder that split made
    dir: PathBuf,
    #[command(flatten)]
    result: ResultFlags,
}

impl Split {
    pub fn run(self) -> Result<Exit> {
        let dir = &self.dir;
        let parts = self.parts;
        let style = self.question.input.style;
        let ending = Ending {
            subject: Subject::Parts(parts),
            done: format!(
                "Split into parts 0 to {}. Run each with `minruler work`, then `minruler merge`.",
                parts.saturating_sub(1)
            ),
            advice: "The split may not be ready for `minruler work`. Another try starts over, and completes it.",
            format: self.format.format,
        };
        let options = self.goal.ask(self.search.options(), style)?;
        let rules = self.question.rules.rules(style)?;
        if let Some(marks) = self.longest {
            return ending
                .run(options, &|options| minruler::split_longest(marks, &rules, options, dir, parts));
        }
        if let Some(modulus) = self.cover {
            return ending
                .run(options, &|options| minruler::split_cover(modulus, &rules, options, dir, parts));
        }
        let problem = self.question.problem(&solve::read(&self.question)?, &mut output::note)?;
        ending.run(options, &|options| minruler::split(&problem, options, dir, parts))
    }
}

impl Work {
    pub fn run(self) -> Result<Exit> {
        let ending = Ending {
            subject: Subject::Part(self.part),
            done: format!("Part {} is finished.", self.part),
            advice: "Run the same command again to go on.",
            format: self.format.format,
        };
        ending.run(self.search.options(), &|options| minruler::work(&self.dir, self.part, options))
    }
}

impl Merge {
    pub fn run(self) -> Result<Exit> {
        let saved = saved_files(&self.dir);
        let in_use: Vec<_> = saved.iter().map(|file| Some(file.as_path())).collect();
        self.result.output.verify(&in_use)?;
        let merged = minruler::merge_any(&self.dir)?;
        let (report, status): (&dyn Report, _) = match &merged {
            Merged::Solve(outcome) => (outcome, outcome.status()),
            Merged::Longest(array) => (array, array.status()),
            Merged::Cover(cover) => (cover, cover.status()),
        };
        self.result.show(report)?;
        Ok(status.into())
    }
}

/// A folder that cannot be read has none; the merge itself says why.
fn saved_files(dir: &Path) -> Vec<PathBuf> {
    let Ok(entries) = dir.read_dir() else { return Vec::new() };
    let files = entries.flatten().map(|entry| entry.path());
    files.filter(|file| file.extension().is_some_and(|extension| extension == "json")).collect()
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Subject {
    /// How many parts `split` made.
    Parts(usize),
    /// The part that `work` ran.
    Part(usize),
}

#[derive(Serialize)]
struct JsonEnding {
    status: &'static str,
    #[serde(flatten)]
    subject: Subject,
    work: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
}

/// What `split` or `work` says when it ends.
struct Ending {
    subject: Subject,
    done: String,
    /// After a stop.
    advice: &'static str,
    format: Format,
}

impl Ending {
    fn run(
        self,
        options: Options,
        job: &dyn Fn(&Options) -> Result<PartStatus, minruler::Error>,
    ) -> Result<Exit> {
        let signals = Signals::install()?;
        let status = signals.guard(options, |options| progress::watch(options, job))?;
        self.show(status)?;
        Ok(signals.exit(if status.is_finished() { Exit::Done } else { Exit::Stopped }))
    }

    fn show(self, ended: PartStatus) -> Result<()> {
        let status = if ended.is_finished() { "finished" } else { "stopped" };
        let work = ended.work();
        let reason = ended.reason();
        let text = match self.format {
            Format::Text => match reason {
                Some(reason) => format!("Stopped: {reason}.\n{}", self.advice),
                None => self.done,
            },
            Format::Json => {
                serde_json::to_string(&JsonEnding { status, subject: self.subject, work, reason })?
            }
            Format::Csv => {
                if let Some(reason) = reason {
                    output::tell(status, reason);
                }
                match self.subject {
                    Subject::Parts(parts) => format!("status,parts,work\n{status},{parts},{work}"),
                    Subject::Part(part) => format!("status,part,work\n{status},{part},{work}"),
                }
            }
        };
        output::print(&(text + "\n"))?;
        Ok(())
    }
}
