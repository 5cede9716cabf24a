//! `minruler solve`.

use anyhow::Result;
use clap::Args;
use minruler::Reading;

use super::input;
use super::output::{self, Exit};
use super::search::RunFlags;
use crate::flags::solve::Question;

const EXAMPLES: &str = "\
Examples:
  minruler solve 5 15 20 25 35 40
  minruler solve 1..18 --longer --count
  minruler solve 6 6.35 9.525 10 12 12.7 --tolerance 0.1
  minruler solve 6+-0.05 12.7+0.2/-0.1 19+-1%
  minruler solve 6mm 1/4in 3/8in 1cm --unit mm
  minruler solve 185 230 --keep 0,185,250 --svg gauge.svg
  minruler solve 0 57 71 97 128 154 168 225 --modulo max --repeats --all --distinct
  minruler solve 1..113 --time-limit 60 --checkpoint search.json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    #[command(flatten)]
    question: Question,
    #[command(flatten)]
    search: RunFlags,
}

pub fn read(question: &Question) -> Result<Reading> {
    input::read(&question.input, &question.lengths, &question.read_options()?)
}

impl Solve {
    pub fn run(mut self) -> Result<Exit> {
        self.search.verify(self.question.input.file.as_deref())?;
        let reading = read(&self.question)?;
        self.search.result.output.follow(&reading)?;
        self.search.result.output.picture.names = reading.names();
        let problem = self.question.problem(&reading, &mut output::note)?;
        self.search.run(self.question.input.style, |options| minruler::solve(&problem, options))
    }
}
