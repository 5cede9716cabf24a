//! A line of a list to its tokens.

use super::cell::{ambiguous, is_grouped, may_be_one_number};
use super::options::ReadOptions;
use super::text::{NO_BREAK, is_between_digits, is_bracket, is_padding};
use crate::model::error::Error;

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

impl<'a> Token<'a> {
    pub fn word(self) -> Option<&'a str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }
}

pub struct Lexer<'a> {
    rest: &'a str,
    /// These belong to a word where they stand between two digits.
    joiners: &'static [char],
    open_quote: Option<char>,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, options: &ReadOptions) -> Self {
        let joiners: &[char] = match options {
            ReadOptions { thousands: true, .. } => &ANY_JOINER,
            ReadOptions { decimal_comma: true, .. } => &[','],
            _ => &[],
        };
        Self { rest: text, joiners, open_quote: None }
    }

    pub fn words(self) -> impl Iterator<Item = &'a str> {
        self.filter_map(Token::word)
    }

    /// The bytes in the word with which the rest starts.
    fn word_length(&self) -> usize {
        for (at, character) in self.rest.char_indices().skip(1) {
            let is_joiner = self.joiners.contains(&character) && is_between_digits(self.rest, at);
            let is_power = character == '{' && self.rest[..at].ends_with('^');
            let is_closing = Some(character) == self.open_quote && is_at_boundary(&self.rest[at + 1..]);
            if is_closing || is_boundary(character) && !is_joiner && !is_power {
                return at;
            }
        }
        self.rest.len()
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.rest = self.rest.trim_start_matches(|character| is_padding(character) && !ends_cell(character));
        // A spreadsheet keeps a number as text by writing `="12"`.
        if self.rest.starts_with("=\"") {
            self.rest = &self.rest[1..];
        }
        let first = self.rest.chars().next()?;
        let after = &self.rest[first.len_utf8()..];
        let token = match first {
            '[' | '(' | '{' => Token::Open,
            ']' | ')' | '}' => Token::Close,
            _ if ends_cell(first) => Token::Separator,
            _ if Some(first) == self.open_quote => {
                self.open_quote = None;
                Token::Separator
            }
            // An apostrophe with nothing after it may stand for feet.
            _ if first == '"' || first == '\'' && !is_at_boundary(after) => {
                self.open_quote = Some(first);
                Token::Separator
            }
            _ => Token::Word(&self.rest[..self.word_length()]),
        };
        self.rest = token.word().map_or(after, |word| &self.rest[word.len()..]);
        Some(token)
    }
}

fn ends_cell(character: char) -> bool {
    matches!(character, ',' | ';' | '|' | '\t' | '\r' | '\n')
}

fn is_boundary(character: char) -> bool {
    character.is_whitespace() || ends_cell(character) || is_bracket(character)
}

fn is_at_boundary(rest: &str) -> bool {
    rest.chars().next().is_none_or(is_boundary)
}

/// Whether the text may be one number or several, and the options do not say which.
pub fn is_unsettled(text: &str, options: &ReadOptions) -> bool {
    let is_settled = options.thousands || options.decimal_comma && !text.contains([' ', NO_BREAK]);
    !is_settled && may_be_one_number(text.trim_start_matches('-'))
}

/// Refuses a comma or a non-breaking space between digits where it may as well be part of one number.
pub fn refuse_ambiguous_row(row: &str, options: &ReadOptions) -> Result<(), Error> {
    let words = || Lexer { rest: row, joiners: &ANY_JOINER, open_quote: None }.words();
    let Some(word) = words().find(|word| is_unsettled(word, options)) else { return Ok(()) };
    // Beside other separators, a tight one stands out.
    let stands_out = words().nth(1).is_some() || row.contains('"');
    // Alone, `5,15,20` is a list, and so is `100,200,300`. `1,435` and `1,050,200` may not be.
    let groups: Vec<&str> = word.split(ANY_JOINER).skip(1).collect();
    let is_odd_list = groups.len() == 1 || groups.iter().any(|group| group.starts_with('0'));
    if stands_out || is_odd_list && is_grouped(word, &ANY_JOINER) { Err(ambiguous(word)) } else { Ok(()) }
}
