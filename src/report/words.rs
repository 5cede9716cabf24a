//! Numbers and lists as words.

use std::io::Write;

use textwrap::{WordSeparator, WordSplitter, WrapAlgorithm};

use crate::model::decimal::Grid;

/// Fewer neighbours than this are named one by one.
const MIN_RUN: usize = 5;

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
pub fn with_ranges(values: &[u64], spacing: u64, grid: Grid) -> Vec<String> {
    runs(values, spacing).into_iter().map(|run| range(run[0], run[run.len() - 1], grid)).collect()
}

fn range(first: u64, last: u64, grid: Grid) -> String {
    if first == last {
        grid.value(first).to_string()
    } else {
        format!("{}..{}", grid.value(first), grid.value(last))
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
