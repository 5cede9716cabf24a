//! Text for people.

use std::io::{self, Write};

use super::drawing;
use super::figure::Figure;
use super::summary::{Subject, Summary};
use super::words::{labelled, push_marks, with_ranges};
use crate::model::check::Check;
use crate::model::conclusion::{Conclusion, Status};
use crate::model::message::Wording;

/// A longer table shows only its two ends.
const MAX_ROWS: usize = 24;
const ROWS_AT_EACH_END: usize = 10;
const MAX_PAIRS_SHOWN: usize = 3;
/// A list among the findings of a check is cut after this many words.
const MAX_LISTED: usize = 60;

pub fn write(summary: &Summary, columns: usize, out: &mut dyn Write) -> io::Result<()> {
    let mut text = format!("{}\n", summary.headline);
    for sentence in sentences(summary) {
        text += &labelled("", &sentence, columns);
    }
    if let Subject::Check(check) = summary.subject {
        text += &findings(check, summary.wording, columns);
    }
    if let Some(figure) = &summary.figure {
        text += &describe(figure, columns);
        text += &table(figure);
    }
    if summary.stats.is_some() {
        text += "\n";
    }
    for (label, value) in summary.stats_in_words() {
        text += &format!("{label:9}{value}\n");
    }
    out.write_all(text.as_bytes())?;

    // A blank line comes before the first ruler of a list.
    let mut line = b"\n".to_vec();
    for ruler in summary.rulers().unwrap_or_default() {
        push_marks(ruler.marks(), summary.grid, b' ', &mut line);
        line.push(b'\n');
        out.write_all(&line)?;
        line.clear();
    }
    Ok(())
}

fn sentences(summary: &Summary) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some(claim) = &summary.claim {
        sentences.push(claim.clone());
    }
    let Some(conclusion) = summary.conclusion else { return sentences };
    if let Some(reason) = summary.reason() {
        let label = if conclusion.status == Status::Infeasible { "Why" } else { "Stopped" };
        sentences.push(format!("{label}: {reason}."));
    }
    if let Some(parts) = summary.missing_parts_in_words() {
        sentences.push(format!("Missing parts: {parts}"));
    }
    if let Some(count) = count_in_words(conclusion, summary.subject) {
        sentences.push(count);
    }
    if let Some(advice) = summary.advice() {
        sentences.push(format!("{advice}."));
    }
    sentences
}

fn count_in_words(conclusion: &Conclusion, subject: Subject) -> Option<String> {
    let count = match conclusion.count {
        Some(count) => count,
        None => conclusion.rulers.as_ref()?.len() as u64,
    };
    let is_cover = matches!(subject, Subject::Cover(_));
    let rulers = if is_cover { "covers that contain 0" } else { "rulers" };
    let scope = if is_cover { "" } else { ", mirror images included" };
    match conclusion.status {
        Status::Infeasible => None,
        Status::Optimal => Some(format!("Optimal {rulers}{scope}: {count}")),
        _ => Some(format!("Optimal {rulers} found so far: {count}. The count is partial.")),
    }
}

fn findings(check: &Check, wording: Wording, columns: usize) -> String {
    let grid = check.grid();
    let mut out = String::new();
    if check.has_rules && check.broken_rules.is_empty() {
        out += "The rules given are met.\n";
    }
    for rule in &check.broken_rules {
        out += &format!("Broken rule {}.\n", rule.text(wording));
    }
    let missing = with_ranges(check.missing(), check.step, grid);
    let run = match check.reach() {
        0 => "none".to_owned(),
        reach => format!("{}..{}", grid.value(check.step), grid.value(reach)),
    };
    let essential: Vec<_> = check.essential().iter().map(|&mark| check.position(mark).to_string()).collect();
    out += "\n";
    out += &labelled("missing    ", &shortened(&missing), columns);
    out += &labelled("full run   ", &run, columns);
    out += &labelled("essential  ", &shortened(&essential), columns);
    out
}

fn shortened(words: &[String]) -> String {
    match words.len() {
        0 => "none".to_owned(),
        1..=MAX_LISTED => words.join(" "),
        _ => words[..MAX_LISTED].join(" ") + " ...",
    }
}

/// The marks, the gaps, and a drawing where it fits.
fn describe(figure: &Figure, columns: usize) -> String {
    let marks: Vec<String> = figure.marks.iter().map(|&mark| figure.position(mark).to_string()).collect();
    let gaps: Vec<String> = figure.gaps().map(|gap| gap.to_string()).collect();
    let mut out = "\n".to_owned();
    out += &labelled("marks  ", &marks.join(" "), columns);
    out += &labelled("gaps   ", &gaps.join(" "), columns);
    if let Some(pairs) = figure.close_pairs_in_words() {
        out += &labelled("pairs  ", &pairs, columns);
    }
    if figure.modulus.is_none()
        && let Some(drawing) = drawing::draw(figure, columns)
    {
        out += &format!("\n{drawing}");
    }
    out
}

/// Who measures what.
fn table(figure: &Figure) -> String {
    let lengths = figure.shown_lengths();
    let Some(&(longest, _)) = lengths.last() else { return String::new() };
    let longest_width = figure.grid.value(longest).to_string().len();
    // A shorter length may have more decimal places than the longest, so there is room beyond those.
    let fraction_width = figure.grid.step().to_string().len() + 2;
    let width = longest_width.max(fraction_width).max("length".len());
    let mut out = format!("\n{:>width$}  pairs  between\n", "length");
    if lengths.len() <= MAX_ROWS {
        out += &rows(figure, &lengths, width);
    } else {
        out += &rows(figure, &lengths[..ROWS_AT_EACH_END], width);
        out += &format!("{:>width$}  {} more lengths\n", "...", lengths.len() - 2 * ROWS_AT_EACH_END);
        out += &rows(figure, &lengths[lengths.len() - ROWS_AT_EACH_END..], width);
    }
    out
}

fn rows(figure: &Figure, lengths: &[(u64, u32)], width: usize) -> String {
    let mut out = String::new();
    for &(length, _) in lengths {
        let mut shown = Vec::new();
        for (left, right) in figure.pairs(length).take(MAX_PAIRS_SHOWN) {
            shown.push(format!("{} and {}", figure.position(left), figure.position(right)));
        }
        let count = figure.pairs(length).count();
        if count == 0 {
            shown.push("missing".to_owned());
        } else if count > MAX_PAIRS_SHOWN {
            shown.push("...".to_owned());
        }
        out += &format!("{:>width$}  {count:>5}  {}\n", figure.grid.value(length), shown.join(", "));
    }
    out
}
