//! Claims of proof: the bound in one sentence, and the rules under which it holds.

use super::words::{Spelling, counted, enumerate, range, with_ranges};
use crate::model::conclusion::Status;
use crate::model::cover::Cover;
use crate::model::decimal::Grid;
use crate::model::outcome::{Longest, Outcome};
use crate::model::problem::Problem;

/// A longer list is named by its size.
const MAX_NAMED: usize = 10;

pub struct Claim {
    pub sentence: String,
    /// Each is a sentence.
    pub rules: Vec<String>,
}

impl Claim {
    pub fn without_rules(sentence: String) -> Self {
        Self { sentence, rules: Vec::new() }
    }

    fn new(status: Status, bound: &str, rules: Vec<String>) -> Self {
        let is_final = matches!(status, Status::Optimal | Status::Infeasible);
        let proved = if is_final { "Proved" } else { "Proved so far" };
        let scope = match rules.len() {
            0 => "",
            1 => "under this rule, ",
            _ => "under these rules, ",
        };
        Self { sentence: format!("{proved}: {scope}{bound}."), rules }
    }

    pub fn as_paragraph(&self) -> String {
        [std::slice::from_ref(&self.sentence), &self.rules].concat().join(" ")
    }
}

pub fn of_outcome(outcome: &Outcome, spelling: Spelling) -> Option<Claim> {
    let problem = &outcome.problem;
    let status = outcome.status();
    let mut rules = vec![length_rule(problem, spelling)];
    rules.extend(other_rules(problem, spelling));
    rules.extend(grid_rule(problem));
    if status == Status::Infeasible {
        rules.extend(
            problem.max_marks.map(|marks| format!("The ruler has at most {}.", counted(marks, "mark"))),
        );
        return Some(Claim::new(status, "no ruler measures the lengths", rules));
    }
    let marks = counted(outcome.lower_bound()?, "mark");
    let bound = match about_length(outcome, spelling) {
        Some(length) => format!("the lengths need {marks}{length}"),
        None => format!("the lengths need at least {marks}"),
    };
    Some(Claim::new(status, &bound, rules))
}

/// What is proved of the length of an optimal ruler, where one with as many marks might be shorter.
fn about_length(outcome: &Outcome, spelling: Spelling) -> Option<String> {
    let problem = &outcome.problem;
    let length = outcome.ruler()?.length();
    let is_length_free = problem.tolerances.is_some() || problem.modulus.is_some();
    if is_length_free || length == problem.least_length() || outcome.status() != Status::Optimal {
        None
    } else if outcome.length_proved() {
        Some(format!(", and so few a length of {}", spelling.with_unit(length)))
    } else {
        Some("; a shorter ruler may do".to_owned())
    }
}

/// The marks of an array lie on whole numbers by definition, so no grid is named.
pub fn of_longest(longest: &Longest, spelling: Spelling) -> Claim {
    let problem = &longest.problem;
    let mut rules = vec![match (longest.stated_limit, problem.max_length) {
        (Some(limit), _) => format!("The ruler is at most {limit} long."),
        (None, None) => "The ruler may have any length.".to_owned(),
        (None, Some(_)) if problem.keep.is_empty() => "The ruler ends at its reach (the default).".to_owned(),
        (None, Some(_)) => "The ruler ends at its reach or its last kept mark (the default).".to_owned(),
    }];
    rules.extend(other_rules(problem, spelling));
    let marks = counted(problem.max_marks.unwrap_or_default(), "mark");
    let bound = match longest.status() {
        Status::Infeasible => format!("{marks} cannot measure {}..L for any L", problem.min_gap),
        _ => format!("{marks} reach no farther than {}", longest.reach_upper_bound()),
    };
    Claim::new(longest.status(), &bound, rules)
}

pub fn of_cover(cover: &Cover) -> Claim {
    let marks = counted(cover.lower_bound(), "mark");
    let bound = format!("a cover modulo {} needs at least {marks}", cover.modulus());
    let mut rules = Vec::new();
    if !cover.keep.is_empty() {
        rules.push(kept_marks(&cover.keep, Spelling::default()));
    }
    Claim::new(cover.status(), &bound, rules)
}

fn length_rule(problem: &Problem, spelling: Spelling) -> String {
    if let Some(modulus) = problem.modulus {
        return format!("The marks lie on a circle of size {}.", spelling.with_unit(modulus));
    }
    let Some(limit) = problem.max_length else { return "The ruler may have any length.".to_owned() };
    let remark = if limit == problem.default_limit() { " (the default)" } else { "" };
    format!("The ruler is at most {} long{remark}.", spelling.with_unit(limit))
}

/// All but the limits on the length and on the marks.
fn other_rules(problem: &Problem, spelling: Spelling) -> Vec<String> {
    // Every field is named, so that a new rule cannot be left out of a claim.
    let Problem {
        ref keep,
        min_gap,
        robust,
        ref max_pairs,
        ref avoid,
        ref tolerances,
        modulus,
        grid: _,
        lengths: _,
        max_length: _,
        max_marks: _,
    } = *problem;
    let mut rules = Vec::new();
    if tolerances.is_some() {
        rules.push("Each length is measured within its tolerance.".to_owned());
    }
    if problem.has_repeats() {
        rules.push("Each listed length has a pair of its own.".to_owned());
    }
    if !keep.is_empty() {
        let first: &[u64] = if modulus.is_some() { &[] } else { &[0] };
        rules.push(kept_marks(&[first, keep].concat(), spelling));
    }
    if min_gap > 1 {
        rules.push(format!("Marks lie at least {} apart.", spelling.with_unit(min_gap)));
    }
    if !max_pairs.is_empty() {
        rules.push(caps(max_pairs, spelling));
    }
    if !avoid.is_empty() {
        rules.push(zones(avoid, spelling));
    }
    if robust {
        rules.push("Each length survives the loss of any inner mark.".to_owned());
    }
    rules
}

/// Marks between the steps of the grid can be rounded down without the loss of a length. That may merge two marks,
/// move one into a zone or make a new distance, so under some rules they could do better.
fn grid_rule(problem: &Problem) -> Option<String> {
    let has_zones_or_caps = !problem.avoid.is_empty() || !problem.max_pairs.is_empty();
    if !(problem.robust || problem.has_repeats() || has_zones_or_caps) {
        return None;
    }
    if problem.grid == Grid::default() {
        return Some("Marks lie on whole numbers.".to_owned());
    }
    Some(format!("Marks lie on multiples of {}.", problem.grid.step()))
}

fn kept_marks(kept: &[u64], spelling: Spelling) -> String {
    let words = with_ranges(kept, 1, spelling);
    match kept.len() {
        1 => format!("The mark {} is kept.", words[0]),
        _ if words.len() <= MAX_NAMED => format!("The marks {} are kept.", enumerate(&words)),
        count => format!("The {count} given marks are kept."),
    }
}

fn caps(caps: &[(u64, u32)], spelling: Spelling) -> String {
    if caps.len() > MAX_NAMED {
        return format!("The {} given caps on pairs hold.", caps.len());
    }
    let mut named = Vec::new();
    for &(distance, most) in caps {
        let pairs = match most {
            0 => "no pair".to_owned(),
            _ => format!("at most {}", counted(most as usize, "pair")),
        };
        named.push(format!("{pairs} at distance {}", spelling.with_unit(distance)));
    }
    format!("The ruler has {}.", enumerate(&named))
}

fn zones(zones: &[(u64, u64)], spelling: Spelling) -> String {
    if zones.len() > MAX_NAMED {
        return "The marks avoid the given zones.".to_owned();
    }
    let named: Vec<String> = zones.iter().map(|&(first, last)| range(first, last, spelling)).collect();
    format!("The marks avoid {}.", enumerate(&named))
}
