//! Text for people.

use std::io::{self, Write};

use super::figure::Figure;
use super::summary::{Subject, Summary};
use super::words::{labelled, push_marks, table_of_lengths, with_ranges};
use super::{drawing, fit};
use crate::model::check::Check;
use crate::model::conclusion::{Conclusion, Status};
use crate::model::message::Wording;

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
        text += &if figure.measurements.is_empty() { table(figure) } else { fit::table(figure) };
    }
    if summary.stats.is_some() {
        text += "\n";
    }
    for (label, value) in summary.stats_in_words() {
        text += &format!("{label:9}{value}\n");
    }
    out.write_all(text.as_bytes())?;

    if summary.tolerances().is_some() && summary.is_unique() == Some(true) {
        return Ok(());
    }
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
    sentences.extend(summary.rounding());
    let Some(conclusion) = summary.conclusion else { return sentences };
    if let Some(reason) = summary.reason() {
        let label = if conclusion.status == Status::Infeasible { "Why" } else { "Stopped" };
        sentences.push(format!("{label}: {reason}."));
    }
    if let Some(parts) = summary.missing_parts_in_words() {
        sentences.push(format!("Missing parts: {parts}"));
    }
    if summary.tolerances().is_some() {
        sentences.extend(summary.maps_in_words());
    } else {
        sentences.extend(count_in_words(conclusion, summary.subject));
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
    let (noun, is_on_circle, is_anchored) = match subject {
        Subject::Cover(cover) => ("covers", true, !cover.keep.is_empty()),
        Subject::Outcome(outcome) => {
            ("rulers", outcome.problem.modulus.is_some(), outcome.problem.is_anchored())
        }
        Subject::Longest(_) | Subject::Check(_) => ("rulers", false, false),
    };
    let rulers = match (is_on_circle, conclusion.distinct) {
        (true, true) => format!("{noun} up to rotation and mirroring"),
        (true, false) if is_anchored => noun.to_owned(),
        (true, false) => format!("{noun} that contain 0"),
        (false, true) => format!("{noun} up to mirroring"),
        (false, false) => noun.to_owned(),
    };
    let scope = if is_on_circle || conclusion.distinct { "" } else { ", mirror images included" };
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
    if check.reach() > 0 || check.measurements().is_empty() {
        out += &labelled("full run   ", &run, columns);
    }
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
    if let Some(worst) = fit::worst_error(&figure.measurements, figure.grid) {
        out += &labelled("error  ", &worst, columns);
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
    if lengths.is_empty() {
        return String::new();
    }
    table_of_lengths(&["length", "pairs", "between"], &lengths, |&(length, _)| row(figure, length))
}

fn row(figure: &Figure, length: u64) -> Vec<String> {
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
    vec![figure.grid.value(length).to_string(), count.to_string(), shown.join(", ")]
}
