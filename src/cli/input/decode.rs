//! Bytes to text.

use std::io::Read;

use anyhow::{Result, bail};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const MAX_BYTES: u64 = 16 << 20;

pub fn read(reader: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    reader.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        bail!("it is larger than the limit of 16 MiB");
    }
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        bail!("this is a workbook or an archive, not text; save the sheet as CSV");
    }
    let (text, _, is_malformed) = guess_encoding(&bytes).decode(&bytes);
    if is_malformed || text.contains('\0') {
        bail!("this is not text in UTF-8, UTF-16 or Windows-1252");
    }
    Ok(normalize(&text))
}

/// A byte order mark overrides this. All of them agree on digits, so a wrong guess garbles only words.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let zeros = |parity: usize| bytes.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros(0), zeros(1)) {
        (even, odd) if odd > even => UTF_16LE,
        (even, _) if even > 0 => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

/// Leaves one spelling each of line ends, quotes, digits, punctuation and non-breaking spaces.
pub fn normalize(text: &str) -> String {
    let plain = |character| match character {
        '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\u{2007}' | '\u{2009}' | '\u{202f}' => '\u{a0}',
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        '−' => '-',
        '、' => ',',
        '\u{ff01}'..='\u{ff5e}' => char::from((character as u32 - 0xfee0) as u8),
        _ => character,
    };
    text.trim_end_matches('\u{1a}').replace("\r\n", "\n").chars().map(plain).collect()
}
