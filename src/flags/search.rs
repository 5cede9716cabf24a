//! The flags that say how to search, and what for.

use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::Args;
use minruler::{Kind, Options};

use super::style::Style;

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct GoalFlags {
    /// List every optimal ruler, mirror images included
    #[arg(long)]
    pub all: bool,
    /// Count the optimal rulers, mirror images included
    #[arg(long)]
    pub count: bool,
    /// With --all or --count, take one of the rulers that are mirror images or, on a circle, rotations
    #[arg(long)]
    distinct: bool,
    /// Stop once the number of marks is proved, even if a shorter ruler may exist
    #[arg(long)]
    marks_only: bool,
    /// A known ruler, such as 0,1,4,6; it is audited, may speed the search up, and may be the one printed
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true)]
    pub start: Vec<String>,
}

impl GoalFlags {
    pub fn ask(&self, options: Options, style: Style) -> Result<Options> {
        if self.distinct && !self.all && !self.count {
            bail!("--distinct needs --all or --count");
        }
        let options =
            options.all(self.all).count(self.count).distinct(self.distinct).marks_only(self.marks_only);
        if self.start.is_empty() {
            return Ok(options);
        }
        Ok(options.start(style.numbers("--start", &self.start, Kind::Mark)?))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct SearchFlags {
    /// Use this many threads [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Stop after this many seconds [default: none]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
        _ => bail!("give a number of seconds, such as 30 or 0.5"),
    }
}

impl SearchFlags {
    pub fn options(&self) -> Options {
        self.options_after(Duration::ZERO)
    }

    /// With the time that reading the input took counted against the limit.
    pub fn options_after(&self, spent: Duration) -> Options {
        let options = Options::new().threads(self.threads.map_or(0, usize::from));
        match self.time_limit {
            Some(limit) => options.time_limit(limit.saturating_sub(spent)),
            None => options,
        }
    }
}
