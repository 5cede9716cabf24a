//! Text for people.

use super::drawing;
use crate::model::check::Check;
use crate::model::decimal::Grid;
use crate::model::outcome::{Longest, Outcome, Status};
use crate::model::problem::Problem;
use crate::model::ruler::Ruler;

/// Longer tables show only their two ends.
const MAX_ROWS: usize = 20;
const MAX_PAIRS_SHOWN: usize = 3;
const MAX_LISTED: usize = 60;

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn size(ruler: &Ruler, grid: Grid) -> String {
    format!("{}, length {}", counted(ruler.marks().len(), "mark"), grid.value(ruler.length()))
}

pub fn outcome_headline(outcome: &Outcome) -> String {
    match (outcome.ruler(), outcome.status) {
        (Some(ruler), Status::Optimal) => format!("Optimal: {}", size(ruler, outcome.grid())),
        (Some(ruler), _) => format!("Not proved optimal: {}", size(ruler, outcome.grid())),
        (None, Status::Infeasible) => "Infeasible: no ruler obeys the rules".to_owned(),
        (None, _) => "Unknown: no ruler found yet".to_owned(),
    }
}

pub fn longest_headline(longest: &Longest) -> String {
    let verdict = if longest.status() == Status::Optimal { "Optimal" } else { "Not proved optimal" };
    format!("{verdict}: {} measure 1..{}", counted(longest.ruler.marks().len(), "mark"), longest.reach())
}

pub fn check_headline(check: &Check) -> String {
    let verdict = if check.passed() { "Passed" } else { "Failed" };
    format!(
        "{verdict}: {}, {} missing",
        size(check.ruler(), check.grid()),
        counted(check.missing().len(), "length")
    )
}

pub fn outcome(outcome: &Outcome, columns: usize) -> String {
    let mut out = outcome_headline(outcome) + "\n";
    let (problem, rulers) = (&outcome.problem, format!("no ruler {}", length_rule(&outcome.problem)));
    let mut say = |sentence: String| out += &wrap("", sentence.split(' '), columns);
    match (outcome.status, outcome.lower_bound) {
        (Status::Optimal, _) if problem.max_length == Some(problem.least_length()) => {
            say(format!("Proved: {rulers} has fewer marks."));
        }
        (Status::Optimal, _) if outcome.length_proved => {
            say(format!("Proved: {rulers} has fewer marks, and none with as many is shorter."));
        }
        (Status::Optimal, _) => {
            say(format!("Proved: {rulers} has fewer marks. One with as many may be shorter."))
        }
        (Status::Feasible | Status::Unknown, Some(bound)) => {
            say(format!("Proved so far: {rulers} has fewer than {bound} marks."))
        }
        _ => {}
    }
    if let Some(reason) = outcome.reason() {
        say(format!("{}: {reason}.", if outcome.status == Status::Infeasible { "Why" } else { "Stopped" }));
    }
    if !outcome.missing_parts().is_empty() {
        let parts: Vec<u64> = outcome.missing_parts().iter().map(|&part| part as u64).collect();
        say(format!("Missing parts: {}", with_ranges(&parts, Grid::default()).join(" ")));
    }
    if let Some(rules) = other_rules(problem) {
        say(format!("Rules: {rules}."));
    }
    let count = outcome.count.or(outcome.rulers().map(|rulers| rulers.len() as u64));
    match (count, outcome.status) {
        (None, _) | (_, Status::Infeasible) => {}
        (Some(count), Status::Optimal) => say(format!("Optimal rulers, mirror images included: {count}")),
        (Some(count), _) => say(format!("Rulers found so far: {count}. The count is partial.")),
    }
    if let Some(ruler) = outcome.ruler() {
        out += &describe(ruler, problem, columns);
    }
    if let Some(rulers) = outcome.rulers().filter(|rulers| !rulers.is_empty()) {
        out += "\n";
        out.extend(
            rulers.iter().map(|ruler| spell(ruler.marks().iter().copied(), outcome.grid()).join(" ") + "\n"),
        );
    }
    out
}

pub fn longest(longest: &Longest, columns: usize) -> String {
    let (problem, marks) = (&longest.problem, longest.problem.max_marks.unwrap_or_default());
    let kind = match problem.max_length {
        None => "ruler of any length",
        Some(_) if problem.robust => "robust complete ruler",
        Some(_) => "complete ruler",
    };
    let bound = format!("no {kind} with {marks} marks reaches beyond {}.", longest.reach_upper_bound);
    let proof = match &longest.reason {
        Some(reason) if longest.status() != Status::Optimal => {
            format!("Proved so far: {bound} Stopped: {reason}.")
        }
        _ => format!("Proved: {bound}"),
    };
    format!(
        "{}\n{}{}",
        longest_headline(longest),
        wrap("", proof.split(' '), columns),
        describe(&longest.ruler, problem, columns)
    )
}

pub fn check(check: &Check, columns: usize) -> String {
    let (grid, problem) = (check.grid(), &check.problem);
    let mut out = check_headline(check) + "\nThis checks coverage, not minimality: fewer marks may do.\n";
    if check.has_rules && check.broken_rules().is_empty() {
        out += "The rules given are met.\n";
    }
    out.extend(check.broken_rules().iter().map(|rule| format!("Broken rule {rule}.\n")));
    let abridged = |mut words: Vec<String>| {
        if words.len() > MAX_LISTED {
            words.splice(MAX_LISTED.., ["...".to_owned()]);
        }
        if words.is_empty() { vec!["none".to_owned()] } else { words }
    };
    let run =
        (check.reach() > 0).then(|| format!("{}..{}", grid.value(check.step), grid.value(check.reach())));
    out += "\n";
    out += &wrap("missing    ", abridged(with_ranges(check.missing(), grid)), columns);
    out += &wrap("full run   ", abridged(run.into_iter().collect()), columns);
    out += &wrap("essential  ", abridged(spell(check.essential().iter().copied(), grid)), columns);
    out + &describe(check.ruler(), problem, columns)
}

fn length_rule(problem: &Problem) -> String {
    match problem.max_length {
        None => "of any length".to_owned(),
        Some(limit) if limit == problem.least_length() => {
            format!("of length {} (the default limit)", problem.grid.value(limit))
        }
        Some(limit) => format!("of length at most {}", problem.grid.value(limit)),
    }
}

fn other_rules(problem: &Problem) -> Option<String> {
    let rules = [
        problem.has_repeats().then(|| "a pair for each repeat".to_owned()),
        (problem.min_gap > 1).then(|| format!("gaps of at least {}", problem.grid.value(problem.min_gap))),
        (!problem.keep.is_empty()).then(|| counted(problem.keep.len(), "kept mark")),
        problem.robust.then(|| "survives the loss of any inner mark".to_owned()),
        (problem.grid != Grid::default()).then(|| format!("marks on a grid of {}", problem.grid.step())),
    ];
    let stated: Vec<String> = rules.into_iter().flatten().collect();
    (!stated.is_empty()).then(|| stated.join(", "))
}

/// The marks, the gaps, a drawing where it fits, and who measures what.
fn describe(ruler: &Ruler, problem: &Problem, columns: usize) -> String {
    let grid = problem.grid;
    let mut out = "\n".to_owned() + &wrap("marks  ", spell(ruler.marks().iter().copied(), grid), columns);
    out += &wrap("gaps   ", spell(ruler.gaps(), grid), columns);
    if let Some(drawing) = drawing::draw(ruler, grid, columns) {
        out += &format!("\n{drawing}");
    }
    let width =
        grid.value(problem.least_length()).to_string().len().max(grid.step().to_string().len() + 2).max(6);
    out += &format!("\n{:>width$}  pairs  between\n", "length");
    let row = |&(length, _): &(u64, u32)| {
        let spell_pair = |(left, right)| format!("{} and {}", grid.value(left), grid.value(right));
        let mut shown: Vec<String> = ruler.pairs(length).take(MAX_PAIRS_SHOWN).map(spell_pair).collect();
        let count = ruler.pairs(length).count();
        shown.extend((count > MAX_PAIRS_SHOWN).then(|| "...".to_owned()));
        shown.extend((count == 0).then(|| "missing".to_owned()));
        format!("{:>width$}  {count:>5}  {}\n", grid.value(length), shown.join(", "))
    };
    let lengths = &problem.lengths;
    if lengths.len() <= MAX_ROWS + 4 {
        out.extend(lengths.iter().map(row));
    } else {
        out.extend(lengths[..MAX_ROWS / 2].iter().map(row));
        out += &format!("{:>width$}  {} more lengths\n", "...", lengths.len() - MAX_ROWS);
        out.extend(lengths[lengths.len() - MAX_ROWS / 2..].iter().map(row));
    }
    out
}

fn spell(steps: impl Iterator<Item = u64>, grid: Grid) -> Vec<String> {
    steps.map(|steps| grid.value(steps).to_string()).collect()
}

/// Ascending values, with each run of five or more as a range.
fn with_ranges(steps: &[u64], grid: Grid) -> Vec<String> {
    let spell_run = |run: &[u64]| match run {
        [first, _, _, _, .., last] => vec![format!("{}..{}", grid.value(*first), grid.value(*last))],
        _ => spell(run.iter().copied(), grid),
    };
    steps.chunk_by(|left, right| left + 1 == *right).flat_map(spell_run).collect()
}

/// Words after a label, on as many lines as they need.
fn wrap(label: &str, words: impl IntoIterator<Item = impl AsRef<str>>, columns: usize) -> String {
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
