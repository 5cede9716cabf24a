//! A closed matrix of bounds on the differences between marks.
//!
//! Since it is closed and whole, every difference between its two bounds is attained by whole positions.

use super::region::{Layout, Region};
use crate::model::cast::to_i32;

/// The entries of a row that are updated together.
const BLOCK: usize = 16;
/// Bounds up to this size can be held in 32 bits, where three of them are added.
pub const MAX_NARROW_BOUND: i64 = 1 << 29;

/// The type that holds a bound. Narrower ones fill vectors better.
pub trait Entry: Copy + Default + Ord + Into<i64> {
    fn of(bound: i64) -> Self;

    /// Wraps, since the unused entries of a block hold anything.
    fn plus(self, other: Self) -> Self;
}

impl Entry for i32 {
    #[inline(always)]
    fn of(bound: i64) -> Self {
        to_i32(bound)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }
}

impl Entry for i64 {
    #[inline(always)]
    fn of(bound: i64) -> Self {
        bound
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }
}

/// The values from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub low: i64,
    pub high: i64,
}

impl Span {
    #[inline(always)]
    pub fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }

    #[inline(always)]
    pub fn common(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    #[inline(always)]
    pub fn contains(self, value: i64) -> bool {
        self.low <= value && value <= self.high
    }

    #[inline(always)]
    pub fn covers(self, other: Self) -> bool {
        self.low <= other.low && other.high <= self.high
    }

    /// From the least size of a value to the greatest.
    #[inline(always)]
    pub fn sizes(self) -> Self {
        Self { low: self.low.max(-self.high).max(0), high: self.high.max(-self.low).max(0) }
    }

    #[inline(always)]
    pub fn count(self) -> i64 {
        self.high - self.low + 1
    }
}

/// No ruler is left.
pub struct Empty;

/// What holds for the marks of all rulers in a search.
#[derive(Clone, Copy)]
pub struct Frame {
    pub layout: Layout,
    /// The placed marks and the further ones.
    pub marks: usize,
    pub limit: i64,
    pub min_gap: i64,
}

impl Frame {
    /// The pairs that have a further mark.
    #[inline(always)]
    pub fn pairs_to_come(self, placed: usize) -> usize {
        (self.marks - placed) * (self.marks + placed - 1) / 2
    }
}

pub struct Bounds<E> {
    /// The first block of every row, then the second of every row, and so on.
    blocks: Vec<[E; BLOCK]>,
    /// The rows that there is room for.
    rows: usize,
    pub placed: usize,
}

impl<E: Entry> Bounds<E> {
    pub fn with_room(rows: usize) -> Self {
        Self { blocks: vec![[E::default(); BLOCK]; rows * rows.div_ceil(BLOCK)], rows, placed: 0 }
    }

    /// Places so many marks, of which nothing is known but that they lie within `limit` of each other.
    pub fn place_freely(&mut self, placed: usize, limit: i64) {
        self.fill(placed, |a, b| if a == b { 0 } else { limit });
    }

    /// Takes the bounds of a region, and adds the limit if they do not imply it.
    pub fn load(&mut self, region: &Region, limit: i64) -> Result<(), Empty> {
        if region.bounds.iter().all(|&bound| bound <= limit) {
            self.fill(region.placed, |a, b| region.bound(a, b));
            return Ok(());
        }
        self.place_freely(region.placed, limit);
        for a in 0..region.placed {
            for b in 0..region.placed {
                self.tighten(a, b, region.bound(a, b))?;
            }
        }
        Ok(())
    }

    /// The bounds must be closed.
    pub fn fill(&mut self, placed: usize, bound: impl Fn(usize, usize) -> i64) {
        self.placed = placed;
        for a in 0..placed {
            for b in 0..placed {
                self.set(a, b, bound(a, b));
            }
        }
    }

    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        self.blocks.copy_from_slice(&other.blocks);
        self.placed = other.placed;
    }

    /// The greatest value of `x[b] - x[a]`.
    #[inline(always)]
    pub fn at(&self, a: usize, b: usize) -> i64 {
        self.blocks[b / BLOCK * self.rows + a][b % BLOCK].into()
    }

    #[inline(always)]
    fn set(&mut self, a: usize, b: usize, bound: i64) {
        self.blocks[b / BLOCK * self.rows + a][b % BLOCK] = E::of(bound);
    }

    /// The values of `x[b] - x[a]`.
    #[inline(always)]
    pub fn range(&self, a: usize, b: usize) -> Span {
        Span { low: -self.at(b, a), high: self.at(a, b) }
    }

    /// Adds that `x[b] - x[a]` is at most `bound`, and closes the matrix. True if that was news.
    #[inline(always)]
    pub fn tighten(&mut self, a: usize, b: usize, bound: i64) -> Result<bool, Empty> {
        if self.at(a, b) <= bound {
            return Ok(false);
        }
        if self.at(b, a) + bound < 0 {
            return Err(Empty);
        }
        // A path may now go to `a`, over to `b`, and on. No path to `a` or from `b` gains by that.
        let bound = E::of(bound);
        let column = a / BLOCK * self.rows;
        for block in 0..self.placed.div_ceil(BLOCK) {
            let first = block * self.rows;
            let onward = self.blocks[first + b].map(|entry| entry.plus(bound));
            for row in 0..self.placed {
                let to_a = self.blocks[column + row][a % BLOCK];
                let mut entries = self.blocks[first + row];
                for (entry, onward) in entries.iter_mut().zip(onward) {
                    *entry = (*entry).min(to_a.plus(onward));
                }
                self.blocks[first + row] = entries;
            }
        }
        Ok(true)
    }

    /// Adds that `x[b] - x[a]` lies in `span`.
    #[inline(always)]
    pub fn confine(&mut self, a: usize, b: usize, span: Span) -> Result<bool, Empty> {
        Ok(self.tighten(a, b, span.high)? | self.tighten(b, a, -span.low)?)
    }

    /// Adds that `x[b] - x[a]` lies outside `span`, as far as bounds can say so.
    #[inline(always)]
    pub fn exclude(&mut self, a: usize, b: usize, span: Span) -> Result<bool, Empty> {
        let range = self.range(a, b);
        if span.contains(range.low) {
            self.tighten(b, a, -span.high - 1)
        } else if span.contains(range.high) {
            self.tighten(a, b, span.low - 1)
        } else {
            Ok(false)
        }
    }

    /// How far after mark `a` the frame lets a further mark lie.
    #[inline(always)]
    pub fn room_for_further(&self, a: usize, frame: Frame) -> Span {
        let after_first = frame.min_gap - self.at(0, a);
        match frame.layout {
            Layout::Ends => Span { low: after_first, high: self.at(a, 1) - frame.min_gap },
            Layout::First | Layout::Ascending => Span { low: after_first, high: self.at(a, 0) + frame.limit },
            Layout::Anywhere => {
                let mut room = Span { low: -frame.limit, high: frame.limit };
                for b in 0..self.placed {
                    room = room.common(Span {
                        low: -self.at(b, a) - frame.limit,
                        high: self.at(a, b) + frame.limit,
                    });
                }
                room
            }
        }
    }

    /// Places a further mark, wherever the frame lets it lie.
    #[inline(always)]
    pub fn place_further(&mut self, frame: Frame) -> Result<(), Empty> {
        let new = self.placed;
        if frame.layout == Layout::Ends {
            self.tighten(1, 0, -2 * frame.min_gap)?;
        } else if frame.limit < frame.min_gap {
            return Err(Empty);
        }
        for a in 0..new {
            let room = self.room_for_further(a, frame);
            self.set(a, new, room.high);
            self.set(new, a, -room.low);
        }
        self.set(new, new, 0);
        self.placed += 1;
        Ok(())
    }

    /// Where a mark lies in one solution. The highest positions are a solution and so are the lowest, hence
    /// their mean, and rounding all positions down keeps whole bounds.
    #[inline(always)]
    pub fn centre(&self, mark: usize) -> i64 {
        (self.at(0, mark) - self.at(mark, 0)) >> 1
    }

    /// The same bounds, with nothing else known.
    pub fn to_region(&self) -> Region {
        Region::from_bounds(self.placed, |a, b| self.at(a, b))
    }
}
