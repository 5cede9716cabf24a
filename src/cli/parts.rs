//! `minruler split`, `work` and `merge`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use minruler::{Options, PartStatus};

use super::flags::SearchFlags;
use super::output::{self, Exit, Format, FormatFlag, OutputFlags};
use super::signals::Signals;
use super::{progress, solve};

const EXAMPLE: &str = "\
Example:
  minruler split job --parts 7 1..59 --max-marks 14 --count
  seq 0 6 | parallel minruler work job --part {} --threads 1
  minruler merge job";

#[derive(Args)]
#[command(after_help = EXAMPLE)]
pub struct Split {
    /// The folder for the search
    dir: PathBuf,
    /// The number of parts, up to 10,000
    #[arg(long, value_name = "N")]
    parts: usize,
    #[command(flatten)]
    question: solve::Question,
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
    output: OutputFlags,
}

impl Split {
    pub fn run(self) -> Result<Exit> {
        let (problem, parts) = (self.question.problem()?, self.parts);
        let done = format!(
            "Split into parts 0 to {}. Run each with `minruler work`, then `minruler merge`.",
            parts.saturating_sub(1)
        );
        let split = |options: &Options| minruler::split(&problem, options, &self.dir, parts);
        run(self.question.ask(self.search.options()), split, self.format.format, ("parts", parts), &done)
    }
}

impl Work {
    pub fn run(self) -> Result<Exit> {
        let work = |options: &Options| minruler::work(&self.dir, self.part, options);
        run(
            self.search.options(),
            work,
            self.format.format,
            ("part", self.part),
            &format!("Part {} is finished.", self.part),
        )
    }
}

impl Merge {
    pub fn run(self) -> Result<Exit> {
        let files = self.dir.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let saved = Vec::from_iter(files.filter(|file| file.extension().is_some_and(|it| it == "json")));
        self.output.verify(&Vec::from_iter(saved.iter().map(|file| Some(file.as_path()))))?;
        solve::show(&minruler::merge(&self.dir)?, &self.output)
    }
}

fn run(
    options: Options,
    job: impl FnOnce(&Options) -> Result<PartStatus, minruler::Error>,
    format: Format,
    (key, number): (&str, usize),
    done: &str,
) -> Result<Exit> {
    let signals = Signals::install()?;
    let status = signals.guard(options, |options| progress::watch(options, job))?;
    let (word, exit) =
        if status.is_finished() { ("finished", Exit::Done) } else { ("stopped", Exit::Stopped) };
    output::print(&match format {
        Format::Text if status.is_finished() => format!("{done}\n"),
        Format::Text => "Stopped before the end. Run the same command again to go on.\n".to_owned(),
        Format::Json => format!("{{\"status\":\"{word}\",\"{key}\":{number},\"work\":{}}}\n", status.work()),
        Format::Csv => format!("status,{key},work\n{word},{number},{}\n", status.work()),
    })?;
    Ok(signals.exit(exit))
}
