//! Takes the numbers from the arguments, a file or standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};
use minruler::{Decimal, ReadOptions, Reading, Wording, read_arguments};

use super::output;
use crate::flags::input::InputFlags;

/// The numbers in the arguments, or else in the file or on standard input. It prints the notes.
pub fn read(flags: &InputFlags, arguments: &[String], options: &ReadOptions) -> Result<Reading> {
    let mut place = String::new();
    let reading = if !arguments.is_empty() && arguments != ["-"] {
        read_typed(flags, arguments, options)?
    } else if arguments.is_empty() && flags.file.is_none() && io::stdin().is_terminal() {
        bail!("no numbers given; name them, use --file, or pipe them in (see --help)");
    } else {
        let (name, source) = open(flags.file.as_deref())?;
        place = format!("{name}: ");
        minruler::read(source, options).context(name)?
    };
    for note in reading.notes(Wording::Command) {
        output::note(format!("{place}{note}"));
    }
    Ok(reading)
}

fn read_typed(flags: &InputFlags, arguments: &[String], options: &ReadOptions) -> Result<Reading> {
    let reading = read_arguments(arguments, options);
    if reading.is_err()
        && let Some(name) = arguments.iter().find(|argument| is_file_name(argument))
    {
        bail!("`{name}` is not a number; to read that file, put --file before it");
    }
    if reading.is_ok() && (flags.file.is_some() || flags.column.is_some()) {
        bail!("--file and --column cannot apply to numbers given as arguments; use one or the other");
    }
    Ok(reading?)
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
