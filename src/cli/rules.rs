//! The flags of the rules.

use anyhow::Result;
use clap::Args;
use minruler::Rules;

use super::input::{self, Kind, Style};

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    /// The ruler has at most this many marks
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    max_marks: Option<usize>,
    /// A length given k times needs k different pairs of marks
    #[arg(long)]
    repeats: bool,
    #[command(flatten)]
    placement: PlacementFlags,
}

/// The rules that `longest` takes too.
#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct PlacementFlags {
    /// Allow a ruler longer than the longest length; this can save a mark
    #[arg(long)]
    longer: bool,
    /// The ruler is no longer than this
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_length: Option<String>,
    /// Neighbouring marks lie at least this far apart
    #[arg(long, value_name = "G", allow_negative_numbers = true)]
    min_gap: Option<String>,
    /// These marks are already there, such as 0,185,250
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    keep: Vec<String>,
    /// Every length survives the loss of any one mark but the two ends
    #[arg(long)]
    robust: bool,
}

impl RuleFlags {
    pub fn rules(&self, style: Style) -> Result<Rules> {
        self.rules_over(Rules::new(), style)
    }

    /// The flags that are given replace their rules in `base`.
    pub fn rules_over(&self, base: Rules, style: Style) -> Result<Rules> {
        let rules = self.placement.rules_over(if self.repeats { base.repeats(true) } else { base }, style)?;
        Ok(self.max_marks.into_iter().fold(rules, Rules::max_marks))
    }
}

impl PlacementFlags {
    pub fn rules_over(&self, mut rules: Rules, style: Style) -> Result<Rules> {
        if self.longer {
            rules = rules.longer(true);
        }
        if self.robust {
            rules = rules.robust(true);
        }
        if let Some(length) = &self.max_length {
            rules = rules.max_length(input::one_number(length, "--max-length", style)?);
        }
        if let Some(gap) = &self.min_gap {
            rules = rules.min_gap(input::one_number(gap, "--min-gap", style)?);
        }
        if !self.keep.is_empty() {
            rules = rules.keep(input::from_arguments(&self.keep, "--keep", Kind::Mark, style)?);
        }
        Ok(rules)
    }
}
