//! Finishes a subtree many nodes at a time, one node in each lane of a vector.
//!
//! Nodes wait in piles, by the number of marks left. A round takes a group of nodes from one pile and tries
//! one branch of each. It keeps or drops parents and children by arithmetic, so few lanes idle and little is
//! mispredicted.

use super::bits::Bits;
use super::node::{Frame, Node, Outlook};
use super::pile::{GROUP, Pending, Pile};
use super::waste::{BITS_PER_OWN_MARK, MAX_OWN_MARKS, Placed};
use crate::search::simd::lanes::{Lanes, MAX_LANES};
use crate::search::simd::widest::{LanesBuilder, build_with_lanes};

const STEPS_PER_GROUP: usize = 20;
const STEPS_PER_TRY: usize = 2;
const STEPS_PER_RULER: usize = 30;
/// A subtree that outgrows this goes back to the walk, which can be suspended.
const MAX_STEPS: usize = 2_000_000;

pub trait Batch<const W: usize> {
    /// Looks for the rulers below `root`, whose marks are `shared`, or for some of them if `any_will_do`.
    fn run(
        &mut self,
        root: Pending<u64, W>,
        shared: &[u64],
        frame: &Frame<W>,
        any_will_do: bool,
    ) -> Findings<W>;
}

pub struct Findings<const W: usize> {
    /// `None` if the batch gave up.
    pub rulers: Option<Vec<Bits<u64, W>>>,
    pub steps: usize,
}

/// A batch on the widest vectors that the processor has, of up to `vector_bits`.
pub fn widest<const W: usize>(vector_bits: u32) -> Box<dyn Batch<W>> {
    build_with_lanes(vector_bits, BatchBuilder::<W>)
}

struct BatchBuilder<const W: usize>;

impl<const W: usize> LanesBuilder for BatchBuilder<W> {
    type Output = Box<dyn Batch<W>>;

    fn build<V: Lanes>(self, lanes: V) -> Self::Output {
        Box::new(InLanes::new(lanes))
    }
}

/// One vector of the children that a round makes.
#[derive(Clone, Copy)]
struct Children<V, const W: usize> {
    node: Node<V, W>,
    recent: V,
    outlook: Outlook<V, W>,
    /// The lanes that hold a child.
    present: u8,
}

struct InLanes<V, const W: usize> {
    lanes: V,
    /// By the number of marks left.
    piles: Vec<Pile<W>>,
    children: Vec<Children<V, W>>,
    rulers: Vec<Bits<u64, W>>,
    steps: usize,
}

impl<V: Lanes, const W: usize> Batch<W> for InLanes<V, W> {
    fn run(
        &mut self,
        root: Pending<u64, W>,
        shared: &[u64],
        frame: &Frame<W>,
        any_will_do: bool,
    ) -> Findings<W> {
        let most_left = frame.marks - shared.len();
        if self.piles.len() <= most_left {
            self.piles.resize(most_left + 1, Pile::EMPTY);
        }
        for pile in &mut self.piles {
            pile.len = 0;
        }
        self.piles[most_left].push(root, 1);
        while let Some(left) = self.next_pile(most_left) {
            self.lanes.run(
                #[inline(always)]
                || {
                    let vectors = self.branch(left, frame);
                    self.keep_viable(vectors, left - 1, shared, frame);
                },
            );
            if self.steps > MAX_STEPS || (any_will_do && !self.rulers.is_empty()) {
                break;
            }
        }
        let rulers = std::mem::take(&mut self.rulers);
        let steps = std::mem::take(&mut self.steps);
        Findings { rulers: (steps <= MAX_STEPS).then_some(rulers), steps }
    }
}

impl<V: Lanes, const W: usize> InLanes<V, W> {
    fn new(lanes: V) -> Self {
        // Outside `lanes.run` each operation on vectors is a call, so the blank only copies one.
        let any = Bits([lanes; W]);
        let node = Node { open: any, marks: any, free: any };
        let blank = Children { node, recent: lanes, outlook: Outlook::blank(lanes), present: 0 };
        Self {
            lanes,
            piles: Vec::new(),
            children: vec![blank; GROUP / V::COUNT],
            rulers: Vec::new(),
            steps: 0,
        }
    }

    /// The pile for the next round, of those up to `most_left`. The deepest that fills a group goes first,
    /// which bounds the piles. If none does, the shallowest goes, so that the deeper ones may fill up.
    fn next_pile(&self, most_left: usize) -> Option<usize> {
        let full = (1..=most_left).find(|&left| self.piles[left].len >= GROUP);
        full.or_else(|| (1..=most_left).rfind(|&left| self.piles[left].len > 0))
    }

    /// Makes the next child of each node in the top group of a pile. Returns how many vectors they fill.
    #[inline(always)]
    fn branch(&mut self, left: usize, frame: &Frame<W>) -> usize {
        let lanes = self.lanes;
        let pile = &mut self.piles[left];
        let end = pile.len;
        let start = end.saturating_sub(GROUP);
        self.steps += STEPS_PER_GROUP + (end - start) * STEPS_PER_TRY;
        pile.len = start;
        for (first, children) in (start..end).step_by(V::COUNT).zip(&mut self.children) {
            let Pending { node, branches, recent } = pile.load(lanes, first);
            let at = branches.first();
            children.node = node.with_mark(at, frame);
            children.recent = recent.shift_left(lanes.splat(BITS_PER_OWN_MARK)).or(Bits::<V, W>::reverse(at));
            children.present = u8::MAX >> (MAX_LANES - V::COUNT.min(end - first));
            // The later branches do without this position, so no set of marks is met twice.
            let others = !Bits::only(at);
            let node = Node { free: node.free & others, ..node };
            pile.push(Pending { node, branches: branches & others, recent }, children.present);
        }
        (end - start).div_ceil(V::COUNT)
    }

    /// Collects the children that are rulers, and piles those with a branch. They have `left` marks left.
    #[inline(always)]
    fn keep_viable(&mut self, vectors: usize, left: usize, shared: &[u64], frame: &Frame<W>) {
        let group = &mut self.children[..vectors];
        let pile = &mut self.piles[left];
        let pairs_to_come = self.lanes.splat(frame.pairs_to_come(left));
        // `recent` forgets the earliest marks, which only weakens the pruning.
        let own_count = (frame.marks - left - shared.len()).min(MAX_OWN_MARKS);
        for &cap in &frame.caps {
            for children in group.iter_mut() {
                children.node.keep_cap(cap);
            }
        }
        // Short loops overlap their iterations far better than one long one.
        for children in group.iter_mut() {
            children.outlook = children.node.outlook(pairs_to_come);
        }
        for children in group.iter_mut() {
            children.node.narrow(&children.outlook, Placed { shared, own: children.recent, own_count });
        }
        for &Children { node, recent, ref outlook, present } in group.iter() {
            pile.push(Pending { node, branches: node.choices(outlook, left).all(), recent }, present);
            let finished = present & node.open.is_empty().signs();
            if finished != 0 {
                self.steps += finished.count_ones() as usize * STEPS_PER_RULER;
                node.marks.append_lanes(finished, &mut self.rulers);
            }
        }
    }
}
