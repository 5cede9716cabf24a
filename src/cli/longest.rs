//! `minruler longest`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use minruler::{Options, Rules};

use super::flags::SearchFlags;
use super::output::{Exit, OutputFlags};
use super::progress;
use super::signals::Signals;

const EXAMPLES: &str = "\
Examples:
  minruler longest 12
  minruler longest 10 --robust --svg array.svg
  minruler longest 200 --time-limit 0";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Longest {
    /// The number of marks or sensors, from 2 to 500
    #[arg(value_name = "N", allow_negative_numbers = true)]
    marks: usize,
    /// Allow the ruler to be longer than L
    #[arg(long)]
    longer: bool,
    /// Every length survives the loss of any one mark but the two ends
    #[arg(long)]
    robust: bool,
    #[command(flatten)]
    search: SearchFlags,
    /// Save the search to this file as it runs, and resume from it
    #[arg(long, value_name = "FILE", help_heading = "Search")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    output: OutputFlags,
}

impl Longest {
    pub fn run(self) -> Result<Exit> {
        self.output.verify(&[self.checkpoint.as_deref()])?;
        let rules = Rules::new().longer(self.longer).robust(self.robust);
        let options = self.checkpoint.into_iter().fold(self.search.options(), Options::checkpoint);
        let signals = Signals::install()?;
        let search = |options: &Options| minruler::longest(self.marks, &rules, options);
        let array = signals.guard(options, |options| progress::watch(options, search))?;
        self.output.show(&array)?;
        Ok(signals.exit(array.status().into()))
    }
}
