//! The contest's format, one case at a time: a count, then so many lengths; a count of 0 ends it.

use std::io::{BufReader, Bytes, Read};

use anyhow::{Context, Result, bail};
use minruler::{Decimal, MAX_LENGTH, MAX_LENGTHS};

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
