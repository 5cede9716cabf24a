//! Numbers from arguments and from files as people save them.
//!
//! Every number in a file is used, or belongs to another column, or is named in a note. What is
//! ambiguous is an error that names the line, the cause and the way out; it is never a guess.
//!
//! A file is a `table` if its first rows make one, and else a `list`. Both hand tokens to `values`.

pub mod contest;
mod flags;
mod list;
mod notes;
mod number;
mod printed;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod values;
mod words;

use std::io::Read;

use anyhow::{Context, Result, bail};
pub use flags::{InputFlags, open};
use minruler::{Decimal, MAX_LENGTHS};
use notes::Notes;
pub use number::Style;
pub use printed::Printed;
use table::Table;
use values::{Signed, Values};

/// What the numbers stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Length,
    /// Each length, its negative, and zeros.
    Difference,
    /// A distance from the first mark, so zero or more.
    Mark,
    /// A mark that may lie before 0.
    Position,
    Gap,
}

impl Kind {
    fn noun(self) -> &'static str {
        match self {
            Self::Length => "length",
            Self::Difference => "difference",
            Self::Mark | Self::Position => "mark",
            Self::Gap => "gap",
        }
    }

    /// The heading of the column to take where a table has several.
    fn heading(self) -> &'static str {
        if self == Self::Position { "position" } else { self.noun() }
    }

    /// The most numbers that are taken.
    fn limit(self) -> usize {
        match self {
            Self::Length => MAX_LENGTHS,
            Self::Mark | Self::Position | Self::Gap => 2 * MAX_LENGTHS,
            Self::Difference => 3 * MAX_LENGTHS,
        }
    }
}

/// How to read numbers.
#[derive(Clone, Copy)]
struct Reading<'a> {
    kind: Kind,
    style: Style,
    /// A heading, a number from 1, or `all`.
    column: Option<&'a str>,
    /// The first number says how many follow.
    counted: bool,
}

impl Reading<'_> {
    /// Whether this is the heading of the column to take, alone or before a unit in brackets.
    fn wants(self, heading: &str) -> bool {
        let plain = |text: &str| number::bare(&text::tidy(text)).to_lowercase();
        let wanted = plain(self.column.filter(|&column| column != "all").unwrap_or(self.kind.heading()));
        let heading = plain(heading);
        heading == wanted || heading.split(text::is_bracket).next().is_some_and(|name| name.trim() == wanted)
    }
}

struct Numbers {
    values: Vec<Signed>,
    /// What was skipped or chosen, for standard error.
    notes: Vec<String>,
    /// The result that the numbers came from, if they did.
    printed: Option<Printed>,
}

impl Numbers {
    fn new(values: Values, mut notes: Notes, kind: Kind) -> Result<Self> {
        let values = values.finish(&mut notes)?;
        let notes = notes.into_sentences();
        match notes.first() {
            _ if !values.is_empty() => Ok(Self { values, notes, printed: None }),
            Some(skipped) => bail!("no {}s given; {skipped}", kind.noun()),
            None => bail!("no {}s given", kind.noun()),
        }
    }

    fn sizes(&self) -> Vec<Decimal> {
        self.values.iter().map(|value| value.size).collect()
    }
}

/// Each argument is a number, a range or a list of them, none negative. `place` names them in errors.
pub fn from_arguments(arguments: &[String], place: &str, kind: Kind, style: Style) -> Result<Vec<Decimal>> {
    debug_assert!(kind != Kind::Position, "the signs would be lost");
    Ok(read_arguments(arguments, place, Reading { kind, style, column: None, counted: false })?.sizes())
}

/// The value of a flag that takes one number, zero or more.
pub fn one_number(text: &str, flag: &str, style: Style) -> Result<Decimal> {
    match from_arguments(&[text.to_owned()], flag, Kind::Mark, style)?[..] {
        [value] => Ok(value),
        _ => bail!("{flag}: `{text}` is not one number"),
    }
}

fn read_arguments(arguments: &[String], place: &str, reading: Reading) -> Result<Numbers> {
    let (mut values, mut notes) = (Values::new(reading), Notes::default());
    for (argument, number) in arguments.iter().zip(1..) {
        let place = || if arguments.len() > 1 { format!("{place} {number}") } else { place.to_owned() };
        list::push_all(&text::tidy(argument), reading, &mut values).with_context(place)?;
    }
    if let Some([whole, part]) = arguments.windows(2).find(|pair| number::is_mixed(&pair[0], &pair[1])) {
        notes.add(format!("took {whole} and {part} as two numbers; write {whole}-{part} for one"));
    }
    Numbers::new(values, notes, reading.kind).with_context(|| place.to_owned())
}

fn read_file(reader: impl Read, reading: Reading) -> Result<Numbers> {
    let text = text::decode(reader)?;
    match read_text(&text, reading) {
        Err(_) if text.split('\0').nth(text.len() / 16 + 1).is_some() => {
            bail!("this is not text, or it is UTF-16 without a byte order mark; save it as UTF-8")
        }
        numbers => numbers,
    }
}

fn read_text(text: &str, reading: Reading) -> Result<Numbers> {
    let (mut values, mut notes) = (Values::new(reading), Notes::default());
    if matches!(reading.kind, Kind::Position | Kind::Gap)
        && let Some(json) = Printed::json_in(text)
    {
        let printed = Some(Printed::read(json, reading.kind, &mut values)?);
        return Ok(Numbers { printed, ..Numbers::new(values, notes, reading.kind)? });
    }
    if let Some(table) = Table::find(text, reading) {
        table.read(&mut values, &mut notes)?;
    } else {
        // What is no table as it stands may be one that was typed with full-width commas.
        let tidy = text::tidy(text);
        match (tidy != text).then(|| Table::find(&tidy, reading)).flatten() {
            Some(table) => table.read(&mut values, &mut notes)?,
            None => list::read(&tidy, reading, &mut values, &mut notes)?,
        }
    }
    Numbers::new(values, notes, reading.kind)
}
