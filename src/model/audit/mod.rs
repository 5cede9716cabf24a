//! Judges a ruler from the definitions alone. Imports nothing from the search.
//!
//! For exact lengths there is one method: take pairs of marks, and look the distance of each up among the
//! lengths. Under tolerances each length comes with its pair, which is verified.

mod circle;
pub mod coverage;
mod intervals;
pub mod pairs;
mod rules;

use coverage::Coverage;
use pairs::Until;
pub use rules::broken_rules;

use super::error::{Error, ErrorKind};
use super::message::Message;
use super::problem::Problem;
use super::ruler::Ruler;

/// Accepts `marks` as a ruler for `problem`, or says what is wrong with them.
///
/// `witnesses` are pairs said to measure the lengths. They are verified, not trusted; where they
/// suffice, the audit of a huge ruler is linear.
pub fn audit(problem: &Problem, marks: Vec<u64>, witnesses: &[(u64, u64)]) -> Result<Ruler, Error> {
    let ruler = ascending(marks)?;
    if !witnesses.is_empty() {
        let pairs = verified(witnesses, &ruler);
        if fault_with(pairs.into_iter(), problem, &ruler).is_none() {
            return Ok(ruler);
        }
    }
    match fault(problem, &ruler) {
        Some(cause) => Err(rejection(cause)),
        None => Ok(ruler),
    }
}

/// As [`audit`], for a problem with tolerances. `pairs` has the pair for each of its intervals.
pub fn audit_within(
    problem: &Problem,
    marks: Vec<u64>,
    pairs: &[Option<(u64, u64)>],
) -> Result<Ruler, Error> {
    let ruler = ascending(marks)?;
    match fault_within(problem, &ruler, pairs) {
        Some(cause) => Err(rejection(cause)),
        None => Ok(ruler),
    }
}

/// As [`fault`], for a problem with tolerances and the pair for each of its intervals.
pub fn fault_within(problem: &Problem, ruler: &Ruler, pairs: &[Option<(u64, u64)>]) -> Option<Message> {
    let Some(tolerances) = &problem.tolerances else { return fault(problem, ruler) };
    // Of the rules, only robustness needs the coverage, and it does not go with tolerances.
    intervals::fault(tolerances, problem.grid, ruler, pairs).or_else(|| fault_in(&[], problem, ruler))
}

/// As [`audit`], for a problem on a circle. For a ruler that a user gives, `check::counting::fault_on_circle` is
/// quicker. The marks need not start at 0, and a witness may come in either order.
pub fn audit_on_circle(problem: &Problem, marks: Vec<u64>, witnesses: &[(u64, u64)]) -> Result<Ruler, Error> {
    let modulus = problem.modulus.unwrap_or(0);
    if marks.last().is_none_or(|&last| last >= modulus) || !marks.is_sorted_by(|left, right| left < right) {
        return Err(rejection("its marks do not ascend within the circle".into()));
    }
    let ruler = Ruler::new(marks);
    let in_order: Vec<_> = witnesses.iter().map(|&(one, other)| (one.min(other), one.max(other))).collect();
    if circle::first_missing(verified(&in_order, &ruler).into_iter(), &problem.lengths, modulus).is_some()
        && let Some(length) =
            circle::first_missing(pairs::within(ruler.marks(), modulus), &problem.lengths, modulus)
    {
        return Err(rejection(not_measured(problem, length)));
    }
    match fault_in(&[], problem, &ruler) {
        Some(cause) => Err(rejection(cause)),
        None => Ok(ruler),
    }
}

fn not_measured(problem: &Problem, length: u64) -> Message {
    format!("length {} is not measured", problem.grid.value(length)).into()
}

fn ascending(marks: Vec<u64>) -> Result<Ruler, Error> {
    if marks.first() != Some(&0) || !marks.is_sorted_by(|left, right| left < right) {
        return Err(rejection("its marks do not ascend from 0".into()));
    }
    Ok(Ruler::new(marks))
}

/// The first exact length that the ruler misses or rule that it breaks, in words.
pub fn fault(problem: &Problem, ruler: &Ruler) -> Option<Message> {
    fault_with(pairs::within(ruler.marks(), problem.longest()), problem, ruler)
}

/// As [`fault`], if only these distinct pairs of the ruler's marks may measure the lengths. Leaving pairs
/// out can add a fault, but never hide one.
fn fault_with(pairs: impl Iterator<Item = (u64, u64)>, problem: &Problem, ruler: &Ruler) -> Option<Message> {
    // A robust ruler needs pairs to spare.
    let until = if problem.robust { Until::LastPair } else { Until::AllMet };
    let coverage = pairs::count(pairs, &problem.lengths, until);
    fault_in(&coverage, problem, ruler)
}

/// As [`fault`], where the pairs at the problem's lengths are already counted.
pub fn fault_in(coverage: &[Coverage], problem: &Problem, ruler: &Ruler) -> Option<Message> {
    if let Some(entry) = coverage.iter().find(|entry| !entry.is_met()) {
        return Some(not_measured(problem, entry.length));
    }
    let place = |mark| problem.grid.value(mark).to_string();
    broken_rules(problem, ruler, coverage, &place).into_iter().next()
}

/// The witnesses that are truly pairs of the ruler's marks, each once.
fn verified(witnesses: &[(u64, u64)], ruler: &Ruler) -> Vec<(u64, u64)> {
    let mut pairs = witnesses.to_vec();
    pairs.sort_unstable();
    pairs.dedup();
    pairs.retain(|&(left, right)| left < right && ruler.has_mark(left) && ruler.has_mark(right));
    pairs
}

fn rejection(cause: Message) -> Error {
    Error::new(ErrorKind::Internal, cause).about(|_| "a ruler failed its audit".to_owned())
}
