//! `minruler split`, `work` and `merge`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use minruler::{Merged, Options, PartStatus, Report};

use super::flags::{GoalFlags, SearchFlags};
use super::output::{self, Exit, Format, FormatFlag, ResultFlags};
use super::signals::Signals;
use super::{progress, solve};

const EXAMPLE: &str = "\
Example:
  minruler split job --parts 7 1..59 --max-marks 14 --count
  seq 0 6 | parallel minruler work job --part {} --threads 1
  minruler merge job";

const LENGTH_ARGUMENTS: [&str; 3] = ["lengths", "file", "column"];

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
    question: solve::Question,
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
        let (dir, parts, style) = (&self.dir, self.parts, self.question.input.style());
        let ending = Ending {
            key: "parts",
            number: parts,
            done: format!(
                "Split into parts 0 to {}. Run each with `minruler work`, then `minruler merge`.",
                parts.saturating_sub(1)
            ),
            advice: "The split is not ready for `minruler work`, and another try starts over.",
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
        let problem = self.question.problem()?;
        ending.run(options, &|options| minruler::split(&problem, options, dir, parts))
    }
}

impl Work {
    pub fn run(self) -> Result<Exit> {
        let ending = Ending {
            key: "part",
            number: self.part,
            done: format!("Part {} is finished.", self.part),
            advice: "Run the same command again to go on.",
            format: self.format.format,
        };
        ending.run(self.search.options(), &|options| minruler::work(&self.dir, self.part, options))
    }
}

impl Merge {
    pub fn run(self) -> Result<Exit> {
        let files = self.dir.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let saved = Vec::from_iter(files.filter(|file| file.extension().is_some_and(|it| it == "json")));
        self.result.output.verify(&Vec::from_iter(saved.iter().map(|file| Some(file.as_path()))))?;
        let merged = minruler::merge_any(&self.dir)?;
        let (report, status): (&dyn Report, _) = match &merged {
            Merged::Solve(outcome) => (outcome, outcome.status()),
            Merged::Longest(array) => (array, array.status()),
            Merged::Cover(cover) => (cover, cover.status()),
            _ => bail!("{} holds a kind of search that this command cannot show", self.dir.display()),
        };
        self.result.show(report).map(|()| status.into())
    }
}

/// What `split` or `work` says when it ends.
struct Ending {
    key: &'static str,
    number: usize,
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
        let Self { key, number, done, advice, format } = self;
        let signals = Signals::install()?;
        let status = signals.guard(options, |options| progress::watch(options, job))?;
        let (word, exit) =
            if status.is_finished() { ("finished", Exit::Done) } else { ("stopped", Exit::Stopped) };
        let (work, reason) = (status.work(), status.reason());
        output::print(&match format {
            Format::Text => reason.map_or(done, |reason| format!("Stopped: {reason}.\n{advice}")) + "\n",
            Format::Json => {
                let reason = reason
                    .map_or(String::new(), |reason| format!(",\"reason\":{}", serde_json::json!(reason)));
                format!("{{\"status\":\"{word}\",\"{key}\":{number},\"work\":{work}{reason}}}\n")
            }
            Format::Csv => {
                reason.inspect(|reason| output::tell(word, reason));
                format!("status,{key},work\n{word},{number},{work}\n")
            }
        })?;
        Ok(signals.exit(exit))
    }
}
