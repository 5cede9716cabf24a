//! `minruler longest`.

use anyhow::Result;
use clap::Args;
use minruler::Rules;

use super::output::Exit;
use super::search::RunFlags;
use super::sizes::{Row, Sizes};
use crate::flags::rules::PlacementFlags;
use crate::flags::style::Style;

const MAX_MARKS: u64 = 500;

const EXAMPLES: &str = "\
Examples:
  minruler longest 12
  minruler longest 2..12
  minruler longest 10 --robust --svg array.svg
  minruler longest 14 --max-pairs 1:1,2:4 --avoid 20..30
  minruler longest 16 --compare --svg arrays.svg
  minruler longest 200 --time-limit 0";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("marks_only", |flag| flag.hide(true)))]
pub struct Longest {
    /// The number of marks or sensors, from 2 to 500, or a range such as 2..12 for one row each
    #[arg(value_name = "N", value_parser = |text: &str| Sizes::parse(text, 2..=MAX_MARKS))]
    marks: Sizes,
    #[command(flatten)]
    rules: PlacementFlags,
    #[command(flatten)]
    search: RunFlags,
    /// Set the result beside the uniform, nested, coprime and MISC arrays of N sensors
    #[arg(long, help_heading = "Output", conflicts_with_all = ["all", "pairs", "true_scale"])]
    compare: bool,
}

impl Longest {
    pub fn run(self) -> Result<Exit> {
        let rules = self.rules.rules_over(Rules::new(), Style::default())?;
        self.search.comparing(self.compare).run_sizes(self.marks, |marks, options| {
            minruler::longest(usize::try_from(marks).unwrap_or(usize::MAX), &rules, options)
        })
    }
}

impl Row for minruler::Longest {
    const HEADINGS: [&str; 3] = ["marks", "reach", "reach_upper_bound"];

    fn figures(&self) -> (Option<u64>, u64) {
        (self.array().map(|_| self.reach()), self.reach_upper_bound())
    }
}
