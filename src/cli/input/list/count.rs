//! A first number that may only say how many follow, as in the contest's format.

use anyhow::{Result, anyhow};

use crate::cli::input::notes::Notes;
use crate::cli::input::number::bare;
use crate::cli::input::{Kind, Reading};

/// A whole number alone on the first line, which may be a count of the rest.
pub struct LoneCount {
    line: usize,
    count: usize,
    kind: Kind,
    is_column: bool,
}

impl LoneCount {
    pub fn on(line: usize, text: &str, reading: Reading, is_column: bool) -> Option<Self> {
        let count = bare(text).parse().ok().filter(|&count| count > 0)?;
        let is_open = !reading.counted && reading.column.is_none();
        is_open.then_some(Self { line, count, kind: reading.kind, is_column })
    }

    /// Refuses a first case on one line, or a closing 0, after a line that took the numbers from `before` to `after`.
    pub fn refuse_contest(&self, line: &str, before: usize, after: usize) -> Result<()> {
        let is_counted = after.checked_sub(1) == Some(self.count);
        let is_closed = self.kind == Kind::Length && line.split_whitespace().next_back() == Some("0");
        let is_case = is_counted && before == 1 && self.count > 1 && !self.is_column;
        if is_case || is_closed && (is_counted || !self.is_column) {
            return Err(self.doubt());
        }
        Ok(())
    }

    /// In a plain column, the first number is as likely to be a value.
    pub fn finish(&self, taken: usize, notes: &mut Notes) -> Result<()> {
        let Self { line, count, kind, .. } = self;
        if taken - 1 == *count {
            if !self.is_column {
                return Err(self.doubt());
            }
            let noun = kind.noun();
            notes.add(format!(
                "took the {count} on line {line} as a {noun}; if it counts the rest, use --counted"
            ));
        }
        Ok(())
    }

    fn doubt(&self) -> anyhow::Error {
        let (count, noun) = (self.count, self.kind.noun());
        let contest = match self.kind {
            Kind::Position => "of a contest's output, give the marks of one case",
            _ => "for a contest file, run `minruler judge`",
        };
        anyhow!(
            "line {}: {count} looks like a count of the {noun}s that follow; use --counted if it is, \
             or --column all if it is a {noun}; {contest}",
            self.line
        )
    }
}
