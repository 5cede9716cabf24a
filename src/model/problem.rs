//! Lengths and rules, validated and put on their grid.

use super::decimal::{Decimal, Grid};
use super::error::Error;
use super::message::Names;
use super::rules::{MAX_ITEMS, Rules};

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
    /// Ascending, without the mark at 0.
    pub(crate) keep: Vec<u64>,
    pub(crate) max_length: Option<u64>,
    pub(crate) max_marks: Option<usize>,
    pub(crate) min_gap: u64,
    pub(crate) robust: bool,
    /// Distances, ascending, each with the most pairs that it may have.
    pub(crate) max_pairs: Vec<(u64, u32)>,
    /// Ascending, neither overlapping nor adjacent; both ends are included.
    pub(crate) avoid: Vec<(u64, u64)>,
}

impl Problem {
    /// A problem under the default rules.
    ///
    /// # Errors
    /// If there is no length, a length is zero, or [`MAX_LENGTH`] or [`MAX_LENGTHS`] is passed.
    pub fn new(lengths: impl IntoIterator<Item = impl Into<Decimal>>) -> Result<Self, Error> {
        Self::with_rules(lengths, &Rules::new())
    }

    /// A problem under the given rules.
    ///
    /// # Errors
    /// As [`Problem::new`]; also for more than 1,000 kept marks, caps or zones, for a cap on the distance 0
    /// or a zone that ends before it starts, and for a robust ruler that may be longer than the default limit.
    pub fn with_rules(
        lengths: impl IntoIterator<Item = impl Into<Decimal>>,
        rules: &Rules,
    ) -> Result<Self, Error> {
        let lengths = collect_lengths(lengths)?;
        let mut problem = Self::on_grid(&lengths, rules, Grid::holding(lengths.iter().chain(&rules.keep)))?;
        if !rules.longer {
            problem.max_length = problem.max_length.or(Some(problem.least_length()));
        }
        problem.verify()?;
        Ok(problem)
    }

    /// Refuses the combinations of rules that the search does not take on.
    pub(crate) fn verify(&self) -> Result<(), Error> {
        let default_limit = self.least_length();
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

    /// Only the rules that were stated: no default limit on the length.
    pub(crate) fn on_grid(lengths: &[Decimal], rules: &Rules, grid: Grid) -> Result<Self, Error> {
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
        let sorted_steps = |what, values: &[Decimal]| {
            let steps = values.iter().map(|&value| grid.steps(what, value, MAX_LENGTH_POWER));
            let mut steps = steps.collect::<Result<Vec<_>, _>>()?;
            steps.sort_unstable();
            Ok::<_, Error>(steps)
        };
        let lengths = sorted_steps("length", lengths)?
            .chunk_by(u64::eq)
            .map(|copies| (copies[0], if rules.repeats { copies.len() as u32 } else { 1 }))
            .collect();
        let mut keep = sorted_steps("kept mark", &rules.keep)?;
        keep.dedup();
        keep.retain(|&mark| mark > 0);
        Ok(Self {
            grid,
            lengths,
            keep,
            max_length: rules.max_length.map(|length| grid.floor(length)),
            max_marks: rules.max_marks,
            min_gap: rules.min_gap.map_or(1, |gap| grid.ceil(gap).max(1)),
            robust: rules.robust,
            max_pairs: caps_on_grid(&rules.max_pairs, grid)?,
            avoid: zones_on_grid(&rules.avoid, grid)?,
        })
    }

    /// No ruler is shorter than this. It is also the default limit.
    pub(crate) fn least_length(&self) -> u64 {
        let longest = self.lengths.last().map_or(0, |&(length, _)| length);
        longest.max(self.keep.last().copied().unwrap_or(0))
    }

    /// Whether the rules name positions, so that a ruler cannot be shifted or mirrored.
    pub(crate) fn is_anchored(&self) -> bool {
        !self.keep.is_empty() || !self.avoid.is_empty()
    }

    /// The zone to avoid in which this position lies.
    pub(crate) fn zone_at(&self, position: u64) -> Option<(u64, u64)> {
        let zone = self.avoid.get(self.avoid.partition_point(|&(_, last)| last < position));
        zone.copied().filter(|&(first, _)| first <= position)
    }

    /// A zone as the user would write it.
    pub(crate) fn spell_zone(&self, (first, last): (u64, u64)) -> String {
        let (first, last) = (self.grid.value(first), self.grid.value(last));
        if first == last { first.to_string() } else { format!("{first}..{last}") }
    }

    pub(crate) fn has_repeats(&self) -> bool {
        self.lengths.iter().any(|&(_, pairs)| pairs > 1)
    }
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
        on_grid.extend(
            (grid.value(steps) == distance).then(|| (steps, u32::try_from(pairs).unwrap_or(u32::MAX))),
        );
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
    zones.dedup_by(|next, kept| {
        let joins = next.0 <= kept.1.saturating_add(1);
        kept.1 = if joins { kept.1.max(next.1) } else { kept.1 };
        joins
    });
    Ok(zones)
}

/// Takes no more than the limit allows, so that a huge range is refused without being stored.
pub(crate) fn collect_lengths(
    lengths: impl IntoIterator<Item = impl Into<Decimal>>,
) -> Result<Vec<Decimal>, Error> {
    let lengths: Vec<Decimal> = lengths.into_iter().take(MAX_LENGTHS + 1).map(Into::into).collect();
    if lengths.is_empty() {
        return Err(Error::input("no lengths given"));
    }
    if lengths.len() > MAX_LENGTHS {
        return Err(Error::input("more than the limit of 100,000 lengths"));
    }
    if lengths.contains(&Decimal::from(0)) {
        return Err(Error::input("a length is zero; lengths must be positive"));
    }
    Ok(lengths)
}

pub(crate) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
