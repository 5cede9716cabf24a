//! How units are spelled.

use super::text::{is_bracket, is_padding};

/// The spellings of each unit.
#[rustfmt::skip]
const UNITS: [&[&str]; 16] = [
    &["nm"], &["um", "µm", "μm", "micron", "microns"], &["dm"], &["km"], &["bp"], &["kb", "kbp"], &["hz"], &["px"],
    &["mm", "мм", "millimetre", "millimetres", "millimeter", "millimeters"],
    &["cm", "см", "centimetre", "centimetres", "centimeter", "centimeters"],
    &["m", "м", "metre", "metres", "meter", "meters"],
    &["in", "in.", "inch", "inches", "zoll", "\"", "\"\"", "″"], &["ft", "ft.", "foot", "feet", "'"], &["yd", "yard", "yards"],
    &["mil", "mils", "thou"], &["khz"],
];

/// The usual spelling of the unit that the text names, alone or in brackets.
pub fn unit(text: &str) -> Option<&'static str> {
    let name = text.trim_matches(|character| is_padding(character) || is_bracket(character));
    let name = name.to_lowercase();
    UNITS.iter().find(|spellings| spellings.contains(&name.as_str())).map(|spellings| spellings[0])
}

pub fn is_unit(text: &str) -> bool {
    unit(text).is_some()
}

/// The unit with which the text starts, as it is written, or nothing.
pub fn leading_unit(text: &str) -> &str {
    let after = match text.strip_prefix('"') {
        Some(after) => after,
        None => text.trim_start_matches(char::is_alphabetic),
    };
    let word = &text[..text.len() - after.len()];
    if !word.is_empty() && is_unit(word) && !after.starts_with(char::is_numeric) { word } else { "" }
}

/// The number in `6mm`, and the usual spelling of its unit. No space may part the two.
pub fn split_unit(word: &str) -> Option<(&str, &'static str)> {
    let number = word.trim_end_matches(|character: char| !character.is_numeric());
    let suffix = &word[number.len()..];
    if number.is_empty() || suffix.is_empty() || suffix.starts_with(is_padding) {
        return None;
    }
    Some((number, unit(suffix)?))
}
