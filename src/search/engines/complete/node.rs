//! A partial ruler as bit sets, and the gains of all its positions as bytes.

use super::bits::Bits;
use crate::search::engines::simd::{Block, LANES, Simd, block};

pub const MAX_MARKS: usize = 32;
/// Where distance 0 lies in a [`Spread`].
const CENTRE: usize = 256;

#[derive(Clone, Copy)]
pub struct Node<const W: usize> {
    pub open: Bits<W>,
    pub marks: Bits<W>,
    /// The marks, measured from the right end.
    pub reflected: Bits<W>,
    /// Where further marks may go.
    pub free: Bits<W>,
    pub list: [u8; MAX_MARKS],
    /// The pairs to come, less the open lengths: how many pairs may still go to waste.
    pub slack: i32,
    pub longest_open: u8,
}

/// What all nodes of one search share.
pub struct Frame<const W: usize> {
    pub length: u8,
    /// The set of each one position.
    pub only: [Bits<W>; 256],
    /// The positions that a mark leaves free: all but itself and those within the gap.
    pub clear_of: [Bits<W>; 256],
}

impl<const W: usize> Node<W> {
    pub const BLANK: Self = Self {
        open: Bits::EMPTY,
        marks: Bits::EMPTY,
        reflected: Bits::EMPTY,
        free: Bits::EMPTY,
        list: [0; MAX_MARKS],
        slack: 0,
        longest_open: 0,
    };

    /// Becomes `parent`, which has `placed` marks, with one more at `at`.
    #[inline(always)]
    pub fn extend(&mut self, parent: &Self, placed: usize, at: u8, frame: &Frame<W>) {
        let from_right = frame.length - at;
        let measured = parent.open & ((parent.marks >> at) | (parent.reflected >> from_right));
        self.open = parent.open & !measured;
        self.marks = parent.marks | frame.only[at as usize];
        self.reflected = parent.reflected | frame.only[from_right as usize];
        self.free = parent.free & frame.clear_of[at as usize];
        self.list = parent.list;
        self.list[placed % MAX_MARKS] = at;
        self.slack = parent.slack - placed as i32 + measured.len();
        self.longest_open = self.open.last();
    }

    /// As `extend`, and rules `at` out for the parent's later children.
    #[inline(always)]
    pub fn branch_from(&mut self, parent: &mut Self, placed: usize, at: u8, frame: &Frame<W>) {
        self.extend(parent, placed, at, frame);
        parent.free = parent.free & !frame.only[at as usize];
    }

    /// The free positions that measure the longest open length with a placed mark.
    #[inline(always)]
    pub fn partners(&self) -> Bits<W> {
        ((self.marks << self.longest_open) | (self.marks >> self.longest_open)) & self.free
    }

    /// Whether any pair could still measure the longest open length.
    #[inline(always)]
    pub fn is_alive(&self) -> bool {
        let ends = (self.marks << self.longest_open) | ((self.marks | self.free) >> self.longest_open);
        (self.slack >= 0) & !(ends & self.free).is_empty()
    }
}

/// The open lengths as bytes, on both sides of 0: adding a window of it for each mark gives the gains.
///
/// The high half of each byte is for the distance half a ruler further on, which halves the additions.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Spread([u8; CENTRE + 4 * LANES]);

/// For each position, the placed marks at an open distance. A mark there wastes its other pairs.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Gains<const W: usize>([[Block; W]; 2]);

impl Spread {
    pub const BLANK: Self = Self([0; CENTRE + 4 * LANES]);

    #[inline(always)]
    pub fn fill<S: Simd, const W: usize>(&mut self, simd: S, open: Bits<W>) {
        let (mut masks, from_one) = ([simd.load(&[0; LANES]); 16], open >> 1);
        for index in 0..2 * W {
            masks[2 * W + index] = simd.spread(open.half_word(index));
            masks[2 * W - 1 - index] = simd.spread_reversed(from_one.half_word(index));
        }
        let blocks = &mut self.0.as_chunks_mut::<LANES>().0[CENTRE / LANES - 2 * W..];
        for index in 0..3 * W {
            blocks[index] = simd.store(simd.pack(masks[index], masks[index + W]));
        }
    }
}

impl<const W: usize> Gains<W> {
    pub const ZERO: Self = Self([[[0; LANES]; W]; 2]);
    /// The most marks that half a byte can count.
    const AT_ONCE: usize = 15;

    #[inline(always)]
    pub fn of<S: Simd>(simd: S, spread: &Spread, marks: &[u8]) -> Self {
        let (first, rest) = marks.split_at(marks.len().min(Self::AT_ONCE));
        let mut gains = Self::ZERO.plus(simd, spread, first);
        for more in rest.chunks(Self::AT_ONCE) {
            gains = gains.plus(simd, spread, more);
        }
        gains
    }

    /// These gains, with those from up to fifteen further marks.
    #[inline(always)]
    pub fn plus<S: Simd>(&self, simd: S, spread: &Spread, marks: &[u8]) -> Self {
        let mut sums = [simd.load(&[0; LANES]); W];
        for &mark in marks {
            for (index, sum) in sums.iter_mut().enumerate() {
                *sum = simd.add(*sum, simd.load(block(&spread.0, CENTRE - mark as usize + index * LANES)));
            }
        }
        let mut total = Self::ZERO;
        for (index, &sum) in sums.iter().enumerate() {
            for (half, more) in simd.unpack(sum).into_iter().enumerate() {
                total.0[half][index] = simd.store(simd.add(simd.load(&self.0[half][index]), more));
            }
        }
        total
    }

    #[inline(always)]
    pub fn at(&self, position: u8) -> i32 {
        i32::from(self.0.as_flattened().as_flattened()[position as usize])
    }

    /// The positions with at least this gain.
    #[inline(always)]
    pub fn at_least<S: Simd>(&self, simd: S, gain: i32) -> Bits<W> {
        let threshold = (gain - 1).max(-1) as i8;
        let mut words = [0; W];
        for (word, [low, high]) in words.iter_mut().zip(self.0.as_flattened().as_chunks().0) {
            let (low, high) = (simd.above(simd.load(low), threshold), simd.above(simd.load(high), threshold));
            *word = u64::from(low) | u64::from(high) << 32;
        }
        Bits(words)
    }
}
