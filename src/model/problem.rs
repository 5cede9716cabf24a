//! Lengths and rules, validated and put on their grid.

use super::circle;
use super::decimal::{Decimal, Grid};
use super::error::Error;
use super::message::Names;
use super::ruler::with_copies;
use super::rules::{MAX_ITEMS, Rules};
use super::tolerance::interval::Tolerances;
use super::tolerance::length::Length;
use super::tolerance::rounding;

/// The most lengths that one problem may have, repeats included.
pub const MAX_LENGTHS: usize = 100_000;
/// The greatest length, in steps of the grid.
pub const MAX_LENGTH: u64 = 10u64.pow(MAX_LENGTH_POWER);
pub(crate) const MAX_LENGTH_POWER: u32 = 12;

/// Lengths to measure, and the rules for the ruler that measures them.
///
/// It implements serde's `Serialize` and `Deserialize`, in the form that stored searches use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub(crate) grid: Grid,
    /// Distinct and ascending, each with the number of pairs that it needs.
    pub(crate) lengths: Vec<(u64, u32)>,
    /// Ascending. On a line the mark at 0 is left out.
    pub(crate) keep: Vec<u64>,
    pub(crate) max_length: Option<u64>,
    pub(crate) max_marks: Option<usize>,
    pub(crate) min_gap: u64,
    pub(crate) robust: bool,
    /// Distances, ascending, each with the most pairs that it may have.
    pub(crate) max_pairs: Vec<(u64, u32)>,
    /// Ascending, neither overlapping nor adjacent; both ends are included.
    pub(crate) avoid: Vec<(u64, u64)>,
    /// Unless all are zero. They then decide what measures a length, and `lengths` only names the values.
    pub(crate) tolerances: Option<Tolerances>,
    /// The size of the circle, if the marks lie on one. The pairs that a length needs are then ordered.
    pub(crate) modulus: Option<u64>,
}

impl Problem {
    /// A problem under the default rules.
    ///
    /// # Errors
    /// If there is no length, a length is zero or its tolerance reaches zero, or [`MAX_LENGTH`] or
    /// [`MAX_LENGTHS`] is passed.
    pub fn new(lengths: impl IntoIterator<Item = impl Into<Length>>) -> Result<Self, Error> {
        Self::with_rules(lengths, &Rules::new())
    }

    /// A problem under the given rules.
    ///
    /// # Errors
    /// As [`Problem::new`]; also for more than 1,000 kept marks, caps or zones, for a cap on the distance 0
    /// or a zone that ends before it starts, for a robust ruler that may be longer than the default limit, and
    /// for a rule that does not go with tolerances or with a circle.
    pub fn with_rules(
        lengths: impl IntoIterator<Item = impl Into<Length>>,
        rules: &Rules,
    ) -> Result<Self, Error> {
        let lengths = collect_lengths(lengths, rules)?;
        let mut problem = Self::on_grid(&lengths, rules, grid_for(&lengths, rules))?;
        if !rules.longer && problem.max_length.is_none() && problem.modulus.is_none() {
            problem.max_length = Some(problem.default_limit());
        }
        problem.verify()?;
        Ok(problem)
    }

    /// Refuses the combinations of rules that the search does not take on.
    pub(crate) fn verify(&self) -> Result<(), Error> {
        let default_limit = self.default_limit();
        if self.robust && self.max_length.is_none_or(|limit| limit > default_limit) {
            let limit = self.grid.value(default_limit);
            return Err(Error::naming(|Names { robust, longer, max_length, .. }| {
                format!("{robust} cannot be combined with {longer}, or with a {max_length} above {limit}")
            }));
        }
        let zone_end = self.avoid.last().map_or(0, |&(_, last)| last);
        if zone_end.min(self.max_length.unwrap_or(u64::MAX)) > MAX_LENGTH {
            let limit = self.grid.value(MAX_LENGTH);
            return Err(Error::naming(|Names { avoid, max_length, .. }| {
                format!(
                    "{avoid} reaches beyond the limit of {limit}, where the ruler might go on; end it with {max_length}"
                )
            }));
        }
        Ok(())
    }

    /// The grid on which the marks lie.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The size of the circle, if the marks lie on one.
    pub fn modulus(&self) -> Option<Decimal> {
        self.modulus.map(|modulus| self.grid.value(modulus))
    }

    /// The lengths, ascending. A length comes more than once only under [`Rules::repeats`].
    pub fn lengths(&self) -> impl Iterator<Item = Decimal> + '_ {
        self.lengths_in_steps().map(|length| self.grid.value(length))
    }

    /// The lengths, each with its tolerance as the grid holds it. With [`Problem::rules`] they pose the same problem.
    pub fn lengths_with_tolerances(&self) -> Vec<Length> {
        let Some(tolerances) = &self.tolerances else { return self.lengths().map(Length::new).collect() };
        let mut lengths: Vec<Length> =
            tolerances.intervals.iter().map(|interval| interval.length(self.grid)).collect();
        lengths.sort_by_key(|length| length.value());
        lengths
    }

    /// The rules, to pose a related problem or to [check](crate::check_with) a ruler with.
    ///
    /// They allow the same rulers as those that were given, but need not be equal to them: values are
    /// rounded to the grid and sorted, and what only restates a default is left out. Tolerances are in
    /// [`Problem::lengths_with_tolerances`].
    ///
    /// ```
    /// use minruler::{Problem, Rules};
    /// let problem = Problem::with_rules([9, 2, 5], &Rules::new().min_gap(2))?;
    /// let looser = Problem::with_rules(problem.lengths(), &problem.rules().longer(true))?;
    /// assert_eq!(looser.rules(), Rules::new().min_gap(2).longer(true));
    /// # Ok::<(), minruler::Error>(())
    /// ```
    pub fn rules(&self) -> Rules {
        let value = |steps| self.grid.value(steps);
        let stated_limit = self.max_length.filter(|&limit| limit != self.default_limit());
        Rules {
            longer: self.max_length.is_none() && self.modulus.is_none(),
            max_length: stated_limit.map(value),
            max_marks: self.max_marks,
            repeats: self.has_repeats(),
            min_gap: (self.min_gap > 1).then(|| value(self.min_gap)),
            keep: self.keep.iter().map(|&mark| value(mark)).collect(),
            robust: self.robust,
            max_pairs: self
                .max_pairs
                .iter()
                .map(|&(distance, pairs)| (value(distance), pairs as usize))
                .collect(),
            avoid: self.avoid.iter().map(|&(first, last)| (value(first), value(last))).collect(),
            tolerance: None,
            modulus: self.modulus(),
        }
    }

    /// Only the rules that were stated: no default limit on the length.
    pub(crate) fn on_grid(lengths: &[Length], rules: &Rules, grid: Grid) -> Result<Self, Error> {
        let too_many = |name, items| format!("{name} has more than the limit of 1,000 {items}");
        if rules.keep.len() > MAX_ITEMS {
            return Err(Error::naming(|names| too_many(names.keep, "marks")));
        }
        if rules.max_pairs.len() > MAX_ITEMS {
            return Err(Error::naming(|names| too_many(names.max_pairs, "caps")));
        }
        if rules.avoid.len() > MAX_ITEMS {
            return Err(Error::naming(|names| too_many(names.avoid, "zones")));
        }
        let modulus = circle::modulus_on_grid(lengths, rules, grid, MAX_LENGTH_POWER)?;
        let tolerances = tolerances_on_grid(lengths, rules, grid)?;
        let distinct = match &tolerances {
            Some(tolerances) => tolerances.lengths(),
            None => {
                let values = in_steps("length", lengths.iter().map(|length| length.value()), grid);
                with_copies(values.map_err(|error| advise_tolerance(error, grid))?, rules.repeats)
            }
        };
        let mut keep = in_steps("kept mark", rules.keep.iter().copied(), grid)?;
        keep.sort_unstable();
        keep.dedup();
        keep.retain(|&mark| mark > 0 || modulus.is_some());
        Ok(Self {
            grid,
            lengths: distinct,
            keep,
            max_length: rules.max_length.map(|length| grid.floor(length)),
            max_marks: rules.max_marks,
            min_gap: rules.min_gap.map_or(1, |gap| grid.ceil(gap).max(1)),
            robust: rules.robust,
            max_pairs: caps_on_grid(&rules.max_pairs, grid)?,
            avoid: zones_on_grid(&rules.avoid, grid)?,
            tolerances,
            modulus,
        })
    }

    /// Each length, once for each pair that it needs.
    pub(crate) fn lengths_in_steps(&self) -> impl Iterator<Item = u64> + '_ {
        self.lengths.iter().flat_map(|&(length, pairs)| std::iter::repeat_n(length, pairs as usize))
    }

    /// On a circle: see [`circle::arcs`].
    pub(crate) fn arcs(&self) -> Vec<(u64, u32)> {
        self.modulus.map_or(Vec::new(), |modulus| circle::arcs(&self.lengths, modulus))
    }

    pub(crate) fn longest(&self) -> u64 {
        self.lengths.last().map_or(0, |&(length, _)| length)
    }

    /// No ruler for exact lengths is shorter than this.
    pub(crate) fn least_length(&self) -> u64 {
        let last_kept = self.keep.last().copied().unwrap_or(0);
        self.longest().max(last_kept)
    }

    /// The limit on the length where none is stated.
    pub(crate) fn default_limit(&self) -> u64 {
        let highest = self.tolerances.as_ref().map_or(0, Tolerances::highest);
        self.least_length().max(highest)
    }

    /// The fewest pairs at this distance. A robust ruler needs a spare one, except between its ends.
    pub(crate) fn pairs_needed(&self, distance: u64) -> u32 {
        let Ok(index) = self.lengths.binary_search_by_key(&distance, |&(length, _)| length) else { return 0 };
        let (_, copies) = self.lengths[index];
        let needs_spare = self.robust && distance < self.least_length();
        copies + u32::from(needs_spare)
    }

    /// Whether the rules name positions, so that a ruler cannot be shifted or mirrored.
    pub(crate) fn is_anchored(&self) -> bool {
        !self.keep.is_empty() || !self.avoid.is_empty()
    }

    /// The zone to avoid in which this position lies.
    pub(crate) fn zone_at(&self, position: u64) -> Option<(u64, u64)> {
        let zones_before = self.avoid.partition_point(|&(_, last)| last < position);
        let &(first, last) = self.avoid.get(zones_before)?;
        if first <= position { Some((first, last)) } else { None }
    }

    /// A zone as the user would write it.
    pub(crate) fn spell_zone(&self, (first, last): (u64, u64)) -> String {
        let first = self.grid.value(first);
        let last = self.grid.value(last);
        if first == last { first.to_string() } else { format!("{first}..{last}") }
    }

    pub(crate) fn has_repeats(&self) -> bool {
        match &self.tolerances {
            Some(tolerances) => tolerances.repeats,
            None => self.lengths.iter().any(|&(_, pairs)| pairs > 1),
        }
    }
}

fn grid_for(lengths: &[Length], rules: &Rules) -> Grid {
    let mut values = rules.keep.clone();
    values.extend(rules.modulus);
    if lengths.iter().all(|length| length.is_exact()) {
        values.extend(lengths.iter().map(|length| length.value()));
        return Grid::holding(&values);
    }
    // Marks are free to move within the tolerances, so rounding the least gap up would lose rulers.
    values.extend(rules.min_gap.map(|gap| Grid::holding([&gap]).step()));
    rounding::grid_for(lengths, &values, MAX_LENGTH_POWER)
}

fn tolerances_on_grid(lengths: &[Length], rules: &Rules, grid: Grid) -> Result<Option<Tolerances>, Error> {
    if lengths.iter().all(|length| length.is_exact()) {
        return Ok(None);
    }
    let refuse = |name| format!("{name} cannot be combined with tolerances");
    if rules.robust {
        return Err(Error::naming(|names| refuse(names.robust)));
    }
    if !rules.max_pairs.is_empty() {
        return Err(Error::naming(|names| refuse(names.max_pairs)));
    }
    if !rules.avoid.is_empty() {
        return Err(Error::naming(|names| refuse(names.avoid)));
    }
    let tolerances = rounding::on_grid(lengths, rules.repeats, grid, MAX_LENGTH_POWER)?;
    if let Some(mark) = rules.keep.iter().find(|&&mark| !grid.holds(mark)) {
        return Err(Error::naming(|Names { keep, .. }| {
            format!(
                "{keep}: the limit of 10^12 steps allows no grid finer than {}; round {mark} to that",
                grid.step()
            )
        }));
    }
    Ok(Some(tolerances))
}

/// For a length that has too many steps only because the grid is fine.
fn advise_tolerance(error: Error, grid: Grid) -> Error {
    if grid == Grid::default() {
        return error;
    }
    Error::naming(|names| format!("{}, or give a {}", error.message(names.wording), names.tolerance))
}

fn in_steps(what: &str, values: impl Iterator<Item = Decimal>, grid: Grid) -> Result<Vec<u64>, Error> {
    values.map(|value| grid.steps(what, value, MAX_LENGTH_POWER)).collect()
}

/// No pair lies at a distance between two steps, so a cap on one is void. Of two caps the lower holds.
fn caps_on_grid(caps: &[(Decimal, usize)], grid: Grid) -> Result<Vec<(u64, u32)>, Error> {
    let about_caps = |error: Error| error.about(|names| names.max_pairs.to_owned());
    let mut on_grid = Vec::new();
    for &(distance, pairs) in caps {
        if distance == Decimal::from(0) {
            return Err(about_caps(Error::input("a distance is zero; distances must be positive")));
        }
        let steps = grid.steps("the distance", distance, MAX_LENGTH_POWER).map_err(about_caps)?;
        if grid.value(steps) == distance {
            on_grid.push((steps, u32::try_from(pairs).unwrap_or(u32::MAX)));
        }
    }
    on_grid.sort_unstable();
    on_grid.dedup_by_key(|&mut (distance, _)| distance);
    Ok(on_grid)
}

/// The steps that lie within each zone.
fn zones_on_grid(zones: &[(Decimal, Decimal)], grid: Grid) -> Result<Vec<(u64, u64)>, Error> {
    if let Some((first, last)) = zones.iter().find(|(first, last)| first > last) {
        return Err(Error::naming(|Names { avoid, .. }| {
            format!("{avoid}: the zone {first}..{last} ends before it starts")
        }));
    }
    let mut zones: Vec<_> = zones.iter().map(|&(first, last)| (grid.ceil(first), grid.floor(last))).collect();
    zones.retain(|(first, last)| first <= last);
    zones.sort_unstable();
    let mut joined: Vec<(u64, u64)> = Vec::new();
    for (first, last) in zones {
        match joined.last_mut() {
            Some((_, end)) if first <= end.saturating_add(1) => *end = last.max(*end),
            _ => joined.push((first, last)),
        }
    }
    Ok(joined)
}

/// The verified lengths, each with the tolerance that applies to it.
pub(crate) fn collect_lengths(
    lengths: impl IntoIterator<Item = impl Into<Length>>,
    rules: &Rules,
) -> Result<Vec<Length>, Error> {
    // A huge range is refused without being stored.
    let lengths = lengths.into_iter().take(MAX_LENGTHS + 1);
    let lengths: Vec<Length> = lengths.map(|length| length.into().or_within(rules.tolerance)).collect();
    if lengths.is_empty() {
        return Err(Error::input("no lengths given"));
    }
    if lengths.len() > MAX_LENGTHS {
        return Err(Error::input("more than the limit of 100,000 lengths"));
    }
    if let Some(modulus) = rules.modulus {
        return circle::proper_arcs(lengths, modulus);
    }
    for length in &lengths {
        if length.value() == Decimal::from(0) {
            return Err(Error::input("a length is zero; lengths must be positive"));
        }
        length.verify()?;
    }
    Ok(lengths)
}
