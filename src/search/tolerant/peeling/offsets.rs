//! Where an edge can put a mark. An *offset* is a member of the family with a direction, so it is a range of
//! differences.
//!
//! Ranges are in 32 bits. If the values need more, they are rounded outward to a coarser grid, which only adds
//! rulers.

use super::family::MAX_MEMBERS;
use crate::model::cast::{to_i32, to_usize};
use crate::model::tolerance::interval::Interval;
use crate::search::tolerant::instance::Instance;

/// No range or limit is larger on the coarse grid, so that a sum of several fits.
const VALUE_BITS: u32 = 27;
/// The differences are sorted into this many bins.
const BINS: usize = 2048;

/// A set of offsets, with a bit for each.
pub type OffsetSet = u128;

pub fn offset(member: usize, is_rightward: bool) -> usize {
    2 * member + usize::from(is_rightward)
}

#[inline(always)]
pub fn member_of(offset: usize) -> usize {
    offset / 2
}

#[inline(always)]
pub fn is_rightward(offset: usize) -> bool {
    offset % 2 == 1
}

/// This offset and its opposite.
#[inline(always)]
pub fn both_ways(offset: usize) -> OffsetSet {
    0b11 << (offset & !1)
}

/// The offsets of a set, the greatest first.
#[inline(always)]
pub fn each_offset(mut set: OffsetSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let greatest = set.checked_ilog2()?;
        set ^= 1 << greatest;
        Some(greatest as usize)
    })
}

/// The differences from `low` to `high`.
#[derive(Clone, Copy, Default)]
pub struct Span {
    pub low: i32,
    pub high: i32,
}

impl Span {
    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        (self.low <= other.high) & (other.low <= self.high)
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self { low: self.low + other.low, high: self.high + other.high }
    }

    #[inline(always)]
    pub fn reversed(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }
}

pub struct Offsets {
    pub all: OffsetSet,
    /// The greatest length of a ruler.
    pub limit: i32,
    /// The intervals outside the family.
    pub others: Vec<Span>,
    spans: [Span; 2 * MAX_MEMBERS],
    bin_bits: u32,
    /// For each bin, the offsets that start in it or below.
    starting_by: Box<[OffsetSet; BINS]>,
    /// For each bin, the offsets that end in it or above.
    ending_from: Box<[OffsetSet; BINS]>,
}

impl Offsets {
    pub fn new(instance: &Instance, marks: usize, members: &[usize]) -> Self {
        let intervals = &instance.tolerances.intervals;
        let highest = instance.tolerances.highest();
        let limit = instance.limit(marks).max(0) as u64;
        let step = 1 << (limit.max(highest) >> VALUE_BITS).checked_ilog2().map_or(0, |bits| bits + 1);
        let coarse = |interval: Interval| Span {
            low: to_i32(interval.low / step),
            high: to_i32(interval.high.div_ceil(step)),
        };
        let others = (0..intervals.len()).filter(|index| !members.contains(index));
        let mut offsets = Self {
            all: 0,
            limit: to_i32(limit.div_ceil(step)),
            others: others.map(|index| coarse(intervals[index])).collect(),
            spans: [Span::default(); _],
            // The first and the last bin lie beyond every offset.
            bin_bits: (highest.div_ceil(step) / (BINS as u64 / 2 - 2) + 1).next_power_of_two().ilog2(),
            starting_by: Box::new([0; _]),
            ending_from: Box::new([0; _]),
        };
        for (member, &index) in members.iter().enumerate() {
            let span = coarse(intervals[index]);
            offsets.insert(offset(member, true), span);
            offsets.insert(offset(member, false), span.reversed());
        }
        for bin in 1..BINS {
            offsets.starting_by[bin] |= offsets.starting_by[bin - 1];
            offsets.ending_from[BINS - 1 - bin] |= offsets.ending_from[BINS - bin];
        }
        offsets
    }

    fn insert(&mut self, offset: usize, span: Span) {
        self.all |= 1 << offset;
        self.spans[offset] = span;
        self.starting_by[self.bin(span.low)] |= 1 << offset;
        self.ending_from[self.bin(span.high)] |= 1 << offset;
    }

    #[inline(always)]
    pub fn span(&self, offset: usize) -> Span {
        self.spans[offset]
    }

    /// The offsets that meet a span, and perhaps some that miss it narrowly.
    #[inline(always)]
    pub fn near(&self, span: Span) -> OffsetSet {
        self.starting_by[self.bin(span.high)] & self.ending_from[self.bin(span.low)]
    }

    #[inline(always)]
    fn bin(&self, difference: i32) -> usize {
        let middle = to_i32(BINS / 2);
        to_usize(((difference >> self.bin_bits) + middle).clamp(0, 2 * middle - 1))
    }
}
