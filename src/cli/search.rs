//! Runs the search of `solve`, `longest` or `cover`, and shows its result.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use minruler::{Error, Options, Report, SearchResult};

use super::flags::{GoalFlags, SearchFlags};
use super::input::Style;
use super::output::{self, Exit, ResultFlags};
use super::progress;
use super::signals::Signals;

#[derive(Args)]
pub struct RunFlags {
    #[command(flatten)]
    goal: GoalFlags,
    #[command(flatten)]
    search: SearchFlags,
    /// Save the search to this file as it runs, and resume from it
    #[arg(long, value_name = "FILE", help_heading = "Search")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    result: ResultFlags,
    #[arg(skip = Instant::now())]
    started: Instant,
}

impl RunFlags {
    pub fn verify(&self, input: Option<&Path>) -> Result<()> {
        self.result.output.verify(&[input, self.checkpoint.as_deref()])
    }

    pub fn run<R: Report + SearchResult + 'static>(
        self,
        style: Style,
        search: impl FnOnce(&Options) -> Result<R, Error>,
    ) -> Result<Exit> {
        let mut options = self.goal.ask(self.search.options_after(self.started.elapsed()), style)?;
        if let Some(file) = self.checkpoint {
            options = options.checkpoint(file);
        }
        let signals = Signals::install()?;
        match signals.guard(options, |options| progress::watch(options, search)) {
            Ok(result) => {
                self.result.show(&result)?;
                Ok(signals.exit(result.status().into()))
            }
            Err(error) => {
                // A failed save must not throw away hours of search.
                if let Some(result) = error.result::<R>()
                    && let Err(second) = self.result.show(result)
                {
                    output::tell_error(&second);
                }
                Err(error.into())
            }
        }
    }
}
