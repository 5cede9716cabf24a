//! Checks a user's own ruler.

mod bits;
pub mod counting;
mod marks;
pub mod options;
pub mod position;
pub mod reach;
mod tolerant;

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
use super::tolerance::length::Length;
use super::tolerance::measurement::Measurement;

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
    suggested_tolerance: Option<Decimal>,
    pub(crate) has_rules: bool,
    pairs: Vec<(u64, usize)>,
    measurements: Vec<Measurement>,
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
    Check::new(&positions, &options.settled())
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
fn all_lengths(ruler: &Ruler, grid: Grid, step: u64) -> Result<Vec<Length>, Error> {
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
    Ok((1..=count).map(|at| grid.value(at * step).into()).collect())
}

/// The exact lengths to check, and the marks on a grid that holds them.
fn lengths_and_marks(values: &[Position], options: &CheckOptions) -> Result<(Vec<Length>, Marks), Error> {
    let marks = Marks::new(values, options.grid(values), options)?;
    let lengths = match (&options.lengths, options.rules.modulus) {
        (Some(lengths), _) => collect_lengths(lengths.iter().copied(), &options.rules)?,
        (None, Some(modulus)) => (1..marks.grid.floor(modulus)).map(Length::new).collect(),
        (None, None) => all_lengths(&marks.ruler, marks.grid, options.step_on(marks.grid))?,
    };
    Ok((lengths, marks))
}

/// The lengths and rules that the marks are held to.
fn problem(lengths: &[Length], marks: &Marks, options: &CheckOptions) -> Result<Problem, Error> {
    let mut problem = Problem::on_grid(lengths, &options.rules, marks.grid)?;
    // A solved ruler has a mark at 0 by definition; this one may not.
    if options.rules.keep.contains(&Decimal::from(0)) && problem.modulus.is_none() {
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

pub fn essential_marks(coverage: &[Coverage]) -> Vec<u64> {
    let mut essential: Vec<u64> = coverage.iter().flat_map(Coverage::essential_marks).collect();
    essential.sort_unstable();
    essential.dedup();
    essential
}

impl Check {
    fn new(values: &[Position], options: &CheckOptions) -> Result<Self, Error> {
        options.verify()?;
        let (lengths, marks) = if options.has_tolerances() {
            tolerant::lengths_and_marks(values, options)?
        } else {
            lengths_and_marks(values, options)?
        };
        let mut check = Self {
            problem: problem(&lengths, &marks, options)?,
            ruler: marks.ruler,
            origin: marks.origin,
            step: options.step_on(marks.grid),
            suggested_step: None,
            suggested_tolerance: None,
            // No ruler can break these three, so they do not count.
            has_rules: Rules { longer: false, tolerance: None, modulus: None, ..options.rules.clone() }
                != Rules::new(),
            pairs: Vec::new(),
            measurements: Vec::new(),
            missing: Vec::new(),
            essential: Vec::new(),
            broken_rules: Vec::new(),
            broken_rule_texts: Vec::new(),
            reach: 0,
        };
        if let Some(tolerances) = &mut check.problem.tolerances {
            tolerances.is_rounded |= values.iter().any(|value| !marks.grid.holds(value.distance));
            let tally = tolerant::tally(&check.ruler, tolerances)?;
            check.take_tally(tally, options);
        } else {
            check.count_exactly(options);
        }
        Ok(check)
    }

    fn count_exactly(&mut self, options: &CheckOptions) {
        let Self { ruler, problem, .. } = &*self;
        let coverage = match problem.modulus {
            Some(modulus) => counting::on_ring(ruler.marks(), &problem.lengths, modulus),
            None => counting::on_line(ruler.marks(), &problem.lengths),
        };
        self.reach = match problem.modulus {
            Some(modulus) => reach_on_ring(ruler, modulus),
            None => reach(ruler, self.step),
        };
        self.pairs = coverage.iter().map(|entry| (entry.length, entry.pairs)).collect();
        self.missing = missing_lengths(&coverage);
        self.essential = essential_marks(&coverage);
        self.test_rules(&coverage);
        if self.problem.modulus.is_some() {
            return;
        }
        if options.lengths.is_none() && options.step.is_none() {
            self.suggested_step = coarser_step(&self.ruler, self.grid());
        } else if !self.missing.is_empty() {
            self.suggested_tolerance = tolerant::suggestion(&self.ruler, &self.problem);
        }
    }

    fn take_tally(&mut self, tally: tolerant::Tally, options: &CheckOptions) {
        self.measurements = tally.measurements;
        self.pairs = tally.pairs;
        self.essential = tally.essential;
        let unmeasured = self.measurements.iter().filter(|measurement| measurement.pair.is_none());
        self.missing = unmeasured.map(|measurement| measurement.length()).collect();
        self.missing.dedup();
        if options.lengths.is_none() {
            let run = self.measurements.iter().take_while(|measurement| measurement.pair.is_some());
            self.reach = run.last().map_or(0, |measurement| measurement.length());
        }
        self.test_rules(&[]);
    }

    fn test_rules(&mut self, coverage: &[Coverage]) {
        let place = |mark| self.position(mark).to_string();
        self.broken_rules = audit::broken_rules(&self.problem, &self.ruler, coverage, &place);
        self.broken_rule_texts =
            self.broken_rules.iter().map(|rule| rule.text(Wording::Library).to_owned()).collect();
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

    /// The size of the circle in steps, if the ruler was checked on one.
    pub fn modulus(&self) -> Option<u64> {
        self.problem.modulus
    }

    /// Where neither lengths nor a step were given and some are missing: a step with which none is.
    pub fn suggested_step(&self) -> Option<Decimal> {
        self.suggested_step
    }

    /// Where given lengths or the multiples of a given step are missed only narrowly: a tolerance within which
    /// none is.
    pub fn suggested_tolerance(&self) -> Option<Decimal> {
        self.suggested_tolerance
    }

    /// Under tolerances: each length in ascending order, with the pair that measures it best. Otherwise it is
    /// empty.
    pub fn measurements(&self) -> &[Measurement] {
        &self.measurements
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
        self.pairs.iter().copied()
    }

    /// The greatest L such that the ruler measures every step up to L: of the grid, or of
    /// [`CheckOptions::step`]. It is 0 for given lengths with tolerances.
    pub fn reach(&self) -> u64 {
        self.reach
    }

    /// One sentence for each stated rule that the ruler breaks.
    pub fn broken_rules(&self) -> &[String] {
        &self.broken_rule_texts
    }
}
