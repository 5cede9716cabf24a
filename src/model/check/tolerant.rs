//! The parts of a check that tolerances change.

use std::collections::BTreeSet;

use super::marks::{MAX_MARK_POWER, Marks};
use super::options::CheckOptions;
use super::position::Position;
use crate::model::decimal::{Decimal, Grid};
use crate::model::error::Error;
use crate::model::message::Names;
use crate::model::problem::{MAX_LENGTH_POWER, MAX_LENGTHS, Problem, collect_lengths};
use crate::model::ruler::Ruler;
use crate::model::tolerance::interval::{Interval, Tolerances};
use crate::model::tolerance::length::Length;
use crate::model::tolerance::matching::{Pairs, closest_pairs, stretches};
use crate::model::tolerance::measurement::{Measurement, worst};
use crate::model::tolerance::rounding;

/// A miss is narrow if it is within one part in so many of the shortest length, or of the space between two.
const NARROW_PARTS: u64 = 20;
/// No tolerance is suggested for more marks, since finding it takes time in their square.
const MAX_MARKS_FOR_ADVICE: usize = 1_000;

/// The lengths to check, and the marks on a grid that holds them as far as the limits allow.
pub fn lengths_and_marks(values: &[Position], options: &CheckOptions) -> Result<(Vec<Length>, Marks), Error> {
    let mut extent = Decimal::from(0);
    for value in values {
        extent = if options.gaps { extent.plus(value.distance) } else { extent.max(value.distance) };
    }
    let grid_of_marks = options.grid(values).coarsened_for(extent, MAX_MARK_POWER);
    let lengths = match &options.lengths {
        Some(lengths) => lengths.clone(),
        None => multiples(&Marks::new(values, grid_of_marks, options)?, options)?,
    };
    let lengths = collect_lengths(lengths, &options.rules)?;
    let mut others = options.rules.keep.clone();
    others.push(grid_of_marks.step());
    let grid = rounding::grid_for(&lengths, &others, MAX_LENGTH_POWER).coarsened_for(extent, MAX_MARK_POWER);
    Ok((lengths, Marks::new(values, grid, options)?))
}

/// Every multiple of the step that the ruler is long enough to measure. The default step is 1, since the
/// decimal places of surveyed marks say nothing of the lengths that are meant.
fn multiples(marks: &Marks, options: &CheckOptions) -> Result<Vec<Length>, Error> {
    let step = options.step.unwrap_or(Decimal::from(1));
    let ruler_length = marks.grid.value(marks.ruler.length());
    let mut lengths = Vec::new();
    let mut value = step;
    loop {
        let length = Length::new(value).or_within(options.rules.tolerance);
        length.verify().map_err(|error| error.about(|names| format!("with {} {step}", names.step)))?;
        if length.low() > ruler_length {
            break;
        }
        if lengths.len() == MAX_LENGTHS {
            return Err(Error::naming(|Names { lengths, step, .. }| {
                format!(
                    "every length up to {ruler_length} is more than the limit of 100,000 lengths; name them with \
                     {lengths}, or use {step}"
                )
            }));
        }
        lengths.push(length);
        value = value.plus(step);
    }
    if lengths.is_empty() {
        return Err(Error::naming(|names| {
            format!("{} {step} is more than the ruler's length, {ruler_length}", names.step)
        }));
    }
    Ok(lengths)
}

/// How a ruler measures the intervals.
pub struct Tally {
    pub measurements: Vec<Measurement>,
    /// The length of each distinct interval, with the number of pairs within it.
    pub pairs: Vec<(u64, usize)>,
    pub essential: Vec<u64>,
}

pub fn tally(ruler: &Ruler, tolerances: &Tolerances) -> Result<Tally, Error> {
    let pairs = Pairs::new(ruler.marks(), tolerances)?;
    let measurements = Measurement::list(tolerances, pairs.closest(tolerances).into_iter());
    let mut counts = Vec::new();
    for copies in measurements.chunk_by(|one, other| one.interval == other.interval) {
        let Interval { low, nominal, high } = copies[0].interval;
        counts.push((nominal, pairs.between(low, high).len()));
    }
    Ok(Tally { measurements, pairs: counts, essential: essential_marks(&pairs, tolerances) })
}

/// The marks without which fewer intervals are served.
fn essential_marks(pairs: &Pairs, tolerances: &Tolerances) -> Vec<u64> {
    let mut essential = BTreeSet::new();
    for rivals in rivals(tolerances) {
        let low = rivals.iter().map(|interval| interval.low).min().unwrap_or(0);
        let within = &pairs.0[pairs.between(low, rivals[rivals.len() - 1].high)];
        let served: Vec<usize> = pairs.assign(rivals).into_iter().flatten().collect();
        // Any other mark is spared by the assignment in hand.
        let suspects: BTreeSet<u64> =
            served.iter().flat_map(|&index| [pairs.0[index].left, pairs.0[index].right()]).collect();
        for mark in suspects {
            if essential.contains(&mark) {
                continue;
            }
            let mut others = within.iter().copied().filter(|pair| pair.left != mark && pair.right() != mark);
            let is_spare = match rivals {
                [_] => others.next().is_some(),
                _ => Pairs(others.collect()).assign(rivals).iter().flatten().count() == served.len(),
            };
            if !is_spare {
                essential.insert(mark);
            }
        }
    }
    essential.into_iter().collect()
}

/// The intervals in groups, of which no two compete for a pair.
fn rivals(tolerances: &Tolerances) -> Vec<&[Interval]> {
    let mut rest = tolerances.intervals.as_slice();
    if !tolerances.repeats {
        return rest.chunks(1).collect();
    }
    let mut groups = Vec::new();
    for stretch in stretches(&tolerances.intervals) {
        let (group, later) = rest.split_at(rest.partition_point(|interval| interval.high < stretch.end));
        groups.push(group);
        rest = later;
    }
    groups
}

/// A small round tolerance within which the ruler would measure all the exact lengths of `problem`.
pub fn suggestion(ruler: &Ruler, problem: &Problem) -> Option<Decimal> {
    let mut least_spacing = u64::MAX;
    let mut previous = 0;
    for &(length, _) in &problem.lengths {
        least_spacing = least_spacing.min(length - previous);
        previous = length;
    }
    let narrow = least_spacing / NARROW_PARTS;
    if narrow == 0 || ruler.marks().len() > MAX_MARKS_FOR_ADVICE {
        return None;
    }
    let around = |nominal| Interval { low: nominal - narrow, nominal, high: nominal + narrow };
    let tolerances = Tolerances::new(problem.lengths_in_steps().map(around).collect(), true);
    let pairs = closest_pairs(ruler.marks(), &tolerances).ok()?;
    if pairs.contains(&None) {
        return None;
    }
    let error = worst(&Measurement::list(&tolerances, pairs.into_iter()))?.error()?.unsigned_abs();
    Some(round_up(error, problem.grid))
}

/// The least of 1, 2 or 5 times a power of ten that is at least `steps`.
fn round_up(steps: u64, grid: Grid) -> Decimal {
    let power = 10u64.pow(steps.max(1).ilog10());
    let digit = [1, 2, 5].into_iter().find(|digit| digit * power >= steps).unwrap_or(10);
    grid.value(digit * power)
}
