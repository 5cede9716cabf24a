//! Text for people.

use std::io::{self, Write};

use super::figure::Figure;
use super::subject::{Subject, leads_with_reach};
use super::summary::Summary;
use super::words::{labelled, push_marks, range, table_of_lengths, with_ranges};
use super::{drawing, fit};
use crate::model::check::Check;
use crate::model::conclusion::{Conclusion, Status};

const MAX_PAIRS_SHOWN: usize = 3;
/// A list among the findings of a check is cut after this many words.
const MAX_LISTED: usize = 60;
/// The room for the labels of the facts about the marks, and of the others.
const SHORT_LABELS: usize = 7;
const LONG_LABELS: usize = 11;

/// A label, and what stands behind it.
pub type Fact = (&'static str, String);

pub fn write(summary: &Summary, columns: usize, out: &mut dyn Write) -> io::Result<()> {
    let mut text = format!("{}\n", summary.headline);
    if let Some(claim) = &summary.claim {
        text += &labelled("", &claim.sentence, columns);
        for rule in &claim.rules {
            text += &labelled("  - ", rule, columns);
        }
    }
    for sentence in sentences(summary) {
        text += &labelled("", &sentence, columns);
    }
    if let Subject::Check(check) = summary.subject {
        for sentence in rules_checked(check, summary) {
            text += &format!("{sentence}\n");
        }
        text += &block(&[findings(check, summary), as_array(summary)].concat(), LONG_LABELS, columns);
    }
    if let Some(figure) = &summary.figure {
        text += &block(&about_marks(figure), SHORT_LABELS, columns);
        if figure.modulus.is_none()
            && let Some(drawing) = drawing::draw(figure, columns)
        {
            text += &format!("\n{drawing}");
        }
    }
    let comparison = summary.comparison();
    if matches!(summary.subject, Subject::Longest(_)) && comparison.is_none() {
        text += &block(&as_array(summary), LONG_LABELS, columns);
    }
    if let Some(comparison) = comparison {
        text += &comparison.to_text(columns);
    } else if let Some(figure) = &summary.figure {
        let whole = summary.format.pairs;
        text +=
            &if figure.measurements.is_empty() { table(figure, whole) } else { fit::table(figure, whole) };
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
        if summary.format.notation.has_fractions() {
            line.extend(summary.spelling().list(ruler.marks()).bytes());
        } else {
            push_marks(ruler.marks(), summary.grid, b' ', &mut line);
        }
        line.push(b'\n');
        out.write_all(&line)?;
        line.clear();
    }
    Ok(())
}

/// A blank line and the facts, if there are any.
fn block(facts: &[Fact], label_width: usize, columns: usize) -> String {
    let mut text = if facts.is_empty() { String::new() } else { "\n".to_owned() };
    for (label, value) in facts {
        text += &labelled(&format!("{label:label_width$}"), value, columns);
    }
    text
}

pub fn sentences(summary: &Summary) -> Vec<String> {
    let mut sentences = Vec::new();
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

pub fn rules_checked(check: &Check, summary: &Summary) -> Vec<String> {
    let mut sentences = Vec::new();
    if check.has_rules && check.broken_rules.is_empty() {
        sentences.push("The rules given are met.".to_owned());
    }
    for rule in &check.broken_rules {
        sentences.push(format!("Broken rule {}.", rule.text(summary.format.wording)));
    }
    sentences
}

pub fn findings(check: &Check, summary: &Summary) -> Vec<Fact> {
    let spelling = summary.spelling();
    let missing = with_ranges(check.missing(), check.step, spelling);
    let label = |&mark: &u64| spelling.notation.spell(check.position(mark));
    let essential: Vec<String> = check.essential().iter().map(label).collect();
    let mut facts = vec![("missing", shortened(&missing))];
    if check.reach() > 0 && !leads_with_reach(check) {
        facts.push(("full run", range(check.step, check.reach(), spelling)));
    }
    facts.push(("essential", shortened(&essential)));
    facts
}

pub fn as_array(summary: &Summary) -> Vec<Fact> {
    let mut facts = Vec::new();
    let Some(array) = summary.array() else { return facts };
    if let Some(essential) = &array.essential {
        let essential: Vec<String> = essential.iter().map(u64::to_string).collect();
        facts.push(("essential", shortened(&essential)));
    }
    facts.push(("array", array.size_in_words(summary.spelling())));
    if let Some(coupling) = array.coupling_in_words() {
        facts.push(("leakage", coupling));
    }
    facts
}

fn shortened(words: &[String]) -> String {
    match words.len() {
        0 => "none".to_owned(),
        1..=MAX_LISTED => words.join(" "),
        _ => words[..MAX_LISTED].join(" ") + " ...",
    }
}

pub fn about_marks(figure: &Figure) -> Vec<Fact> {
    let marks: Vec<String> = figure.marks.iter().map(|&mark| figure.label(mark)).collect();
    let gaps: Vec<String> = figure.gaps().map(|gap| figure.value(gap)).collect();
    let mut facts = vec![("marks", marks.join(" ")), ("gaps", gaps.join(" "))];
    if let Some(pairs) = figure.close_pairs_in_words() {
        facts.push(("pairs", pairs));
    }
    if let Some(worst) = fit::worst_error(figure) {
        facts.push(("error", worst));
    }
    facts
}

/// Who measures what.
fn table(figure: &Figure, whole: bool) -> String {
    let lengths = figure.shown_lengths();
    if lengths.is_empty() {
        return String::new();
    }
    table_of_lengths(headings(figure), &lengths, whole, |&(length, _)| row(figure, length))
}

pub fn headings(figure: &Figure) -> Vec<String> {
    vec![figure.notation.heading("length"), "pairs".to_owned(), "between".to_owned()]
}

pub fn row(figure: &Figure, length: u64) -> Vec<String> {
    let mut shown = Vec::new();
    for (left, right) in figure.pairs(length).take(MAX_PAIRS_SHOWN) {
        shown.push(format!("{} and {}", figure.label(left), figure.label(right)));
    }
    let count = figure.pairs(length).count();
    if count == 0 {
        shown.push("missing".to_owned());
    } else if count > MAX_PAIRS_SHOWN {
        shown.push("...".to_owned());
    }
    vec![figure.value(length), count.to_string(), shown.join(", ")]
}
