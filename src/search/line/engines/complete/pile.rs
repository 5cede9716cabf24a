//! A stack of nodes, stored word by word so that a vector loads several at once.

use super::bits::Bits;
use super::node::Node;
use crate::search::simd::lanes::{Lanes, MAX_LANES};

/// The nodes that one round takes from a pile. It is the same for every width of vector, and so is the search.
pub const GROUP: usize = 64;
/// A round adds at most a group, and only to a pile that holds less than one. A vector may reach past the end.
const ROOM: usize = 2 * GROUP + MAX_LANES;

/// A node with the branches that it has yet to try.
#[derive(Clone, Copy)]
pub struct Pending<V, const W: usize> {
    pub node: Node<V, W>,
    pub branches: Bits<V, W>,
    /// The last marks placed since the batch's root, as [`Placed::own`](super::waste::Placed::own) has them.
    pub recent: V,
}

#[derive(Clone)]
pub struct Pile<const W: usize> {
    /// The open lengths, the free positions, and the marks with the branches. Storing is the slowest part
    /// of a round, which is why the last two share a set: the branches are those that are also free.
    sets: [[[u64; ROOM]; W]; 3],
    recent: [u64; ROOM],
    pub len: usize,
}

#[inline(always)]
fn slots(column: &mut [u64; ROOM], start: usize) -> &mut [u64; MAX_LANES] {
    column[start..].first_chunk_mut().expect("a pile stays within its room")
}

impl<const W: usize> Pile<W> {
    pub const EMPTY: Self = Self { sets: [[[0; ROOM]; W]; 3], recent: [0; ROOM], len: 0 };

    /// The nodes from `start` on. Lanes past the last node hold leftovers.
    #[inline(always)]
    pub fn load<V: Lanes>(&mut self, lanes: V, start: usize) -> Pending<V, W> {
        let mut sets = [Bits([lanes; W]); 3];
        for (set, columns) in sets.iter_mut().zip(&mut self.sets) {
            for (word, column) in set.0.iter_mut().zip(columns) {
                *word = lanes.load(slots(column, start));
            }
        }
        let [open, free, both] = sets;
        let recent = lanes.load(slots(&mut self.recent, start));
        Pending { node: Node { open, marks: both & !free, free }, branches: both & free, recent }
    }

    /// Pushes those of the `chosen` lanes that have a branch.
    #[inline(always)]
    pub fn push<V: Lanes>(&mut self, pending: Pending<V, W>, chosen: u8) {
        let Pending { node: Node { open, marks, free }, branches, recent } = pending;
        let chosen = chosen & !branches.is_empty().signs();
        let start = self.len;
        for (set, columns) in [open, free, marks | branches].iter().zip(&mut self.sets) {
            for (word, column) in set.0.iter().zip(columns) {
                word.store(chosen, slots(column, start));
            }
        }
        recent.store(chosen, slots(&mut self.recent, start));
        self.len = start + chosen.count_ones() as usize;
    }
}
