//! Judges a place for a further mark by its own pairs, at a small part of the cost of a visit.
//!
//! The placed pairs can only narrow, so what the windows lack must come from the pairs of further marks.

use super::bounds::{Bounds, Entry, Frame, Span};
use super::family::Family;
use super::supply::Supply;
use crate::model::cast::to_u32;

/// Each *want* has a bit: first each pair that a window lacks, and then each interval that no placed pair meets,
/// as far as there are bits.
pub struct Lookahead {
    /// For each interval, the wants that lie at least partly below it.
    begun: Vec<u64>,
    /// For each interval, the wants that lie wholly below it.
    ended: Vec<u64>,
    /// The pairs that windows lack. No pair can be two of them.
    lacking: u64,
    /// The wants that the next mark must meet, since it is the last.
    due: u64,
    /// So many of the lacking pairs are more than the marks after the next can bring.
    least_gain: u32,
    /// For each placed mark, how far after it a further one may lie.
    room: Vec<Span>,
}

impl Lookahead {
    pub fn new(family: &Family) -> Self {
        let size = family.len() + 1;
        Self {
            begun: vec![0; size],
            ended: vec![0; size],
            lacking: 0,
            due: 0,
            least_gain: 0,
            room: Vec::new(),
        }
    }

    /// For a node that has further marks.
    #[inline(always)]
    pub fn prepare<E: Entry>(
        &mut self,
        family: &Family,
        supply: &mut Supply,
        bounds: &Bounds<E>,
        frame: Frame,
    ) {
        self.room.clear();
        for a in 0..bounds.placed {
            self.room.push(bounds.room_for_further(a, frame));
        }
        let later_pairs = frame.pairs_to_come(bounds.placed + 1);
        self.least_gain = 0;
        self.due = 0;
        if family.repeats {
            supply.deficit(family);
        }
        if later_pairs >= supply.last_deficit().max(1) {
            return;
        }
        self.begun.fill(0);
        self.ended.fill(0);
        let mut wants: u64 = 0;
        let mut add_want = |first: usize, last: usize| {
            let bit = !wants & wants.wrapping_add(1);
            self.begun[first + 1] |= bit;
            self.ended[last + 1] |= bit;
            wants |= bit;
            wants
        };
        self.lacking = 0;
        let mut end = family.len();
        while let Some(short) = supply.short_window_below(family, end) {
            for _ in 0..short.lacking {
                self.lacking = add_want(short.first, short.last);
            }
            end = family.apart_below[short.first] as usize;
        }
        self.least_gain = self.lacking.count_ones().saturating_sub(to_u32(later_pairs));
        if later_pairs == 0 {
            self.due = self.lacking;
            for interval in 0..family.len() {
                if !family.repeats && supply.begun[interval] == supply.ended[interval] {
                    self.due = add_want(interval, interval);
                }
            }
        }
        spread_upward(&mut self.begun);
        spread_upward(&mut self.ended);
    }

    /// Whether the frame lets the next mark lie so far after mark `a`.
    #[inline(always)]
    pub fn has_room(&self, a: usize, span: Span) -> bool {
        !span.common(self.room[a]).is_empty()
    }

    /// Whether it can gain enough there.
    #[inline(always)]
    pub fn can_gain<E: Entry>(&self, family: &Family, bounds: &Bounds<E>, a: usize, span: Span) -> bool {
        let span = span.common(self.room[a]);
        if self.least_gain == 0 && self.due == 0 {
            return true;
        }
        let mut met = 0;
        let mut gaining_pairs = 0;
        for (b, &room) in self.room.iter().enumerate() {
            let to_a = bounds.range(b, a);
            let range = room.common(Span { low: to_a.low + span.low, high: to_a.high + span.high });
            let intervals = family.meeting(range.sizes());
            let wants = self.begun[intervals.end] & !self.ended[intervals.start];
            met |= wants;
            gaining_pairs += u32::from(wants & self.lacking != 0);
        }
        gaining_pairs.min((met & self.lacking).count_ones()) >= self.least_gain && self.due & !met == 0
    }
}

#[inline(always)]
fn spread_upward(sets: &mut [u64]) {
    let mut union = 0;
    for set in sets {
        union |= *set;
        *set = union;
    }
}
