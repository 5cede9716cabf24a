//! Judges a ruler from the definitions alone. Imports nothing from the search.

pub(crate) mod coverage;
pub(crate) mod pairs;
pub(crate) mod reach;

use coverage::Coverage;

use super::error::{Error, ErrorKind};
use super::problem::Problem;
use super::ruler::Ruler;

/// An inner mark whose loss would lose this length.
fn weak_point(entry: &Coverage, ruler: &Ruler) -> Option<u64> {
    let (first, last) = (ruler.marks()[0], ruler.marks()[0] + ruler.length());
    entry.essential_marks().into_iter().find(|&mark| mark != first && mark != last)
}

/// Each rule that the ruler breaks, in words. Missing lengths are not among them.
///
/// `place` spells the position of a mark.
pub(crate) fn broken_rules(
    problem: &Problem,
    ruler: &Ruler,
    coverage: &[Coverage],
    place: &dyn Fn(u64) -> String,
) -> Vec<String> {
    let value = |steps| problem.grid.value(steps);
    let marks = ruler.marks();
    let mut broken = Vec::new();
    if let Some(limit) = problem.max_length.filter(|&limit| ruler.length() > limit) {
        broken.push(format!("--max-length {}: the ruler is {} long", value(limit), value(ruler.length())));
    }
    if let Some(limit) = problem.max_marks.filter(|&limit| marks.len() > limit) {
        broken.push(format!("--max-marks {limit}: the ruler has {} marks", marks.len()));
    }
    if let Some(pair) = marks.windows(2).find(|pair| pair[1] - pair[0] < problem.min_gap) {
        let (gap, left, right) = (value(problem.min_gap), place(pair[0]), place(pair[1]));
        broken.push(format!("--min-gap {gap}: the marks {left} and {right} are closer"));
    }
    if let Some(&mark) = problem.keep.iter().find(|mark| marks.binary_search(mark).is_err()) {
        broken.push(format!("--keep: there is no mark at {}", place(mark)));
    }
    for &(distance, most) in &problem.max_pairs {
        let (pairs, distance) = (ruler.pairs(distance).count(), value(distance));
        if pairs > most as usize {
            let lie = if pairs == 1 { "pair of marks lies" } else { "pairs of marks lie" };
            broken.push(format!("--max-pairs {distance}:{most}: {pairs} {lie} {distance} apart"));
        }
    }
    if let Some((mark, zone)) = marks.iter().find_map(|&mark| Some((mark, problem.zone_at(mark - marks[0])?)))
    {
        broken.push(format!("--avoid {}: the mark at {} lies there", problem.spell_zone(zone), place(mark)));
    }
    if problem.robust
        && let Some((mark, length)) =
            coverage.iter().find_map(|entry| Some((weak_point(entry, ruler)?, entry.length)))
    {
        broken.push(format!(
            "--robust: without the mark at {}, length {} is lost",
            place(mark),
            value(length)
        ));
    }
    broken
}

/// The first length that the ruler misses or rule that it breaks, in words.
pub(crate) fn fault(problem: &Problem, ruler: &Ruler) -> Option<String> {
    fault_in(problem, ruler, &pairs::cover(ruler.marks(), &problem.lengths))
}

fn fault_in(problem: &Problem, ruler: &Ruler, coverage: &[Coverage]) -> Option<String> {
    match coverage.iter().find(|entry| !entry.is_met()) {
        Some(entry) => Some(format!("length {} is not measured", problem.grid.value(entry.length))),
        None => broken_rules(problem, ruler, coverage, &|mark| problem.grid.value(mark).to_string())
            .into_iter()
            .next(),
    }
}

/// Accepts `marks` as a ruler for `problem`, or says what is wrong with them.
///
/// `witnesses` are pairs said to measure the lengths. They are verified, not trusted; where they
/// suffice, the audit of a huge ruler is linear.
pub(crate) fn audit(problem: &Problem, marks: Vec<u64>, witnesses: &[(u64, u64)]) -> Result<Ruler, Error> {
    let reject = |cause: &str| Error::new(ErrorKind::Internal, format!("a ruler failed its audit: {cause}"));
    if marks.first() != Some(&0) || !marks.is_sorted_by(|left, right| left < right) {
        return Err(reject("its marks do not ascend from 0"));
    }
    let ruler = Ruler::new(marks);
    if !witnesses.is_empty() {
        let is_mark = |mark| ruler.marks().binary_search(&mark).is_ok();
        let mut pairs = witnesses.to_vec();
        pairs.sort_unstable();
        pairs.dedup();
        pairs.retain(|&(left, right)| left < right && is_mark(left) && is_mark(right));
        if fault_in(problem, &ruler, &pairs::cover_with(&pairs, &problem.lengths)).is_none() {
            return Ok(ruler);
        }
    }
    match fault(problem, &ruler) {
        Some(cause) => Err(reject(&cause)),
        None => Ok(ruler),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rules;

    #[test]
    fn rejects_each_kind_of_wrong_ruler() {
        let cases: [(&[u64], Rules, &[u64], &str); 11] = [
            (&[1, 3], Rules::new(), &[0, 3], "length 1 is not measured"),
            (&[1, 3], Rules::new(), &[1, 2, 4], "ascend"),
            (&[1, 3], Rules::new(), &[0, 1, 1, 3], "ascend"),
            (&[1, 3], Rules::new(), &[0, 1, 4], "--max-length"),
            (&[1, 3], Rules::new().max_marks(2), &[0, 1, 3], "--max-marks"),
            (&[2, 3], Rules::new().min_gap(2), &[0, 2, 3], "--min-gap"),
            (&[1, 3], Rules::new().keep([2]), &[0, 1, 3], "--keep"),
            (&[1, 3], Rules::new().max_pairs([(2, 0)]), &[0, 1, 3], "1 pair of marks lies 2 apart"),
            (&[1, 3], Rules::new().avoid([1..=2]), &[0, 1, 3], "--avoid 1..2: the mark at 1"),
            (&[1, 1, 3], Rules::new().repeats(true), &[0, 1, 3], "not measured"),
            (&[2, 4], Rules::new().robust(true), &[0, 2, 4], "without the mark at 2"),
        ];
        for (lengths, rules, marks, cause) in cases {
            let problem = Problem::with_rules(lengths.iter().copied(), &rules).unwrap();
            let false_witnesses = [(0, 1), (0, 1), (2, 3), (0, 3), (1, 3), (0, 2), (2, 4), (0, 4), (4, 0)];
            for witnesses in [&[][..], &false_witnesses] {
                let error = audit(&problem, marks.to_vec(), witnesses).unwrap_err();
                assert!(error.to_string().contains(cause), "{error}");
            }
        }
    }
}
