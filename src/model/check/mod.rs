//! Checks a user's own ruler.

mod bits;
pub mod counting;
mod marks;
pub mod options;
pub mod position;
pub mod reach;

use marks::Marks;
use options::CheckOptions;
use position::Position;
use reach::{reach, reach_on_ring};

use super::audit;
use super::audit::coverage::Coverage;
use super::decimal::{Decimal, Grid};
use super::error::Error;
use super::message::{Message, Names, Wording};
use super::problem::{MAX_LENGTHS, Problem, collect_lengths};
use super::ruler::{Ruler, common_divisor};
use super::rules::Rules;

/// What [`check_with`] found. Positions and lengths are in steps of [`Check::grid`].
#[derive(Clone, Debug)]
pub struct Check {
    pub(crate) problem: Problem,
    ruler: Ruler,
    /// Where the user's 0 lies on the ruler.
    pub(crate) origin: u64,
    /// The spacing of the lengths in the full run.
    pub(crate) step: u64,
    suggested_step: Option<Decimal>,
    modulus: Option<u64>,
    pub(crate) has_rules: bool,
    pairs: Vec<usize>,
    missing: Vec<u64>,
    essential: Vec<u64>,
    pub(crate) broken_rules: Vec<Message>,
    /// The same in the wording of the library, to be lent out.
    broken_rule_texts: Vec<String>,
    reach: u64,
}

/// Audits any ruler. It checks coverage, not minimality. Only the rules that are stated apply, so there is no
/// default limit on the length. Positions may be negative.
///
/// ```
/// use minruler::{CheckOptions, check_with};
/// assert_eq!(check_with([0, 1, 4, 7], &CheckOptions::new())?.missing(), [2, 5]);
/// assert!(check_with([-30, -20, 10, 30], &CheckOptions::new().step(10))?.passed());
/// assert!(check_with([0, 1, 3], &CheckOptions::new().modulo(7))?.passed());
/// # Ok::<(), minruler::Error>(())
/// ```
///
/// # Errors
/// For fewer than two marks, a repeated mark, a gap of zero, values beyond the limits, or options that do not
/// go together.
pub fn check_with(
    marks: impl IntoIterator<Item = impl Into<Position>>,
    options: &CheckOptions,
) -> Result<Check, Error> {
    // One more than the limit is enough to refuse an endless list.
    let positions: Vec<Position> = marks.into_iter().take(marks::MAX_MARKS + 1).map(Into::into).collect();
    Check::new(&positions, options)
}

/// As [`check_with`], with these lengths and rules.
///
/// # Errors
/// As [`check_with`].
#[deprecated(since = "0.3.0", note = "use `check_with`")]
pub fn check(
    marks: impl IntoIterator<Item = impl Into<Decimal>>,
    lengths: Option<&[Decimal]>,
    rules: &Rules,
) -> Result<Check, Error> {
    check_with(marks.into_iter().map(Into::<Decimal>::into), &CheckOptions::of(lengths, rules))
}

/// As [`check_with`], for a ruler that starts at 0 and is given by the gaps between its marks.
///
/// # Errors
/// As [`check_with`].
#[deprecated(since = "0.3.0", note = "use `check_with` and `CheckOptions::gaps`")]
pub fn check_gaps(
    gaps: impl IntoIterator<Item = impl Into<Decimal>>,
    lengths: Option<&[Decimal]>,
    rules: &Rules,
) -> Result<Check, Error> {
    check_with(gaps.into_iter().map(Into::<Decimal>::into), &CheckOptions::of(lengths, rules).gaps(true))
}

/// The spacing in which the ruler measures everything, if that is coarser than its grid.
fn coarser_step(ruler: &Ruler, grid: Grid) -> Option<Decimal> {
    let unit = common_divisor(ruler.gaps());
    if unit <= 1 || ruler.length() / unit > MAX_LENGTHS as u64 {
        return None;
    }
    let is_complete = reach(ruler, unit) == ruler.length();
    is_complete.then(|| grid.value(unit))
}

/// Every multiple of `step` up to the ruler's length.
fn all_lengths(ruler: &Ruler, grid: Grid, step: u64) -> Result<Vec<Decimal>, Error> {
    let length = grid.value(ruler.length());
    let count = ruler.length() / step;
    if count == 0 {
        return Err(Error::naming(|names| {
            format!("{} {} is more than the ruler's length, {length}", names.step, grid.value(step))
        }));
    }
    if count > MAX_LENGTHS as u64 {
        let coarser = coarser_step(ruler, grid);
        return Err(Error::naming(|Names { lengths, step, .. }| {
            let or_step = coarser.map_or(String::new(), |coarser| format!(", or use {step} {coarser}"));
            format!(
                "every length up to {length} is more than the limit of 100,000 lengths; name them with {lengths}{or_step}"
            )
        }));
    }
    Ok((1..=count).map(|at| grid.value(at * step)).collect())
}

/// The lengths and rules that the marks are held to.
fn problem(marks: &Marks, step: u64, options: &CheckOptions) -> Result<Problem, Error> {
    let lengths = match (&options.lengths, options.modulus) {
        (Some(lengths), _) => collect_lengths(lengths.iter().copied())?,
        (None, Some(modulus)) => (1..modulus).map(Decimal::from).collect(),
        (None, None) => all_lengths(&marks.ruler, marks.grid, step)?,
    };
    let mut problem = Problem::on_grid(&lengths, &options.rules, marks.grid)?;
    if let Some(modulus) = options.modulus
        && problem.longest() >= modulus
    {
        return Err(Error::naming(|Names { lengths, modulo, .. }| {
            format!("{lengths}: with {modulo} {modulus}, each must be below {modulus}")
        }));
    }
    // A solved ruler has a mark at 0 by definition; this one may not.
    if options.rules.keep.contains(&Decimal::from(0)) {
        problem.keep.insert(0, 0);
    }
    for mark in &mut problem.keep {
        *mark += marks.origin;
    }
    Ok(problem)
}

fn missing_lengths(coverage: &[Coverage]) -> Vec<u64> {
    coverage.iter().filter(|entry| !entry.is_met()).map(|entry| entry.length).collect()
}

fn essential_marks(coverage: &[Coverage]) -> Vec<u64> {
    let mut essential: Vec<u64> = coverage.iter().flat_map(Coverage::essential_marks).collect();
    essential.sort_unstable();
    essential.dedup();
    essential
}

impl Check {
    fn new(values: &[Position], options: &CheckOptions) -> Result<Self, Error> {
        options.verify()?;
        let marks = Marks::new(values, options)?;
        let step = options.step.map_or(1, |step| marks.grid.floor(step));
        let problem = problem(&marks, step, options)?;
        let Marks { ruler, grid, origin } = marks;
        let coverage = match options.modulus {
            Some(modulus) => counting::on_ring(ruler.marks(), &problem.lengths, modulus),
            None => counting::on_line(ruler.marks(), &problem.lengths),
        };
        let reach = match options.modulus {
            Some(modulus) => reach_on_ring(&ruler, modulus),
            None => reach(&ruler, step),
        };
        let are_lengths_implied =
            options.lengths.is_none() && options.step.is_none() && options.modulus.is_none();
        let suggested_step = if are_lengths_implied { coarser_step(&ruler, grid) } else { None };
        let place = |mark| Position::on_grid(mark, origin, grid).to_string();
        let broken_rules = audit::broken_rules(&problem, &ruler, &coverage, &place);
        let broken_rule_texts =
            broken_rules.iter().map(|rule| rule.text(Wording::Library).to_owned()).collect();
        Ok(Self {
            problem,
            ruler,
            origin,
            step,
            suggested_step,
            modulus: options.modulus,
            // No ruler can break `longer`, so it does not count.
            has_rules: options.rules.clone().longer(false) != Rules::new(),
            pairs: coverage.iter().map(|entry| entry.pairs).collect(),
            missing: missing_lengths(&coverage),
            essential: essential_marks(&coverage),
            broken_rules,
            broken_rule_texts,
            reach,
        })
    }

    /// Whether every length is measured and every stated rule is met.
    pub fn passed(&self) -> bool {
        self.missing.is_empty() && self.broken_rules.is_empty()
    }

    /// The ruler that was checked. With negative positions it is moved to start at 0; see [`Check::position`].
    pub fn ruler(&self) -> &Ruler {
        &self.ruler
    }

    /// Where a mark of [`Check::ruler`] or [`Check::essential`] lies, as it was given.
    pub fn position(&self, mark: u64) -> Position {
        Position::on_grid(mark, self.origin, self.grid())
    }

    /// The size of the circle, if the ruler was checked on one.
    pub fn modulus(&self) -> Option<u64> {
        self.modulus
    }

    /// Where neither lengths nor a step were given and some are missing: a step with which none is.
    pub fn suggested_step(&self) -> Option<Decimal> {
        self.suggested_step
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
        self.problem.lengths.iter().zip(&self.pairs).map(|(&(length, _), &pairs)| (length, pairs))
    }

    /// The greatest L such that the ruler measures every step up to L: of the grid, or of
    /// [`CheckOptions::step`].
    pub fn reach(&self) -> u64 {
        self.reach
    }

    /// One sentence for each stated rule that the ruler breaks.
    pub fn broken_rules(&self) -> &[String] {
        &self.broken_rule_texts
    }
}
