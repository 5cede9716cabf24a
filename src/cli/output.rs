//! Results to standard output, everything else to standard error, and exit codes.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum};
use minruler::{Report, Status};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    No = 1,
    BadInput = 2,
    Stopped = 3,
    Interrupted = 130,
    Terminated = 143,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Optimal => Self::Done,
            Status::Infeasible => Self::No,
            _ => Self::Stopped,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct FormatFlag {
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Text)]
    pub format: Format,
}

#[derive(Args)]
pub struct OutputFlags {
    #[command(flatten)]
    pub format: FormatFlag,
    /// Also draw the ruler in this file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    svg: Option<PathBuf>,
}

impl OutputFlags {
    /// Catches a mistyped folder before a long search, not after it.
    pub fn verify(&self) -> Result<()> {
        let Some(path) = &self.svg else { return Ok(()) };
        if path.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
            bail!("cannot write {}: its folder does not exist", path.display());
        }
        Ok(())
    }

    /// The result is printed first, so that a picture that cannot be written loses nothing.
    pub fn show(&self, report: &impl Report) -> Result<()> {
        let columns =
            terminal_size::terminal_size_of(io::stdout()).map_or(80, |(width, _)| usize::from(width.0));
        print(&match self.format.format {
            Format::Text => report.to_text(columns),
            Format::Json => report.to_json(),
            Format::Csv => report.to_csv(),
        })?;
        self.svg.iter().try_for_each(|path| Ok(report.save_svg(path)?))
    }
}

/// False if the reader has closed the pipe, which is no error.
pub fn print(text: &str) -> Result<bool> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        written => written.map(|()| true).context("cannot write to standard output"),
    }
}

pub fn tell(kind: &str, message: impl Display) {
    // With standard error gone, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{kind}: {message}");
}
