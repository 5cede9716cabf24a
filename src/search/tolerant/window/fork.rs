//! The choices at a node. Each is tried in turn, and then becomes a hole for those after it.

use super::bounds::{Bounds, Entry, Frame, Span};
use super::demand::Demand;
use super::region::{Hole, Layout};
use crate::search::tolerant::instance::MAX_EXACT_MARKS;

/// `x[to] - x[from]` lies in `span`. Here `from < to`, and a mark that is not placed is any further one.
#[derive(Clone, Copy)]
pub struct Choice {
    pub from: usize,
    pub to: usize,
    pub span: Span,
    /// The share of the pair's range that it keeps. The likeliest choice is tried first.
    share: f32,
}

impl Choice {
    /// `x[b] - x[a]` lies in `span`.
    #[inline(always)]
    pub fn new(a: usize, b: usize, span: Span) -> Self {
        if a < b {
            Self { from: a, to: b, span, share: 0.0 }
        } else {
            Self { from: b, to: a, span: span.negated(), share: 0.0 }
        }
    }

    #[inline(always)]
    pub fn is_same_as(self, other: Self) -> bool {
        self.from == other.from && self.to == other.to && self.span == other.span
    }

    #[inline(always)]
    pub fn mirrored(self, layout: Layout, placed: usize) -> Self {
        if self.from == placed {
            // Two further marks swap their numbers.
            return self;
        }
        Self::new(layout.mirror(self.to, placed), layout.mirror(self.from, placed), self.span)
    }

    /// What holds once it is refuted. Further marks are all alike, so it is refuted for each of them.
    #[inline(always)]
    pub fn to_hole(self, placed: usize) -> Hole {
        Hole {
            from: self.from,
            to: self.to,
            and_later: self.to >= placed,
            low: self.span.low,
            high: self.span.high,
        }
    }

    /// Whether its hole would change the bounds.
    #[inline(always)]
    pub fn cuts<E: Entry>(self, bounds: &Bounds<E>) -> bool {
        if self.to >= bounds.placed {
            return false;
        }
        let range = bounds.range(self.from, self.to);
        self.span.contains(range.low) || self.span.contains(range.high)
    }
}

#[derive(Default)]
pub struct Fork {
    /// The last comes first.
    pub choices: Vec<Choice>,
    /// Every ruler makes at least so many of them.
    pub needed: usize,
}

impl Fork {
    /// A ruler may make this choice or not.
    #[inline(always)]
    pub fn split(&mut self, choice: Choice) {
        self.choices.clear();
        self.choices.push(choice);
        self.needed = 0;
    }

    /// One of two marks comes first.
    pub fn order<E: Entry>(&mut self, a: usize, b: usize, bounds: &Bounds<E>, frame: Frame) {
        self.choices.clear();
        self.needed = 1;
        for (first, second) in [(b, a), (a, b)] {
            if bounds.at(first, second) >= frame.min_gap {
                self.choices.push(Choice::new(first, second, Span { low: frame.min_gap, high: frame.limit }));
            }
        }
    }

    #[inline(always)]
    pub fn is_exhausted(&self) -> bool {
        self.choices.len() < self.needed
    }

    /// Lists the pairs that may be the next in a window. `allows` says whether a further mark can lie so far
    /// after a placed one.
    #[inline(always)]
    pub fn fill<E: Entry>(
        &mut self,
        demand: Demand,
        bounds: &Bounds<E>,
        holes: &[Hole],
        frame: Frame,
        mut allows: impl FnMut(usize, Span) -> bool,
    ) {
        self.choices.clear();
        self.needed = 1;
        let placed = bounds.placed;
        let barred = barred_pairs(demand.window, bounds, holes);
        if placed + 1 < frame.marks {
            self.choices.push(Choice::new(placed, placed + 1, demand.window));
        }
        if placed < frame.marks {
            for a in (0..placed).rev() {
                if barred[placed] >> a & 1 == 0 && allows(a, demand.window.negated()) {
                    self.choices.push(Choice::new(placed, a, demand.window));
                }
                if barred[a] >> placed & 1 == 0 && allows(a, demand.window) {
                    self.choices.push(Choice::new(a, placed, demand.window));
                }
            }
        }
        if demand.needs_further_mark {
            return;
        }
        let inside = self.add_placed_pairs(demand.window, bounds, &barred, frame.layout);
        debug_assert!(inside < demand.pairs, "the window lacks a pair");
        if placed == frame.marks {
            self.needed = demand.pairs - inside;
        }
    }

    /// Returns the number of pairs that lie in the window already.
    #[inline(always)]
    fn add_placed_pairs<E: Entry>(
        &mut self,
        window: Span,
        bounds: &Bounds<E>,
        barred: &Barred,
        layout: Layout,
    ) -> usize {
        let others = self.choices.len();
        let mut inside = 0;
        for a in (0..bounds.placed).rev() {
            let lowest = if layout == Layout::Ascending { a + 1 } else { 0 };
            for b in (lowest..bounds.placed).rev() {
                let range = bounds.range(a, b);
                let common = range.common(window);
                if common.is_empty() {
                    continue;
                }
                if common == range {
                    inside += 1;
                } else if barred[a] >> b & 1 == 0 {
                    let share = common.count() as f32 / range.count() as f32;
                    self.choices.push(Choice { share, ..Choice::new(a, b, window) });
                }
            }
        }
        self.choices[others..].sort_by(|one, other| one.share.total_cmp(&other.share));
        inside
    }
}

/// Bit `b` of word `a` is set if a hole keeps `x[b] - x[a]` out of a window.
type Barred = [u64; MAX_EXACT_MARKS];

/// The mark after the placed ones stands for the further ones.
#[inline(always)]
fn barred_pairs<E: Entry>(window: Span, bounds: &Bounds<E>, holes: &[Hole]) -> Barred {
    let mut barred = [0; MAX_EXACT_MARKS];
    for hole in holes {
        let span = Span { low: hole.low, high: hole.high };
        let is_forward = !span.common(window).is_empty();
        let is_backward = !span.negated().common(window).is_empty();
        if !is_forward && !is_backward {
            continue;
        }
        let last = if hole.and_later { bounds.placed.min(MAX_EXACT_MARKS - 1) } else { hole.to };
        for to in hole.to..=last {
            let anything = Span { low: -window.high, high: window.high };
            let range = if to < bounds.placed { bounds.range(hole.from, to) } else { anything };
            barred[hole.from] |= u64::from(is_forward && span.covers(range.common(window))) << to;
            barred[to] |= u64::from(is_backward && span.covers(range.common(window.negated()))) << hole.from;
        }
    }
    barred
}
