//! `minruler cover`.

use anyhow::Result;
use clap::Args;
use minruler::MAX_MODULUS;

use super::output::Exit;
use super::search::RunFlags;
use super::sizes::{Row, Sizes};
use crate::flags::rules::CoverFlags;

const EXAMPLES: &str = "\
Examples:
  minruler cover 64 --svg ring.svg
  minruler cover 2..100 --format csv
  minruler cover 64 --pairs --format csv
  minruler cover 21 --all --distinct
  minruler cover 40 --keep 3,4,10
  minruler cover 94 --max-marks 11
  minruler cover 1024 --time-limit 3";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("marks_only", |flag| flag.hide(true)))]
pub struct Cover {
    /// The modulus, from 1 to 1,000,000, or a range such as 2..100 for one row each
    #[arg(value_name = "N", value_parser = |text: &str| Sizes::parse(text, 1..=MAX_MODULUS))]
    moduli: Sizes,
    #[command(flatten)]
    rules: CoverFlags,
    #[command(flatten)]
    search: RunFlags,
}

impl Cover {
    pub fn run(self) -> Result<Exit> {
        let rules = self.rules.rules()?;
        self.search.run_sizes(self.moduli, |modulus, options| minruler::cover(modulus, &rules, options))
    }
}

impl Row for minruler::Cover {
    const HEADINGS: [&str; 3] = ["modulus", "marks", "lower_bound"];

    fn figures(&self) -> (Option<u64>, u64) {
        (self.ruler().map(|ruler| ruler.marks().len() as u64), self.lower_bound() as u64)
    }
}
