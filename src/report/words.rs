//! Numbers and lists as words.

use std::io::Write;

use textwrap::{WordSeparator, WordSplitter, WrapAlgorithm};

use crate::model::decimal::Grid;
use crate::model::notation::Notation;

/// Fewer neighbours than this are named one by one.
const MIN_RUN: usize = 5;

/// A longer table shows only its two ends.
const MAX_ROWS: usize = 24;
const ROWS_AT_EACH_END: usize = 10;

/// Writes steps of a grid as the user's numbers.
#[derive(Clone, Copy, Default)]
pub struct Spelling {
    pub grid: Grid,
    pub notation: Notation,
}

impl Spelling {
    pub fn value(self, steps: u64) -> String {
        self.notation.spell(self.grid.value(steps))
    }

    /// With spaces between them.
    pub fn list(self, values: &[u64]) -> String {
        let words: Vec<String> = values.iter().map(|&steps| self.value(steps)).collect();
        words.join(" ")
    }

    pub fn with_unit(self, steps: u64) -> String {
        self.notation.spell_with_unit(self.grid.value(steps))
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "a", "a and b", "a, b and c".
pub fn enumerate(items: &[String]) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// Ascending values, in groups: each long run with this spacing, and every other value alone.
pub fn runs(values: &[u64], spacing: u64) -> Vec<&[u64]> {
    let mut groups = Vec::new();
    for run in values.chunk_by(|left, right| left + spacing == *right) {
        if run.len() >= MIN_RUN {
            groups.push(run);
        } else {
            groups.extend(run.chunks(1));
        }
    }
    groups
}

/// Ascending values, with the long runs as ranges.
pub fn with_ranges(values: &[u64], spacing: u64, spelling: Spelling) -> Vec<String> {
    runs(values, spacing).into_iter().map(|run| range(run[0], run[run.len() - 1], spelling)).collect()
}

pub fn range(first: u64, last: u64, spelling: Spelling) -> String {
    if first == last {
        spelling.value(first)
    } else {
        format!("{}..{}", spelling.value(first), spelling.value(last))
    }
}

/// Lines break only at spaces, so that a number or a flag stays whole.
pub fn wrapping(columns: usize) -> textwrap::Options<'static> {
    textwrap::Options::new(columns)
        .wrap_algorithm(WrapAlgorithm::FirstFit)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation)
        .break_words(false)
}

/// Text after a label, on as many lines as it needs.
pub fn labelled(label: &str, text: &str, columns: usize) -> String {
    let indent = " ".repeat(label.len());
    textwrap::fill(text, wrapping(columns).initial_indent(label).subsequent_indent(&indent)) + "\n"
}

/// A blank line, and a table with a row for each of `lengths`. Unless it is `whole`, a long one has only its two ends.
pub fn table_of_lengths<T>(
    headings: Vec<String>,
    lengths: &[T],
    whole: bool,
    row: impl Fn(&T) -> Vec<String>,
) -> String {
    let mut rows = vec![headings];
    if whole || lengths.len() <= MAX_ROWS {
        rows.extend(lengths.iter().map(row));
    } else {
        rows.extend(lengths[..ROWS_AT_EACH_END].iter().map(&row));
        rows.push(vec!["...".to_owned(), format!("{} more lengths", lengths.len() - 2 * ROWS_AT_EACH_END)]);
        rows.extend(lengths[lengths.len() - ROWS_AT_EACH_END..].iter().map(&row));
    }
    format!("\n{}", aligned(&rows))
}

/// A table in which every cell but the last of its row is aligned to the right.
pub fn aligned(rows: &[Vec<String>]) -> String {
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(&row[..row.len() - 1]) {
            *width = cell.chars().count().max(*width);
        }
    }
    let mut table = String::new();
    for row in rows {
        for (cell, width) in row[..row.len() - 1].iter().zip(&widths) {
            table += &format!("{cell:>width$}  ");
        }
        table += &row[row.len() - 1];
        table.push('\n');
    }
    table
}

/// A list of rulers has millions of numbers, for which `write!` is slow.
pub fn push_integer(integer: u64, out: &mut Vec<u8>) {
    out.extend_from_slice(itoa::Buffer::new().format(integer).as_bytes());
}

/// A number of steps of the grid, in the scale of the input.
pub fn push_value(steps: u64, grid: Grid, out: &mut Vec<u8>) {
    if grid == Grid::default() {
        push_integer(steps, out);
    } else {
        write!(out, "{}", grid.value(steps)).expect("writing to memory does not fail");
    }
}

pub fn push_marks(marks: &[u64], grid: Grid, separator: u8, out: &mut Vec<u8>) {
    for (index, &mark) in marks.iter().enumerate() {
        if index > 0 {
            out.push(separator);
        }
        push_value(mark, grid, out);
    }
}
