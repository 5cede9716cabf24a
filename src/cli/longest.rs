//! `minruler longest`.

use anyhow::Result;
use clap::Args;
use minruler::Rules;

use super::input::Style;
use super::output::Exit;
use super::rules::PlacementFlags;
use super::search::RunFlags;

const EXAMPLES: &str = "\
Examples:
  minruler longest 12
  minruler longest 10 --robust --svg array.svg
  minruler longest 14 --max-pairs 1:1,2:4 --avoid 20..30
  minruler longest 200 --time-limit 0";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("marks_only", |flag| flag.hide(true)))]
pub struct Longest {
    /// The number of marks or sensors, from 2 to 500
    #[arg(value_name = "N")]
    marks: usize,
    #[command(flatten)]
    rules: PlacementFlags,
    #[command(flatten)]
    search: RunFlags,
}

impl Longest {
    pub fn run(self) -> Result<Exit> {
        self.search.verify(None)?;
        let rules = self.rules.rules_over(Rules::new(), Style::default())?;
        let search = |options: &_| minruler::longest(self.marks, &rules, options);
        self.search.run(Style::default(), search)
    }
}
