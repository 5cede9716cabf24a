//! `minruler judge`.

use std::io::BufReader;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use minruler::{Outcome, Problem, Status};

use super::outbox::Outbox;
use super::output::{self, Exit};
use super::signals::Signals;
use super::{input, progress};
use crate::flags::contest::{self, Cases};
use crate::flags::search::SearchFlags;
use crate::read::text::decode;

#[derive(Args)]
#[command(after_help = "Example:\n  printf '6\\n5 15 20 25 35 40\\n0\\n' | minruler judge")]
pub struct Judge {
    /// Cases of a count and so many whole lengths, up to 100,000 of up to 10^12, ended by 0 [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    search: SearchFlags,
}

impl Judge {
    pub fn run(self) -> Result<Exit> {
        let signals = Signals::install()?;
        let Some((number, outcome)) = Outbox::with(|outbox| self.solve_cases(&outbox, &signals))? else {
            return Ok(signals.exit(Exit::Done));
        };
        output::tell("stopped", contest::why_unanswered(number, &outcome));
        Ok(signals.exit(Exit::Stopped))
    }

    /// Returns the first case that was not proved, if any.
    fn solve_cases(&self, outbox: &Outbox, signals: &Signals) -> Result<Option<(usize, Outcome)>> {
        let (name, source) = input::open(self.file.as_deref())?;
        let options = contest::options(&self.search);
        let mut cases = Cases::new(decode(BufReader::new(source)).with_context(|| name.clone())?);
        while let Some(lengths) = cases.next_case().with_context(|| name.clone())? {
            let problem = Problem::new(lengths)?;
            let search = |options: &_| minruler::solve(&problem, options);
            let outcome = signals.guard(options.clone(), |options| progress::watch(options, search))?;
            if outcome.status() != Status::Optimal {
                return Ok(Some((cases.number, outcome)));
            }
            let is_read = outbox.send(contest::answer(cases.number, &outcome));
            if !is_read || signals.exit(Exit::Done) != Exit::Done {
                break;
            }
        }
        Ok(None)
    }
}
