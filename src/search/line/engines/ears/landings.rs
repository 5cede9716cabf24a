//! Which kinds of chord the lookahead allows. That depends on the sizes of the paths alone, so it is remembered.
//!
//! A *kind* is a set of spots that the lookahead cannot tell apart. Kind 0 holds a block's branch points.
//! Then come, for each path in turn, the spots after one of its lengths, after two, and so on.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::flaw::Flaw;
use super::graph::Block;
use super::lookahead::{Lookahead, Prospect};

/// The most landings that are remembered, at 8 bytes each; a list counts as eight more.
const MAX_REMEMBERED: usize = 1 << 19;
/// With more blocks than this, the combinations of kinds are too many to try beforehand.
const MAX_FORESEEN_BLOCKS: usize = 3;

/// The kinds of the two ends of a chord, or none where the ring passes the block by.
pub type Kinds = Option<[u8; 2]>;

#[derive(Clone, Copy)]
pub struct Landing {
    pub kinds: Kinds,
    /// The sizes that the ear may then have, as bits.
    pub sizes: u32,
}

impl Landing {
    pub fn allows(self, size: usize) -> bool {
        self.sizes >> size & 1 == 1
    }
}

pub struct Landings {
    pub lookahead: Lookahead,
    known: FxHashMap<(u128, u64), Rc<[Landing]>>,
    remembered: usize,
}

impl Landings {
    pub fn new(lookahead: Lookahead) -> Self {
        Self { lookahead, known: FxHashMap::default(), remembered: 0 }
    }

    /// The landings on the last block, if there is one, that leave some size for the ear.
    pub fn on_last(&mut self, block: Option<&Block>, prospect: Prospect) -> Rc<[Landing]> {
        let paths = block.iter().flat_map(|block| &block.paths);
        let outline = paths.fold(0, |outline: u64, path| (outline << 1 | 1) << (path.steps.size() - 1));
        self.lookahead.steps += 6;
        if let Some(landings) = self.known.get(&(prospect.key(), outline)) {
            return landings.clone();
        }
        let all = with_prospects(block, prospect);
        self.lookahead.steps += 40 + 3 * all.len();
        let landings = all
            .into_iter()
            .map(|(kinds, prospect)| Landing { kinds, sizes: self.lookahead.ear_sizes(prospect) });
        let landings: Rc<[Landing]> = landings.filter(|landing| landing.sizes != 0).collect();
        self.remembered += 8 + landings.len();
        if self.remembered > MAX_REMEMBERED {
            (self.known, self.remembered) = Default::default();
        }
        if self.lookahead.has_fuel() {
            self.known.insert((prospect.key(), outline), landings.clone());
        }
        landings
    }

    /// False only if no chords of these blocks, the last of a graph, leave a size for the ear.
    pub fn exist(&mut self, blocks: &[Block], prospect: Prospect) -> bool {
        match blocks {
            [] | [_] => !self.on_last(blocks.first(), prospect).is_empty(),
            _ if blocks.len() > MAX_FORESEEN_BLOCKS || !self.lookahead.has_fuel() => true,
            [first, rest @ ..] => with_prospects(Some(first), prospect)
                .into_iter()
                .rev()
                .any(|(_, prospect)| self.exist(rest, prospect)),
        }
    }
}

/// All kinds of chord in order, each with the prospect that it leaves.
pub fn with_prospects(block: Option<&Block>, prospect: Prospect) -> Vec<(Kinds, Prospect)> {
    let Some(block) = block else { return vec![(None, prospect)] };
    // For each kind: its path, the size of that, and the lengths before the spot.
    let mut kinds = vec![(usize::MAX, 0, 0)];
    for (index, path) in block.paths.iter().enumerate() {
        kinds.extend((1..path.steps.size()).map(|before| (index, path.steps.size(), before)));
    }
    // A lone cycle can start anywhere, so it starts at the first end. That is no branch point yet.
    let (is_loop, first_kinds) = if block.is_loop() { (true, 1) } else { (false, kinds.len()) };
    let mut all = Vec::with_capacity(2 + first_kinds * kinds.len() / 2);
    all.push((None, prospect));
    for (i, &(first_path, size, first_before)) in kinds[..first_kinds].iter().enumerate() {
        let shape = prospect.shape.cut(size, first_before);
        for (j, &(path, size, before)) in kinds.iter().enumerate().skip(i + usize::from(i > 0 || is_loop)) {
            let cut_off = if path == first_path { first_before } else { 0 };
            let shape = shape.cut(size - cut_off, before - cut_off);
            let room = prospect.room
                - usize::from(i == 0 && (!is_loop || Flaw::LoopHasBranch.is_on()))
                - usize::from(j == 0);
            all.push((Some([i as u8, j as u8]), Prospect { shape, room, ..prospect }));
        }
    }
    all
}
