//! What a node does differently in a probe, which estimates the work of a search by following random branches.
//!
//! Few lookups find an ear, so a single random one would hardly ever lead on. A probe therefore picks one branch
//! only of the loops that take many lookups. It goes through all that lies within, and follows one of the graphs
//! that it meets there.

use std::ops::Range;
use std::sync::Arc;

use crate::search::ears::graph::Graph;
use crate::search::ears::landings::LastLanding;
use crate::search::ears::signed::signed_sets;
use crate::search::ears::spots::Spots;
use crate::search::ears::sums::table::Table;
use crate::search::meter::Meter;

/// A probe goes through all branches of a loop that takes no more lookups than this.
const FEW_LOOKUPS: f64 = 3_000.0;

pub struct Child {
    pub graph: Graph,
    /// The size of its last ear.
    pub ear: usize,
}

pub struct Probe {
    /// Whether it still picks one branch of a long loop. It never does outside a probe.
    is_picking: bool,
    children: Vec<Child>,
}

impl Probe {
    pub fn new(meter: &Meter) -> Self {
        Self { is_picking: meter.is_probe(), children: Vec::new() }
    }

    /// Which of the `count` branches of a loop to go through, if all of them take so many `lookups`.
    #[inline(always)]
    pub fn share(&mut self, meter: &mut Meter, count: usize, lookups: impl FnOnce() -> f64) -> Range<usize> {
        self.is_picking = self.is_picking && lookups() > FEW_LOOKUPS;
        if self.is_picking
            && let Some(index) = meter.pick(count, count as u64)
        {
            return index..index + 1;
        }
        0..count
    }

    pub fn meet(&mut self, child: Child) {
        self.children.push(child);
    }

    /// One of the children that it has met, if any.
    pub fn pick_child(&self, meter: &mut Meter) -> Option<&Child> {
        let count = self.children.len();
        let index = meter.pick(count, count as u64)?;
        Some(&self.children[index])
    }
}

/// For the loops over the chords of a block before the last, of which a probe always picks one branch.
pub fn many_lookups() -> f64 {
    f64::INFINITY
}

/// About the lookups that find the ears of one size for one chord.
pub fn lookups_for_chord(tables: &[Arc<Table>], free: u64, size: usize) -> f64 {
    let Some(table) = tables.iter().rfind(|table| table.size <= size && free & !table.within == 0) else {
        return 1.0;
    };
    let head_lengths = (free.count_ones() as usize).saturating_sub(table.size);
    // A head and its reverse are two.
    let heads = 2.0 * signed_sets(head_lengths, size - table.size);
    heads * table.crowding
}

/// About the chords of those landings that allow an ear of this size.
pub fn chords(spots: Option<&Spots>, landings: &[LastLanding], size: usize) -> f64 {
    let mut chords = 0;
    for landing in landings.iter().filter(|landing| landing.sizes.contains(size)) {
        chords += match (landing.kinds, spots) {
            (Some(kinds), Some(spots)) => {
                spots.of_kind(kinds.first).len() as u64 * spots.of_kind(kinds.second).len() as u64
            }
            _ => 1,
        };
    }
    chords as f64
}
