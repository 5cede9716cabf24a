//! Results to standard output, everything else to standard error, and exit codes.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use minruler::{Notation, Reading, Report, Status, Wording};

use super::picture::PictureFlags;
use crate::flags;

/// The width of text that goes to no terminal.
const DEFAULT_COLUMNS: usize = 80;
const BUFFER_BYTES: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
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
    /// Give a pair of marks for every length: `witnesses` in JSON, and one row each in CSV
    #[arg(long)]
    pub pairs: bool,
    #[command(flatten)]
    pub picture: PictureFlags,
    /// That of the input, once it is read.
    #[arg(skip)]
    pub notation: Notation,
    /// A flag of `longest` alone.
    #[arg(skip)]
    pub compare: bool,
}

/// How to show the result of a search.
#[derive(Args)]
pub struct ResultFlags {
    #[command(flatten)]
    pub output: OutputFlags,
    /// Add the version, seconds, steps, engines and the source of the bound
    #[arg(long, help_heading = "Output")]
    pub stats: bool,
}

impl ResultFlags {
    pub fn show(&self, report: &dyn Report) -> Result<()> {
        self.output.show_with(report, self.stats)
    }

    /// Draws no picture. False once nobody reads any more.
    pub fn print(&self, report: &dyn Report) -> Result<bool> {
        self.output.print(report, self.stats)
    }
}

impl OutputFlags {
    /// `in_use` are the files that the command reads.
    pub fn verify(&self, in_use: &[Option<&Path>]) -> Result<()> {
        self.picture.verify(in_use)?;
        if let Some(warning) = self.picture.warning() {
            tell("warning", warning);
        }
        Ok(())
    }

    pub fn has_picture(&self) -> bool {
        self.picture.svg.is_some()
    }

    /// Has the result written as this input was.
    pub fn follow(&mut self, input: &Reading) -> Result<()> {
        self.notation = input.notation_over(self.notation);
        self.picture.verify_unit(input.unit())
    }

    pub fn show(&self, report: &dyn Report) -> Result<()> {
        self.show_with(report, false)
    }

    /// The result is printed first, so that a picture that cannot be written loses nothing.
    fn show_with(&self, report: &dyn Report, stats: bool) -> Result<()> {
        self.print(report, stats)?;
        self.picture.draw(report, self.notation, self.compare)
    }

    fn print(&self, report: &dyn Report, stats: bool) -> Result<bool> {
        let columns = match terminal_size::terminal_size_of(io::stdout()) {
            Some((width, _)) => usize::from(width.0),
            None => DEFAULT_COLUMNS,
        };
        let format = match self.format.format {
            Format::Text => minruler::Format::text(columns),
            Format::Json => minruler::Format::json(),
            Format::Csv => minruler::Format::csv(),
        };
        let format = format
            .stats(stats)
            .pairs(self.pairs)
            .compare(self.compare)
            .notation(self.notation)
            .wording(Wording::Command);
        let is_read = print_with(|out| report.write(format, out))?;
        for note in report.notes(format) {
            tell_line(note);
        }
        Ok(is_read)
    }
}

/// False if the reader has closed the pipe, which is no error.
pub fn print(text: &str) -> Result<bool> {
    print_with(|out| out.write_all(text.as_bytes()))
}

fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<bool> {
    let mut stdout = BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock());
    match write(&mut stdout).and_then(|()| stdout.flush()) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(error).context("cannot write to standard output"),
    }
}

pub fn tell_error(error: &anyhow::Error) {
    tell("error", flags::describe(error));
}

pub fn note(message: String) {
    tell("note", message);
}

pub fn tell(kind: &str, message: impl Display) {
    tell_line(format_args!("{kind}: {message}"));
}

fn tell_line(line: impl Display) {
    // With standard error gone, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{line}");
}
