//! Bytes to text, and text to lines.

use std::borrow::Cow;
use std::io::Read;

use anyhow::{Result, bail};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

const MAX_BYTES: u64 = 16 << 20;
/// The detector takes seconds over a whole file, once it is past the ASCII at its start.
const SAMPLE_BYTES: usize = 1 << 18;

pub const NO_BREAK: char = '\u{a0}';
pub const LINE_ENDS: [char; 2] = ['\r', '\n'];

pub fn decode(reader: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    reader.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        bail!("it is larger than the limit of 16 MiB");
    }
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        bail!("this is a workbook or an archive, not text; save the sheet as CSV");
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(&bytes) + SAMPLE_BYTES)];
    detector.feed(sample, sample.len() == bytes.len());
    let (text, _, _) = detector.guess(None, Utf8Detection::Allow).decode(&bytes);
    Ok(text.trim_end_matches('\u{1a}').to_owned())
}

/// Leaves one spelling each of quotes, digits, punctuation and non-breaking spaces.
pub fn tidy(text: &str) -> Cow<'_, str> {
    let plain = |character| match character {
        '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\u{2007}' | '\u{2009}' | '\u{202f}' => NO_BREAK,
        '\u{3000}' => ' ',
        '“' | '”' | '„' | '″' => '"',
        '‘' | '’' | '′' => '\'',
        '−' => '-',
        '、' => ',',
        '\u{ff01}'..='\u{ff5e}' => char::from((character as u32 - 0xfee0) as u8),
        _ => character,
    };
    if text.is_ascii() { text.into() } else { text.chars().map(plain).collect() }
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    pub fn place(self) -> String {
        format!("line {}", self.number)
    }
}

/// The first line, and what follows its end.
pub fn split_line(text: &str) -> (&str, &str) {
    let end = text.bytes().position(|byte| matches!(byte, b'\r' | b'\n'));
    let (line, rest) = text.split_at(end.unwrap_or(text.len()));
    (line, rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or(rest))
}

pub fn lines(mut rest: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    (1..).map_while(move |number| {
        let (text, after) = (!rest.is_empty()).then(|| split_line(rest))?;
        rest = after;
        Some(Line { number, text })
    })
}

pub fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}')
}

pub fn is_bracket(character: char) -> bool {
    "[](){}".contains(character)
}

/// Whether the text is an empty row, a rule of dashes or a code fence.
pub fn is_blank(text: &str) -> bool {
    let is_filler = |character: char| is_padding(character) || ",;|\"".contains(character);
    let is_rule = text.len() >= 3 && text.chars().all(|part| is_filler(part) || "-=:+_".contains(part));
    let is_fence =
        text.trim().strip_prefix("```").is_some_and(|name| !name.contains([',', ';', '|', '\t', ' ']));
    is_rule || is_fence || text.chars().all(is_filler)
}

/// Whether the text, past any punctuation that may open a list, begins like a number.
pub fn starts_with_number(text: &str) -> bool {
    text.trim_start_matches(|character: char| !character.is_alphanumeric()).starts_with(char::is_numeric)
}

/// The start of the text, for a message.
pub fn excerpt(text: &str) -> String {
    let visible = |character: char| if character.is_control() { ' ' } else { character };
    let mut shown: String = text.trim().chars().take(40).map(visible).collect();
    shown.extend(text.trim().chars().nth(40).map(|_| '…'));
    shown
}
