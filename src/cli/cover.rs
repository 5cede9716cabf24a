//! `minruler cover`.

use anyhow::Result;
use clap::Args;
use minruler::{Kind, MAX_MODULUS, Rules};

use super::output::Exit;
use super::search::RunFlags;
use super::sizes::{Row, Sizes};
use crate::flags::style::Style;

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
    /// The cover has at most this many marks
    #[arg(long, value_name = "K", help_heading = "Rules")]
    max_marks: Option<usize>,
    /// These marks are already there, such as 0,1,5; the cover completes them
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, help_heading = "Rules")]
    keep: Vec<String>,
    #[command(flatten)]
    search: RunFlags,
}

impl Cover {
    pub fn run(self) -> Result<Exit> {
        let mut rules = Rules::new();
        if let Some(marks) = self.max_marks {
            rules = rules.max_marks(marks);
        }
        if !self.keep.is_empty() {
            rules = rules.keep(Style::default().numbers("--keep", &self.keep, Kind::Mark)?);
        }
        self.search.run_sizes(self.moduli, |modulus, options| minruler::cover(modulus, &rules, options))
    }
}

impl Row for minruler::Cover {
    const HEADINGS: [&str; 3] = ["modulus", "marks", "lower_bound"];

    fn figures(&self) -> (Option<u64>, u64) {
        (self.ruler().map(|ruler| ruler.marks().len() as u64), self.lower_bound() as u64)
    }
}
