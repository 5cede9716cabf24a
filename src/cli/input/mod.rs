//! Numbers from arguments and from files as people save them. What is ambiguous is an error that
//! names the line, the cause and the way out; it is never a guess.

pub mod contest;
mod decode;
mod flags;
mod lines;
mod list;
mod number;
mod table;
#[cfg(test)]
mod tests;

use std::io::Read;

use anyhow::{Context, Result, bail};
pub use flags::{InputFlags, open};
use minruler::Decimal;
use number::Values;
pub use number::{Kind, Style};
use serde_json::value::RawValue;

/// How to read numbers.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub kind: Kind,
    pub style: Style,
    /// A heading, a number from 1, or `all`.
    pub column: Option<&'a str>,
}

pub struct Numbers {
    pub values: Vec<Decimal>,
    /// What was skipped or chosen, for standard error.
    pub notes: Vec<String>,
}

/// Each argument is a number, a range or a list of them. `place` names them in errors.
pub fn from_arguments(arguments: &[String], place: &str, kind: Kind, style: Style) -> Result<Vec<Decimal>> {
    let mut values = Values::new(kind, style);
    for (argument, number) in arguments.iter().zip(1..) {
        let place = || if arguments.len() > 1 { format!("{place} {number}") } else { place.to_owned() };
        list::tokens(&decode::normalize(argument), style)
            .try_for_each(|token| values.push(token))
            .with_context(place)?;
    }
    values.finish().with_context(|| place.to_owned())
}

pub fn from_reader(reader: impl Read, reading: Reading) -> Result<Numbers> {
    let text = decode::read(reader)?;
    let mut values = Values::new(reading.kind, reading.style);
    if reading.kind != Kind::Length && text.trim_start().starts_with('{') && text.contains("\":") {
        read_result(&text, reading.kind, &mut values)?;
        return Ok(Numbers { values: values.finish()?, notes: Vec::new() });
    }
    let lines = lines::significant(&text)?;
    let sheet = table::Sheet::new(&lines, reading)?;
    let mut notes: Vec<String> = lines::note_on_skipped(sheet.titles()).into_iter().collect();
    if sheet.is_table() {
        notes.extend(sheet.read_column(&mut values)?);
    } else {
        list::read(sheet.data_lines(), reading, &mut values)?;
    }
    let skipped = || notes.first().map_or("nothing to read".to_owned(), String::clone);
    Ok(Numbers { values: values.finish().with_context(skipped)?, notes })
}

/// The marks in the JSON that `solve`, `longest` or `merge` printed.
fn read_result(text: &str, kind: Kind, values: &mut Values) -> Result<()> {
    #[derive(serde::Deserialize)]
    struct Printed<'a> {
        #[serde(borrow)]
        marks: Option<Vec<&'a RawValue>>,
    }
    if kind == Kind::Gap {
        bail!("this JSON holds positions, not gaps; drop --gaps");
    }
    let printed: Printed = serde_json::from_str(text).context("this is not the JSON of a result")?;
    let marks = printed.marks.context("this JSON has no ruler under `marks`")?;
    marks.into_iter().try_for_each(|mark| values.push_decimal(mark.get().parse()?)).context("in `marks`")
}
