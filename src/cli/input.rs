//! Where the numbers come from, and the flags that say how to read them.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use minruler::{Decimal, Kind, ReadOptions, Reading, Tolerance, Unit, Wording, read_arguments};

use super::{output, picture};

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

// How the user says that numbers are written, in the input and in the values of flags.
#[derive(Args, Clone, Copy, Default)]
pub struct Style {
    /// A comma between digits is a decimal point, as in 1,5
    #[arg(long)]
    pub decimal_comma: bool,
    /// Digits are grouped in thousands, as in 1,435
    #[arg(long)]
    pub thousands: bool,
    /// The unit of bare numbers and of the result; those with another, such as 6mm or 1/4in, are converted
    #[arg(long, value_parser = picture::units())]
    pub unit: Option<Unit>,
}

impl Style {
    pub fn options(self, kind: Kind) -> ReadOptions {
        let options =
            ReadOptions::new().kind(kind).decimal_comma(self.decimal_comma).thousands(self.thousands);
        match self.unit {
            Some(unit) => options.unit(unit),
            None => options,
        }
    }

    /// The values of a flag that takes lists of numbers, none negative.
    pub fn numbers(self, flag: &str, lists: &[impl AsRef<str>], kind: Kind) -> Result<Vec<Decimal>> {
        Ok(read_arguments(lists, &self.options(kind)).with_context(|| flag.to_owned())?.sizes())
    }

    pub fn tolerance(self, text: &str) -> Result<Tolerance> {
        self.options(Kind::Length).read_tolerance(text).context("--tolerance")
    }

    /// The value of a flag that takes one number, zero or more.
    pub fn one_number(self, flag: &str, text: &str) -> Result<Decimal> {
        match self.numbers(flag, &[text], Kind::Mark)?[..] {
            [value] => Ok(value),
            _ => bail!("{flag}: `{text}` is not one number"),
        }
    }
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
