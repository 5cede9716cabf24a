//! Lists that were pasted from a program or its console: Python, NumPy, R, MATLAB or C.

use crate::model::error::Error;
use crate::read::cell::{is_digits, is_number};
use crate::read::lexer::Token::{self, Close, Open, Word};
use crate::read::text::starts_with_number;

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];

/// Functions that only hold their arguments. The arguments of any other, such as `range`, are not the list.
const CONTAINERS: [&str; 9] =
    ["array", "asarray", "c", "list", "tuple", "tensor", "Series", "vec!", "sorted"];

fn is_container(function: &str) -> bool {
    let name = function.rsplit('.').next().unwrap_or(function);
    let is_sized = |kind| name.strip_prefix(kind).is_some_and(is_digits);
    CONTAINERS.contains(&name) || ["float", "int", "uint"].into_iter().any(is_sized)
}

/// The line split after the `=` or `<-` of an assignment, or after the colon of a label.
pub fn assignment(line: &str) -> Option<(&str, &str)> {
    let ends = ["=", "<-"].into_iter().filter_map(|sign| Some(line.find(sign)? + sign.len()));
    let (name, value) = line.split_at(ends.min().or(line.find(':').map(|at| at + 1))?);
    let is_name = name.contains(char::is_alphabetic)
        && !starts_with_number(name)
        && !name.trim_start().starts_with(['%', '/'])
        && name.matches(OPENING).count() == name.matches(CLOSING).count();
    is_name.then_some((name, value))
}

/// Whether the text starts with the brackets of a list of numbers.
fn opens(text: &str) -> bool {
    let mut inside = text;
    while let Some((function, rest)) = inside.split_once(OPENING)
        && (function.trim_start().is_empty() || is_container(function.trim_start()))
    {
        inside = rest;
    }
    let code = inside.split(['#', '%', '/']).next().unwrap_or(inside);
    inside.len() < text.len() && (starts_with_number(code) || !code.contains(char::is_alphabetic))
}

/// MATLAB's console prints a long row in pieces, each under a line such as `Columns 9 through 12`.
pub fn is_banner(line: &str) -> bool {
    let mut words = line.split_whitespace();
    matches!(words.next(), Some("Columns" | "Column"))
        && words.all(|word| is_digits(word) || ["through", "and"].contains(&word))
}

/// Whether a pasted list starts on this line.
pub fn starts_list(line: &str) -> bool {
    let is_first_banner = line.trim_start().starts_with("Columns 1 ") && is_banner(line);
    let is_assigned = assignment(line).is_some_and(|(name, value)| !name.ends_with(':') && opens(value));
    is_first_banner || is_assigned || opens(line)
}

/// Follows a list across its lines, and takes out what is only the syntax of its language.
#[derive(Default)]
pub struct Pasted {
    is_assigned: bool,
    has_call: bool,
    depth: usize,
    /// The assignment's last bracket has closed.
    is_over: bool,
    in_comment: bool,
}

impl Pasted {
    pub fn new(is_assigned: bool) -> Self {
        Self { is_assigned, ..Self::default() }
    }

    /// Whether this is a program's text, in which a comma always separates.
    pub fn is_program(&self) -> bool {
        self.has_call || self.is_assigned && (self.depth > 0 || self.is_over)
    }

    /// The line's code, and its comments. `taken` numbers came before it.
    pub fn split_remarks(&mut self, line: &str, taken: usize) -> Result<(String, String), Error> {
        let mut rest = if is_banner(line) { "" } else { without_index(line, taken)? };
        let mut code = String::new();
        let mut remarks = String::new();
        while let Some(first) = rest.chars().next() {
            let switch = if self.in_comment { "*/" } else { "/*" };
            // After a digit, `//` and `%` would be operators.
            let ends_code = (rest.starts_with("//") || first == '%') && !code.ends_with(char::is_numeric);
            if let Some(after) = rest.strip_prefix(switch) {
                self.in_comment = !self.in_comment;
                code.push(' ');
                remarks.push(' ');
                rest = after;
            } else if ends_code && !self.in_comment {
                return Ok((code, remarks + rest.trim_start_matches(['/', '%'])));
            } else {
                if self.in_comment {
                    remarks.push(first)
                } else {
                    code.push(first)
                }
                rest = &rest[first.len_utf8()..];
            }
        }
        Ok((code, remarks))
    }

    pub fn without_syntax<'a>(&mut self, tokens: &[Token<'a>]) -> Result<Vec<Token<'a>>, Error> {
        let mut kept = Vec::new();
        let mut in_type = false;
        for (index, &token) in tokens.iter().enumerate() {
            let next = tokens.get(index + 1);
            let follows_bracket = tokens[..index].last() == Some(&Close);
            match token {
                Open => self.depth += 1,
                Close => {
                    self.depth = self.depth.saturating_sub(1);
                    self.is_over = self.is_assigned && self.depth == 0;
                    in_type = false;
                }
                Word(word) if in_type || word.starts_with("dtype") => in_type = true,
                Word(word) if next == Some(&Open) && is_container(word) => self.has_call = true,
                Word("'" | ".'" | ".T" | ".") if follows_bracket => {}
                Word(_) if self.is_over => {
                    let way_out = "keep one list, and put # before the rest";
                    return Err(Error::input(format!("more follows the list that is assigned; {way_out}")));
                }
                Word(word) => {
                    kept.extend(self.number_in(word, next.is_none()).map(Word));
                    continue;
                }
                Token::Separator => {}
            }
            kept.push(Token::Separator);
        }
        Ok(kept)
    }

    /// The word without the type of `5u` or `5.0f`, or nothing if it only continues the line.
    fn number_in<'a>(&self, mut word: &'a str, ends_line: bool) -> Option<&'a str> {
        // MATLAB continues a line with the dots that in NumPy's output stand for numbers left out.
        if ends_line && self.is_assigned && !self.has_call {
            word = word.strip_suffix("...").unwrap_or(word);
        }
        let untyped = word.trim_end_matches(['u', 'U', 'l', 'L', 'f', 'F']);
        if self.depth > 0 && is_number(untyped) {
            return Some(untyped);
        }
        if word.is_empty() { None } else { Some(word) }
    }
}

/// R starts each line of a vector with the index of its first number, as in `[1] 12 20`.
fn without_index(line: &str, taken: usize) -> Result<&str, Error> {
    let bracket = line.trim_start().strip_prefix('[').and_then(|rest| rest.split_once("] "));
    let Some((index, rest)) = bracket else { return Ok(line) };
    let has_number = rest.split_whitespace().next().is_some_and(starts_with_number);
    if !is_digits(index.trim_end_matches(',')) || !has_number || rest.contains('[') {
        return Ok(line);
    }
    let due = taken + 1;
    if index != due.to_string() {
        let cause = format!("`[{index}]` looks like an index of R's, but [{due}] is due here");
        return Err(Error::input(format!("{cause}; paste one whole vector")));
    }
    Ok(rest)
}
