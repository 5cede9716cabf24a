//! `minruler check`.

use anyhow::Result;
use clap::Args;

use super::input;
use super::output::{self, Exit, OutputFlags};
use crate::flags::check::CheckQuestion;

const EXAMPLES: &str = "\
Examples:
  minruler check 0 1 4 6
  minruler check --gaps 5 20 15 --lengths 5,15,20,25,35,40
  minruler check --gaps 1^2 4^2 3
  minruler check 0 0.5 2 3 --step 0.5
  minruler check 0 12.346 49.383 86.42 111.111 --step 12.346 --tolerance 0.01
  minruler check 0 1 3 --modulo 7
  minruler solve 5 15 20 --format json | minruler check --as-solved
  minruler solve 1..36 --format json | minruler check --robust";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("signed", |flag| flag.hide(true)))]
pub struct Check {
    #[command(flatten)]
    question: CheckQuestion,
    #[command(flatten)]
    output: OutputFlags,
}

impl Check {
    pub fn run(self) -> Result<Exit> {
        let Self { question, mut output } = self;
        output.verify(&[question.input.file.as_deref()])?;
        let reading = input::read(&question.input, &question.marks, &question.read_options())?;
        output.follow(&reading)?;
        let checked = question.check(&reading, &mut output::note)?;
        if let Some(lengths) = &checked.lengths {
            output.follow(lengths)?;
        }
        output.show(&checked.report)?;
        for advice in checked.advice {
            output::note(advice);
        }
        Ok(if checked.report.passed() { Exit::Done } else { Exit::No })
    }
}
