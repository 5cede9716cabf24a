//! Finds, for all positions at once, where a new mark would waste more pairs than the slack allows.
//!
//! Marks are given here by their distance from the top of a set: see [`Bits::reverse`].

use super::bits::Bits;
use crate::model::cast::to_usize;
use crate::search::simd::lanes::Lanes;

/// A lane holds its own marks a byte each.
pub const BITS_PER_OWN_MARK: u64 = 8;
pub const MAX_OWN_MARKS: usize = 8;
/// A counter of four binary digits has so many values.
const COUNTER_VALUES: u64 = 16;

/// A set of distances on both sides of 0, which lies at the top of the first half.
#[derive(Clone, Copy)]
pub struct Spread<V, const W: usize>([[V; W]; 2]);

impl<V: Lanes, const W: usize> Spread<V, W> {
    /// Fills a place that is written before it is read.
    pub fn blank(lanes: V) -> Self {
        Self([[lanes; W]; 2])
    }

    #[inline(always)]
    pub fn of(distances: Bits<V, W>) -> Self {
        Self([distances.reversed().0, distances.lowered(distances.0[0].splat(1)).0])
    }

    /// The set of distances, reversed.
    #[inline(always)]
    pub fn reversed(&self) -> Bits<V, W> {
        Bits(self.0[0])
    }

    /// The positions at one of these distances from the mark in the low byte of each lane.
    #[inline(always)]
    pub fn around(&self, mark: V) -> Bits<V, W> {
        Bits(self.0[0]).window(Bits(self.0[1]), mark)
    }

    /// As `around`, and faster, for a mark that is the same in all lanes.
    #[inline(always)]
    fn around_shared(&self, mark: u64) -> Bits<V, W> {
        let words = self.0.as_flattened();
        Bits::from_words(&words[to_usize(mark) / 64 % W..], words[0].splat(mark))
    }
}

/// Placed marks. Leaving some out only undercounts the waste.
#[derive(Clone, Copy)]
pub struct Placed<'a, V> {
    /// Those of all lanes.
    pub shared: &'a [u64],
    /// Each lane's own, the latest in the lowest byte.
    pub own: V,
    pub own_count: usize,
}

/// A counter from 0 to 15 for each position, as one set for each binary digit.
struct Counters<V, const W: usize> {
    digits: [Bits<V, W>; 4],
    overflowed: Bits<V, W>,
}

impl<V: Lanes, const W: usize> Counters<V, W> {
    /// Counters that take `room` and then overflow. They start at 15 - `room`, its complement.
    #[inline(always)]
    fn with_room(room: V) -> Self {
        let none = Bits::all_if(room.splat(0));
        let mut digits = [none; 4];
        for (bit, digit) in digits.iter_mut().enumerate() {
            *digit = Bits::all_if(room.not().has_bit(bit as u64));
        }
        Self { digits, overflowed: none }
    }

    #[inline(always)]
    fn add(&mut self, terms: &[Bits<V, W>; 4]) {
        let [ones, twos, fours, eights] = self.digits;
        let (ones, first_carry) = ones.add_three(terms[0], terms[1]);
        let (ones, second_carry) = ones.add_three(terms[2], terms[3]);
        let (twos, carry) = twos.add_three(first_carry, second_carry);
        self.overflowed = self.overflowed | (carry & fours & eights);
        // The top digit need not wrap round, since a counter that has overflowed is not read again.
        self.digits = [ones, twos, fours ^ carry, eights | (fours & carry)];
    }
}

/// The positions with more than `slack` placed marks at a `closed` distance. A slack that is too large
/// for the counters gives none; it would rule out few anyway.
#[inline(always)]
pub fn too_wasteful<V: Lanes, const W: usize>(
    closed: &Spread<V, W>,
    placed: Placed<V>,
    slack: V,
) -> Bits<V, W> {
    let mut counters = Counters::with_room(slack);
    let none = counters.overflowed;
    let mut own = placed.own;
    let mut terms = [none; 4];
    let (fours, rest) = placed.shared.as_chunks::<4>();
    for marks in fours {
        for (term, &mark) in terms.iter_mut().zip(marks) {
            *term = closed.around_shared(mark);
        }
        counters.add(&terms);
    }
    // The rest of the shared marks and each lane's own are also added four at a time.
    let count = rest.len() + placed.own_count;
    for first in (0..count).step_by(4) {
        for (index, term) in terms.iter_mut().enumerate() {
            if let Some(&mark) = rest.get(first + index) {
                *term = closed.around_shared(mark);
            } else if first + index < count {
                *term = closed.around(own);
                own = own.shift_right(own.splat(BITS_PER_OWN_MARK));
            } else {
                *term = none;
            }
        }
        counters.add(&terms);
    }
    let fits_counters = slack.minus(slack.splat(COUNTER_VALUES)).is_negative();
    counters.overflowed & Bits::all_if(fits_counters)
}
