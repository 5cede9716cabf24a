//! The contest's format, one case at a time: a count, then so many lengths; a count of 0 ends it.

use std::io::{BufReader, Bytes, Read};

use anyhow::{Context, Result, bail};
use minruler::{Decimal, MAX_LENGTH, MAX_LENGTHS};

/// Longer than any number that is accepted, so that an endless word takes no memory.
const MAX_WORD_BYTES: usize = 100;

pub struct Cases<R> {
    text: Bytes<BufReader<R>>,
    /// The last word that was read, and the line on which it stands.
    word: Vec<u8>,
    word_line: usize,
    line: usize,
    follows_return: bool,
    /// The number of the last case that was started.
    pub number: usize,
}

impl<R: Read> Cases<R> {
    /// `text` is UTF-8. No more of it is awaited than the next case needs.
    pub fn new(text: R) -> Self {
        let text = BufReader::new(text).bytes();
        Self { text, word: Vec::new(), word_line: 1, line: 1, follows_return: false, number: 0 }
    }

    pub fn next_case(&mut self) -> Result<Option<Vec<u64>>> {
        self.number += 1;
        let Some(count) = self.next_integer()? else {
            if self.number == 1 {
                bail!("no lengths given: the input is empty");
            }
            return Ok(None);
        };
        if count > Decimal::from(MAX_LENGTHS as u64) {
            bail!("{}: a count of {count} is above the limit of 100,000 lengths", self.place());
        }
        let first_line = self.word_line;
        let mut lengths = Vec::new();
        while Decimal::from(lengths.len() as u64) < count {
            let found = lengths.len();
            let Some(length) = self.next_integer()? else {
                bail!(
                    "line {first_line}, case {}: the input ends after {found} of its {count} lengths",
                    self.number
                );
            };
            match length.to_u64() {
                Some(0) => bail!(
                    "{}: length {} of {count} is zero; lengths must be positive",
                    self.place(),
                    found + 1
                ),
                Some(length) if length <= MAX_LENGTH => lengths.push(length),
                _ => bail!("{}: length {length} is above the limit of 10^12", self.place()),
            }
        }
        Ok(if lengths.is_empty() { None } else { Some(lengths) })
    }

    fn place(&self) -> String {
        format!("line {}, case {}", self.word_line, self.number)
    }

    fn next_integer(&mut self) -> Result<Option<Decimal>> {
        self.read_word()?;
        let word = str::from_utf8(&self.word)?;
        if word.is_empty() {
            return Ok(None);
        }
        if let Ok(whole) = word.parse::<u64>() {
            return Ok(Some(whole.into()));
        }
        let value: Decimal = word.parse().with_context(|| self.place())?;
        if value.to_string().contains('.') {
            bail!("{}: `{word}` is not a whole number; `minruler solve` takes decimals", self.place());
        }
        Ok(Some(value))
    }

    /// The word is left empty at the end of the input.
    fn read_word(&mut self) -> Result<()> {
        self.word.clear();
        while let Some(byte) = self.text.next().transpose()? {
            self.word_line = self.line;
            self.line += usize::from(byte == b'\r' || byte == b'\n' && !self.follows_return);
            self.follows_return = byte == b'\r';
            self.word.push(byte);
            if self.word.len() > MAX_WORD_BYTES {
                bail!("{}: a word is too long for a number", self.place());
            }
            if !byte.is_ascii_digit()
                && let Ok(word) = str::from_utf8(&self.word)
                && let Some(before_space) = word.strip_suffix(is_space)
            {
                self.word.truncate(before_space.len());
                if !self.word.is_empty() {
                    break;
                }
            }
        }
        Ok(())
    }
}

/// DOS ends a file with Ctrl-Z.
fn is_space(character: char) -> bool {
    character.is_whitespace() || character == '\u{1a}'
}
