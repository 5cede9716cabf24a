//! The contest's format, one case at a time: a count, then so many lengths; a count of 0 ends it.

use std::io::{BufReader, Bytes, Read};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use minruler::{Decimal, MAX_LENGTH, MAX_LENGTHS, Options, Outcome};

use super::search::SearchFlags;

/// The contest promises no more marks than this, and its answers are the smallest optimal rulers.
const CONTEST_MARKS: usize = 7;
const TIME_FOR_A_CASE: Duration = Duration::from_secs(10);
/// Longer than any number that is accepted, so that an endless word takes no memory.
const MAX_WORD_BYTES: usize = 100;

pub struct Cases<R> {
    text: Bytes<BufReader<R>>,
    /// The last byte that was read, and the line on which it stands.
    previous: u8,
    line: usize,
    /// The number of the last case that was started.
    pub number: usize,
}

impl<R: Read> Cases<R> {
    /// `text` is UTF-8. No more of it is awaited than the next case needs.
    pub fn new(text: R) -> Self {
        Self { text: BufReader::new(text).bytes(), previous: 0, line: 1, number: 0 }
    }

    pub fn next_case(&mut self) -> Result<Option<Vec<u64>>> {
        self.number += 1;
        self.read_case().with_context(|| format!("line {}, case {}", self.line, self.number))
    }

    fn read_case(&mut self) -> Result<Option<Vec<u64>>> {
        let count = match self.next_integer()? {
            None if self.number == 1 => bail!("no lengths given: the input is empty"),
            None | Some(0) => return Ok(None),
            Some(count) if count <= MAX_LENGTHS as u64 => count,
            Some(count) => bail!("a count of {count} is above the limit of 100,000 lengths"),
        };
        let start = self.line;
        let mut lengths = Vec::new();
        for found in 0..count {
            match self.next_integer()? {
                None => bail!("the input ends after {found} of the {count} lengths that line {start} counts"),
                Some(0) => bail!("length {} of {count} is zero; lengths must be positive", found + 1),
                Some(length) => lengths.push(length),
            }
        }
        Ok(Some(lengths))
    }

    fn next_integer(&mut self) -> Result<Option<u64>> {
        let word = self.next_word()?;
        if word.is_empty() {
            return Ok(None);
        }
        let value: Decimal = word.parse()?;
        match value.to_u64() {
            Some(whole) if whole <= MAX_LENGTH => Ok(Some(whole)),
            _ if value.places() == 0 => bail!("{value} is above the limit of 10^12"),
            _ => bail!("`{word}` is not a whole number; `minruler solve` takes decimals"),
        }
    }

    /// The word is empty at the end of the input.
    fn next_word(&mut self) -> Result<String> {
        let mut word = Vec::new();
        while let Some(byte) = self.text.next().transpose()? {
            self.line += usize::from(self.previous == b'\n' || self.previous == b'\r' && byte != b'\n');
            self.previous = byte;
            word.push(byte);
            if word.len() > MAX_WORD_BYTES {
                bail!("a word is too long for a number");
            }
            if let Ok(text) = str::from_utf8(&word)
                && let Some(before_space) = text.strip_suffix(is_space)
            {
                word.truncate(before_space.len());
                if !word.is_empty() {
                    break;
                }
            }
        }
        Ok(String::from_utf8(word)?)
    }
}

/// DOS ends a file with Ctrl-Z.
fn is_space(character: char) -> bool {
    character.is_whitespace() || character == '\u{1a}'
}

/// For the search of one case.
pub fn options(flags: &SearchFlags) -> Options {
    flags.options().time_limit(flags.time_limit.unwrap_or(TIME_FOR_A_CASE)).smallest_up_to(CONTEST_MARKS)
}

/// The lines for a case that is proved.
pub fn answer(number: usize, outcome: &Outcome) -> String {
    let marks = marks(outcome);
    format!("Case {number}:\n{}\n{}\n", marks.len(), marks.join(" "))
}

pub fn why_unanswered(number: usize, outcome: &Outcome) -> String {
    let reason = outcome.reason().unwrap_or_default();
    let bound = outcome.lower_bound().unwrap_or_default();
    let best = marks(outcome).join(" ");
    format!(
        "case {number} is not proved, as {reason} (see --time-limit); it needs at least {bound} marks; the best \
         ruler so far is {best}"
    )
}

fn marks(outcome: &Outcome) -> Vec<String> {
    let Some(ruler) = outcome.ruler() else { return Vec::new() };
    ruler.marks().iter().map(u64::to_string).collect()
}
