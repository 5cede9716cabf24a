//! Numbers from files as people save them, and from arguments as they type them.
//!
//! Every line among the data gives a number, or is blank, or is named in a note. What is ambiguous is
//! an error that names the line, the cause and the way out; it is never a guess.
//!
//! `text` decodes the bytes, and `cell` says what a piece of text holds. A `table` or a `list` then hands
//! its values to the `collector`, as one column.

mod cell;
mod collector;
mod lexer;
mod list;
mod notes;
pub mod options;
pub mod reading;
mod sign;
mod symbols;
mod table;
pub mod text;
mod units;
mod value;
mod words;

use std::borrow::Cow;
use std::io::Read;

use collector::Collector;
use options::{Kind, ReadOptions};
use reading::Reading;
use serde::Deserialize;
use serde_json::value::RawValue;
use table::Layout;

use crate::model::error::Error;
use crate::model::tolerance::length::Tolerance;

/// As many as `5 mm + 2 % / - 1 %` has.
const MAX_TOLERANCE_WORDS: usize = 9;

/// Reads a list or a table of up to 16 MiB, in any common encoding. Text is given as its bytes.
///
/// ```
/// use minruler::{Problem, ReadOptions, Wording};
///
/// let file = "Part;Qty;Size\nHinge;4;1,5\nLatch;2;4\n";
/// let options = ReadOptions::new().column("size").decimal_comma(true);
/// let reading = minruler::read(file.as_bytes(), &options)?;
/// assert_eq!(reading.sizes()[0].to_string(), "1.5");
/// assert!(reading.notes(Wording::Library)[0].starts_with("skipped line 1"));
/// let problem = Problem::new(reading.sizes())?;
/// # Ok::<(), minruler::Error>(())
/// ```
///
/// # Errors
/// If `source` fails, holds no number, or holds something that is ambiguous or no number of this kind.
pub fn read(source: impl Read, options: &ReadOptions) -> Result<Reading, Error> {
    let mut collector = Collector::new(options)?;
    let text = text::load(source)?;
    if matches!(options.kind, Kind::Position | Kind::Gap)
        && let Some(json) = json_in(&text)
    {
        read_result(json, &mut collector)?;
        return collector.finish(Some(json));
    }
    let tidy = text::tidy(&text);
    let tight = units::tighten(&tidy, options);
    match find_table([&text, &tidy, &tight], options) {
        Some(layout) => table::read(&layout, &mut collector)?,
        None => list::read(&tight, &mut collector)?,
    }
    collector.refuse_other_unit(&text)?;
    collector.note_doubts(&text);
    collector.finish(None)
}

/// Takes the text as it stands, tidied, and also without the spaces within a tolerance or before a unit.
fn find_table<'a>([text, tidy, tight]: [&'a str; 3], options: &ReadOptions) -> Option<Layout<'a>> {
    let layout = table::find(text, options).filter(|layout| tight == tidy || layout.has_sure_cells(options));
    // What is no table as it stands may be one that was typed with full-width commas, or spaces around a ±.
    if layout.is_none() && tight != text { table::find(tight, options) } else { layout }
}

/// The heading of each column, which may be empty. There are none unless the text is a table.
#[cfg(feature = "flags")]
pub fn headings(text: &str, options: &ReadOptions) -> Vec<String> {
    let tidy = text::tidy(text);
    let tight = units::tighten(&tidy, options);
    let Some(layout) = find_table([text, &tidy, &tight], options) else { return Vec::new() };
    (0..layout.width).map(|index| layout.heading(index).to_owned()).collect()
}

/// Reads arguments or the fields of a form. Each is a number, a range such as `1..36`, or a list of them.
/// There are no titles, comments or columns, and a comma separates unless the options say otherwise.
///
/// # Errors
/// If there is no number, or something that is no number of this kind.
pub fn read_arguments(arguments: &[impl AsRef<str>], options: &ReadOptions) -> Result<Reading, Error> {
    let mut collector = Collector::new(options)?;
    let joined = join_tolerances(arguments, options);
    for (number, argument) in &joined {
        match list::take_argument(argument, *number, &mut collector) {
            Err(error) if arguments.len() > 1 => return Err(error.about(|_| format!("argument {number}"))),
            taken => taken?,
        }
    }
    let texts: Vec<&str> = joined.iter().map(|(_, text)| text.as_str()).collect();
    if let Some([whole, part]) = texts.windows(2).find(|pair| cell::is_mixed(pair[0], pair[1])) {
        collector.notes.add(format!("took {whole} and {part} as two numbers; write {whole}-{part} for one"));
    }
    collector.finish(None)
}

/// The arguments with their numbers, but `12.7`, `±` and `0.1` as one, and `2` and `in` too.
fn join_tolerances(arguments: &[impl AsRef<str>], options: &ReadOptions) -> Vec<(usize, String)> {
    let tidy = Vec::from_iter(arguments.iter().map(|argument| text::tidy(argument.as_ref())));
    let tighten = |texts: &[Cow<str>]| units::tighten(&texts.join(" "), options).into_owned();
    let mut joined = Vec::new();
    let mut next = 0;
    while next < tidy.len() {
        let ahead = &tidy[next..tidy.len().min(next + MAX_TOLERANCE_WORDS)];
        let whole = tighten(ahead);
        // The first cut that changes nothing lies within no tolerance.
        let is_clean =
            |&cut: &usize| format!("{} {}", tighten(&ahead[..cut]), tighten(&ahead[cut..])) == whole;
        let taken = (1..ahead.len()).find(is_clean).unwrap_or(ahead.len());
        joined.push((next + 1, tighten(&ahead[..taken])));
        next += taken;
    }
    joined
}

impl ReadOptions {
    /// Reads a tolerance by itself. This serves the command, and may change in any release.
    #[doc(hidden)]
    pub fn read_tolerance(&self, text: &str) -> Result<Tolerance, Error> {
        value::tolerance(&text::tidy(text), false, None, self)
    }
}

/// The text without a code fence, if it is meant as JSON.
fn json_in(text: &str) -> Option<&str> {
    let mut json = text.trim();
    if json.starts_with("```") {
        json = json.split_once('\n')?.1.trim_end_matches('`');
    }
    let has_key = |inside: &str| inside.trim_start().starts_with('"') && inside.contains(':');
    let is_json = json.strip_prefix('{').is_some_and(has_key) || json.contains("\"marks\":");
    is_json.then_some(json)
}

/// Takes the marks from the JSON of a result.
fn read_result(json: &str, collector: &mut Collector) -> Result<(), Error> {
    #[derive(Deserialize)]
    struct Printed {
        marks: Option<Vec<Box<RawValue>>>,
        unit: Option<String>,
    }
    if collector.options.kind == Kind::Gap {
        return Err(Error::naming(|names| format!("this JSON holds positions; drop {}", names.gaps)));
    }
    let printed: Printed = serde_json::from_str(json)
        .map_err(|cause| Error::input(format!("this is not the JSON of a result: {cause}")))?;
    collector.stated = printed.unit.map(|name| units::taken(&name, &name)).transpose()?;
    if let (Some(stated), Some(unit)) = (collector.stated, collector.options.unit)
        && stated != unit
    {
        return Err(Error::naming(|names| format!("this JSON has the unit `{stated}`; drop {}", names.unit)));
    }
    for mark in printed.marks.ok_or_else(|| Error::input("this JSON has no ruler under `marks`"))? {
        collector.take(mark.get(), 1).map_err(|error| error.about(|_| "in `marks`".to_owned()))?;
    }
    Ok(())
}
