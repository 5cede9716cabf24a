//! `minruler solve`.

use anyhow::Result;
use clap::Args;
use minruler::{Problem, Reading};

use super::circle;
use super::input::InputFlags;
use super::output::Exit;
use super::search::RunFlags;
use crate::flags::rules::RuleFlags;

const EXAMPLES: &str = "\
Examples:
  minruler solve 5 15 20 25 35 40
  minruler solve 1..18 --longer --count
  minruler solve 6 6.35 9.525 10 12 12.7 --tolerance 0.1
  minruler solve 6+-0.05 12.7+0.2/-0.1 19+-1%
  minruler solve 6mm 1/4in 3/8in 1cm --unit mm
  minruler solve 185 230 --keep 0,185,250 --svg gauge.svg
  minruler solve 0 57 71 97 128 154 168 225 --modulo max --repeats --all --distinct
  minruler solve 1..113 --time-limit 60 --checkpoint search.json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    #[command(flatten)]
    question: Question,
    #[command(flatten)]
    search: RunFlags,
}

/// The lengths and the rules.
#[derive(Args)]
pub struct Question {
    /// Up to 100,000 lengths up to 10^12, such as `5 15 20`, `5,15,20`, `1..36` or `12.7±0.1` [default: standard input]
    #[arg(value_name = "LENGTH")]
    lengths: Vec<String>,
    /// The marks lie on a circle of this size, and the lengths are arcs; `max` takes the longest length
    #[arg(long, value_name = "N", help_heading = "Rules")]
    modulo: Option<String>,
    #[command(flatten)]
    pub rules: RuleFlags,
    #[command(flatten)]
    pub input: InputFlags,
}

impl Question {
    pub fn read(&self) -> Result<Reading> {
        // A mistyped rule is reported before standard input is waited for.
        let _ = self.rules.rules(self.input.style())?;
        let options = self.rules.length_options(self.input.style(), self.modulo.is_some())?;
        self.input.read(&self.lengths, options)
    }

    pub fn problem(&self, reading: &Reading) -> Result<Problem> {
        let style = self.input.style();
        let mut rules = self.rules.rules(style)?;
        let lengths = reading.lengths();
        if let Some(size) = &self.modulo {
            rules = rules.modulo(circle::size(size, &lengths, style)?);
        }
        Ok(Problem::with_rules(lengths, &rules)?)
    }
}

impl Solve {
    pub fn run(mut self) -> Result<Exit> {
        self.search.verify(self.question.input.file.as_deref())?;
        let reading = self.question.read()?;
        self.search.result.output.follow(&reading)?;
        self.search.result.output.picture.names = reading.names();
        let problem = self.question.problem(&reading)?;
        self.search.run(self.question.input.style(), |options| minruler::solve(&problem, options))
    }
}
