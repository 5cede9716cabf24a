//! `minruler cover`.

use anyhow::Result;
use clap::Args;
use minruler::{Kind, Rules};

use super::input::Style;
use super::output::Exit;
use super::search::RunFlags;

const EXAMPLES: &str = "\
Examples:
  minruler cover 64 --svg ring.svg
  minruler cover 21 --all --distinct
  minruler cover 40 --keep 3,4,10
  minruler cover 94 --max-marks 11
  minruler cover 1024 --time-limit 3

--all and --count give the optimal covers that contain 0, or else the kept marks.";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("marks_only", |flag| flag.hide(true)))]
pub struct Cover {
    /// The modulus, from 1 to 1,000,000
    #[arg(value_name = "N")]
    modulus: u64,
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
        self.search.verify(None)?;
        let mut rules = Rules::new();
        if let Some(marks) = self.max_marks {
            rules = rules.max_marks(marks);
        }
        if !self.keep.is_empty() {
            rules = rules.keep(Style::default().numbers("--keep", &self.keep, Kind::Mark)?);
        }
        let search = |options: &_| minruler::cover(self.modulus, &rules, options);
        self.search.run(Style::default(), search)
    }
}
