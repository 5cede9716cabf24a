//! Groups of flags that several commands share.

use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::Args;
use minruler::{Options, Rules};

use crate::cli::input::{self, Kind, Style};

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    /// Allow a ruler longer than the longest length; this can save a mark
    #[arg(long)]
    longer: bool,
    /// The ruler is no longer than this
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_length: Option<String>,
    /// The ruler has at most this many marks
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    max_marks: Option<usize>,
    /// A length given k times needs k different pairs of marks
    #[arg(long)]
    repeats: bool,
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
        let single = |flag: &str, text: &String| match input::from_arguments(
            std::slice::from_ref(text),
            flag,
            Kind::Mark,
            style,
        )?[..]
        {
            [value] => Ok(value),
            _ => bail!("{flag}: `{text}` is not one number"),
        };
        let mut rules = Rules::new().longer(self.longer).repeats(self.repeats).robust(self.robust);
        if let Some(length) = &self.max_length {
            rules = rules.max_length(single("--max-length", length)?);
        }
        if let Some(gap) = &self.min_gap {
            rules = rules.min_gap(single("--min-gap", gap)?);
        }
        if let Some(marks) = self.max_marks {
            rules = rules.max_marks(marks);
        }
        if !self.keep.is_empty() {
            rules = rules.keep(input::from_arguments(&self.keep, "--keep", Kind::Mark, style)?);
        }
        Ok(rules)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct SearchFlags {
    /// Use this many threads [default: all cores]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    threads: Option<NonZeroUsize>,
    /// Stop after this many seconds [default: none; for judge, 10 a case]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse().ok().filter(|seconds: &f64| *seconds >= 0.0);
    let seconds = seconds.context("give a number of seconds, such as 30 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

impl SearchFlags {
    pub fn options(&self) -> Options {
        self.options_after(Duration::ZERO)
    }

    /// With the time that reading the input took counted against the limit.
    pub fn options_after(&self, spent: Duration) -> Options {
        let options = Options::new().threads(self.threads.map_or(0, usize::from));
        self.time_limit
            .map(|limit| limit.saturating_sub(spent))
            .into_iter()
            .fold(options, Options::time_limit)
    }
}
