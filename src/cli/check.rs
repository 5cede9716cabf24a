//! `minruler check`.

use anyhow::Result;
use clap::Args;

use super::output::{self, Exit, OutputFlags};
use super::rules::RuleFlags;
use crate::cli::input::{self, InputFlags, Kind};

const EXAMPLES: &str = "\
Examples:
  minruler check 0 1 4 6
  minruler check --gaps 5 20 15 --lengths 5,15,20,25,35,40
  minruler solve 1..36 --format json | minruler check --robust";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// The positions of the marks [default: a list, a table or solve's JSON on standard input]
    #[arg(value_name = "MARK", allow_negative_numbers = true)]
    marks: Vec<String>,
    /// The numbers are the gaps between the marks, not their positions
    #[arg(long)]
    gaps: bool,
    /// The lengths to check, such as 5,15,20 or 1..36 [default: all up to the ruler's length]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    lengths: Vec<String>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Check {
    pub fn run(self) -> Result<Exit> {
        self.output.verify(&[self.input.file.as_deref()])?;
        let (style, is_implied) = (self.input.style(), self.lengths.is_empty());
        let lengths = (!is_implied)
            .then(|| input::from_arguments(&self.lengths, "--lengths", Kind::Length, style))
            .transpose()?;
        let rules = self.rules.rules(style)?;
        let report = if self.gaps {
            minruler::check_gaps(self.input.read(&self.marks, Kind::Gap)?, lengths.as_deref(), &rules)?
        } else {
            minruler::check(self.input.read(&self.marks, Kind::Mark)?, lengths.as_deref(), &rules)?
        };
        self.output.show(&report)?;
        if is_implied && self.marks.is_empty() && !report.missing().is_empty() {
            output::tell(
                "note",
                "checked every length up to the ruler's own; name the wanted ones with --lengths",
            );
        }
        Ok(if report.passed() { Exit::Done } else { Exit::No })
    }
}
