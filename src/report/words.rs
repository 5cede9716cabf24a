//! Numbers and lists as words.

use crate::model::decimal::Grid;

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

/// Ascending values, in groups: each run of five or more neighbours, and every other value alone.
pub fn runs(steps: &[u64], step: u64) -> impl Iterator<Item = &[u64]> {
    let runs = steps.chunk_by(move |left, right| left + step == *right);
    runs.flat_map(|run| run.chunks(if run.len() < 5 { 1 } else { run.len() }))
}

/// Ascending values, with the long runs as ranges.
pub fn with_ranges(steps: &[u64], step: u64, grid: Grid) -> Vec<String> {
    runs(steps, step).map(|run| range(run[0], run[run.len() - 1], grid)).collect()
}

fn range(first: u64, last: u64, grid: Grid) -> String {
    if first == last {
        grid.value(first).to_string()
    } else {
        format!("{}..{}", grid.value(first), grid.value(last))
    }
}

/// Words after a label, on as many lines as they need.
pub fn wrap(label: &str, words: impl IntoIterator<Item = impl AsRef<str>>, columns: usize) -> String {
    let (mut out, mut line_start) = (label.to_owned(), 0);
    for word in words {
        let used = out.len() - line_start;
        if used > label.len() && used + 1 + word.as_ref().len() > columns {
            line_start = out.len() + 1;
            out += &format!("\n{:1$}", "", label.len());
        } else if used > label.len() {
            out.push(' ');
        }
        out += word.as_ref();
    }
    out + "\n"
}

/// Writes values as [`Grid::value`] shows them, quickly enough for millions.
#[derive(Clone, Copy, Default)]
pub struct Digits {
    places: usize,
}

impl Digits {
    pub fn of(grid: Grid) -> Self {
        Self { places: grid.step().to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len()) }
    }

    pub fn push(self, mut steps: u64, out: &mut Vec<u8>) {
        let (start, mut places) = (out.len(), self.places);
        while places > 0 && steps.is_multiple_of(10) {
            (steps, places) = (steps / 10, places - 1);
        }
        for place in 0.. {
            if place == places && places > 0 {
                out.push(b'.');
            }
            out.push(b'0' + (steps % 10) as u8);
            steps /= 10;
            if steps == 0 && place >= places {
                break;
            }
        }
        out[start..].reverse();
    }

    pub fn push_all(self, steps: &[u64], separator: u8, out: &mut Vec<u8>) {
        for (index, &steps) in steps.iter().enumerate() {
            out.extend((index > 0).then_some(separator));
            self.push(steps, out);
        }
    }
}
