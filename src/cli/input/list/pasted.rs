//! Lists that were pasted from a program or its console: Python, NumPy, R, MATLAB or C.

use anyhow::{Result, bail};

use super::tokens::is_separator;
use crate::cli::input::number::{is_digits, is_number};
use crate::cli::input::text::starts_with_number;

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
    let end = [line.find('=').map(|at| at + 1), line.find("<-").map(|at| at + 2)].into_iter().flatten().min();
    let (name, value) = line.split_at(end.or(line.find(':').map(|at| at + 1))?);
    let is_name = name.contains(char::is_alphabetic)
        && !starts_with_number(name)
        && !name.trim_start().starts_with(['%', '/'])
        && name.matches(OPENING).count() == name.matches(CLOSING).count();
    is_name.then_some((name, value))
}

/// Whether the text starts with the brackets of a list of numbers.
fn opens(text: &str) -> bool {
    for piece in text.trim_start().split_inclusive(OPENING).enumerate() {
        match piece {
            (_, call)
                if call
                    .strip_suffix(OPENING)
                    .map(str::trim_start)
                    .is_some_and(|name| name.is_empty() || is_container(name)) => {}
            (0, _) => return false,
            (_, inside) => {
                let code = inside.split(['#', '%', '/']).next().unwrap_or(inside);
                return starts_with_number(code) || !code.contains(char::is_alphabetic);
            }
        }
    }
    !text.trim().is_empty()
}

/// MATLAB's console prints a long row in pieces, each under a line such as `Columns 9 through 12`.
fn is_banner(line: &str) -> bool {
    let mut words = line.split_whitespace();
    words.next().is_some_and(|first| ["Columns", "Column"].contains(&first))
        && words.all(|word| is_digits(word) || ["through", "and"].contains(&word))
}

/// Whether a pasted list starts on this line.
pub fn starts_list(line: &str) -> bool {
    let is_first_banner = line.trim_start().starts_with("Columns 1 ") && is_banner(line);
    is_first_banner
        || opens(line)
        || assignment(line).is_some_and(|(name, value)| !name.ends_with(':') && opens(value))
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
    pub fn is_code(&self) -> bool {
        self.has_call || self.is_assigned && (self.depth > 0 || self.is_over)
    }

    /// The line as a plain list, and its comments. `taken` numbers came before it.
    pub fn plain(&mut self, line: &str, taken: usize) -> Result<(String, String)> {
        if is_banner(line) {
            return Ok(Default::default());
        }
        let (mut code, comments) = self.split_comments(without_index(line, taken)?);
        if let Some(start) = code.find("dtype") {
            code.drain(start..code[start..].find(')').map_or(code.len(), |end| start + end));
        }
        // MATLAB continues a line with the dots that in NumPy's output stand for numbers left out.
        let is_matlab = self.is_assigned && !self.has_call;
        let code = code.trim_end().strip_suffix("...").filter(|_| is_matlab).unwrap_or(&code);
        let mut plain = String::new();
        for piece in code.split_inclusive(is_separator) {
            let (word, separator) = piece.split_at(piece.trim_end_matches(is_separator).len());
            let is_call = separator.starts_with(OPENING) && is_container(word);
            let is_suffix = plain.ends_with(CLOSING) && ["'", ".'", ".T", "."].contains(&word);
            if !is_call && !is_suffix && !word.is_empty() {
                if self.is_over {
                    bail!("more follows the list that is assigned; keep one list, and put # before the rest");
                }
                let untyped = word.trim_end_matches(['u', 'U', 'l', 'L', 'f', 'F']);
                plain.push_str(if self.depth > 0 && is_number(untyped) { untyped } else { word });
            }
            plain.push_str(separator);
            self.has_call |= is_call;
            self.depth += usize::from(separator.starts_with(OPENING));
            if separator.starts_with(CLOSING) {
                self.depth = self.depth.saturating_sub(1);
                self.is_over = self.is_assigned && self.depth == 0;
            }
        }
        Ok((plain, comments))
    }

    fn split_comments(&mut self, mut rest: &str) -> (String, String) {
        let (mut code, mut comments) = (String::new(), String::new());
        loop {
            if self.in_comment {
                let (comment, after) = rest.split_once("*/").unwrap_or((rest, ""));
                self.in_comment = comment.len() == rest.len();
                comments.extend([comment, " "]);
                rest = after;
            }
            // After a digit, these would be an operator or a percent sign.
            let starts_comment = |&(at, _): &(usize, &str)| {
                let (before, mark) = rest.split_at(at);
                mark.starts_with("/*")
                    || (mark.starts_with("//") || mark.starts_with('%'))
                        && !before.ends_with(char::is_numeric)
            };
            let at = rest.match_indices(['/', '%']).find(starts_comment).map_or(rest.len(), |(at, _)| at);
            code.extend([&rest[..at], " "]);
            let Some(after) = rest[at..].strip_prefix("/*") else {
                return (code, comments + rest[at..].trim_start_matches(['/', '%']));
            };
            (self.in_comment, rest) = (true, after);
        }
    }
}

/// R starts each line of a vector with the index of its first number, as in `[1] 12 20`.
fn without_index(line: &str, taken: usize) -> Result<&str> {
    let Some((index, rest)) = line.trim_start().strip_prefix('[').and_then(|rest| rest.split_once("] "))
    else {
        return Ok(line);
    };
    let has_number = rest.split_whitespace().next().is_some_and(starts_with_number);
    let is_index = is_digits(index.trim_end_matches(',')) && has_number && !rest.contains('[');
    if is_index && index != (taken + 1).to_string() {
        bail!(
            "`[{index}]` looks like an index of R's, but [{}] is due here; paste one whole vector",
            taken + 1
        );
    }
    Ok(if is_index { rest } else { line })
}
