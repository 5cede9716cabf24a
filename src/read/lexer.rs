//! A line of a list to its tokens.

use super::cell::{ambiguous, is_grouped, may_be_one_number, without_unit};
use super::options::ReadOptions;
use super::sign;
use super::text::{NO_BREAK, excerpt, is_between_digits, is_bracket, is_padding};
use crate::model::error::Error;

/// Bounds the memory for one line. It leaves room for the brackets around each of the most numbers.
pub const MAX_TOKENS: usize = 1 << 21;
/// All that may join digits into one number, or else separates two.
const ANY_JOINER: [char; 2] = [',', NO_BREAK];

/// Spaces give no token, so words that only spaces part lie in one cell, as those of `1 1/2` do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token<'a> {
    Word(&'a str),
    /// A comma, a semicolon, a bar, a tab, or a quote around words.
    Separator,
    Open,
    Close,
}

/// These belong to a word where they stand between two digits.
pub fn joiners(options: &ReadOptions) -> &'static [char] {
    match options {
        ReadOptions { thousands: true, .. } => &ANY_JOINER,
        ReadOptions { decimal_comma: true, .. } => &[','],
        _ => &[],
    }
}

pub fn tokens<'a>(mut rest: &'a str, joiners: &[char]) -> Vec<Token<'a>> {
    let mut tokens = Vec::new();
    let mut open_quote = None;
    while let Some(first) = rest.chars().next()
        && tokens.len() < MAX_TOKENS
    {
        let mut length = first.len_utf8();
        // An apostrophe with nothing after it may stand for feet.
        let opens_quote = first == '"' || first == '\'' && !is_at_boundary(&rest[length..]);
        match first {
            '[' | '(' | '{' => tokens.push(Token::Open),
            ']' | ')' | '}' => tokens.push(Token::Close),
            _ if ends_cell(first) => tokens.push(Token::Separator),
            // A spreadsheet keeps a number as text by writing `="12"`.
            _ if is_padding(first) || rest.starts_with("=\"") => {}
            _ if opens_quote || Some(first) == open_quote => {
                open_quote = if Some(first) == open_quote { None } else { Some(first) };
                tokens.push(Token::Separator);
            }
            _ => {
                length = word_length(rest, joiners, open_quote);
                tokens.push(Token::Word(&rest[..length]));
            }
        }
        rest = &rest[length..];
    }
    tokens
}

pub fn words<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    tokens.iter().filter_map(|token| if let Token::Word(word) = token { Some(*word) } else { None }).collect()
}

/// The bytes in the word with which the text starts.
fn word_length(text: &str, joiners: &[char], open_quote: Option<char>) -> usize {
    for (at, character) in text.char_indices().skip(1) {
        let is_joiner = joiners.contains(&character) && is_between_digits(text, at);
        let is_power = character == '{' && text[..at].ends_with('^');
        let is_closing = Some(character) == open_quote && is_at_boundary(&text[at + 1..]);
        if is_closing || is_at_boundary(&text[at..]) && !is_joiner && !is_power {
            return at;
        }
    }
    text.len()
}

fn ends_cell(character: char) -> bool {
    matches!(character, ',' | ';' | '|' | '\t' | '\r' | '\n')
}

fn is_at_boundary(rest: &str) -> bool {
    rest.chars().next().is_none_or(|next| next.is_whitespace() || ends_cell(next) || is_bracket(next))
}

/// Whether the text may be one number or several, and the options do not say which.
pub fn is_unsettled(text: &str, options: &ReadOptions) -> bool {
    let is_settled = options.thousands || options.decimal_comma && !text.contains([' ', NO_BREAK]);
    !is_settled && may_be_one_number(text)
}

/// In an argument a comma separates, but `12,7±0,1` is hardly 12, 7±0 and 1.
pub fn refuse_ambiguous_tolerance(argument: &str, options: &ReadOptions) -> Result<(), Error> {
    let is_ambiguous = |word: &&str| sign::split(word).is_some() && is_unsettled(word, options);
    let Some(word) = words(&tokens(argument, &[','])).into_iter().find(is_ambiguous) else { return Ok(()) };
    Err(Error::naming(|names| {
        let flags = format!("{} or {}", names.decimal_comma, names.thousands);
        format!(
            "`{}` is ambiguous: use {flags} if it is one length, or put spaces between several",
            excerpt(word)
        )
    }))
}

/// Refuses a comma or a non-breaking space between digits where it may as well be part of one number.
pub fn refuse_ambiguous_row(row: &str, options: &ReadOptions) -> Result<(), Error> {
    let words = words(&tokens(row, &ANY_JOINER));
    let Some(word) = words.iter().find(|word| is_unsettled(word, options)) else { return Ok(()) };
    // Beside other separators, a tight one stands out.
    let stands_out = words.len() > 1 || row.contains('"') || sign::split(word).is_some();
    // Alone, `5,15,20` is a list, and so is `100,200,300`. `1,435` and `1,050,200` may not be.
    let groups: Vec<&str> = word.split(ANY_JOINER).skip(1).collect();
    let is_odd_list = groups.len() == 1 || groups.iter().any(|group| group.starts_with('0'));
    if stands_out || is_odd_list && is_grouped(without_unit(word), &ANY_JOINER) {
        Err(ambiguous(word))
    } else {
        Ok(())
    }
}
