//! What `check` is asked, and its advice.

use anyhow::{Context, Result};
use clap::Args;
use minruler::{Check, CheckOptions, Kind, ReadOptions, Reading, Wording, read_arguments};

use super::input::InputFlags;
use super::printed::Printed;
use super::rules::RuleFlags;
use super::{Tell, circle};

const AS_SOLVED: &str = "for the lengths and rules that it was solved for, use --as-solved";

#[derive(Args)]
pub struct CheckQuestion {
    /// The positions of the marks [default: a list, a table or solve's JSON on standard input]
    #[arg(value_name = "MARK")]
    pub marks: Vec<String>,
    /// The numbers are the gaps between the marks, not their positions; 1^3 is three gaps of 1
    #[arg(long)]
    pub gaps: bool,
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
    pub input: InputFlags,
}

pub struct Checked {
    pub report: Check,
    /// Those of `--lengths`, whose notation the report follows too.
    pub lengths: Option<Reading>,
    pub advice: Vec<String>,
}

impl CheckQuestion {
    pub fn read_options(&self) -> ReadOptions {
        let kind = if self.gaps { Kind::Gap } else { Kind::Position };
        self.input.options_over(self.input.style.options(kind))
    }

    pub fn check(&self, marks: &Reading, tell: Tell) -> Result<Checked> {
        let printed = match &marks.json {
            Some(json) => Printed::parse(json)?,
            None => None,
        };
        let lengths = self.read_lengths(tell)?;
        let options = if self.as_solved {
            self.options_as_solved(printed.as_ref())?
        } else {
            self.options(lengths.as_ref(), tell)?
        };
        let report = minruler::check_with(marks.positions().iter().copied(), &options);
        if report.is_err() && printed.is_some() && !self.as_solved {
            tell(AS_SOLVED.to_owned());
        }
        let report = report?;
        let mut advice = Vec::from_iter(self.advice(&report, printed.is_some()));
        if let Some(tolerance) = report.suggested_tolerance() {
            advice.push(format!("no length is missed by much; to allow that, use --tolerance {tolerance}"));
        }
        Ok(Checked { report, lengths, advice })
    }

    fn read_lengths(&self, tell: Tell) -> Result<Option<Reading>> {
        if self.lengths.is_empty() {
            return Ok(None);
        }
        let how = self.rules.length_options(self.input.style, self.modulo.is_some())?;
        let reading = read_arguments(&self.lengths, &how).context("--lengths")?;
        for note in reading.notes(Wording::Command) {
            tell(format!("--lengths: {note}"));
        }
        Ok(Some(reading))
    }

    fn options_as_solved(&self, printed: Option<&Printed>) -> Result<CheckOptions> {
        let printed = printed.context(
            "--as-solved needs the JSON of a result that states its `rules`; for any other ruler, use --lengths",
        )?;
        Ok(printed.options()?.rules(&self.rules.rules_over(printed.rules()?, self.input.style)?))
    }

    fn options(&self, lengths: Option<&Reading>, tell: Tell) -> Result<CheckOptions> {
        let style = self.input.style;
        let mut options = CheckOptions::new().gaps(self.gaps);
        let mut rules = self.rules.rules(style)?;
        let lengths = lengths.map(Reading::lengths).unwrap_or_default();
        if !lengths.is_empty() {
            options = options.lengths(lengths.iter().copied());
        }
        if let Some(step) = &self.step {
            options = options.step(style.one_number("--step", step)?);
        }
        if let Some(size) = &self.modulo {
            rules = rules.modulo(circle::size(size, &lengths, style, tell)?);
        }
        Ok(options.rules(&rules))
    }

    /// What the user may have meant to check, where the lengths were left to the default.
    fn advice(&self, report: &Check, is_result: bool) -> Option<String> {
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
