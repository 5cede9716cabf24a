//! The placed marks, the lengths that they leave open, and the loss of each mark.

use crate::model::cast::{to_i8, to_i32, to_u8};
use crate::search::line::problem::instance::Instance;
use crate::search::simd::bytes::{Block, LANES, Simd};

/// Each mark has a lane of a vector, and their number fits the lookahead's counters.
pub const MAX_MARKS: usize = LANES - 1;
/// Pairs are counted in signed bytes.
pub const MAX_PAIRS: u64 = i8::MAX as u64;
/// The positions that a scan reads at a time.
pub const CHUNK: usize = 4 * LANES;
/// The tables hold this many signed distances, which is enough for the last chunk of the widest scan.
const DISTANCES: usize = 1 << 14;
pub const MAX_SPAN: i64 = (DISTANCES / 2 - CHUNK) as i64;
/// Each listed length has a *slot*, its place in the table of pairs. All other distances have this one.
const UNLISTED: u8 = 0;
/// A byte names a slot, so that looking it up needs no bounds check.
const SLOTS: usize = 1 << u8::BITS;

/// For each mark, a vector with a 1 in its lane.
static UNIT: [Block; LANES] = {
    let mut units = [[0; LANES]; LANES];
    let mut lane = 0;
    while lane < LANES {
        units[lane][lane] = 1;
        lane += 1;
    }
    units
};

/// What is known of a set of marks. Each depth has its own, so none is ever taken back.
#[derive(Clone, Copy)]
pub struct Node {
    /// In the order in which the marks were placed.
    pub losses: Block,
    pub marks: usize,
    /// The needed pairs that these marks do not measure.
    pub needed: u8,
    /// The lowest position, the highest, and the sum of all.
    pub first: i32,
    pub last: i32,
    pub sum: i32,
}

impl Node {
    /// A bit for each mark whose loss is below `bound`.
    #[inline(always)]
    pub fn losses_below(&self, simd: impl Simd, bound: u8) -> u32 {
        !simd.above(simd.load(&self.losses), bound as i8 - 1) & ((1 << self.marks) - 1)
    }

    /// The distance from the centroid, times the number of marks.
    #[inline(always)]
    pub fn off_centre(&self, at: i32) -> i32 {
        (to_i32(self.marks) * at - self.sum).abs()
    }
}

/// A node with one mark more than its parent.
pub struct Child {
    pub node: Node,
    /// A bit for each mark at a listed distance from the new one.
    pub partners: u32,
}

/// The pairs that measure each length, by its slot.
#[repr(align(32))]
struct Pairs {
    /// For each mark: how many of them it is in.
    ends: [Block; SLOTS],
    /// Their number, less the number needed.
    surplus: [i8; SLOTS],
}

pub struct Board<S> {
    simd: S,
    pub longest: i32,
    positions: [i32; LANES],
    /// By distance: 0xFF where that is an open length.
    open: Box<[u8; DISTANCES + CHUNK]>,
    /// By distance: its slot, if it is listed.
    slots: Box<[u8; DISTANCES]>,
    pairs: Box<Pairs>,
}

/// Where a signed distance stands in the tables. The remainder only spares a bounds check.
#[inline(always)]
fn index(distance: i32) -> usize {
    debug_assert!(i64::from(distance.abs()) < MAX_SPAN + CHUNK as i64);
    (distance + to_i32(DISTANCES) / 2) as usize % DISTANCES
}

/// The places of the bits that are set, ascending.
#[inline(always)]
pub fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let lowest = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(lowest)
    })
}

impl<S: Simd> Board<S> {
    pub fn new(simd: S, instance: &Instance) -> Self {
        let mut slots = Box::new([UNLISTED; _]);
        for (&length, slot) in instance.lengths.iter().zip(UNLISTED + 1..) {
            slots[index(to_i32(length))] = slot;
            slots[index(to_i32(-length))] = slot;
        }
        let pairs = Box::new(Pairs { ends: [[0; _]; _], surplus: [0; _] });
        let longest = to_i32(instance.longest());
        Self { simd, longest, positions: [0; _], open: Box::new([0; _]), slots, pairs }
    }

    /// Removes all marks.
    pub fn clear(&mut self, instance: &Instance) -> Node {
        for (&length, &copies) in instance.lengths.iter().zip(&instance.copies) {
            let slot = self.slot(to_i32(length));
            self.pairs.ends[slot] = [0; _];
            self.pairs.surplus[slot] = -to_i8(copies);
            self.set_open(to_i32(length), true);
        }
        let needed = to_u8(instance.total_demand());
        Node { losses: [0; _], marks: 0, needed, first: i32::MAX, last: i32::MIN, sum: 0 }
    }

    #[inline(always)]
    pub fn position(&self, mark: usize) -> i32 {
        self.positions[mark % LANES]
    }

    #[inline(always)]
    pub fn positions(&self, node: &Node) -> &[i32] {
        &self.positions[..node.marks]
    }

    #[inline(always)]
    pub fn is_open(&self, distance: i32) -> bool {
        self.open[index(distance)] != 0
    }

    /// A chunk with 0xFF for each open length, from this signed distance up.
    #[inline(always)]
    pub fn open_from(&self, distance: i32) -> &[Block] {
        self.open[index(distance)..][..CHUNK].as_chunks().0
    }

    /// Adds a mark to those of `node`, unless it has one at `at`.
    #[inline(always)]
    pub fn add(&mut self, node: &Node, at: i32) -> Option<Child> {
        let mut partners = 0;
        for &mark in self.positions(node).iter().rev() {
            if mark == at {
                return None;
            }
            partners = 2 * partners + u32::from(self.slot(at - mark) != usize::from(UNLISTED));
        }
        self.positions[node.marks] = at;
        let simd = self.simd;
        let mut losses = simd.load(&node.losses);
        let mut needed = node.needed;
        for partner in set_bits(partners) {
            let distance = at - self.position(partner);
            let slot = self.slot(distance);
            let old_ends = simd.load(&self.pairs.ends[slot]);
            let old_surplus = self.pairs.surplus[slot];
            let ends = simd.add(old_ends, self.ends(partner, node.marks));
            let surplus = old_surplus + 1;
            losses = simd.sub(losses, self.missed(old_ends, old_surplus));
            losses = simd.add(losses, self.missed(ends, surplus));
            needed -= u8::from(old_surplus < 0);
            self.pairs.ends[slot] = simd.store(ends);
            self.pairs.surplus[slot] = surplus;
            self.set_open(distance, surplus < 0);
        }
        let node = Node {
            losses: simd.store(losses),
            marks: node.marks + 1,
            needed,
            first: node.first.min(at),
            last: node.last.max(at),
            sum: node.sum + at,
        };
        Some(Child { node, partners })
    }

    /// Takes back the mark that was added to `node`.
    #[inline(always)]
    pub fn remove(&mut self, node: &Node, partners: u32) {
        let simd = self.simd;
        let at = self.position(node.marks);
        for partner in set_bits(partners) {
            let distance = at - self.position(partner);
            let slot = self.slot(distance);
            let ends = simd.sub(simd.load(&self.pairs.ends[slot]), self.ends(partner, node.marks));
            let surplus = self.pairs.surplus[slot] - 1;
            self.pairs.ends[slot] = simd.store(ends);
            self.pairs.surplus[slot] = surplus;
            self.set_open(distance, surplus < 0);
        }
    }

    /// Each mark's loss of one length: its pairs are missed as far as the surplus does not make up for them.
    #[inline(always)]
    fn missed(&self, ends: S::Vector, surplus: i8) -> S::Vector {
        self.simd.saturating_sub(ends, self.simd.splat(surplus.max(0) as u8))
    }

    /// A vector with a 1 for each of two marks.
    #[inline(always)]
    fn ends(&self, one: usize, other: usize) -> S::Vector {
        self.simd.add(self.simd.load(&UNIT[one % LANES]), self.simd.load(&UNIT[other % LANES]))
    }

    #[inline(always)]
    fn slot(&self, distance: i32) -> usize {
        self.slots[index(distance)].into()
    }

    #[inline(always)]
    fn set_open(&mut self, distance: i32, is_open: bool) {
        let byte = u8::from(is_open).wrapping_neg();
        self.open[index(distance)] = byte;
        self.open[index(-distance)] = byte;
    }
}
