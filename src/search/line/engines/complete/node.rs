//! A partial ruler as bit sets, one ruler in each lane.

use super::bits::Bits;
use super::waste::{Placed, Spread, too_wasteful};
use crate::search::line::problem::instance::pairs_among;
use crate::search::simd::lanes::Lanes;

/// What all nodes of one search share.
pub struct Frame<const W: usize> {
    pub marks: usize,
    /// The distances below the least gap, where that is more than 1.
    pub too_close: Option<Bits<u64, W>>,
    pub caps: Vec<Cap>,
}

/// The most pairs that a distance may have.
#[derive(Clone, Copy)]
pub struct Cap {
    pub distance: u64,
    pub pairs: u64,
}

impl<const W: usize> Frame<W> {
    /// The pairs that the last `left` marks add.
    pub fn pairs_to_come(&self, left: usize) -> u64 {
        (pairs_among(self.marks) - pairs_among(self.marks - left)) as u64
    }
}

#[derive(Clone, Copy)]
pub struct Node<V, const W: usize> {
    pub open: Bits<V, W>,
    pub marks: Bits<V, W>,
    /// Where further marks may go.
    pub free: Bits<V, W>,
}

/// What follows from a node's open lengths.
#[derive(Clone, Copy)]
pub struct Outlook<V, const W: usize> {
    /// The pairs to come, less the open lengths: how many pairs may still go to waste.
    pub slack: V,
    closed: Spread<V, W>,
    longest_open: V,
    /// The positions that measure it with a placed mark, free or not.
    partners: Bits<V, W>,
}

impl<V: Lanes, const W: usize> Outlook<V, W> {
    /// Fills a place that is written before it is read.
    pub fn blank(lanes: V) -> Self {
        Self { slack: lanes, closed: Spread::blank(lanes), longest_open: lanes, partners: Bits([lanes; W]) }
    }
}

/// Every ruler below a node has a mark in one of these sets, since some pair measures the longest open length.
pub struct Choices<V, const W: usize> {
    /// The positions that measure it with a placed mark.
    pub partners: Bits<V, W>,
    /// The right ends of the other pairs, whose marks are both new.
    pub pair_ends: Bits<V, W>,
}

impl<V: Lanes, const W: usize> Node<V, W> {
    #[inline(always)]
    pub fn with_mark(&self, at: V, frame: &Frame<W>) -> Self {
        let from_top = Bits::<V, W>::reverse(at);
        // The distances to the marks on the right, and to those on the left.
        let measured = self.marks.lowered(at) | self.marks.reversed().lowered(from_top);
        let taken = match frame.too_close {
            Some(distances) => Spread::of(distances.splat(at)).around(from_top),
            None => Bits::only(at),
        };
        Self { open: self.open & !measured, marks: self.marks | Bits::only(at), free: self.free & !taken }
    }

    /// Rules out the positions that would add more pairs at a distance than its cap has left. No further mark
    /// takes a pair away, so they stay out.
    #[inline(always)]
    pub fn keep_cap(&mut self, cap: Cap) {
        let lanes = self.marks.0[0];
        let below = self.marks.lowered(lanes.splat(cap.distance));
        let above = self.marks.raised(lanes.splat(cap.distance));
        let left = lanes.splat(cap.pairs).minus((self.marks & below).len());
        let none_left = Bits::all_if(left.is_zero());
        let one_left = Bits::all_if(left.minus(lanes.splat(1)).is_zero());
        let adds_a_pair = below | above;
        let adds_two_pairs = below & above;
        self.free = self.free & !((adds_a_pair & none_left) | (adds_two_pairs & one_left));
    }

    #[inline(always)]
    pub fn outlook(&self, pairs_to_come: V) -> Outlook<V, W> {
        let closed = Spread::of(!self.open);
        let longest_open = Bits::<V, W>::reverse((!closed.reversed()).first());
        Outlook {
            slack: pairs_to_come.minus(self.open.len()),
            closed,
            longest_open,
            partners: self.marks.raised(longest_open) | self.marks.lowered(longest_open),
        }
    }

    /// Rules out the positions that waste too much, and all of them if the node is a ruler or hopeless.
    #[inline(always)]
    pub fn narrow(&mut self, outlook: &Outlook<V, W>, placed: Placed<V>) {
        let is_over = outlook.slack.is_negative().or(self.open.is_empty());
        self.free =
            self.free & !(too_wasteful(&outlook.closed, placed, outlook.slack) | Bits::all_if(is_over));
    }

    /// With `left` marks to come. A pair with an end among the partners is met through that end.
    #[inline(always)]
    pub fn choices(&self, outlook: &Outlook<V, W>, left: usize) -> Choices<V, W> {
        let partners = outlook.partners & self.free;
        let others = if left >= 2 { self.free & !partners } else { self.free.cleared() };
        Choices { partners, pair_ends: others & others.raised(outlook.longest_open) }
    }
}

impl<V: Lanes, const W: usize> Choices<V, W> {
    #[inline(always)]
    pub fn all(&self) -> Bits<V, W> {
        self.partners | self.pair_ends
    }
}
