//! Where the numbers come from, and the flags that say how to read them.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use minruler::{Decimal, Position};

use super::number::is_figure;
use super::{Kind, Numbers, Printed, Reading, Style, read_arguments, read_file};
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
    /// The first number says how many follow
    #[arg(long)]
    counted: bool,
    /// The numbers are all the differences of a ruler, negative and zero too (not for check)
    #[arg(long)]
    signed: bool,
}

impl InputFlags {
    pub fn style(&self) -> Style {
        Style { decimal_comma: self.decimal_comma, thousands: self.thousands }
    }

    /// The lengths in the arguments, or else in the file or on standard input.
    pub fn read(&self, arguments: &[String], kind: Kind) -> Result<Vec<Decimal>> {
        Ok(self.numbers(arguments, if self.signed { Kind::Difference } else { kind })?.sizes())
    }

    /// A ruler's positions or gaps, and the result in which they stand, if any.
    pub fn read_ruler(&self, arguments: &[String], kind: Kind) -> Result<(Vec<Position>, Option<Printed>)> {
        if self.signed {
            bail!("--signed is for the lengths of `solve`; positions may be negative without it");
        }
        let numbers = self.numbers(arguments, kind)?;
        Ok((numbers.values.into_iter().map(Position::from).collect(), numbers.printed))
    }

    fn numbers(&self, arguments: &[String], kind: Kind) -> Result<Numbers> {
        let (noun, is_piped) = (kind.noun(), arguments == ["-"]);
        let reading =
            Reading { kind, style: self.style(), column: self.column.as_deref(), counted: self.counted };
        if !arguments.is_empty() && !is_piped {
            if let Some(name) = arguments.iter().find(|argument| is_file_name(argument)) {
                bail!("`{name}` is not a number; to read that file, put --file before it");
            }
            if self.file.is_some() || self.column.is_some() {
                bail!(
                    "{noun}s are given as arguments, so --file and --column cannot apply; use one or the other"
                );
            }
            let numbers = read_arguments(arguments, "argument", reading)?;
            numbers.notes.iter().for_each(|note| output::tell("note", note));
            return Ok(numbers);
        }
        if self.file.is_none() && !is_piped && io::stdin().is_terminal() {
            bail!("no {noun}s given; name them, use --file, or pipe them in (see --help)");
        }
        let (name, reader) = open(self.file.as_deref())?;
        let numbers = read_file(reader, reading).with_context(|| name.clone())?;
        numbers.notes.iter().for_each(|note| output::tell("note", format_args!("{name}: {note}")));
        Ok(numbers)
    }
}

fn is_file_name(argument: &str) -> bool {
    let path = Path::new(argument);
    let extension = path.extension().and_then(|extension| extension.to_str()).unwrap_or_default();
    let has_extension = extension.len() > 2 && extension.bytes().all(|byte| byte.is_ascii_alphabetic());
    !is_figure(argument) && (has_extension || path.is_file())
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
