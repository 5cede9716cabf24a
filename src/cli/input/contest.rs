//! The contest's format, one case at a time: a count, then so many lengths; a count of 0 ends it.

use std::io::{BufRead, BufReader, Read};

use anyhow::{Context, Result, bail};
use encoding_rs::{Decoder, UTF_8};
use minruler::{Decimal, MAX_LENGTH, MAX_LENGTHS};

/// Longer than any number that is accepted, so that an endless word takes no memory.
const MAX_TOKEN_BYTES: usize = 100;

pub struct Cases<R> {
    source: BufReader<R>,
    decoder: Option<Decoder>,
    text: String,
    position: usize,
    line: usize,
    follows_return: bool,
    /// The number of the last case that was started.
    pub number: usize,
}

impl<R: Read> Cases<R> {
    pub fn new(source: R) -> Self {
        let (source, decoder) = (BufReader::new(source), Some(UTF_8.new_decoder()));
        Self { source, decoder, text: String::new(), position: 0, line: 1, follows_return: false, number: 0 }
    }

    pub fn next_case(&mut self) -> Result<Option<Vec<u64>>> {
        self.number += 1;
        let Some((count, line)) = self.next_integer()? else {
            if self.number == 1 {
                bail!("no lengths given: the input is empty");
            }
            return Ok(None);
        };
        if count > Decimal::from(MAX_LENGTHS as u64) {
            bail!("{}: a count of {count} is above the limit of 100,000 lengths", self.place(line));
        }
        let mut lengths = Vec::new();
        while Decimal::from(lengths.len() as u64) < count {
            let Some((length, line)) = self.next_integer()? else {
                bail!("{}: the input ends after {} of its {count} lengths", self.place(line), lengths.len());
            };
            lengths.push(match length.to_u64() {
                Some(0) => bail!(
                    "{}: length {} of {count} is zero; lengths must be positive",
                    self.place(line),
                    lengths.len() + 1
                ),
                Some(length) if length <= MAX_LENGTH => length,
                _ => bail!("{}: length {length} is above the limit of 10^12", self.place(line)),
            });
        }
        Ok((!lengths.is_empty()).then_some(lengths))
    }

    fn place(&self, line: usize) -> String {
        format!("line {line}, case {}", self.number)
    }

    fn next_integer(&mut self) -> Result<Option<(Decimal, usize)>> {
        let (mut token, mut line) = (String::with_capacity(16), self.line);
        while let Some(character) = self.next_character()? {
            if !character.is_whitespace() && character != '\u{1a}' {
                token.push(character);
                line = self.line;
            } else if !token.is_empty() {
                break;
            }
            if token.len() > MAX_TOKEN_BYTES {
                bail!("{}: `{}` is too long for a number", self.place(line), super::text::excerpt(&token));
            }
        }
        if token.is_empty() {
            return Ok(None);
        }
        let value = token
            .parse::<u64>()
            .map(Decimal::from)
            .or_else(|_| token.parse())
            .with_context(|| self.place(line))?;
        if value.to_u64().is_none() && value.to_string().contains('.') {
            bail!("{}: `{token}` is not a whole number; `minruler solve` takes decimals", self.place(line));
        }
        Ok(Some((value, line)))
    }

    fn next_character(&mut self) -> Result<Option<char>> {
        loop {
            if let Some(character) = self.text[self.position..].chars().next() {
                self.position += character.len_utf8();
                self.line += usize::from(character == '\r' || character == '\n' && !self.follows_return);
                self.follows_return = character == '\r';
                return Ok(Some(character));
            }
            let Some(decoder) = &mut self.decoder else { return Ok(None) };
            let bytes = self.source.fill_buf()?;
            self.text.clear();
            self.text.reserve(3 * bytes.len() + 16);
            self.position = 0;
            let (_, read, _) = decoder.decode_to_string(bytes, &mut self.text, bytes.is_empty());
            if bytes.is_empty() {
                self.decoder = None;
            }
            self.source.consume(read);
        }
    }
}
