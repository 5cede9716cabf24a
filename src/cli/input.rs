//! Where the numbers come from, and the flags that say how to read them.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use minruler::{Decimal, ReadOptions, Reading, Wording, read_arguments};

use super::output;
use crate::flags::style::Style;

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct InputFlags {
    /// Read a list or a table of up to 16 MiB from this file; - is standard input
    #[arg(long, short)]
    pub file: Option<PathBuf>,
    /// The column to take: its heading, its number from 1, or `all`
    #[arg(long)]
    column: Option<String>,
    #[command(flatten)]
    style: Style,
    /// The first number says how many follow
    #[arg(long)]
    counted: bool,
    /// The numbers are all the differences of a ruler, negative and zero too
    #[arg(long)]
    signed: bool,
}

impl InputFlags {
    pub fn style(&self) -> Style {
        self.style
    }

    /// The numbers in the arguments, or else in the file or on standard input. It prints the notes.
    pub fn read(&self, arguments: &[String], options: ReadOptions) -> Result<Reading> {
        let mut options = options.tolerances(true).counted(self.counted).signed(self.signed);
        if let Some(column) = &self.column {
            options = options.column(column);
        }
        let mut place = String::new();
        let reading = if !arguments.is_empty() && arguments != ["-"] {
            self.read_typed(arguments, &options)?
        } else if arguments.is_empty() && self.file.is_none() && io::stdin().is_terminal() {
            bail!("no numbers given; name them, use --file, or pipe them in (see --help)");
        } else {
            let (name, source) = open(self.file.as_deref())?;
            place = format!("{name}: ");
            minruler::read(source, &options).context(name)?
        };
        for note in reading.notes(Wording::Command) {
            output::tell("note", format_args!("{place}{note}"));
        }
        Ok(reading)
    }

    fn read_typed(&self, arguments: &[String], options: &ReadOptions) -> Result<Reading> {
        let reading = read_arguments(arguments, options);
        if reading.is_err()
            && let Some(name) = arguments.iter().find(|argument| is_file_name(argument))
        {
            bail!("`{name}` is not a number; to read that file, put --file before it");
        }
        if reading.is_ok() && (self.file.is_some() || self.column.is_some()) {
            bail!("--file and --column cannot apply to numbers given as arguments; use one or the other");
        }
        Ok(reading?)
    }
}

fn is_file_name(argument: &str) -> bool {
    let path = Path::new(argument);
    let extension = path.extension().unwrap_or_default().as_encoded_bytes();
    let has_extension = extension.len() > 2 && extension.iter().all(u8::is_ascii_alphabetic);
    has_extension || path.is_file() && argument.parse::<Decimal>().is_err()
}

/// A file, or standard input, with its name for messages.
pub fn open(path: Option<&Path>) -> Result<(String, Box<dyn Read>)> {
    Ok(match path.filter(|&path| path != Path::new("-")) {
        Some(path) => {
            let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
            (path.display().to_string(), Box::new(file))
        }
        None => ("standard input".to_owned(), Box::new(io::stdin())),
    })
}
