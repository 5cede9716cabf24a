//! Text for people.

use std::io::{self, Write};

use super::drawing;
use super::figure::Figure;
use super::summary::{Search, Subject, Summary};
use super::words::{Digits, with_ranges, wrap};
use crate::model::check::Check;
use crate::model::conclusion::Status;
use crate::model::message::Wording;

/// Longer tables show only their two ends.
const MAX_ROWS: usize = 20;
const MAX_PAIRS_SHOWN: usize = 3;
const MAX_LISTED: usize = 60;

pub fn write(summary: &Summary, columns: usize, out: &mut dyn Write) -> io::Result<()> {
    let mut text = format!("{}\n", summary.headline);
    let sentences = summary.claim.iter().cloned().chain(sentences(summary));
    text.extend(sentences.map(|sentence| wrap("", sentence.split(' '), columns)));
    if let Subject::Check(check) = summary.subject {
        text += &findings(check, summary.wording, columns);
    }
    text.extend(summary.figure.as_ref().map(|figure| describe(figure, columns) + &table(figure)));
    let stats = summary.search.stats_in_words();
    text.extend((!stats.is_empty()).then_some("\n"));
    text.extend(stats.iter().map(|(label, value)| format!("{label:9}{value}\n")));
    out.write_all(text.as_bytes())?;

    let (digits, mut line) = (Digits::of(summary.grid), b"\n".to_vec());
    for ruler in summary.search.rulers.unwrap_or_default() {
        digits.push_all(ruler.marks(), b' ', &mut line);
        line.push(b'\n');
        out.write_all(&line)?;
        line.clear();
    }
    Ok(())
}

fn sentences(summary: &Summary) -> impl Iterator<Item = String> {
    let Search { status, reason, count, rulers, .. } = summary.search;
    let label = if status == Some(Status::Infeasible) { "Why" } else { "Stopped" };
    let count = count.or(rulers.map(|rulers| rulers.len() as u64));
    let (rulers, scope) = match summary.subject {
        Subject::Cover(_) => ("covers that contain 0", ""),
        _ => ("rulers", ", mirror images included"),
    };
    let sentences = [
        reason.map(|reason| format!("{label}: {reason}.")),
        summary.search.missing_parts_in_words().map(|parts| format!("Missing parts: {parts}")),
        count.and_then(|count| match status? {
            Status::Infeasible => None,
            Status::Optimal => Some(format!("Optimal {rulers}{scope}: {count}")),
            _ => Some(format!("Optimal {rulers} found so far: {count}. The count is partial.")),
        }),
    ];
    sentences.into_iter().flatten()
}

fn findings(check: &Check, wording: Wording, columns: usize) -> String {
    let (grid, mut out) = (check.grid(), String::new());
    if check.has_rules && check.broken_rules().is_empty() {
        out += "The rules given are met.\n";
    }
    out.extend(check.broken_rules.iter().map(|rule| format!("Broken rule {}.\n", rule.text(wording))));
    out += "\n";
    let run =
        (check.reach() > 0).then(|| format!("{}..{}", grid.value(check.step), grid.value(check.reach())));
    let essential = check.essential().iter().map(|&mark| check.position(mark).to_string());
    for (label, mut words) in [
        ("missing    ", with_ranges(check.missing(), check.step, grid)),
        ("full run   ", run.into_iter().collect()),
        ("essential  ", essential.collect()),
    ] {
        if words.len() > MAX_LISTED {
            words.splice(MAX_LISTED.., ["...".to_owned()]);
        }
        words.extend(words.is_empty().then(|| "none".to_owned()));
        out += &wrap(label, words, columns);
    }
    out
}

/// The marks, the gaps, and a drawing where it fits.
fn describe(figure: &Figure, columns: usize) -> String {
    let marks = figure.marks.iter().map(|&mark| figure.position(mark).to_string());
    let mut out = "\n".to_owned() + &wrap("marks  ", marks, columns);
    out += &wrap("gaps   ", figure.gaps().map(|gap| gap.to_string()), columns);
    out.extend(figure.close_pairs_in_words().map(|pairs| wrap("pairs  ", pairs.split(' '), columns)));
    if figure.modulus.is_none() {
        out.extend(drawing::draw(figure, columns).map(|drawing| format!("\n{drawing}")));
    }
    out
}

/// Who measures what.
fn table(figure: &Figure) -> String {
    let (grid, lengths) = (figure.grid, figure.shown_lengths());
    let Some(&(longest, _)) = lengths.last() else { return String::new() };
    let width = grid.value(longest).to_string().len().max(grid.step().to_string().len() + 2).max(6);
    let mut out = format!("\n{:>width$}  pairs  between\n", "length");
    let row = |&(length, _): &(u64, u32)| {
        let spell_pair = |(left, right)| format!("{} and {}", figure.position(left), figure.position(right));
        let mut shown: Vec<String> = figure.pairs(length).take(MAX_PAIRS_SHOWN).map(spell_pair).collect();
        let count = figure.pairs(length).count();
        shown.extend((count > MAX_PAIRS_SHOWN).then(|| "...".to_owned()));
        shown.extend((count == 0).then(|| "missing".to_owned()));
        format!("{:>width$}  {count:>5}  {}\n", grid.value(length), shown.join(", "))
    };
    if lengths.len() <= MAX_ROWS + 4 {
        out.extend(lengths.iter().map(row));
    } else {
        out.extend(lengths[..MAX_ROWS / 2].iter().map(row));
        out += &format!("{:>width$}  {} more lengths\n", "...", lengths.len() - MAX_ROWS);
        out.extend(lengths[lengths.len() - MAX_ROWS / 2..].iter().map(row));
    }
    out
}
