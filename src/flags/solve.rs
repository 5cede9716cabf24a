//! What `solve` is asked.

use anyhow::Result;
use clap::Args;
use minruler::{Problem, ReadOptions, Reading};

use super::input::InputFlags;
use super::rules::RuleFlags;
use super::{Tell, circle};

/// The lengths and the rules.
#[derive(Args)]
pub struct Question {
    /// Up to 100,000 lengths up to 10^12, such as `5 15 20`, `5,15,20`, `1..36` or `12.7±0.1` [default: standard input]
    #[arg(value_name = "LENGTH")]
    pub lengths: Vec<String>,
    /// The marks lie on a circle of this size, and the lengths are arcs; `max` takes the longest length
    #[arg(long, value_name = "N", help_heading = "Rules")]
    modulo: Option<String>,
    #[command(flatten)]
    pub rules: RuleFlags,
    #[command(flatten)]
    pub input: InputFlags,
}

impl Question {
    pub fn read_options(&self) -> Result<ReadOptions> {
        // A mistyped rule is reported before the input is waited for.
        let _ = self.rules.rules(self.input.style)?;
        let options = self.rules.length_options(self.input.style, self.modulo.is_some())?;
        Ok(self.input.options_over(options))
    }

    pub fn problem(&self, reading: &Reading, tell: Tell) -> Result<Problem> {
        let style = self.input.style;
        let mut rules = self.rules.rules(style)?;
        let lengths = reading.lengths();
        if let Some(size) = &self.modulo {
            rules = rules.modulo(circle::size(size, &lengths, style, tell)?);
        }
        Ok(Problem::with_rules(lengths, &rules)?)
    }
}
