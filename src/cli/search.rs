//! Runs the search of `solve`, `longest` or `cover`, and shows its result.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, bail};
use clap::Args;
use minruler::{Error, Options, Report, SearchResult};

use super::output::{self, Exit, Format, ResultFlags};
use super::progress;
use super::signals::Signals;
use super::sizes::{Row, Sizes, Table};
use crate::flags::search::{GoalFlags, SearchFlags};
use crate::flags::style::Style;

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
    pub result: ResultFlags,
    #[arg(skip = Instant::now())]
    started: Instant,
}

impl RunFlags {
    pub fn verify(&self, input: Option<&Path>) -> Result<()> {
        self.result.output.verify(&[input, self.checkpoint.as_deref()])
    }

    pub fn comparing(mut self, compare: bool) -> Self {
        self.result.output.compare = compare;
        self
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

    /// Runs the search of `longest` or `cover` for one size, or for each in turn.
    pub fn run_sizes<R: Row>(
        self,
        sizes: Sizes,
        search: impl Fn(u64, &Options) -> Result<R, Error>,
    ) -> Result<Exit> {
        match sizes {
            Sizes::One(size) => {
                self.verify(None)?;
                self.run(Style::default(), |options| search(size, options))
            }
            Sizes::Range(sizes) => self.run_range(sizes, search),
        }
    }

    fn run_range<R: Row>(
        self,
        sizes: RangeInclusive<u64>,
        search: impl Fn(u64, &Options) -> Result<R, Error>,
    ) -> Result<Exit> {
        self.refuse_flags_for_one_size()?;
        let options = self.goal.ask(self.search.options(), Style::default())?;
        let table = Table { format: self.result.output.format.format, has_counts: self.goal.count };
        let signals = Signals::install()?;
        let mut exit = Exit::Done;
        for size in sizes.clone() {
            let search = |options: &_| search(size, options);
            let result = signals.guard(options.clone(), |options| progress::watch(options, search));
            let result = result.with_context(|| format!("size {size}"))?;
            let is_read = match table.format {
                Format::Json => self.result.print(&result)?,
                _ => {
                    (size > *sizes.start() || table.print_headings::<R>()?)
                        && table.print_row(size, &result)?
                }
            };
            // A size that is not proved outweighs one without a ruler.
            exit = exit.max(result.status().into());
            if !is_read || signals.exit(Exit::Done) != Exit::Done {
                break;
            }
        }
        Ok(signals.exit(exit))
    }

    fn refuse_flags_for_one_size(&self) -> Result<()> {
        let output = &self.result.output;
        let for_one_size = [
            ("--start", !self.goal.start.is_empty()),
            ("--checkpoint", self.checkpoint.is_some()),
            ("--compare", output.compare),
            ("--svg", output.has_picture()),
        ];
        if let Some((flag, _)) = for_one_size.iter().find(|(_, is_given)| *is_given) {
            bail!("{flag} is for one size, not for a range");
        }
        let beyond_a_row =
            [("--all", self.goal.all), ("--pairs", output.pairs), ("--stats", self.result.stats)];
        if output.format.format != Format::Json
            && let Some((flag, _)) = beyond_a_row.iter().find(|(_, is_given)| *is_given)
        {
            bail!("the table for a range has no place for {flag}; use --format json, or one size");
        }
        Ok(())
    }
}
