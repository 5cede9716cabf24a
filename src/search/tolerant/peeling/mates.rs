//! A quick test of the first edge of a new mark against each of its other edges.

use super::bounds::Bounds;
use super::marks::{MAX_MARKS, Marks, each};
use super::offsets::{OffsetSet, Offsets, Span, both_ways};
use crate::search::meter::Meter;

const OFFSETS_PER_STEP: usize = 4;

/// An offset from one mark and an offset from another are *mates* if they can lead to the same position. This
/// holds them for one graph, since its sets of neighbours share pairs.
pub struct Mates {
    open: OffsetSet,
    first: usize,
    /// For each of the `known` marks, the offsets from `first` that may have an open mate there.
    mated: [OffsetSet; MAX_MARKS],
    known: Marks,
}

impl Mates {
    #[inline(always)]
    pub fn new(open: OffsetSet) -> Self {
        Self { open, first: 0, mated: [0; _], known: 0 }
    }

    /// The open offsets from the latest of these neighbours that may have a mate at each of the others.
    #[inline(always)]
    pub fn candidates(
        &mut self,
        neighbours: Marks,
        offsets: &Offsets,
        bounds: &Bounds,
        meter: &mut Meter,
    ) -> OffsetSet {
        let mut others = each(neighbours);
        let Some(first) = others.next() else { return self.open };
        if self.first != first {
            self.first = first;
            self.known = 0;
        }
        let mut candidates = self.open;
        for other in others {
            if self.known & 1 << other == 0 {
                self.known |= 1 << other;
                self.mated[other] = self.mated_across(bounds.0[other].seen_from(first), offsets);
                meter.spend(self.open.count_ones() as usize / OFFSETS_PER_STEP);
            }
            candidates &= self.mated[other];
        }
        meter.spend(1);
        candidates
    }

    /// The offsets that can equal `apart` plus an open offset of another interval.
    #[inline(always)]
    fn mated_across(&self, apart: Span, offsets: &Offsets) -> OffsetSet {
        let mut mated = 0;
        let mut rest = self.open;
        while rest != 0 {
            let offset = rest.trailing_zeros() as usize;
            let span = offsets.span(offset);
            let near = offsets.near(apart.plus(span)) | offsets.near(apart.plus(span.reversed()));
            mated |= near & !both_ways(offset);
            rest ^= both_ways(offset);
        }
        mated
    }
}
