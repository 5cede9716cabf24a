//! The signs that set a tolerance off from its length.

use std::borrow::Cow;

use super::symbols::leading_unit;
use super::text::NO_BREAK;

/// The spellings of plus or minus. A word processor makes a dash of the hyphen.
const EITHER_WAY: [&str; 5] = ["±", "+/-", "+-", "+/–", "+–"];
const SPACES: [char; 2] = [' ', NO_BREAK];

/// The text after the plus or minus with which it starts.
pub fn after_either_way(text: &str) -> Option<&str> {
    EITHER_WAY.iter().find_map(|sign| text.strip_prefix(sign))
}

/// The text before a tolerance, and the tolerance with its signs.
pub fn split(text: &str) -> Option<(&str, &str)> {
    let mut signs = text.match_indices(['±', '+']).map(|(at, _)| at);
    if let Some(at) = signs.find(|&at| after_either_way(&text[at..]).is_some()) {
        return Some(text.split_at(at));
    }
    let (first, _) = sides(text)?;
    let mut signs = first.rmatch_indices(['+', '-']).map(|(at, _)| at);
    signs.find(|&at| !text[..at].ends_with(['e', 'E'])).map(|at| text.split_at(at))
}

/// What stands on each side of the slash in `+0.2/-0.1`.
pub fn sides(text: &str) -> Option<(&str, &str)> {
    let (slash, _) = text.match_indices('/').find(|&(at, _)| text[at + 1..].starts_with(['+', '-']))?;
    Some((&text[..slash], &text[slash + 1..]))
}

/// Makes one word of each number and its tolerance. `5 +2 -1` is one only if it cannot be three numbers.
pub fn tighten(text: &str, may_be_negative: bool) -> Cow<'_, str> {
    if !text.contains(['±', '+']) {
        return text.into();
    }
    let mut tight = String::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        tight.push(first);
        rest = &rest[first.len_utf8()..];
        if !first.is_numeric() {
            continue;
        }
        let unit = leading_unit(rest);
        if let Some((tolerance, after)) = leading_tolerance(&rest[unit.len()..], may_be_negative) {
            tight += unit;
            tight += &tolerance;
            rest = after;
        }
    }
    tight.into()
}

/// The tolerance with which the text starts, without its spaces, and the text after it.
fn leading_tolerance(text: &str, may_be_negative: bool) -> Option<(String, &str)> {
    let text = text.trim_start_matches(SPACES);
    if let Some(rest) = after_either_way(text) {
        let (amount, rest) = leading_amount(rest).unwrap_or((String::new(), rest.trim_start_matches(SPACES)));
        return Some((format!("±{amount}"), rest));
    }
    let (sign, other_sign) = if text.starts_with('+') { ('+', '-') } else { ('-', '+') };
    let (first, rest) = leading_amount(text.strip_prefix(sign)?)?;
    let rest = match rest.trim_start_matches(SPACES).strip_prefix('/') {
        Some(rest) => rest,
        None if sign == '+' && !may_be_negative && rest.starts_with(SPACES) => rest,
        None => return None,
    };
    let (second, rest) = leading_amount(rest.trim_start_matches(SPACES).strip_prefix(other_sign)?)?;
    Some((format!("{sign}{first}/{other_sign}{second}"), rest))
}

/// The number with which the text starts, with any percent sign or unit, and the text after it.
fn leading_amount(text: &str) -> Option<(String, &str)> {
    let text = text.trim_start_matches(SPACES);
    let is_joint = |rest: &str| {
        rest.strip_prefix(['.', ',', '/']).is_some_and(|digits| digits.starts_with(char::is_numeric))
    };
    let end = text.char_indices().find(|&(at, character)| !character.is_numeric() && !is_joint(&text[at..]));
    let (number, rest) = text.split_at(end.map_or(text.len(), |(at, _)| at));
    match rest.trim_start_matches(SPACES).strip_prefix('%') {
        _ if number.is_empty() => None,
        Some(rest) => Some((format!("{number}%"), rest)),
        None => {
            let (unit, rest) = rest.split_at(leading_unit(rest).len());
            Some((format!("{number}{unit}"), rest))
        }
    }
}
