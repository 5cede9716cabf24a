//! Which kinds of chord the lookahead allows. That depends on the sizes of the paths alone, so it is remembered.
//!
//! A *kind* is a set of spots that the lookahead cannot tell apart. Kind 0 holds a block's branch points.
//! Then come, for each path in turn, the spots after one of its lengths, after two, and so on.
//! A *landing* is a way for a circuit to meet a block: by a chord between two kinds, or not at all.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::graph::Block;
use super::lookahead::{Lookahead, Prospect};
use super::shape::{Outline, Sizes};
use crate::model::cast::to_u8;

/// The most landings that are remembered, at 8 bytes each.
const MAX_REMEMBERED: usize = 1 << 19;
/// A list counts as so many more.
const LIST_OVERHEAD: usize = 8;
/// With more blocks than this, the combinations of kinds are too many to try beforehand.
const MAX_FORESEEN_BLOCKS: usize = 3;

/// To look for a remembered list, to make a new one, and for each landing that it tries.
const RECALL_STEPS: usize = 6;
const LIST_STEPS: usize = 40;
const LANDING_STEPS: usize = 3;

/// The kinds of the two ends of a chord.
#[derive(Clone, Copy)]
pub struct Kinds {
    pub first: u8,
    pub second: u8,
}

/// A landing on any block, with the prospect that it leaves.
#[derive(Clone, Copy)]
pub struct Landing {
    /// `None` where the circuit passes the block by.
    pub kinds: Option<Kinds>,
    pub prospect: Prospect,
}

/// A landing on the last block. All cuts are then known, and so are the sizes that the ear may have.
#[derive(Clone, Copy)]
pub struct LastLanding {
    pub kinds: Option<Kinds>,
    pub sizes: Sizes,
}

pub struct Landings {
    pub lookahead: Lookahead,
    known: FxHashMap<(Prospect, Outline), Rc<[LastLanding]>>,
    remembered: usize,
}

impl Landings {
    pub fn new(lookahead: Lookahead) -> Self {
        Self { lookahead, known: FxHashMap::default(), remembered: 0 }
    }

    /// The steps since the last call.
    pub fn take_steps(&mut self) -> usize {
        std::mem::take(&mut self.lookahead.steps)
    }

    /// The landings on the last block, if there is one, that leave some size for the ear.
    pub fn on_last(&mut self, block: Option<&Block>, prospect: Prospect) -> Rc<[LastLanding]> {
        let question = (prospect, block.map(Outline::of).unwrap_or_default());
        self.lookahead.steps += RECALL_STEPS;
        if let Some(landings) = self.known.get(&question) {
            return landings.clone();
        }
        let landings = self.work_out(block, prospect);
        self.remembered += LIST_OVERHEAD + landings.len();
        if self.remembered > MAX_REMEMBERED {
            self.known = FxHashMap::default();
            self.remembered = 0;
        }
        if self.lookahead.has_allowance() {
            self.known.insert(question, landings.clone());
        }
        landings
    }

    fn work_out(&mut self, block: Option<&Block>, prospect: Prospect) -> Rc<[LastLanding]> {
        let all = match block {
            Some(block) => all_landings(block, prospect),
            None => vec![Landing { kinds: None, prospect }],
        };
        self.lookahead.steps += LIST_STEPS + LANDING_STEPS * all.len();
        let mut allowed = Vec::new();
        for Landing { kinds, prospect } in all {
            let sizes = self.lookahead.ear_sizes(prospect);
            if !sizes.is_empty() {
                allowed.push(LastLanding { kinds, sizes });
            }
        }
        allowed.into()
    }

    /// False only if no chords of these blocks, the last of a graph, leave a size for the ear.
    pub fn exist(&mut self, blocks: &[Block], prospect: Prospect) -> bool {
        if blocks.len() <= 1 {
            return !self.on_last(blocks.first(), prospect).is_empty();
        }
        if blocks.len() > MAX_FORESEEN_BLOCKS || !self.lookahead.has_allowance() {
            return true;
        }
        let landings = all_landings(&blocks[0], prospect);
        landings.iter().rev().any(|landing| self.exist(&blocks[1..], landing.prospect))
    }
}

/// What the spots of one kind do to the paths: they cut this one, of `size` lengths, after `before` of them.
#[derive(Clone, Copy)]
struct Cut {
    path: Option<usize>,
    size: usize,
    before: usize,
}

impl Cut {
    const AT_BRANCH_POINT: Self = Self { path: None, size: 0, before: 0 };

    /// The same cut once an earlier one is made. On the same path, it falls in the second piece.
    fn after(self, earlier: Self) -> Self {
        let cut_off = if self.path == earlier.path { earlier.before } else { 0 };
        Self { path: self.path, size: self.size - cut_off, before: self.before - cut_off }
    }

    fn apply(self, mut prospect: Prospect) -> Prospect {
        match self.path {
            Some(_) => prospect.shape = prospect.shape.cut(self.size, self.before),
            None => {
                // The bound has counted on a cut. The point may be one of those that had to become crossings.
                prospect.most_paths -= 1;
                prospect.missing_crossings = prospect.missing_crossings.saturating_sub(1);
            }
        }
        prospect
    }
}

/// The cut of each kind, in order.
fn cuts(block: &Block) -> Vec<Cut> {
    let mut cuts = vec![Cut::AT_BRANCH_POINT];
    for (index, path) in block.paths.iter().enumerate() {
        let size = path.size();
        cuts.extend((1..size).map(|before| Cut { path: Some(index), size, before }));
    }
    cuts
}

/// All landings on a block, in order. The first end of a chord has the lesser kind.
pub fn all_landings(block: &Block, prospect: Prospect) -> Vec<Landing> {
    let cuts = cuts(block);
    // A lone cycle can start anywhere, so it starts at the first end.
    let first_kinds = if block.is_lone_cycle() { 1 } else { cuts.len() };
    let mut all = Vec::with_capacity(2 + first_kinds * cuts.len() / 2);
    all.push(Landing { kinds: None, prospect });
    for first in 0..first_kinds {
        // The start of a lone cycle is no branch point yet, and it leaves the cycle in one piece.
        let after_first = if block.is_lone_cycle() { prospect } else { cuts[first].apply(prospect) };
        // A path has just one mark after so many lengths, so only two branch points can share a kind.
        let can_share_kind = first == 0 && !block.is_lone_cycle();
        let least_second = if can_share_kind { first } else { first + 1 };
        for second in least_second..cuts.len() {
            all.push(Landing {
                kinds: Some(Kinds { first: to_u8(first), second: to_u8(second) }),
                prospect: cuts[second].after(cuts[first]).apply(after_first),
            });
        }
    }
    all
}
