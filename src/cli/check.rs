//! `minruler check`.

use anyhow::{Context, Result};
use clap::Args;
use minruler::{CheckOptions, Kind, Wording, read_arguments};

use super::circle;
use super::input::InputFlags;
use super::output::{self, Exit, OutputFlags};
use crate::flags::printed::Printed;
use crate::flags::rules::RuleFlags;

const EXAMPLES: &str = "\
Examples:
  minruler check 0 1 4 6
  minruler check --gaps 5 20 15 --lengths 5,15,20,25,35,40
  minruler check --gaps 1^2 4^2 3
  minruler check 0 0.5 2 3 --step 0.5
  minruler check 0 12.346 49.383 86.42 111.111 --step 12.346 --tolerance 0.01
  minruler check 0 1 3 --modulo 7
  minruler solve 5 15 20 --format json | minruler check --as-solved
  minruler solve 1..36 --format json | minruler check --robust";

const AS_SOLVED: &str = "for the lengths and rules that it was solved for, use --as-solved";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("signed", |flag| flag.hide(true)))]
pub struct Check {
    /// The positions of the marks [default: a list, a table or solve's JSON on standard input]
    #[arg(value_name = "MARK")]
    marks: Vec<String>,
    /// The numbers are the gaps between the marks, not their positions; 1^3 is three gaps of 1
    #[arg(long)]
    gaps: bool,
    /// The lengths to check, such as 5,15,20, 1..36 or 12.7±0.1 [default: all up to the ruler's length]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    lengths: Vec<String>,
    /// The spacing of the lengths to check, such as 0.5 for half wavelengths
    #[arg(long, value_name = "S")]
    step: Option<String>,
    /// The marks lie on a circle of this size; without --lengths, check that they measure every residue
    #[arg(long, value_name = "N")]
    modulo: Option<String>,
    /// Take the lengths and the rules from the JSON of a result
    #[arg(long, conflicts_with_all = ["gaps", "lengths", "step", "modulo"])]
    as_solved: bool,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Check {
    pub fn run(mut self) -> Result<Exit> {
        self.output.verify(&[self.input.file.as_deref()])?;
        let kind = if self.gaps { Kind::Gap } else { Kind::Position };
        let reading = self.input.read(&self.marks, self.input.style().options(kind))?;
        self.output.follow(&reading)?;
        let printed = match &reading.json {
            Some(json) => Printed::parse(json)?,
            None => None,
        };
        let numbers = reading.positions().iter().copied();
        let report = minruler::check_with(numbers, &self.options(printed.as_ref())?);
        if report.is_err() && printed.is_some() && !self.as_solved {
            output::tell("note", AS_SOLVED);
        }
        let report = report?;
        self.output.show(&report)?;
        if let Some(advice) = self.advice(&report, printed.is_some()) {
            output::tell("note", advice);
        }
        if let Some(tolerance) = report.suggested_tolerance() {
            output::tell(
                "note",
                format!("no length is missed by much; to allow that, use --tolerance {tolerance}"),
            );
        }
        Ok(if report.passed() { Exit::Done } else { Exit::No })
    }

    fn options(&mut self, printed: Option<&Printed>) -> Result<CheckOptions> {
        let style = self.input.style();
        if self.as_solved {
            let printed = printed.context(
                "--as-solved needs the JSON of a result that states its `rules`; for any other ruler, use --lengths",
            )?;
            return Ok(printed.options()?.rules(&self.rules.rules_over(printed.rules()?, style)?));
        }
        let mut options = CheckOptions::new().gaps(self.gaps);
        let mut rules = self.rules.rules(style)?;
        let mut lengths = Vec::new();
        if !self.lengths.is_empty() {
            let how = self.rules.length_options(style, self.modulo.is_some())?;
            let reading = read_arguments(&self.lengths, &how).context("--lengths")?;
            for note in reading.notes(Wording::Command) {
                output::tell("note", format_args!("--lengths: {note}"));
            }
            self.output.follow(&reading)?;
            lengths = reading.lengths();
            options = options.lengths(lengths.iter().copied());
        }
        if let Some(step) = &self.step {
            options = options.step(style.one_number("--step", step)?);
        }
        if let Some(size) = &self.modulo {
            rules = rules.modulo(circle::size(size, &lengths, style)?);
        }
        Ok(options.rules(&rules))
    }

    /// What the user may have meant to check, where the lengths were left to the default.
    fn advice(&self, report: &minruler::Check, is_result: bool) -> Option<String> {
        if self.as_solved || !self.lengths.is_empty() || self.step.is_some() || self.modulo.is_some() {
            return None;
        }
        let checked = "checked every length up to the ruler's own";
        if is_result {
            return Some(format!("{checked}; {AS_SOLVED}"));
        }
        match report.suggested_step() {
            Some(step) => {
                Some(format!("every multiple of {step} is measured; to check only those, use --step {step}"))
            }
            None if self.marks.is_empty() && !report.missing().is_empty() => {
                Some(format!("{checked}; name the wanted ones with --lengths"))
            }
            None => None,
        }
    }
}
