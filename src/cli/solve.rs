//! `minruler solve`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use minruler::{Options, Outcome, Problem};

use super::flags::SearchFlags;
use super::output::{Exit, OutputFlags};
use super::progress;
use super::rules::RuleFlags;
use super::signals::Signals;
use crate::cli::input::{InputFlags, Kind};

const EXAMPLES: &str = "\
Examples:
  minruler solve 5 15 20 25 35 40
  minruler solve 1..18 --longer --count
  minruler solve 185 230 --keep 0,185,250 --svg gauge.svg
  minruler solve 1..113 --time-limit 60 --checkpoint search.json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    #[command(flatten)]
    question: Question,
    #[command(flatten)]
    search: SearchFlags,
    /// Save the search to this file as it runs, and resume from it
    #[arg(long, value_name = "FILE", help_heading = "Search")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    output: OutputFlags,
}

/// The arguments that decide the answer.
#[derive(Args)]
pub struct Question {
    /// Up to 100,000 lengths up to 10^12, such as `5 15 20`, `5,15,20` or `1..36` [default: standard input]
    #[arg(value_name = "LENGTH", allow_negative_numbers = true)]
    lengths: Vec<String>,
    /// List every optimal ruler, mirror images included
    #[arg(long)]
    all: bool,
    /// Count the optimal rulers, mirror images included
    #[arg(long)]
    count: bool,
    /// Stop once the number of marks is proved, even if a shorter ruler may exist
    #[arg(long)]
    marks_only: bool,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    input: InputFlags,
}

impl Question {
    pub fn problem(&self) -> Result<Problem> {
        let rules = self.rules.rules(self.input.style())?;
        Ok(Problem::with_rules(self.input.read(&self.lengths, Kind::Length)?, &rules)?)
    }

    pub fn ask(&self, options: Options) -> Options {
        options.all(self.all).count(self.count).marks_only(self.marks_only)
    }
}

impl Solve {
    pub fn run(self) -> Result<Exit> {
        self.output.verify(&[self.question.input.file.as_deref(), self.checkpoint.as_deref()])?;
        let started = Instant::now();
        let problem = self.question.problem()?;
        let options = self
            .checkpoint
            .into_iter()
            .fold(self.question.ask(self.search.options_after(started.elapsed())), Options::checkpoint);
        let signals = Signals::install()?;
        let outcome = signals.guard(options, |options| {
            progress::watch(options, |options| minruler::solve(&problem, options))
        })?;
        Ok(signals.exit(show(&outcome, &self.output)?))
    }
}

pub fn show(outcome: &Outcome, output: &OutputFlags) -> Result<Exit> {
    output.show(outcome)?;
    Ok(outcome.status().into())
}
