//! Bytes to text, and text to lines.

use std::borrow::Cow;
use std::io::{self, BufRead, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::model::error::{Error, ErrorKind};

const MAX_BYTES: u64 = 16 << 20;
/// The detector takes seconds over a whole file, once it is past the ASCII at its start.
const SAMPLE_BYTES: usize = 1 << 18;
/// Without the hint of a Western domain, the `½` and `µ` of Windows pass for letters of other alphabets.
const WESTERN_DOMAIN: &[u8] = b"de";
const EXCERPT_CHARACTERS: usize = 40;
/// How far the full-width forms lie above their ASCII twins.
const FULL_WIDTH_OFFSET: u32 = 0xfee0;

pub const NO_BREAK: char = '\u{a0}';

/// The source as UTF-8. The encoding is that of a byte order mark, or else that of the bytes at hand.
pub fn decode(mut source: impl BufRead) -> io::Result<impl Read> {
    let bytes = source.fill_buf()?;
    let sample = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..sample], false);
    let encoding = detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow);
    Ok(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).bom_override(true).build(source))
}

/// The whole text, with `\n` at the end of each line.
pub fn load(source: impl Read) -> Result<String, Error> {
    let unreadable = |cause: io::Error| Error::new(ErrorKind::Io, cause.to_string());
    let mut bytes = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(Error::input("it is larger than the limit of 16 MiB"));
    }
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return Err(Error::input("this is a workbook or an archive, not text; save the sheet as CSV"));
    }
    let text = decode(&bytes[..]).and_then(io::read_to_string).map_err(unreadable)?;
    Ok(text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n") + "\n")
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
        '！'..='～' => char::from((character as u32 - FULL_WIDTH_OFFSET) as u8),
        _ => character,
    };
    if text.is_ascii() { text.into() } else { text.chars().map(plain).collect() }
}

#[derive(Clone, Copy, Default)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    (1..).zip(text.lines()).map(|(number, text)| Line { number, text })
}

/// Puts the line in front of an error.
pub fn on_line(number: usize) -> impl Fn(Error) -> Error {
    move |error| error.about(|_| format!("line {number}"))
}

/// An error that quotes the text.
pub fn refusal(text: &str, cause: &str) -> Error {
    Error::input(format!("`{}` {cause}", excerpt(text)))
}

pub fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}')
}

pub fn is_bracket(character: char) -> bool {
    "[](){}".contains(character)
}

fn is_filler(character: char) -> bool {
    is_padding(character) || ",;|\"".contains(character)
}

/// Whether the text is an empty row or a code fence.
pub fn is_blank(text: &str) -> bool {
    let language = text.trim().strip_prefix("```");
    text.chars().all(is_filler) || language.is_some_and(|name| !name.contains([',', ';', '|', '\t', ' ']))
}

/// Whether the text is blank, or a rule such as `|---|---|`.
pub fn holds_nothing(text: &str) -> bool {
    is_blank(text) || text.len() >= 3 && text.chars().all(|part| is_filler(part) || "-=:+_".contains(part))
}

/// Whether the text, past any punctuation that may open a list, begins like a number.
pub fn starts_with_number(text: &str) -> bool {
    text.trim_start_matches(|character: char| !character.is_alphanumeric()).starts_with(char::is_numeric)
}

/// Whether the character that starts at this byte stands between two digits.
pub fn is_between_digits(text: &str, at: usize) -> bool {
    let is_digit = |character: char| character.is_ascii_digit();
    text[..at].ends_with(is_digit) && text[at..].chars().nth(1).is_some_and(is_digit)
}

/// The text without padding or enclosing quotes. A quote after a number alone is a unit, and stays.
pub fn bare(text: &str) -> &str {
    let mut text = text.trim_matches(is_padding);
    if text.starts_with("=\"") {
        text = &text[1..];
    }
    match text.strip_prefix(['"', '\'']) {
        Some("") | None => text,
        Some(rest) => rest.strip_suffix(&text[..1]).unwrap_or(rest).trim(),
    }
}

/// The start of the text, for a message.
pub fn excerpt(text: &str) -> String {
    let mut characters = text.trim().chars();
    let start: String = characters.by_ref().take(EXCERPT_CHARACTERS).collect();
    start.replace(char::is_control, " ") + if characters.next().is_some() { "…" } else { "" }
}
