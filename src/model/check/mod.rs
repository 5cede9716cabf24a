//! The audit of a user's own ruler.

use super::audit::{self, Coverage};
use super::decimal::{Decimal, Grid};
use super::error::Error;
use super::problem::collect_lengths;
use super::problem::{MAX_LENGTHS, Problem};
use super::ruler::Ruler;
use super::rules::Rules;

/// Two marks for each length is the most that a useful ruler has.
const MAX_MARKS: usize = 2 * MAX_LENGTHS;
/// A ruler may be far longer than its longest length.
const MAX_MARK_POWER: u32 = 18;

/// What [`check`] found. Positions and lengths are in steps of [`Check::grid`].
#[derive(Clone, Debug)]
pub struct Check {
    pub(crate) problem: Problem,
    ruler: Ruler,
    pub(crate) coverage: Vec<Coverage>,
    missing: Vec<u64>,
    essential: Vec<u64>,
    broken_rules: Vec<String>,
    reach: u64,
}

/// Audits any ruler against `lengths`, or without them against every grid step up to its length.
///
/// It checks coverage, not minimality. Only the rules that are stated apply, so there is no default
/// limit on the length.
///
/// ```
/// let report = minruler::check([0, 1, 4, 7], None, &minruler::Rules::new())?;
/// assert_eq!(report.missing(), [2, 5]);
/// # Ok::<(), minruler::Error>(())
/// ```
///
/// # Errors
/// For fewer than two marks, a repeated mark, or values beyond the limits.
pub fn check(
    marks: impl IntoIterator<Item = impl Into<Decimal>>,
    lengths: Option<&[Decimal]>,
    rules: &Rules,
) -> Result<Check, Error> {
    let (marks, lengths, grid) = on_common_grid(marks, lengths, rules)?;
    Check::new(marks, lengths, rules, grid)
}

/// As [`check`], for a ruler that starts at 0 and is given by the gaps between its marks.
///
/// # Errors
/// As [`check`]; also for a gap of zero.
pub fn check_gaps(
    gaps: impl IntoIterator<Item = impl Into<Decimal>>,
    lengths: Option<&[Decimal]>,
    rules: &Rules,
) -> Result<Check, Error> {
    let (gaps, lengths, grid) = on_common_grid(gaps, lengths, rules)?;
    let mut marks = vec![0];
    for (index, gap) in gaps.into_iter().enumerate() {
        if gap == 0 {
            return Err(Error::input(format!("gap number {} is zero; gaps must be positive", index + 1)));
        }
        marks.push(grid.steps("mark", grid.value(marks[index] + gap), MAX_MARK_POWER)?);
    }
    Check::new(marks, lengths, rules, grid)
}

type OnGrid = (Vec<u64>, Option<Vec<Decimal>>, Grid);

fn on_common_grid(
    values: impl IntoIterator<Item = impl Into<Decimal>>,
    lengths: Option<&[Decimal]>,
    rules: &Rules,
) -> Result<OnGrid, Error> {
    let values: Vec<Decimal> = values.into_iter().take(MAX_MARKS + 1).map(Into::into).collect();
    if values.len() > MAX_MARKS {
        return Err(Error::input("more than the limit of 200,000 marks"));
    }
    let lengths = lengths.map(|lengths| collect_lengths(lengths.iter().copied())).transpose()?;
    let grid = Grid::holding(values.iter().chain(lengths.iter().flatten()).chain(&rules.keep));
    let steps =
        values.iter().map(|&value| grid.steps("mark", value, MAX_MARK_POWER)).collect::<Result<_, _>>()?;
    Ok((steps, lengths, grid))
}

impl Check {
    fn new(
        mut marks: Vec<u64>,
        lengths: Option<Vec<Decimal>>,
        rules: &Rules,
        grid: Grid,
    ) -> Result<Self, Error> {
        marks.sort_unstable();
        if let Some(pair) = marks.windows(2).find(|pair| pair[0] == pair[1]) {
            let mark = grid.value(pair[0]);
            return Err(Error::input(format!(
                "the mark {mark} is given twice; if these are gaps, use --gaps"
            )));
        }
        if marks.len() < 2 {
            return Err(Error::input("a ruler needs at least two marks"));
        }
        let ruler = Ruler::new(marks);
        let lengths = match lengths {
            Some(lengths) => lengths,
            None if ruler.length() <= MAX_LENGTHS as u64 => {
                (1..=ruler.length()).map(|at| grid.value(at)).collect()
            }
            None => {
                return Err(Error::input(format!(
                    "every length up to {} is more than the limit of 100,000 lengths; name them with --lengths",
                    grid.value(ruler.length())
                )));
            }
        };
        let mut problem = Problem::on_grid(&lengths, rules, grid)?;
        // A solved ruler has a mark at 0 by definition; this one may not.
        if rules.keep.contains(&Decimal::from(0)) {
            problem.keep.insert(0, 0);
        }
        let coverage = audit::coverage(&problem, &ruler);
        let mut essential: Vec<u64> = coverage.iter().flat_map(Coverage::essential_marks).collect();
        essential.sort_unstable();
        essential.dedup();
        Ok(Self {
            missing: coverage.iter().filter(|entry| !entry.is_met()).map(|entry| entry.length).collect(),
            broken_rules: audit::broken_rules(&problem, &ruler, &coverage),
            reach: ruler.reach(),
            problem,
            ruler,
            coverage,
            essential,
        })
    }

    /// Whether every length is measured and every stated rule is met.
    pub fn passed(&self) -> bool {
        self.missing.is_empty() && self.broken_rules.is_empty()
    }

    /// The ruler that was checked.
    pub fn ruler(&self) -> &Ruler {
        &self.ruler
    }

    /// The grid that holds the marks and the lengths.
    pub fn grid(&self) -> Grid {
        self.problem.grid
    }

    /// The lengths with too few pairs, ascending.
    pub fn missing(&self) -> &[u64] {
        &self.missing
    }

    /// The marks, ends included, whose loss loses a length that is now measured.
    pub fn essential(&self) -> &[u64] {
        &self.essential
    }

    /// Each length that was checked, with the number of pairs that measure it.
    pub fn pairs(&self) -> impl Iterator<Item = (u64, usize)> + '_ {
        self.coverage.iter().map(|entry| (entry.length, entry.pairs))
    }

    /// The greatest L such that the ruler measures every step from 1 to L.
    pub fn reach(&self) -> u64 {
        self.reach
    }

    /// One sentence for each stated rule that the ruler breaks.
    pub fn broken_rules(&self) -> &[String] {
        &self.broken_rules
    }
}
