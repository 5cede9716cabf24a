//! Where the numbers come from, and the flags that say how to read them.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use minruler::Decimal;

use super::{Kind, Reading, Style, from_arguments, from_reader};
use crate::cli::output;

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct InputFlags {
    /// Read a list or a table of up to 16 MiB from this file; - is standard input
    #[arg(long, short)]
    pub file: Option<PathBuf>,
    /// The column to take: its heading, its number from 1, or `all`
    #[arg(long)]
    column: Option<String>,
    /// A comma between digits is a decimal point, as in 1,5
    #[arg(long)]
    decimal_comma: bool,
    /// Digits are grouped in thousands, as in 1,435
    #[arg(long)]
    thousands: bool,
}

impl InputFlags {
    pub fn style(&self) -> Style {
        Style { decimal_comma: self.decimal_comma, thousands: self.thousands }
    }

    /// The numbers in the arguments, or else in the file or on standard input.
    pub fn read(&self, arguments: &[String], kind: Kind) -> Result<Vec<Decimal>> {
        let (noun, is_piped) = (kind.noun(), arguments == ["-"]);
        if !arguments.is_empty() && !is_piped {
            if self.file.is_some() || self.column.is_some() {
                bail!(
                    "{noun}s are given as arguments, so --file and --column cannot apply; use one or the other"
                );
            }
            return from_arguments(arguments, "argument", kind, self.style());
        }
        if self.file.is_none() && !is_piped && io::stdin().is_terminal() {
            bail!("no {noun}s given; name them, use --file, or pipe them in (see --help)");
        }
        let (name, reader) = open(self.file.as_deref())?;
        let reading = Reading { kind, style: self.style(), column: self.column.as_deref() };
        let numbers = from_reader(reader, reading).with_context(|| name.clone())?;
        numbers.notes.iter().for_each(|note| output::tell("note", format_args!("{name}: {note}")));
        Ok(numbers.values)
    }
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
