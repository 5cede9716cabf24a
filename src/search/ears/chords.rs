//! All chords of a graph that is one small block and about to get a short ear, in one list.
//!
//! Where lengths are crowded, nearly all graphs are like that, and each has just a few dozen chords. Nested loops
//! over kinds and spots would take far longer than testing them. But which spots make a chord depends on the sizes
//! of the paths alone. So one list serves all graphs with the same prospect, and only the positions differ.
//!
//! A list *numbers* the spots. The branch points come first, and then the paths of two lengths or more, by size.
//! Each has a number for every set of its lengths. The empty set and the whole count as branch points, and end no chord.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::graph::Block;
use super::landings::{Kinds, all_landings};
use super::lookahead::{Lookahead, Prospect};
use super::spots::{Spot, fill_positions};
use crate::model::cast::to_u8;
use crate::search::modulus::Modulus;

/// Longer ears are found too seldom, or in tables too large, for a list to pay.
pub const LONGEST_SHORT_EAR: usize = 3;
/// A lone cycle and a theta graph have mirror images among their chords, which a list does not know.
const LEAST_CYCLES: usize = 3;
/// Beyond these, so many spots lie outside the limit that it pays to drop them first.
const LONGEST_PATH: usize = 6;
const MAX_SPOTS: usize = 128;
/// A number is a byte, so that looking it up needs no bounds check.
const NUMBERS: usize = 1 << u8::BITS;
/// Stands for a position outside the limit. It is too far from all others to make a chord.
const OUTSIDE: i64 = i64::MIN;

const MAX_REMEMBERED_BYTES: usize = 1 << 22;
// These sizes are fixed, so that lists are forgotten at the same step on every platform.
const BYTES_PER_PROSPECT: usize = 48;
const BYTES_PER_LIST: usize = 64;
const BYTES_PER_BRANCHES: usize = 32;

/// To look for a remembered list, to make a new one, and for each landing that it tries.
const RECALL_STEPS: usize = 6;
const LIST_STEPS: usize = 40;
const LANDING_STEPS: usize = 8;

/// The numbers of a chord's two spots.
pub type Ends = [u8; 2];

/// The branches whose ear has one size.
#[derive(Default)]
pub struct Branches {
    /// Whether the ear may pass the block by.
    pub may_pass_by: bool,
    pub chords: Vec<Ends>,
}

#[derive(Clone, Copy, Default)]
struct NumberedSpot {
    /// The lengths of its path that lead to it, by their ranks. None for a branch point.
    before: u8,
    /// As if the paths were in the order of the list.
    kind: u8,
}

#[derive(Default)]
pub struct ChordList {
    spots: Vec<NumberedSpot>,
    /// By size: the first number of the first such path.
    starts: [u8; LONGEST_PATH + 1],
    /// A bit for each kind.
    kinds: u64,
    /// From size 1 up to the longest ear that the lookahead allows.
    pub by_size: Vec<Branches>,
}

impl ChordList {
    /// For the only block of a graph. `None` unless it is small, and the lookahead allows only short ears.
    fn of(block: &Block, prospect: Prospect, lookahead: &mut Lookahead) -> Option<Self> {
        if prospect.cycles < LEAST_CYCLES || prospect.shape.longest() > LONGEST_PATH {
            return None;
        }
        let mut sorted = block.clone();
        sorted.paths.sort_by_key(|path| path.size());
        let mut list = Self::default();
        let by_kind = list.number_spots(&sorted)?;
        for landing in all_landings(&sorted, prospect) {
            lookahead.steps += LANDING_STEPS;
            for size in lookahead.ear_sizes(landing.prospect).ascending() {
                if size > LONGEST_SHORT_EAR {
                    return None;
                }
                list.by_size.resize_with(list.by_size.len().max(size), Branches::default);
                match landing.kinds {
                    Some(kinds) => list.add_chords(size, kinds, &by_kind),
                    None => list.by_size[size - 1].may_pass_by = true,
                }
            }
        }
        Some(list)
    }

    /// Returns the numbers of each kind, unless there are too many.
    fn number_spots(&mut self, sorted: &Block) -> Option<Vec<Vec<u8>>> {
        self.spots = vec![NumberedSpot::default(); sorted.points.len()];
        let mut by_kind = vec![(0..to_u8(sorted.points.len())).collect::<Vec<_>>()];
        for size in sorted.paths.iter().map(|path| path.size()).filter(|&size| size > 1) {
            if self.spots.len() + (1 << size) > MAX_SPOTS {
                return None;
            }
            if self.starts[size] == 0 {
                self.starts[size] = to_u8(self.spots.len());
            }
            let last_kind = by_kind.len() - 1;
            by_kind.resize(last_kind + size, Vec::new());
            self.spots.push(NumberedSpot::default());
            for before in 1..(1u8 << size) - 1 {
                let kind = last_kind + before.count_ones() as usize;
                by_kind[kind].push(to_u8(self.spots.len()));
                self.spots.push(NumberedSpot { before, kind: to_u8(kind) });
            }
            self.spots.push(NumberedSpot::default());
        }
        self.kinds = (1 << by_kind.len()) - 1;
        Some(by_kind)
    }

    fn add_chords(&mut self, size: usize, kinds: Kinds, by_kind: &[Vec<u8>]) {
        for &first in &by_kind[usize::from(kinds.first)] {
            for &second in &by_kind[usize::from(kinds.second)] {
                let earlier = self.before(first);
                let later = self.before(second);
                let share_path = first - earlier == second - later;
                // The way to the later spot of a path leads through the earlier one.
                let is_reached = !share_path || earlier & !later == 0;
                // Two branch points come in both orders.
                if is_reached && first < second {
                    self.by_size[size - 1].chords.push([first, second]);
                }
            }
        }
    }

    fn before(&self, number: u8) -> u8 {
        self.spots[usize::from(number)].before
    }

    pub fn spot_count(&self) -> usize {
        self.spots.len()
    }

    /// About the memory that it takes.
    fn bytes(&self) -> usize {
        let chords: usize = self.by_size.iter().map(|branches| size_of_val(&branches.chords[..])).sum();
        BYTES_PER_LIST + size_of_val(&self.spots[..]) + BYTES_PER_BRANCHES * self.by_size.len() + chords
    }
}

/// The lists that have been made, and the prospects that get none.
#[derive(Default)]
pub struct ChordLists {
    known: FxHashMap<Prospect, Option<Rc<ChordList>>>,
    bytes: usize,
}

impl ChordLists {
    /// The chords of a graph's only block, if they are worth a list.
    pub fn get(
        &mut self,
        block: &Block,
        prospect: Prospect,
        lookahead: &mut Lookahead,
    ) -> Option<Rc<ChordList>> {
        lookahead.steps += RECALL_STEPS;
        if let Some(list) = self.known.get(&prospect) {
            return list.clone();
        }
        lookahead.steps += LIST_STEPS;
        let list = ChordList::of(block, prospect, lookahead).map(Rc::new);
        self.bytes += BYTES_PER_PROSPECT + list.as_ref().map_or(0, |list| list.bytes());
        if self.bytes > MAX_REMEMBERED_BYTES {
            *self = Self::default();
        }
        if lookahead.has_allowance() {
            self.known.insert(prospect, list.clone());
        }
        list
    }
}

/// What a path of the list is in one block.
#[derive(Clone, Copy, Default)]
struct PlacedPath {
    index: u8,
    /// The kind before those of its spots.
    last_kind: u8,
}

/// Where the numbered spots of one block lie.
pub struct Positions {
    at: Box<[i64; NUMBERS]>,
    /// By the first number of each path.
    paths: Box<[PlacedPath; NUMBERS]>,
}

impl Default for Positions {
    fn default() -> Self {
        Self { at: Box::new([0; _]), paths: Box::new([PlacedPath::default(); _]) }
    }
}

impl Positions {
    /// False if the block cannot fit within `limit`. A path has a mark of each of its kinds, and every mark lies
    /// within the limit of every branch point.
    pub fn find(
        &mut self,
        block: &Block,
        list: &ChordList,
        limit: i64,
        lengths: &[i64],
        modulus: Modulus,
    ) -> bool {
        if block.span() > limit {
            return false;
        }
        self.at[..block.points.len()].copy_from_slice(&block.points);
        let mut starts = list.starts;
        let mut last_kind = 0;
        for (index, path) in block.paths.iter().enumerate() {
            if path.edges.has_several() {
                let size = path.size();
                let start = usize::from(starts[size]);
                fill_positions(path, lengths, modulus, &mut self.at[start..]);
                self.paths[start] = PlacedPath { index: to_u8(index), last_kind };
                starts[size] += 1 << size;
                last_kind += to_u8(size) - 1;
            }
        }
        let low = block.highest_point() - limit;
        let high = block.lowest_point() + limit;
        let mut kinds_inside = 0;
        for (at, spot) in self.at.iter_mut().zip(&list.spots) {
            let is_inside = (low <= *at) & (*at <= high);
            kinds_inside |= u64::from(is_inside) << spot.kind;
            *at = std::hint::select_unpredictable(is_inside, *at, OUTSIDE);
        }
        kinds_inside == list.kinds
    }

    /// The distance between two spots. They make a chord only if it is neither 0 nor beyond the limit.
    #[inline(always)]
    pub fn distance(&self, [first, second]: Ends, modulus: Modulus) -> u64 {
        let distance = self.at[usize::from(first)].abs_diff(self.at[usize::from(second)]);
        modulus.size().map_or(distance, |size| distance.min(size.unsigned_abs() - distance))
    }

    /// The spots of a chord as a key names them: the first has the lesser kind, or else the lesser position.
    #[inline(always)]
    pub fn spots(&self, list: &ChordList, [first, second]: Ends) -> [Spot; 2] {
        let first = self.spot(list, first);
        let second = self.spot(list, second);
        if first.kind <= second.kind { [first, second] } else { [second, first] }
    }

    #[inline(always)]
    fn spot(&self, list: &ChordList, number: u8) -> Spot {
        let at = self.at[usize::from(number)];
        let before = list.before(number);
        if before == 0 {
            return Spot::branch_point(at);
        }
        let path = self.paths[usize::from(number - before)];
        Spot {
            at,
            before: before.into(),
            kind: path.last_kind + to_u8(before.count_ones()),
            path: path.index,
        }
    }
}
